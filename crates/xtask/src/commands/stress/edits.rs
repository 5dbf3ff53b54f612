//! The edits that may make an input simpler. They know no problem, and go by the input's layout.

use std::iter::successors;
use std::ops::Range;

use itertools::{iproduct, Itertools};

use super::counts::{counted_boards, safe_cuts, CountedBoard};
use super::cut::{guess_cuts, Cut};
use super::layout::{guess_boards, guess_case_starts, lines_of, Board};
use super::text::{Place, Text};

/// How far the edits may trust a guess at the layout.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// A validator checks each result, so any guess is worth a try.
    Bold,
    /// There is no validator, so each count must stay in step with what it counts. A solver that
    /// trusts its input would give an answer even to `1 0` followed by a row.
    Careful,
}

/// Makes the edited text. That is put off until the edit's turn comes, as the input may be large.
pub type Edit<'a> = Box<dyn FnOnce() -> Text + 'a>;

pub type Edits<'a> = Box<dyn Iterator<Item = Edit<'a>> + 'a>;

/// The kinds of edit. Each lists its edits of a text, with those that remove most coming first.
pub const KINDS: [fn(&Text, Mode) -> Edits; 6] =
    [drop_cases, cut_boards, lower_numbers, cut_boards_and_shift, merge_neighbours, clear_cells];

/// The indices of the words that are taken for coordinates on each line outside the boards, and so
/// are decreased when rows or columns are dropped. `[0, 1]` suits queries of the form `r c`.
type Shift = &'static [usize];

const NO_SHIFT: Shift = &[];

/// The count of the cases is looked for among this many words of the first line.
const MOST_WORDS_FOR_A_CASE_COUNT: usize = 4;

impl Mode {
    fn boards(self, text: &Text) -> Vec<Board> {
        match self {
            Self::Bold => guess_boards(text),
            Self::Careful => counted_boards(text).into_iter().map(|found| found.board).collect(),
        }
    }

    fn cuts(self, text: &Text) -> Vec<Cut> {
        match self {
            Self::Bold => guess_cuts(text),
            Self::Careful => safe_cuts(text),
        }
    }

    /// The shifts to try besides `NO_SHIFT`: the first word of a line, the second, or both.
    fn shifts(self) -> Vec<Shift> {
        match self {
            Self::Bold => vec![&[0], &[1], &[0, 1]],
            Self::Careful => Vec::new(),
        }
    }
}

/// Turns each of `steps` into an edit, which calls `apply` with that step on a copy of `text`.
fn lazily<'a, Step: 'a>(
    text: &'a Text,
    steps: impl Iterator<Item = Step> + 'a,
    apply: fn(&mut Text, Step),
) -> Edits<'a> {
    Box::new(steps.map(move |step| -> Edit {
        Box::new(move || {
            let mut text = text.clone();
            apply(&mut text, step);
            text
        })
    }))
}

/// Parts of `0..length`, as in delta debugging: halves, then quarters, and so on down to single
/// indices. Parts of two start at every index, and not only at the even ones.
fn parts(length: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    let sizes = successors(Some(length.next_power_of_two() / 2), |size| Some(size / 2));
    sizes.take_while(|&size| size > 0).flat_map(move |size| {
        let starts = (0..length).step_by(if size == 2 { 1 } else { size });
        starts.map(move |start| start..length.min(start + size))
    })
}

/// The lines of some neighbouring cases, and what dropping them does to the count of the cases.
struct CaseDrop {
    lines: Range<usize>,
    count: Option<Lowering>,
}

/// A number of the text, and how much is taken from it.
struct Lowering {
    place: Place,
    by: i128,
}

impl Lowering {
    fn apply(text: &mut Text, lowering: Self) {
        text.change_number(lowering.place, |number| number - lowering.by);
    }
}

