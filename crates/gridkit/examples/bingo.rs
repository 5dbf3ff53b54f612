//! N and K, N rows of N numbers, then K called numbers. A call crosses out one cell with that
//! number, of your choice. Prints the fewest calls that can fill a row, a column or a diagonal.
//! ("Bingo", Programmeringsolympiaden 2013)

use gridkit::prelude::*;

const LARGEST: usize = 1000;

fn main() {
    let (side, count) = read();
    let card: Grid<usize> = read_table(side, side);

    // When each number is called, counting from 1.
    let mut calls = vec![Vec::new(); LARGEST + 1];
    for (call, number) in (1..).zip(read_list::<usize>(count)) {
        calls[number].push(call);
    }
    // The n-th cell of a line that holds some number waits for that number's n-th call.
    let filled_at = |line: &[usize]| {
        let mut unused: Vec<_> = calls.iter().map(|calls| calls.iter()).collect();
        line.iter().try_fold(0, |last, &number| Some(last.max(*unused[number].next()?)))
    };

    let diagonals = Grid::from_fn(Size::new(2, side), |Pos { row: which, col }| {
        card[Pos::new([col, side - 1 - col][which], col)]
    });
    let columns = card.transposed();
    let lines = card.rows().chain(columns.rows()).chain(diagonals.rows());
    println!("{}", lines.filter_map(filled_at).min().expect("the calls fill a line"));
}
