//! Every released item, with no more than its released bounds. This file only ever grows.
//!
//! The compiler is the judge here: if it builds, so does a program written against a release.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::Read;
use std::ops::{IndexMut, RangeInclusive};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::process::ExitCode;
use std::str::FromStr;

use gridkit::{BitGrid, Dir, Grid, InputError, Legend, Pos, Scanner, Size};

type Scanned<T> = Result<T, InputError>;

trait Plain: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}
impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Plain for T {}

fn plain<T: Plain>(_: T) {}

const _: () = {
    const fn value<T: Plain + Clone + Debug + Eq>() {}
    const fn key<T: Plain + Copy + Debug + Eq + Hash>() {}
    const fn ordered<T: Default + Ord>() {}
    const fn error<T: Error + 'static>() {}
    const fn copy<T: Plain + Copy + Debug>() {}
    const fn unpin<T: Unpin>() {}
    key::<Pos>();
    ordered::<Pos>();
    key::<Size>();
    key::<Dir>();
    value::<BitGrid>();
    value::<Grid<u8>>();
    value::<InputError>();
    error::<InputError>();
    copy::<Legend>();
    copy::<Legend<2>>();
    unpin::<Scanner>();
};

const _: Legend<0> = Legend::new("a cell", b".");
const _: Legend<1> = Legend::new("a cell", b".").with_markers([(b'S', "start")]);
const _: (usize, bool) = (Size::new(1, 1).area(), Size::new(1, 1).contains(Pos::new(0, 0)));
const _: [Dir; 2] = [Dir::Up.turned(1_usize), Dir::Up.reversed()];
const _: (Pos, Size) = (Pos { row: 0_usize, col: 0_usize }, Size { rows: 0_usize, cols: 0_usize });

const _: fn(&'static str, &'static [u8]) -> Legend = Legend::new;
const _: fn(Legend, [(u8, &'static str); 2]) -> Legend<2> = Legend::with_markers::<2>;
const _: fn(Dir, Pos, Size) -> Option<Pos> = Dir::step;
const _: fn(&BitGrid) -> Size = BitGrid::size;
const _: fn(&BitGrid) -> usize = BitGrid::stride;
const _: fn(BitGrid) -> Vec<u64> = BitGrid::into_words;

/// Never called: generic code is checked against its bounds alone.
#[expect(dead_code)]
mod bounds {
    use super::*;

    fn run<A: Display>(about: &str, solve: impl FnOnce(&mut Scanner) -> Scanned<A>) -> ExitCode {
        gridkit::run::<A>(about, solve)
    }

    fn scanner<'short, 'long: 'short>(reader: impl Read + 'long) -> Scanner<'short> {
        let scanner: Scanner<'long> = Scanner::new(reader);
        scanner
    }

    fn values<T: FromStr + PartialOrd + Display>(
        input: &mut Scanner,
        (what, letters): (&str, &[u8]),
        (range, sides): (RangeInclusive<T>, RangeInclusive<usize>),
    ) -> Scanned<(T, Pos, usize)> {
        let size: Size = input.size(sides)?;
        let number = input.number::<T>(what, range)?;
        Ok((number, input.position(what, size)?, input.letter(what, letters)?))
    }

    fn boards<const N: usize>(input: &mut Scanner, size: Size, legend: &Legend<N>) -> Scanned<()> {
        let _: (Grid<u8>, [Pos; N]) = Grid::read::<N>(input, size, legend)?;
        let _: (BitGrid, [Pos; N]) = BitGrid::read::<N>(input, size, legend, 0_u8)?;
        Ok(())
    }

    fn any_grid<T, U>(size: Size, cell: impl FnMut(Pos) -> T, convert: impl FnMut(&T) -> U) {
        let mut grid: Grid<T> = Grid::from_fn(size, cell);
        let _: (Grid<U>, Size) = (grid.map::<U>(convert), grid.size());
        let _: Option<&[T]> = grid.rows().next();
        for pos in grid.neighbours(Pos::default()) {
            let _: &mut T = grid.index_mut(pos);
        }
    }

    fn filled<T: Clone>(size: Size, value: T) -> impl Clone {
        Grid::filled(size, value)
    }

    fn shown<T: Display>(grid: Grid<T>) -> impl Display {
        grid
    }

    fn key<T: Debug + Eq + Hash>(grid: Grid<T>) -> impl Debug + Eq + Hash {
        grid
    }

    fn compared<T: PartialEq>(grid: Grid<T>) -> impl PartialEq {
        grid
    }

    fn iterators(grid: &Grid<u8>) -> [Box<dyn Iterator<Item = Pos> + Send + Sync>; 2] {
        plain((grid.rows(), grid.neighbours(Pos::default()), grid.size().positions()));
        [Box::new(grid.neighbours(Pos::default())), Box::new(grid.size().positions())]
    }
}

#[test]
fn directions_keep_their_numbers() {
    let number = |dir| match dir {
        Dir::Up => 0,
        Dir::Right => 1,
        Dir::Down => 2,
        Dir::Left => 3,
    };
    assert_eq!(Dir::ALL.map(number), [0, 1, 2, 3]);
    assert_eq!(Dir::ALL.map(|dir| dir as usize), [0, 1, 2, 3]);
}
