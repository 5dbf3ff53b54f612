//! N and K, N rows of N numbers, then K called numbers. A call crosses out one cell with that
//! number, of your choice. Prints the fewest calls that can fill a row, a column or a diagonal.
//! ("Bingo", Programmeringsolympiaden 2013)

use gridkit::prelude::*;

const LARGEST: usize = 1000;

/// The turn at which `line` is full, if it ever is. `turns[number]` lists when a number is called.
fn filled_at(line: &[usize], turns: &[Vec<usize>]) -> Option<usize> {
    let mut times_seen = vec![0; LARGEST + 1];
    let mut last_turn = 0;
    for &number in line {
        // The n-th cell that holds some number waits for that number's n-th call.
        let turn = *turns[number].get(times_seen[number])?;
        times_seen[number] += 1;
        last_turn = last_turn.max(turn);
    }
    Some(last_turn)
}

fn main() {
    let (side, count) = read();
    let card: Grid<usize> = read_table(side, side);
    let mut turns = vec![Vec::new(); LARGEST + 1];
    for (turn, number) in (1..).zip(read_list::<usize>(count)) {
        turns[number].push(turn);
    }

    let columns = card.transposed();
    let falling: Vec<_> = (0..side).map(|row| card[row][row]).collect();
    let rising: Vec<_> = (0..side).map(|row| card[row][side - 1 - row]).collect();
    let lines = card.rows().chain(columns.rows()).chain([&falling[..], &rising[..]]);

    let first = lines.filter_map(|line| filled_at(line, &turns)).min();
    println!("{}", first.expect("the calls fill a line"));
}
