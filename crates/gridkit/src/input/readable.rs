//! The types that the prelude reads, and how a list of them grows.

use super::{Number, Result, Scanner};

/// What [`read`](crate::prelude::read) gives: any built-in number, a `String`, a `char`, or a tuple
/// of up to six of those. It is not for you to implement.
pub trait Readable: Sized {
    #[doc(hidden)]
    fn scan(input: &mut Scanner) -> Result<Self>;

    #[doc(hidden)]
    #[inline]
    fn scan_list(input: &mut Scanner, count: usize) -> Result<Vec<Self>> {
        let mut items = Vec::new();
        while items.len() < count {
            make_room(&mut items, 1, count);
            items.push(Self::scan(input)?);
        }
        Ok(items)
    }
}

impl<T: Number> Readable for T {
    #[inline(always)]
    fn scan(input: &mut Scanner) -> Result<T> {
        input.read()
    }

    #[inline]
    fn scan_list(input: &mut Scanner, count: usize) -> Result<Vec<T>> {
        input.list(count, ..)
    }
}

impl Readable for String {
    #[inline]
    fn scan(input: &mut Scanner) -> Result<String> {
        input.text(str::to_owned)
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

/// Makes room for `more` items of `total`. The vector at most doubles, so that a wrong total
/// cannot reserve all memory, and it never grows past the total.
#[inline(always)]
pub fn make_room<T>(items: &mut Vec<T>, more: usize, total: usize) {
    if items.capacity() - items.len() < more {
        items.reserve_exact(items.len().max(1 << 18).min(total - items.len()));
    }
}
