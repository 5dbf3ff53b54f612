//! Every released item, with no more than its released bounds. This file only ever grows.
//!
//! The compiler is the judge here: if it builds, so does a program written against a release.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::Read;
use std::ops::{IndexMut, RangeBounds, RangeInclusive};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::process::ExitCode;
use std::str::FromStr;

use gridkit::{BitGrid, Dir, Grid, InputError, Legend, Pos, Scanner, Size};
use gridkit::{Cost, Joined, Number, Offset, Paths, SIDES, SIDES_AND_CORNERS};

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
    const fn record<T: Plain + Clone + Debug>() {}
    const fn number<T: Number>() {}
    value::<Cost>();
    copy::<Cost>();
    record::<Paths>();
    record::<Joined<u8>>();
    let _ = [number::<i8>, number::<i16>, number::<i32>, number::<i64>, number::<i128>];
    let _ = [number::<u8>, number::<u16>, number::<u32>, number::<u64>, number::<u128>];
    let _ = [number::<isize>, number::<usize>, number::<f32>, number::<f64>];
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

const _: ([(isize, isize); 4], [Offset; 8]) = (SIDES, SIDES_AND_CORNERS);
const _: char = Dir::Up.letter(b"URDL");
const _: fn(Pos, Pos) -> Option<Dir> = Dir::between;
const _: fn(char, &[u8; 4]) -> Option<Dir> = Dir::from_letter;
const _: fn(Size, Pos, Offset) -> Option<Pos> = Size::step;
const _: fn(bool) -> Cost = Cost::from;
const _: fn(&Paths, Pos) -> Option<usize> = Paths::distance;
const _: fn(&Paths, Pos) -> Option<Vec<Pos>> = Paths::path_to;
const _: fn(Size) -> BitGrid = BitGrid::new;
const _: fn(&BitGrid, Pos) -> (usize, u64) = BitGrid::locate;
const _: fn(&BitGrid, Pos) -> bool = BitGrid::get;
const _: fn(&mut BitGrid, Pos, bool) = BitGrid::set;
const _: fn(&BitGrid) -> usize = BitGrid::count;
const _: fn(&BitGrid, usize) -> &[u64] = BitGrid::column;
const _: fn(&mut BitGrid) -> &mut [u64] = BitGrid::words_mut;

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

    fn run_with_stack<A: Display>(
        solve: impl FnOnce(&mut Scanner) -> Scanned<A> + Send,
    ) -> ExitCode {
        gridkit::run_with_stack::<A>(1_usize, &String::from("about"), solve)
    }

    fn numbers<T: Number>(
        input: &mut Scanner,
        (listed, tabled): (impl RangeBounds<T>, impl RangeBounds<T>),
    ) -> Scanned<impl Copy + PartialOrd + Display + FromStr> {
        let _: Vec<T> = input.list::<T>(1_usize, listed)?;
        let _: Grid<T> = input.table::<T>(Size::new(1, 1), tabled)?;
        input.read::<T>()
    }

    fn text(input: &mut Scanner, sides: RangeInclusive<usize>, why: impl Display) -> Scanned<()> {
        let size: Size = input.height_width(sides.clone(), 1..=9)?;
        let _: Size = input.width_height(1..=9, sides)?;
        let _: (char, bool) = (input.character()?, input.at_end()?);
        let _: &str = input.word()?;
        let _: &str = input.line()?;
        let _: [Grid<u8>; 2] = [input.board(size, b".#")?, input.any_board(size)?];
        let _: [Grid<u8>; 3] = [input.drawing(1)?, input.drawing(Some(1))?, input.drawing(None)?];
        Err(Scanner::error(input, why))
    }

    fn joined<T: Display>(items: [impl IntoIterator<Item = T>; 2]) -> [impl Display; 2] {
        let [first, second] = items;
        let joined: [Joined<T>; 2] = [gridkit::lines::<T>(first), gridkit::words::<T>(second)];
        joined
    }

    fn searches<C: Into<Cost>>(
        (size, moves): (Size, &[Offset]),
        sources: impl IntoIterator<Item = Pos>,
        (cost, joins): (impl FnMut(Pos, Pos) -> C, impl FnMut(Pos, Pos) -> bool),
    ) -> (Paths, Vec<Vec<Pos>>, Option<Pos>) {
        plain(size.steps(Pos::default(), moves));
        let step = size.steps(Pos::default(), moves).next();
        (size.shortest_paths::<C>(sources, moves, cost), size.regions(moves, joins), step)
    }

    fn costs(cost: Cost) {
        let (Cost::Zero | Cost::One | Cost::Blocked) = cost;
    }

    fn copies<T: Clone>(rows: &[impl AsRef<[T]>], value: T) -> [Grid<T>; 2] {
        let mut grid = Grid::from_rows(rows, value.clone());
        grid.fill(value.clone());
        [grid.padded(1_usize, value), grid.transposed()]
    }

    fn cells<T>(grid: &mut Grid<T>, pos: Pos) -> Option<(Pos, &T)> {
        let _: Option<&T> = grid.get(pos);
        let _: Option<&mut T> = grid.get_mut(pos);
        grid.cells().next()
    }

    fn found<T: PartialEq>(grid: &Grid<T>, [first, second]: [T; 2]) -> [Option<Pos>; 2] {
        [grid.find(first), grid.find_all(second).next()]
    }

    fn bits(grid: &mut BitGrid, map: &Grid<u8>, change: impl FnMut(u64) -> u64) {
        grid.update_column(0_usize, change);
        plain((map.cells(), map.find_all(0)));
    }

    /// The compiler infers `Pos` here only while a grid has no other type of index.
    fn inferred_index(map: &Grid<u8>) -> bool {
        let is_inner_wall = |pos| map[pos] == b'#' && pos.row > 0;
        is_inner_wall(Pos::default())
    }
}

