//! Ways to simplify an input, which know no problem.
//!
//! If a validator will check the result, any guess at the input's layout is worth a try. If not, each
//! count must stay in step with what it counts, as a solver that trusts its input gives an answer
//! even to `1 0` followed by a row.

use std::iter::successors;
use std::ops::Range;

use itertools::{iproduct, Itertools};

use super::counts::{self, counted, Counted};
use super::cut::Cut;
use super::layout::{lines_of, Board, Text};

/// An edit is made only when its turn comes, as the input may be large.
pub type Edits<'a> = Box<dyn Iterator<Item = Box<dyn FnOnce() -> Text + 'a>> + 'a>;

/// Each kind is told whether there is a validator, and lists its boldest edits first.
pub const KINDS: [fn(&Text, bool) -> Edits; 6] = [
    drop_cases,
    |text, is_validated| cut_boards(text, cuts(text, is_validated), &SHIFTS[..1]),
    lower_numbers,
    |text, is_validated| cut_boards(text, cuts(text, is_validated), &shifts(is_validated)[1..]),
    |text, is_validated| merge_lines(text, cuts(text, is_validated), shifts(is_validated)),
    |text, is_validated| clear_cells(text, boards(text, is_validated)),
];

/// The words of a line that may go down with a cut: none, the first, the second, or both.
static SHIFTS: [&[usize]; 4] = [&[], &[0], &[1], &[0, 1]];

type Shifts = &'static [&'static [usize]];

fn shifts(is_validated: bool) -> Shifts {
    &SHIFTS[..if is_validated { 4 } else { 1 }]
}

fn cuts(text: &Text, is_validated: bool) -> Vec<Cut> {
    (if is_validated { Cut::all } else { counts::cuts })(text)
}

fn boards(text: &Text, is_validated: bool) -> Vec<Board> {
    match is_validated {
        true => text.boards(),
        false => counted(text).into_iter().map(|it| it.board).collect(),
    }
}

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

/// Drops whole cases, and lowers their count if the first line may have one.
fn drop_cases(text: &Text, is_validated: bool) -> Edits<'_> {
    let words = text.0.first().map_or(0, Vec::len).min(4);
    let mut guesses = text.case_starts().collect_vec();
    if !is_validated {
        let is_free = counted(text).iter().flat_map(Counted::counts).all(|(line, _)| line > 0);
        let inside = lines_of(&boards(text, false));
        guesses.retain_mut(|starts| {
            starts.retain(|line| *line > 0 && !inside.contains(line));
            is_free && text.0[0] == [starts.len().to_string()] && starts.first() == Some(&1)
        });
    }
    let steps = guesses.into_iter().flat_map(move |starts| {
        parts(starts.len()).flat_map(move |cases| {
            let lines = starts[cases.start]..starts.get(cases.end).map_or(text.0.len(), |&it| it);
            // Two lines that look like starts may be one case.
            let counts = iproduct!(0..words, [cases.len(), 1]).filter(move |_| lines.start > 0);
            let most =
                if is_validated { usize::MAX } else { usize::from(cases.len() < starts.len()) };
            counts.map(Some).chain([None]).take(most).map(move |count| (lines.clone(), count))
        })
    });
    lazily(text, steps, |text, (lines, count)| {
        text.0.drain(lines);
        if let Some((word, dropped)) = count {
            text.change((0, word), |count| count - dropped as i128);
        }
    })
}

/// Makes each of `cuts`, with each of `shifts`.
fn cut_boards<'a>(text: &'a Text, cuts: Vec<Cut>, shifts: Shifts) -> Edits<'a> {
    let steps =
        cuts.into_iter().map(|cut| parts(cut.length()).map(move |part| (cut.clone(), part)));
    let largest_first = steps.kmerge_by(|a, b| a.1.len() > b.1.len());
    lazily(text, iproduct!(largest_first, shifts), |text, ((cut, part), shift)| {
        cut.apply(text, part, shift)
    })
}

/// Merges two neighbouring rows or columns into one that has the symbols of both. Dropping either
/// would not do if each holds a symbol that the failure needs, such as a start and a goal.
fn merge_lines<'a>(text: &'a Text, cuts: Vec<Cut>, shifts: Shifts) -> Edits<'a> {
    let cuts = cuts.into_iter().filter(Cut::can_merge);
    let steps = cuts.flat_map(|cut| (1..cut.length()).map(move |end| (cut.clone(), end - 1..end)));
    lazily(text, iproduct!(shifts, steps), |text, (shift, (cut, part))| {
        cut.merge(text, part.start);
        cut.apply(text, part, shift);
    })
}

/// Brings each number nearer to 0. With no validator, none becomes 0, which many statements forbid.
/// Outside the boards, a number then also stays too large to count anything in the text.
fn lower_numbers(text: &Text, is_validated: bool) -> Edits<'_> {
    let inside = lines_of(&boards(text, false));
    let widths = text.0.iter().skip(1).map(|line| line.len().max(line[0].len()));
    let largest_count = widths.chain([text.0.len()]).max().unwrap_or(0) as i128;
    let floor = move |(line, _)| match is_validated {
        true => 0,
        false if inside.contains(&line) || text.0.len() == 1 => 1,
        false => largest_count + 1,
    };
    let mut pictures = text.boards();
    pictures.retain(|board| board.is_of_symbols && board.lines.len() > 1 && board.width > 1);
    let pictured = lines_of(&pictures);
    let lines = (0..text.0.len()).filter(move |line| !pictured.contains(line));
    let places = lines.flat_map(|line| (0..text.0[line].len()).map(move |word| (line, word)));
    let steps = places.flat_map(move |place| {
        let number = text.number(place).unwrap_or(0);
        let most = number - number.clamp(-floor(place), floor(place));
        let drops = successors(Some(most), |drop| Some(drop / 2)).take_while(|&drop| drop != 0);
        drops.map(move |drop| (place, drop))
    });
    lazily(text, steps, |text, (place, drop)| text.change(place, |number| number - drop))
}

/// Gives cells the board's plainest symbol.
fn clear_cells(text: &Text, boards: Vec<Board>) -> Edits<'_> {
    let pictures = boards.into_iter().filter(|board| board.is_of_symbols);
    let steps = pictures.flat_map(|board| {
        let plain = text.plain_symbol(&board);
        let cells = parts(board.lines.len() * board.width).filter(|part| part.len() != 2);
        cells.map(move |cells| (board.clone(), cells, plain.clone()))
    });
    lazily(text, steps, |text, (board, cells, plain)| {
        for (row, col) in cells.map(|cell| (cell / board.width, cell % board.width)) {
            text.0[board.lines.start + row][0].replace_range(col..=col, &plain);
        }
    })
}