/// Drops whole cases, and lowers their count if the first line may have one.
fn drop_cases(text: &Text, mode: Mode) -> Edits<'_> {
    let guesses = match mode {
        Mode::Bold => guess_case_starts(text),
        Mode::Careful => counted_case_starts(text),
    };
    let steps = guesses.into_iter().flat_map(move |starts| {
        parts(starts.len()).flat_map(move |cases| ways_to_drop(text, mode, &starts, cases))
    });

    lazily(text, steps, |text, step| {
        text.lines.drain(step.lines);
        if let Some(count) = step.count {
            Lowering::apply(text, count);
        }
    })
}

/// The guesses at the starts of the cases that the input itself bears out: its first line is just the
/// number of the cases, and the first case follows at once.
fn counted_case_starts(text: &Text) -> Vec<Vec<usize>> {
    let counts_a_board =
        counted_boards(text).iter().flat_map(CountedBoard::counts).any(|count| count.line == 0);
    if counts_a_board {
        return Vec::new();
    }

    let board_lines = lines_of(&Mode::Careful.boards(text));
    let mut guesses = guess_case_starts(text);
    for starts in &mut guesses {
        starts.retain(|line| *line > 0 && !board_lines.contains(line));
    }
    guesses
        .retain(|starts| text.lines[0] == [starts.len().to_string()] && starts.first() == Some(&1));
    guesses
}

/// The ways to drop `cases`, which is a range of indices into the `starts` of all cases.
fn ways_to_drop(text: &Text, mode: Mode, starts: &[usize], cases: Range<usize>) -> Vec<CaseDrop> {
    let end = starts.get(cases.end).copied().unwrap_or(text.lines.len());
    let lines = starts[cases.start]..end;
    let lowering_count = |word: usize, by: usize| CaseDrop {
        lines: lines.clone(),
        count: Some(Lowering { place: Place { line: 0, word }, by: by as i128 }),
    };

    if mode == Mode::Careful {
        return vec![lowering_count(0, cases.len())];
    }

    let mut ways = Vec::new();
    if lines.start > 0 {
        for word in 0..text.lines[0].len().min(MOST_WORDS_FOR_A_CASE_COUNT) {
            ways.push(lowering_count(word, cases.len()));
            // Several lines that look like starts may belong to one case.
            ways.push(lowering_count(word, 1));
        }
    }
    ways.push(CaseDrop { lines, count: None });
    ways
}

/// A cut, and the indices of the rows or columns that it drops.
#[derive(Clone)]
struct CutPart {
    cut: Cut,
    part: Range<usize>,
}

/// Drops rows and columns.
fn cut_boards(text: &Text, mode: Mode) -> Edits<'_> {
    cut_with_each_shift(text, mode, vec![NO_SHIFT])
}

/// Drops rows and columns, and lowers the numbers that may be positions on the board.
fn cut_boards_and_shift(text: &Text, mode: Mode) -> Edits<'_> {
    cut_with_each_shift(text, mode, mode.shifts())
}

fn cut_with_each_shift(text: &Text, mode: Mode, shifts: Vec<Shift>) -> Edits<'_> {
    let parts_of_each_cut = mode
        .cuts(text)
        .into_iter()
        .map(|cut| parts(cut.length()).map(move |part| CutPart { cut: cut.clone(), part }));
    let largest_first =
        parts_of_each_cut.kmerge_by(|first, second| first.part.len() > second.part.len());

    lazily(text, iproduct!(largest_first, shifts), |text, (CutPart { cut, part }, shift)| {
        cut.apply(text, part, shift);
    })
}

/// Merges two neighbouring rows or columns into one that has the symbols of both. Dropping either
/// would not do if each holds a symbol that the failure needs, such as a start and a goal.
fn merge_neighbours(text: &Text, mode: Mode) -> Edits<'_> {
    let shifts = [NO_SHIFT].into_iter().chain(mode.shifts());
    let cuts = mode.cuts(text).into_iter().filter(Cut::can_merge);
    let all_but_the_last = cuts.flat_map(|cut| {
        (1..cut.length()).map(move |next| CutPart { cut: cut.clone(), part: next - 1..next })
    });

    lazily(text, iproduct!(shifts, all_but_the_last), |text, (shift, CutPart { cut, part })| {
        cut.merge(text, part.start);
        cut.apply(text, part, shift);
    })
}