/// The same, for the writer, the searches over states and the calls that came with them.
#[expect(dead_code)]
mod searches_and_output {
    use gridkit::{Components, Distances, PrefixSums, Print, Search, Space, Steps};
    use gridkit::{WeightedSteps, Writer, KNIGHT_MOVES};

    use super::*;

    const _: ([Offset; 8], Offset, Pos) = (KNIGHT_MOVES, Dir::Up.offset(), Size::new(1, 1).last());
    const _: fn(Grid<i64>) -> PrefixSums = Grid::prefix_sums;
    const _: fn(&PrefixSums, Pos, Pos) -> i64 = PrefixSums::sum;
    const _: fn(&Components) -> usize = Components::count;
    const _: fn(&Components) -> Vec<usize> = Components::sizes;
    const _: fn(&Components, Pos) -> Option<usize> = Components::label;

    fn records(all: (Components, PrefixSums, Distances<Size>)) -> impl Plain + Clone + Debug {
        all
    }

    fn run(solve: impl FnOnce(&mut Scanner, &mut Writer) -> Scanned<()>) -> ExitCode {
        gridkit::run_with_writer(&String::from("about"), solve)
    }

    fn values<T: Number>(input: &mut Scanner, range: impl RangeBounds<T>) -> Scanned<[T; 2]> {
        let _: [Size; 2] = [input.size(..)?, input.height_width(1.., ..9)?];
        Ok([input.integer::<T>("it", range)?, input.read_until::<T>(b':')?])
    }

    /// A table whose type nothing else decides is one of `i64`.
    fn inferred_sums(input: &mut Scanner, pos: Pos) -> Scanned<i64> {
        Ok(input.table(Size::new(1, 1), ..)?.prefix_sums().sum(pos, pos).pow(2))
    }

    #[derive(Clone, Copy)]
    struct Own;

    impl Print for Own {
        fn print(&self, out: &mut Writer) {
            write!(out, "{}", 1);
        }
    }

    impl Space for Own {
        type State = ();

        fn count(self) -> usize {
            1
        }

        fn index(self, (): ()) -> Option<usize> {
            Some(0)
        }
    }

    fn writer<T: Print>(sink: impl std::io::Write, table: Grid<T>) -> std::io::Result<()> {
        let mut out: Writer = Writer::new(sink);
        out.table::<T>(&table);
        out.words::<&T>(table.row(0));
        out.board(&Grid::filled(table.size(), 0_u8));
        out.line(&table[Pos::default()]);
        out.line(String::new());
        out.flush();
        out.finish()
    }

