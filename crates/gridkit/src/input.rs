//! The scanner: bytes become text as they arrive, and text is split into words.
//!
//! One reader decides what is accepted, in the full and in the lean form alike. The full form adds
//! `diagnostics`, which says where and why input was refused. The lean form has `short_messages`.

mod bits;
mod boards;
mod bulk;
#[cfg(not(feature = "lean"))]
mod diagnostics;
mod legend;
mod lines;
mod number;
mod readable;
mod rows;
#[cfg(feature = "lean")]
mod short_messages;
mod values;

use std::fmt::{self, Display};
use std::io::{self, Read};
use std::mem::take;

pub use self::legend::Legend;
pub use self::number::Number;
pub use self::readable::Readable;

/// A larger read saves system calls, and a smaller one saves page faults.
const READ_SIZE: usize = 1 << 15;

/// The most bytes in a word or a line. It keeps endless junk from filling the memory.
const LONGEST: usize = 1 << 24;

/// Does what `Read::read` does. A `dyn Read` would have rustc compile that trait's other methods too.
type Source<'a> = Box<dyn FnMut(&mut [u8]) -> io::Result<usize> + 'a>;

type Result<T> = std::result::Result<T, InputError>;

/// Input that was refused or could not be read. It prints as one line, which says where and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError(pub(crate) String);

impl Display for InputError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for InputError {}

/// Streams input through a small buffer, and checks each value as it reads it.
///
/// It takes input as people save it: any line ends, blank lines, any blanks, UTF-8 or UTF-16.
/// A word, a number or a line may have up to 16,777,216 bytes. A byte that is not UTF-8 is refused
/// by the call that comes to it or looks ahead at it.
///
/// With the feature `lean`, its messages are short and name no place, and it refuses UTF-16.
///
/// ```
/// # use gridkit::Scanner;
/// let mut input = Scanner::new("7\r\n  12".as_bytes());
/// assert_eq!(input.read(), Ok(7));
/// # #[cfg(not(feature = "lean"))]
/// assert_eq!(
///     input.integer("a budget", 0..=9).unwrap_err().to_string(),
///     "line 2, column 3: expected a budget, 0 to 9, found '12'",
/// );
/// ```
#[derive(Default)]
pub struct Scanner<'a> {
    /// It is `None` once the input has ended, or has come to a byte that is not UTF-8.
    source: Option<Source<'a>>,
    /// The whole characters that have arrived, and the index of the next one.
    text: String,
    at: usize,
    /// The bytes after those: the start of a character, or something that is not UTF-8.
    undecoded: Vec<u8>,
    /// The index of text that `at_end` has found ahead, or a lower one.
    next_text: usize,
    /// Whether any character has arrived, and whether any value has been read.
    has_text: bool,
    has_begun: bool,
    /// A row ends its line unless the whole input is on one, so these two must not both be true.
    has_lines: bool,
    shares_line: bool,
    #[cfg(not(feature = "lean"))]
    tracker: diagnostics::Tracker,
}

impl<'a> Scanner<'a> {
    /// Scans `reader`, which needs no buffer of its own.
    pub fn new(mut reader: impl Read + 'a) -> Self {
        Self::on(Box::new(move |bytes| reader.read(bytes)))
    }

    pub(crate) fn on(source: Source<'a>) -> Self {
        Self { source: Some(source), text: String::with_capacity(2 * READ_SIZE), ..Self::default() }
    }

