//! Where white space, words and lines end.

use super::buffer::{Buffer, LONGEST};

impl Buffer<'_> {
    /// How many bytes the white space character that far ahead takes. It is 0 if there is none.
    #[inline(always)]
    pub fn space(&mut self, distance: usize) -> usize {
        match self.peek(distance) {
            Some(b'!'..=b'~') | None => 0,
            Some(b' ' | b'\t'..=b'\r') => 1,
            // DOS ends a file with Ctrl-Z, and may pad it with more.
            Some(0x1A) => {
                matches!(self.peek(distance + 1), None | Some(0x1A | b'\n' | b'\r')).into()
            }
            // A web page has blanks such as the no-break space.
            _ => self.character(distance).filter(|it| it.is_whitespace()).map_or(0, char::len_utf8),
        }
    }

    /// Skips the white space before the end of this line, and says whether any text follows there.
    #[inline]
    pub fn skip_blanks(&mut self) -> bool {
        while !self.ends_line(0) {
            match self.space(0) {
                0 => return true,
                length => self.at += length,
            }
        }
        false
    }

    /// Whether the line, or the whole input, ends that far ahead.
    #[inline]
    pub fn ends_line(&mut self, distance: usize) -> bool {
        matches!(self.peek(distance), None | Some(b'\n' | b'\r'))
    }

    /// The length of the word ahead. It stops counting just above `LONGEST`.
    pub fn word_length(&mut self) -> usize {
        let mut length = self.ahead().iter().take_while(|byte| byte.is_ascii_graphic()).count();
        while self.space(length) == 0 && length < self.ahead().len().min(LONGEST + 1) {
            length += 1;
        }
        length
    }
}
