//! The [`Scanner`], which reads values from a stream of bytes.
//!
//! This file turns bytes into text as they arrive, and has the steps that every read of a value
//! shares. The other modules add the methods for numbers, words, lines, tables and boards.
//!
//! A value is read in one of two ways. The *fast path* handles the usual case: one blank or line
//! end, and then a plain value that is already in the buffer. Whenever the fast path declines, the
//! *slow path* goes character by character. Only the slow path waits for input or reports an error.
//!
//! gridkit has two forms. The *lean form* is built with the Cargo feature `lean`, and goes into the
//! file that is pasted into a judge. The *full form* is built without that feature. The same code
//! decides what both accept. To word an error, the full form has `diagnostics`, which says where
//! and why the input was refused, and the lean form has `short_messages`.

mod bits;
mod boards;
mod bulk;
#[cfg(not(feature = "lean"))]
mod diagnostics;
mod layout;
mod legend;
mod lines;
mod lists;
mod number;
mod readable;
mod rows;
#[cfg(feature = "lean")]
mod short_messages;
mod values;

use std::fmt::{self, Display};
use std::io;

use self::layout::Layout;
pub use self::legend::Legend;
pub use self::number::Number;
pub use self::readable::Readable;

/// How many bytes one read asks for. A larger read saves system calls, and a smaller one saves page
/// faults.
const READ_SIZE: usize = 1 << 15;

/// The capacity of each of the scanner's two buffers: one read, and what is left of the read before.
/// It is no multiple of 4 KiB, as some processors copy slowly between buffers that lie about such a
/// distance apart.
const ROOM: usize = 50_000;

/// The most bytes in a word or a line. The limit keeps endless junk from filling the memory.
const LONGEST: usize = 1 << 24;

/// The fast path runs only while this many bytes are in the buffer, so that one bounds check serves
/// for a whole number.
const WINDOW: usize = 32;

/// DOS ends a file with this byte, and may pad the file with more of them.
const CTRL_Z: u8 = 0x1A;

/// A function that does what `Read::read` does. With a `dyn Read` in its place, rustc would compile
/// the trait's other methods too.
type ReadFn<'a> = Box<dyn FnMut(&mut [u8]) -> io::Result<usize> + 'a>;

/// A scanner without its reader, which can be sent to another thread. Call it with a reader that
/// goes on where the old one stopped, to get the scanner back.
type Detached = Box<dyn FnOnce(ReadFn<'static>) -> Scanner<'static> + Send>;

type Result<T> = std::result::Result<T, InputError>;

/// Input that was refused or could not be read. It prints as one line, which says where and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError(pub(crate) String);

impl Display for InputError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self(message) = self;
        out.write_str(message)
    }
}

impl std::error::Error for InputError {}

/// A value that the fast path has found, and the number of bytes that spell it.
pub struct Parsed<T> {
    value: T,
    length: usize,
}

/// Streams input through a small buffer, and checks each value as it reads it.
///
/// A scanner takes input as people save it: with any line ends, blank lines and blanks, in UTF-8 or
/// UTF-16. A word, a number or a line may have up to 16,777,216 bytes. A byte that is not UTF-8 is
/// refused by the first call that comes to that byte or looks ahead at it.
///
/// With the feature `lean`, messages are short and name no place, and UTF-16 is refused.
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
    /// The reader is dropped once the input has ended, or has come to a byte that is not UTF-8.
    reader: Option<ReadFn<'a>>,
    /// The buffer: the whole characters that have arrived.
    text: String,
    /// The index in `text` of the next character. All before this index is *taken*.
    at: usize,
    /// The bytes that follow `text` and are not decoded. Between refills, these are at most the
    /// start of a character, unless the input has come to something that is not UTF-8.
    raw: Vec<u8>,
    /// `at_end` looks past blanks without taking them. This is the index of the text that it found
    /// there, so that the next call need not scan the same blanks again. A refill resets it to 0.
    next_text: usize,
    /// Whether the first character has arrived. Only that one can be a byte order mark.
    has_text: bool,
    layout: Layout,
    #[cfg(not(feature = "lean"))]
    tracker: diagnostics::Tracker,
}