    /// Takes out all but the reader, which cannot go to another thread. The result puts the
    /// scanner together again, on a reader that goes on where this one stopped.
    pub(crate) fn detach(&mut self) -> impl FnOnce(Source<'static>) -> Scanner<'static> + Send {
        let (is_open, old) = (self.source.is_some(), take(self));
        let Self { text, at, undecoded, next_text, .. } = old;
        let Self { has_text, has_begun, has_lines, shares_line, .. } = old;
        #[cfg(not(feature = "lean"))]
        let tracker = old.tracker;
        move |reader| Scanner {
            source: is_open.then_some(reader),
            text,
            at,
            undecoded,
            next_text,
            has_text,
            has_begun,
            has_lines,
            shares_line,
            #[cfg(not(feature = "lean"))]
            tracker,
        }
    }

    /// An error of the solver's own, at the line and column of the value just read.
    ///
    /// ```
    /// # use gridkit::Scanner;
    /// let mut input = Scanner::new("2\n 7".as_bytes());
    /// input.list::<u8>(2, ..)?;
    /// # #[cfg(not(feature = "lean"))]
    /// assert_eq!(input.error("7 is odd").to_string(), "line 2, column 2: 7 is odd");
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    pub fn error(&self, message: impl Display) -> InputError {
        self.at_value(0, message.to_string())
    }

    /// Reads once, and trades the text that was taken for the whole characters that have arrived.
    /// It is false at the end of the input.
    #[cold]
    #[allow(unsafe_code)]
    fn refill(&mut self) -> Result<bool> {
        let Some(read) = &mut self.source else {
            return if self.undecoded.is_empty() { Ok(false) } else { Err(self.not_utf8()) };
        };
        #[cfg(not(feature = "lean"))]
        self.tracker.lines.discard(&self.text.as_bytes()[..self.at]);
        let kept = self.text.len() - self.at;
        let (start, mut bytes) = (kept + self.undecoded.len(), take(&mut self.text).into_bytes());
        if self.at > 0 {
            bytes.copy_within(take(&mut self.at).., 0);
        }
        bytes.splice(kept..kept, self.undecoded.drain(..));
        // The old bytes serve as room to read into, which saves filling that with zeros.
        bytes.extend(&[0; READ_SIZE][(bytes.len() - start).min(READ_SIZE)..]);
        let count = read(&mut bytes[start..][..READ_SIZE]);
        bytes.truncate(start + count.as_ref().unwrap_or(&0));
        let mut is_last = matches!(count, Ok(0));
        #[cfg(not(feature = "lean"))]
        self.tracker.decoder.decode(&mut bytes, kept, is_last);
        // The test for ASCII only saves time.
        if !bytes[kept..].is_ascii() {
            if let Err(error) = std::str::from_utf8(&bytes[kept..]) {
                // A character that is only cut short waits for its rest.
                is_last |= error.error_len().is_some();
                self.undecoded.extend(bytes.drain(kept + error.valid_up_to()..));
            }
        }
        // SAFETY: The kept bytes were text, and the new ones were just checked. To check all again
        // would take quadratic time on a long word.
        self.text = unsafe { String::from_utf8_unchecked(bytes) };
        // A byte order mark is not part of the text.
        let is_first = !self.has_text;
        self.has_text |= !self.text.is_empty();
        if is_first && self.text.starts_with('\u{FEFF}') {
            self.text.remove(0);
        }
        self.next_text = 0;
        if is_last {
            self.source = None;
        }
        match count {
            Err(error) if error.kind() != io::ErrorKind::Interrupted => {
                Err(InputError(format!("cannot read the input: {error}")))
            }
            _ => Ok(true),
        }
    }

    /// What has arrived and is not yet taken.
    #[inline]
    fn ahead(&self) -> &[u8] {
        &self.text.as_bytes()[self.at..]
    }

    /// The character that many bytes ahead. It waits for no later one, as that may never come.
    #[inline]
    fn peek(&mut self, distance: usize) -> Result<Option<char>> {
        while matches!(self.ahead()[distance..], [] | [0x1A]) && self.refill()? {}
        let rest = &self.text[self.at + distance..];
        Ok(match rest.as_bytes() {
            // DOS ends a file with Ctrl-Z, and may pad it with more. There it counts as a blank.
            [0x1A] | [0x1A, 0x1A | b'\n' | b'\r', ..] => Some(' '),
            _ => rest.chars().next(),
        })
    }

    /// The length of the run of characters that `belong`. It stops counting just above `LONGEST`.
    fn run(&mut self, mut belong: impl FnMut(char) -> bool) -> Result<usize> {
        // Visible ASCII that is in the buffer needs no decoding.
        let ascii =
            self.ahead().iter().take_while(|&&it| it.is_ascii_graphic() && belong(it.into()));
        let mut length = ascii.count();
        while let Some(next) = self.peek(length)?.filter(|&it| belong(it) && length <= LONGEST) {
            length += next.len_utf8();
        }
        Ok(length)
    }

    /// Moves to the first character of the next value. Messages say "expected `what`".
    fn seek(&mut self, what: &dyn Display) -> Result<()> {
        while let Some(next) = self.peek(0)? {
            if !next.is_whitespace() {
                return self.begin_value();
            }
            self.has_lines |= self.has_begun && matches!(next, '\n' | '\r');
            self.at += next.len_utf8();
        }
        Err(self.refusal(what, 0))
    }

    /// Starts a value at the next character, if one may stand on this line.
    #[inline]
    fn begin_value(&mut self) -> Result<()> {
        // After a refusal here, the fast path must not read on either.
        self.has_begun = !(self.has_lines && self.shares_line);
        if !self.has_begun {
            return Err(self.mixed_layout());
        }
        #[cfg(not(feature = "lean"))]
        self.mark_value(0);
        Ok(())
    }

    /// Reads a word as the value that `parse` makes of it.
    #[inline(never)]
    fn value<T>(&mut self, what: &dyn Display, parse: impl Fn(&str) -> Option<T>) -> Result<T> {
        self.seek(what)?;
        let length = self.run(|it| !it.is_whitespace())?;
        self.take(what, length, parse)
    }

    /// Takes the next `length` bytes, whether or not `parse` makes a value of them.
    fn take<T>(
        &mut self,
        what: &dyn Display,
        length: usize,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<T> {
        let value = parse(&self.text[self.at..][..length]).filter(|_| length <= LONGEST);
        let value = value.ok_or_else(|| self.refusal(what, length));
        self.at += length;
        value
    }

    /// The fast path takes one blank or line end, and then a plain value that has arrived. It
    /// leaves everything else to `value`, errors included. `parse` gets at least 30 bytes, and
    /// returns the value that they begin with and its length.
    #[inline(always)]
    fn buffered<T>(&mut self, parse: impl Fn(&[u8]) -> Option<(T, usize)>) -> Option<T> {
        // With a least length, one bounds check serves for a whole number.
        let rest = self.ahead();
        let gap = match rest.get(..32).filter(|_| self.has_begun)? {
            [b' ' | b'\t', ..] => 1,
            [b'\n', ..] if self.has_lines => 1,
            [b'\r', b'\n', ..] if self.has_lines => 2,
            _ => return None,
        };
        let (value, length) = parse(&rest[gap..])?;
        #[cfg(not(feature = "lean"))]
        self.mark_value(gap);
        self.at += gap + length;
        Some(value)
    }
}