    fn breadth_first<S: Space, F: Clone + FnMut(S::State, u64, &mut Steps<S>)>(
        (space, state, successors): (S, S::State, F),
        mut is_goal: impl FnMut(S::State) -> bool,
    ) -> Option<u64> {
        let search = || -> Search<Steps<S>, F> {
            gridkit::bfs::<S, F>(space, Some(state), successors.clone())
        };
        let _: Option<(S::State, u64)> = search().states().next();
        let _: Option<Vec<(S::State, u64)>> = search().path_to(&mut is_goal);
        let distances: Distances<S> = Search::distances(search());
        distances.get(state).or(search().distance_to(is_goal))
    }

    fn weighted<S: Space>(space: S, state: S::State) -> Distances<S> {
        let successors = |from, _: u64, next: &mut WeightedSteps<S>| next.push(from, 0_u64);
        gridkit::dijkstra(space, [state], successors).distances()
    }

    fn spaces(size: Size) -> impl Space<State = ((Pos, usize), Dir, Pos)> {
        plain(gridkit::dijkstra(size, None, |_, _, _| {}));
        plain(gridkit::bfs(size, None, |_, _, _| {}));
        plain((size.border(), size.ray(size.last(), (0, 1))));
        ((size, 2_usize), Dir::ALL, size)
    }

    fn regions<T>(grid: &mut Grid<T>, mut belongs: impl FnMut(&T) -> bool) -> [Components; 2] {
        let _: &T = grid.at(0_usize, 0_usize);
        let _: &mut T = grid.at_mut(0_usize, 0_usize);
        let _: Grid<bool> = grid.reach(None, &SIDES, &mut belongs);
        let joins = |_: Pos, _: Pos| true;
        [grid.components(&SIDES, &mut belongs), grid.components_by(&SIDES, belongs, joins)]
    }

    fn turned<T: Clone>(grid: Grid<T>) -> [Grid<T>; 2] {
        [grid.rotated(1_usize), grid.mirrored()]
    }
}

/// The same, for the prelude.
#[expect(dead_code)]
mod prelude {
    use gridkit::prelude::*;

    const _: fn(usize, usize) -> Grid<u8> = read_board;
    const _: fn() -> Pos = read_pos;
    const _: fn() -> String = read_line;
    const _: fn() -> bool = at_end;
    type Six = (u8, i128, f32, char, String, (usize,));
    const _: fn() -> Six = read;
    const _: fn() -> Writer<'static> = Writer::stdout;
    const _: fn(&Grid<u8>) -> String = Grid::text;
    const _: ([Dir; 2], usize) =
        ([Dir::Up.left(), Dir::Up.right()], Pos::new(0, 0).manhattan(Pos::new(1, 1)));
    const _: [&[Offset]; 3] = [&SIDES, &SIDES_AND_CORNERS, &KNIGHT_MOVES];

    fn values<T: Readable, N: gridkit::Number>() -> (T, N, Vec<T>, Grid<T>) {
        (read::<T>(), read::<N>(), read_list::<T>(1_usize), read_table::<T>(1_usize, 1_usize))
    }

    fn stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
        with_stack::<T>(1_usize, work)
    }

    fn moves(mut pos: Pos, (dir, offset): (&Dir, &Offset)) -> Pos {
        pos += *dir;
        pos += offset;
        pos + *dir + dir + *offset + offset + (0, -1)
    }

    #[allow(clippy::ptr_arg)]
    fn cells<T>(grid: &mut Grid<T>, nested: &mut Vec<Vec<T>>, pos: Pos) {
        fn both_ways<T>(_: impl DoubleEndedIterator<Item = T> + Clone) {}
        std::mem::swap(&mut nested[pos], &mut grid.row_mut(0_usize)[0]);
        grid.swap(pos, pos);
        both_ways::<&T>(grid.column(grid.row(0_usize).len()));
        both_ways::<&[T]>(grid.rows());
        both_ways::<Pos>(grid.size().positions());
        both_ways::<Pos>(grid.positions());
    }

    fn answers(table: Grid<usize>, distances: Distances<Size>, _: BitGrid) -> (usize, u64) {
        let (sums, pos): (PrefixSums<usize>, _) = (table.prefix_sums(), Pos::default());
        Writer::stdout().line((0.5_f32, 0.5_f64, [1], vec![1], &[1][..], (1,)));
        (sums.sum(pos, pos), distances[pos])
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