impl<'a> Scanner<'a> {
    /// Scans `reader`, which needs no buffer of its own.
    pub fn new(mut reader: impl io::Read + 'a) -> Self {
        Self::from_fn(Box::new(move |bytes| reader.read(bytes)))
    }

    pub(crate) fn from_fn(reader: ReadFn<'a>) -> Self {
        Self {
            reader: Some(reader),
            text: String::with_capacity(ROOM),
            raw: Vec::with_capacity(ROOM),
            ..Self::default()
        }
    }

    /// Moves everything out of this scanner but its reader, which cannot go to another thread.
    pub(crate) fn detach(&mut self) -> Detached {
        let old = std::mem::take(self);
        let is_open = old.reader.is_some();
        let Self { text, at, raw, next_text, has_text, layout, .. } = old;
        #[cfg(not(feature = "lean"))]
        let tracker = old.tracker;

        Box::new(move |reader| Scanner {
            reader: is_open.then_some(reader),
            text,
            at,
            raw,
            next_text,
            has_text,
            layout,
            #[cfg(not(feature = "lean"))]
            tracker,
        })
    }

    /// Makes an error of the solver's own, at the line and column of the value just read.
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
        self.error_in_value(0, message.to_string())
    }

    /// Reads once, and adds what has arrived to the text ahead. That may be nothing, so callers
    /// loop. Returns false if the input had already ended.
    #[cold]
    fn refill(&mut self) -> Result<bool> {
        let Some(read) = &mut self.reader else {
            return if self.raw.is_empty() { Ok(false) } else { Err(self.not_utf8()) };
        };

        // Drop the text that is taken.
        #[cfg(not(feature = "lean"))]
        self.tracker.lines.discard(&self.text.as_bytes()[..self.at]);
        self.text.drain(..self.at);
        self.at = 0;
        self.next_text = 0;

        // The new bytes go after any that still wait for the rest of their character.
        let start = self.raw.len();
        self.raw.extend(&[0; READ_SIZE]);
        let count = read(&mut self.raw[start..]);
        self.raw.truncate(start + count.as_ref().unwrap_or(&0));
        if let Ok(0) = count {
            self.reader = None;
        }

        // Turn the bytes into text.
        #[cfg(not(feature = "lean"))]
        self.tracker.utf16.convert(&mut self.raw, self.reader.is_none());
        self.decode();

        match count {
            Err(error) if error.kind() != io::ErrorKind::Interrupted => {
                Err(InputError(format!("cannot read the input: {error}")))
            }
            _ => Ok(true),
        }
    }

    /// Moves the whole characters at the front of `raw` to the end of `text`.
    fn decode(&mut self) {
        let text = match std::str::from_utf8(&self.raw) {
            Ok(text) => text,
            Err(error) => {
                // A character that is only cut short waits for its rest. A wrong byte ends the
                // text, and stays in `raw` to be refused by the call that comes to it.
                if error.error_len().is_some() {
                    self.reader = None;
                }
                std::str::from_utf8(&self.raw[..error.valid_up_to()]).unwrap()
            }
        };
        self.text.push_str(text);
        self.raw.drain(..text.len());

        // A byte order mark is not part of the text.
        if !self.has_text {
            self.has_text = !self.text.is_empty();
            if self.text.starts_with('\u{FEFF}') {
                self.text.remove(0);
            }
        }
    }

    /// The text that has arrived and is not yet taken.
    #[inline]
    fn ahead(&self) -> &[u8] {
        &self.text.as_bytes()[self.at..]
    }

    /// The character that starts `distance` bytes ahead, or `None` at the end of the input.
    ///
    /// An interactive judge may send nothing after that character, so this waits for no later one.
    /// The exception is Ctrl-Z, which counts as a blank only at the end of the input or of a line.
    #[inline]
    fn peek(&mut self, distance: usize) -> Result<Option<char>> {
        while matches!(self.ahead()[distance..], [] | [CTRL_Z]) && self.refill()? {}

        let rest = &self.text[self.at + distance..];
        Ok(match rest.as_bytes() {
            [CTRL_Z] | [CTRL_Z, CTRL_Z | b'\n' | b'\r', ..] => Some(' '),
            _ => rest.chars().next(),
        })
    }

    /// Counts the bytes ahead for as long as each character `fits`, and takes none of them. The
    /// count stops just above `LONGEST`.
    fn span(&mut self, mut fits: impl FnMut(char) -> bool) -> Result<usize> {
        // Visible ASCII that is in the buffer needs no decoding.
        let ascii =
            self.ahead().iter().take_while(|&&byte| byte.is_ascii_graphic() && fits(byte.into()));
        let mut length = ascii.count();

        while let Some(next) = self.peek(length)?.filter(|&next| fits(next) && length <= LONGEST) {
            length += next.len_utf8();
        }
        Ok(length)
    }

    /// Skips white space, and begins a value at the character after it. If the input ends first,
    /// the message says "expected `what`".
    fn seek(&mut self, what: &dyn Display) -> Result<()> {
        while let Some(next) = self.peek(0)? {
            if !next.is_whitespace() {
                return self.begin_value();
            }
            if matches!(next, '\n' | '\r') {
                self.layout.end_line();
            }
            self.at += next.len_utf8();
        }
        Err(self.refusal(what, 0))
    }

    /// Notes that a value begins at the next character, unless the layout allows none on this line.
    #[inline]
    fn begin_value(&mut self) -> Result<()> {
        match self.layout {
            Layout::Unread => self.layout = Layout::FirstLine,
            Layout::Closed => return Err(self.mixed_layout()),
            _ => {}
        }
        #[cfg(not(feature = "lean"))]
        self.mark_value(0);
        Ok(())
    }

    /// Reads the next word, wherever it is, and returns what `parse` makes of it.
    #[inline(never)]
    fn slow_path<T>(&mut self, what: &dyn Display, parse: impl Fn(&str) -> Option<T>) -> Result<T> {
        self.seek(what)?;
        let length = self.span(|next| !next.is_whitespace())?;
        self.take(what, length, parse)
    }

    /// Returns what `parse` makes of the next `length` bytes. They are taken even if it fails.
    fn take<T>(
        &mut self,
        what: &dyn Display,
        length: usize,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<T> {
        let value = match parse(&self.text[self.at..][..length]) {
            Some(value) if length <= LONGEST => Ok(value),
            _ => Err(self.refusal(what, length)),
        };
        self.at += length;
        value
    }

    /// Takes one blank or line end, and then the value that `parse` finds at the start of the bytes
    /// that follow. `parse` gets at least `WINDOW - 2` bytes.
    ///
    /// `None` is no error: nothing was taken, and the slow path must decide.
    #[inline(always)]
    fn fast_path<T>(&mut self, parse: impl Fn(&[u8]) -> Option<Parsed<T>>) -> Option<T> {
        // A line end is passed only in `ManyLines`, so that the layout never changes here.
        let rest = self.ahead();
        let gap = match (self.layout, rest.get(..WINDOW)?) {
            (Layout::Unread | Layout::Closed, _) => return None,
            (_, [b' ' | b'\t', ..]) => 1,
            (Layout::ManyLines, [b'\n', ..]) => 1,
            (Layout::ManyLines, [b'\r', b'\n', ..]) => 2,
            _ => return None,
        };

        let found = parse(&rest[gap..])?;
        #[cfg(not(feature = "lean"))]
        self.mark_value(gap);
        self.at += gap + found.length;
        Some(found.value)
    }
}
