//! Ways to simplify an input, which know no problem. Many give input that is not valid.

use std::collections::HashSet;
use std::iter::successors;
use std::ops::Range;

use itertools::{iproduct, Itertools};

use super::layout::{Board, Place, Text};

/// An edit is made only when its turn comes, as the input may be large.
pub type Edits<'a> = Box<dyn Iterator<Item = Box<dyn FnOnce() -> Text + 'a>> + 'a>;

/// Each kind lists its boldest edits first.
pub const KINDS: [fn(&Text) -> Edits; 5] = [
    drop_cases,
    |text| cut_boards(text, &[&[]]),
    lower_numbers,
    |text| cut_boards(text, &[&[0], &[1], &[0, 1]]),
    clear_cells,
];

fn lazily<'a, Step: 'a>(
    text: &'a Text,
    steps: impl Iterator<Item = Step> + 'a,
    edit: fn(&mut Text, Step),
) -> Edits<'a> {
    Box::new(steps.map(move |step| -> Box<dyn FnOnce() -> Text> {
        Box::new(move || {
            let mut text = text.clone();
            edit(&mut text, step);
            text
        })
    }))
}

/// Parts of `0..length`: halves, quarters and so on, down to every two and every one.
fn parts(length: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    let sizes = successors(Some(length.next_power_of_two() / 2), |size| Some(size / 2));
    sizes.take_while(|&size| size > 0).flat_map(move |size| {
        let starts = (0..length).step_by(if size == 2 { 1 } else { size });
        starts.map(move |start| start..length.min(start + size))
    })
}

/// Drops whole cases, and perhaps lowers a count on the first line.
fn drop_cases(text: &Text) -> Edits<'_> {
    let words = text.0.first().map_or(0, Vec::len).min(4);
    let steps = text.case_starts().flat_map(move |starts| {
        parts(starts.len()).flat_map(move |cases| {
            let lines = starts[cases.start]..starts.get(cases.end).map_or(text.0.len(), |&it| it);
            // Two lines that look like starts may be one case.
            let counts = iproduct!(0..words, [cases.len(), 1]).filter(move |_| lines.start > 0);
            counts.map(Some).chain([None]).map(move |count| (lines.clone(), count))
        })
    });
    lazily(text, steps, |text, (lines, count)| {
        text.0.drain(lines);
        if let Some((word, dropped)) = count {
            text.change((0, word), |count| count - dropped as i128);
        }
    })
}

/// Where the length of a side is written, if anywhere.
type Count = Option<Place>;

/// Boards of one size, and the sides that lose a part.
#[derive(Clone)]
struct Cut {
    boards: Vec<Board>,
    rows: Option<Count>,
    cols: Option<Count>,
}

/// Drops rows, columns or both. Each of `shifts` says which words of the other lines go down with
/// them, as a position or a budget may have to.
fn cut_boards<'a>(text: &'a Text, shifts: &'static [&'static [usize]]) -> Edits<'a> {
    let steps = cuts(text).into_iter().map(|cut| {
        let Board { lines, width, .. } = &cut.boards[0];
        let sides = [cut.rows.map(|_| lines.len()), cut.cols.map(|_| *width)];
        parts(sides.into_iter().flatten().min().unwrap_or(0)).map(move |part| (cut.clone(), part))
    });
    let largest_first = steps.kmerge_by(|a, b| a.1.len() > b.1.len());
    lazily(text, iproduct!(largest_first, shifts), |text, ((cut, part), shift)| {
        let counts = [cut.rows, cut.cols].into_iter().flatten().flatten().unique().collect_vec();
        let mut involved = lines_of(&cut.boards);
        involved.extend(counts.iter().map(|&(line, _)| line));
        let others = (0..text.0.len()).filter(|line| !involved.contains(line));
        let (start, length) = (part.start as i128, part.len() as i128);
        for place in iproduct!(others, shift.iter().copied()) {
            text.change(place, |number| (number - length).max(start).min(number));
        }
        counts.into_iter().for_each(|place| text.change(place, |count| count - length));
        for Board { lines, is_of_symbols, .. } in cut.boards.iter().rev() {
            for row in text.0[lines.clone()].iter_mut().filter(|_| cut.cols.is_some()) {
                match is_of_symbols {
                    true => row[0].replace_range(part.clone(), ""),
                    false => drop(row.drain(part.clone())),
                }
            }
            if cut.rows.is_some() {
                text.0.drain(lines.start + part.start..lines.start + part.end);
            }
        }
    })
}

fn cuts(text: &Text) -> Vec<Cut> {
    let (boards, mut cuts) = (text.boards(), Vec::new());
    for (_, alike) in &boards.iter().sorted_by_key(|it| it.shape()).chunk_by(|it| it.shape()) {
        let alike = alike.cloned().collect_vec();
        for boards in
            [alike.clone()].into_iter().chain(alike.into_iter().map(|it| vec![it])).dedup()
        {
            let Board { lines, width, is_of_symbols } = &boards[0];
            let places = |count| text.counts(count, lines.start).take(6).map(Some).collect_vec();
            let (mut rows, mut cols) = (places(lines.len()), places(*width));
            // With no count, words on a line are more likely a record than a row.
            rows.extend(rows.is_empty().then_some(None));
            cols.extend((cols.is_empty() && *is_of_symbols).then_some(None));
            let or_neither =
                |places: Vec<_>| [None].into_iter().chain(places.into_iter().map(Some));
            let sides = iproduct!(or_neither(rows), or_neither(cols)).skip(1);
            cuts.extend(sides.map(|(rows, cols)| Cut { boards: boards.clone(), rows, cols }));
        }
    }
    cuts
}

fn lines_of(boards: &[Board]) -> HashSet<usize> {
    boards.iter().flat_map(|board| board.lines.clone()).collect()
}

/// Brings each number nearer to 0.
fn lower_numbers(text: &Text) -> Edits<'_> {
    let mut pictures = text.boards();
    pictures.retain(|board| board.is_of_symbols && board.lines.len() > 1 && board.width > 1);
    let pictured = lines_of(&pictures);
    let lines = (0..text.0.len()).filter(move |line| !pictured.contains(line));
    let places = lines.flat_map(|line| (0..text.0[line].len()).map(move |word| (line, word)));
    let steps = places.flat_map(|place| {
        let number = text.number(place).unwrap_or(0);
        let drops = successors(Some(number), |drop| Some(drop / 2)).take_while(|&drop| drop != 0);
        drops.map(move |drop| (place, drop))
    });
    lazily(text, steps, |text, (place, drop)| text.change(place, |number| number - drop))
}

/// Gives cells the board's plainest symbol.
fn clear_cells(text: &Text) -> Edits<'_> {
    let pictures = text.boards().into_iter().filter(|board| board.is_of_symbols);
    let steps = pictures.flat_map(|board| {
        let symbols = text.0[board.lines.clone()].iter().flat_map(|row| row[0].chars());
        let plain = symbols.min_by_key(|&symbol| (symbol != '.', symbol != '0', symbol));
        let cells = parts(board.lines.len() * board.width).filter(|part| part.len() != 2);
        cells.map(move |cells| (board.clone(), cells, plain))
    });
    lazily(text, steps, |text, (board, cells, plain)| {
        let plain = String::from_iter(plain);
        for (row, col) in cells.map(|cell| (cell / board.width, cell % board.width)) {
            text.0[board.lines.start + row][0].replace_range(col..=col, &plain);
        }
    })
}
