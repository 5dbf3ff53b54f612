//! Turns values into output: numbers, text, tuples and lists.

use super::digits::write_digits;
use super::writer::Writer;
use crate::Grid;

/// Room for a sign, the 39 digits of a `u128`, and the bytes that `write_digits` may write past them.
const INTEGER_ROOM: usize = 48;

/// What a [`Writer`] prints: any built-in number, `char`, `str`, `String`, or a reference to one.
/// A tuple of up to six, a slice, an array or a vector prints with spaces between its parts.
///
/// A `u8` prints as a number. A float prints as with `{}`, in full and with no exponent.
pub trait Print {
    /// Writes the value and nothing else. For a type of your own, call `write!` on `out`.
    fn print(&self, out: &mut Writer);
}

impl Writer<'_> {
    /// Prints a number, a character, a string, or a tuple or list of those, and a line end.
    #[inline]
    pub fn line(&mut self, value: impl Print) {
        value.print(self);
        self.byte(b'\n');
    }

    /// Prints the values on one line, with spaces between.
    pub fn words<T: Print>(&mut self, values: impl IntoIterator<Item = T>) {
        self.spaced(values);
        self.byte(b'\n');
    }

    /// Prints the values with spaces between, and no line end.
    #[inline]
    fn spaced<T: Print>(&mut self, values: impl IntoIterator<Item = T>) {
        for (index, value) in values.into_iter().enumerate() {
            if index > 0 {
                self.byte(b' ');
            }
            value.print(self);
        }
    }

    /// Prints a line for each row, with spaces between the cells.
    pub fn table<T: Print>(&mut self, table: &Grid<T>) {
        for row in table.rows() {
            self.words(row);
        }
    }
}

impl<T: Print + ?Sized> Print for &T {
    #[inline(always)]
    fn print(&self, out: &mut Writer) {
        T::print(self, out);
    }
}

impl Print for str {
    fn print(&self, out: &mut Writer) {
        out.append(self.as_bytes());
    }
}

impl Print for String {
    fn print(&self, out: &mut Writer) {
        out.append(self.as_bytes());
    }
}

impl Print for char {
    fn print(&self, out: &mut Writer) {
        out.append(self.encode_utf8(&mut [0; 4]).as_bytes());
    }
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Print for $type {
            #[inline(always)]
            fn print(&self, out: &mut Writer) {
                #[allow(unused_comparisons)]
                let is_negative = *self < 0;
                // Signs are too random to branch on. So a '-' is always written, and the digits
                // overwrite it unless the number is negative.
                let start = usize::from(is_negative);
                out.put(INTEGER_ROOM, |room| {
                    room[0] = b'-';
                    start + write_digits(&mut room[start..], self.abs_diff(0) as u128)
                });
            }
        }
    )*};
}
integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

impl Print for f32 {
    fn print(&self, out: &mut Writer) {
        write!(out, "{self}");
    }
}

impl Print for f64 {
    fn print(&self, out: &mut Writer) {
        write!(out, "{self}");
    }
}

impl<T: Print> Print for [T] {
    fn print(&self, out: &mut Writer) {
        out.spaced(self);
    }
}

impl<T: Print, const COUNT: usize> Print for [T; COUNT] {
    fn print(&self, out: &mut Writer) {
        out.spaced(self);
    }
}

impl<T: Print> Print for Vec<T> {
    fn print(&self, out: &mut Writer) {
        out.spaced(self);
    }
}

macro_rules! printable_tuple {
    ($($part:ident $index:tt)*) => {
        impl<A: Print, $($part: Print),*> Print for (A, $($part),*) {
            #[inline]
            fn print(&self, out: &mut Writer) {
                self.0.print(out);
                $(out.byte(b' '); self.$index.print(out);)*
            }
        }
    };
}
printable_tuple!();
printable_tuple!(B 1);
printable_tuple!(B 1 C 2);
printable_tuple!(B 1 C 2 D 3);
printable_tuple!(B 1 C 2 D 3 E 4);
printable_tuple!(B 1 C 2 D 3 E 4 F 5);