/// Brings each number nearer to 0: as far as it may go, then half as far, and so on.
fn lower_numbers(text: &Text, mode: Mode) -> Edits<'_> {
    // A row of a picture may consist of digits, but it is no number.
    let mut pictures = guess_boards(text);
    pictures.retain(|board| board.is_of_symbols && board.height() > 1 && board.width > 1);
    let picture_lines = lines_of(&pictures);
    let places = (0..text.lines.len())
        .filter(move |line| !picture_lines.contains(line))
        .flat_map(|line| (0..text.lines[line].len()).map(move |word| Place { line, word }));

    let floors = least_magnitudes(text, mode);
    let steps = places.flat_map(move |place| {
        let number = text.number(place).unwrap_or(0);
        let floor = floors[place.line];
        let whole_way = number - number.clamp(-floor, floor);
        let amounts = successors(Some(whole_way), |by| Some(by / 2)).take_while(|&by| by != 0);
        amounts.map(move |by| Lowering { place, by })
    });
    lazily(text, steps, Lowering::apply)
}

/// For each line, the least magnitude to which its numbers may be lowered.
fn least_magnitudes(text: &Text, mode: Mode) -> Vec<i128> {
    let height = text.lines.len();
    if mode == Mode::Bold {
        return vec![0; height];
    }

    // No number becomes 0, which many statements forbid. A number outside the boards may be a count
    // that was not recognised. No count exceeds the number of lines or the widest line, so such a
    // number is lowered only as far as just above that bound.
    let widths = text.lines.iter().skip(1).map(|words| words.len().max(words[0].len()));
    let largest_count = widths.fold(height, usize::max) as i128;
    let board_lines = lines_of(&mode.boards(text));
    let is_data = |line| board_lines.contains(&line) || height == 1;
    (0..height).map(|line| if is_data(line) { 1 } else { largest_count + 1 }).collect()
}

/// Some cells of a board of symbols, by their indices in reading order, and their new symbol.
struct Clearing {
    board: Board,
    cells: Range<usize>,
    symbol: String,
}

/// Gives cells the symbol that stands for an empty one.
fn clear_cells(text: &Text, mode: Mode) -> Edits<'_> {
    let pictures = mode.boards(text).into_iter().filter(|board| board.is_of_symbols);
    let steps = pictures.flat_map(|board| {
        let symbol = board.empty_symbol(text);
        // Parts of two are as many as single cells, and would only double the work.
        let ranges = parts(board.height() * board.width).filter(|cells| cells.len() != 2);
        ranges.map(move |cells| Clearing { board: board.clone(), cells, symbol: symbol.clone() })
    });

    lazily(text, steps, |text, Clearing { board, cells, symbol }| {
        for cell in cells {
            let (row, col) = (cell / board.width, cell % board.width);
            text.lines[board.lines.start + row][0].replace_range(col..=col, &symbol);
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symbols_that_share_their_count_with_numbers_are_not_merged() {
        let text = Text::from("2\n.#.\n#..\n1 2 3\n4 5 6\n");
        assert!(!Mode::Careful.cuts(&text).is_empty());
        assert_eq!(merge_neighbours(&text, Mode::Careful).count(), 0);
    }

    #[test]
    fn no_text_makes_an_edit_panic_or_grow_it() {
        let mut rng = fastrand::Rng::with_seed(1);
        let pieces = ["\n", "\n", " ", "1", "2", "3", "0", "-", "#", "é", "9223372036854775807"];
        for _ in 0..1000 {
            let length = rng.usize(..20);
            let input: String = (0..length).map(|_| pieces[rng.usize(..pieces.len())]).collect();
            let text = Text::from(input.as_str());
            for (edits, mode) in iproduct!(KINDS, [Mode::Bold, Mode::Careful]) {
                for edit in edits(&text, mode) {
                    // An edit may add a last line end, and lower a count to below 0.
                    assert!(edit().to_string().len() <= input.len() + 3, "{input:?}");
                }
            }
        }
    }
}
