//! The types that the prelude can read, and the method of the scanner that reads each.

use super::lists::fill;
use super::{Number, Result, Scanner};

/// What [`read`](crate::prelude::read) gives: any built-in number, a `String`, a `char`, or a tuple
/// of up to six of those. It is not for you to implement.
pub trait Readable: Sized {
    #[doc(hidden)]
    fn scan(input: &mut Scanner) -> Result<Self>;

    #[doc(hidden)]
    fn scan_list(input: &mut Scanner, count: usize) -> Result<Vec<Self>> {
        fill(count, |items| {
            items.push(Self::scan(input)?);
            Ok(())
        })
    }
}

impl<T: Number> Readable for T {
    #[inline(always)]
    fn scan(input: &mut Scanner) -> Result<T> {
        input.read()
    }

    fn scan_list(input: &mut Scanner, count: usize) -> Result<Vec<T>> {
        input.list(count, ..)
    }
}

impl Readable for String {
    #[inline]
    fn scan(input: &mut Scanner) -> Result<String> {
        input.word().map(String::from)
    }
}

impl Readable for char {
    fn scan(input: &mut Scanner) -> Result<char> {
        input.character()
    }
}

macro_rules! readable_tuple {
    ($($part:ident)*) => {
        impl<$($part: Readable),*> Readable for ($($part,)*) {
            #[inline(always)]
            fn scan(input: &mut Scanner) -> Result<Self> {
                Ok(($($part::scan(input)?,)*))
            }
        }
    };
}
readable_tuple!(A);
readable_tuple!(A B);
readable_tuple!(A B C);
readable_tuple!(A B C D);
readable_tuple!(A B C D E);
readable_tuple!(A B C D E F);
