//! Tries edits on an input, and keeps each one after which the input still shows the failure.
//!
//! The kinds of edit take turns. After an edit is kept, each kind lists its edits of the new text, and
//! goes on from the position that it had reached: the edits that have just failed would fail again.

use std::collections::HashSet;
use std::iter::once_with;
use std::time::Instant;

use anyhow::Result;

use super::edits::{Edit, Mode, KINDS};
use super::text::Text;

/// One kind of edit often clears the way for another, so a kind's turn ends after this many failures.
const EDITS_IN_A_TURN: usize = 8;

/// An edit has made a large gain if it has removed more than one byte in this many.
const LARGE_GAIN: usize = 8;

/// Above this many bytes, a small gain ends the turn of its kind of edit.
const LONG_INPUT: usize = 4000;

/// Keeps making edits after which the text `still_fails`, until there is none or the time is up.
/// Returns the last such text, if there was any.
pub fn simplify(
    mut text: Text,
    mode: Mode,
    deadline: Instant,
    mut still_fails: impl FnMut(&str) -> Result<bool>,
) -> Result<Option<String>> {
    let mut search = Search {
        mode,
        deadline,
        tried: HashSet::from([text.to_string(), String::new()]),
        kind: 0,
        positions: [0; KINDS.len()],
    };

    let mut simplest = None;
    while let Some(simpler) = search.find_simpler(&text, &mut still_fails)? {
        let spelled = simpler.to_string();
        search.adapt_to_gain(text.to_string().len(), spelled.len());
        text = simpler;
        simplest = Some(spelled);
    }
    Ok(simplest)
}

struct Search {
    mode: Mode,
    deadline: Instant,
    /// The texts that need no trial, as many edits lead to the same one.
    tried: HashSet<String>,
    /// The index in `KINDS` of the kind whose turn it is.
    kind: usize,
    /// For each kind, the position in its list of the edit that was tried last.
    positions: [usize; KINDS.len()],
}

impl Search {
    /// The first edit of `text` that `still_fails`. It is `None` if there is none, or the time is up.
    fn find_simpler(
        &mut self,
        text: &Text,
        still_fails: &mut impl FnMut(&str) -> Result<bool>,
    ) -> Result<Option<Text>> {
        let mut queues: Vec<_> = (0..KINDS.len())
            .map(|kind| edits_from(text, self.mode, kind, self.positions[kind]).peekable())
            .collect();

        while queues.iter_mut().any(|queue| queue.peek().is_some()) {
            for (position, edit) in queues[self.kind].by_ref().take(EDITS_IN_A_TURN) {
                if Instant::now() > self.deadline {
                    return Ok(None);
                }
                self.positions[self.kind] = position;

                let edited = edit();
                let spelled = edited.to_string();
                if self.tried.insert(spelled.clone()) && still_fails(&spelled)? {
                    return Ok(Some(edited));
                }
            }
            self.end_turn();
        }
        Ok(None)
    }

    /// Decides how to go on after an edit that was kept, by the lengths before and after that edit.
    fn adapt_to_gain(&mut self, before: usize, after: usize) {
        if LARGE_GAIN * before.saturating_sub(after) > before {
            // The kind's first edits remove most, and are now worth another try.
            self.positions[self.kind] = 0;
        } else if before > LONG_INPUT {
            // Small gains of one kind must not crowd out the other kinds.
            self.end_turn();
        }
    }

    fn end_turn(&mut self) {
        self.kind = (self.kind + 1) % KINDS.len();
    }
}

/// All edits of one `kind`, each with its position in that kind's list. They start at the position
/// `first`, and wrap around.
fn edits_from(
    text: &Text,
    mode: Mode,
    kind: usize,
    first: usize,
) -> impl Iterator<Item = (usize, Edit<'_>)> {
    // Making a list takes time, so that waits until an edit is asked for.
    let list = || once_with(move || KINDS[kind](text, mode)).flatten().enumerate();
    list().skip(first).chain(list().take(first))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    /// An input as the words of each line.
    type Lines<'a> = [Vec<&'a str>];

    fn words_of(text: &str) -> Vec<Vec<&str>> {
        text.lines().map(|line| line.split(' ').collect()).collect()
    }

    /// `still_fails` stands for the validator too: it returns `None` for an input that is not valid.
    fn simplified(mode: Mode, text: &str, still_fails: impl Fn(&Lines) -> Option<bool>) -> String {
        let never = Instant::now() + Duration::from_secs(3600);
        let trial = |text: &str| Ok(still_fails(&words_of(text)) == Some(true));
        simplify(Text::from(text), mode, never, trial).unwrap().unwrap()
    }

    /// The rows in `lines`, if those are `height` rows of `width` symbols.
    fn board<'a>(lines: &Lines<'a>, height: &str, width: &str) -> Option<Vec<&'a str>> {
        let height: usize = height.parse().ok()?;
        let width: usize = width.parse().ok()?;
        let is_whole = lines.len() == height && lines.iter().all(|row| row.concat().len() == width);
        is_whole.then(|| lines.concat())
    }

    #[test]
    fn a_board_loses_rows_columns_and_cells_and_its_size_follows() {
        let has_x_on_a_wall = |lines: &Lines| {
            let rows = board(&lines[1..], lines[0].get(1)?, lines[0][0])?;
            let mut stacked = rows.windows(2).flat_map(|two| two[0].chars().zip(two[1].chars()));
            Some(stacked.any(|cells| cells == ('x', '#')))
        };
        let text = "4 4\n#.#.\n.#x#\n..#.\nx..#\n";
        assert_eq!(simplified(Mode::Bold, text, has_x_on_a_wall), "1 2\nx\n#\n");
    }

    #[test]
    fn rows_that_are_each_needed_are_merged() {
        let has_both = |lines: &Lines| {
            let rows = board(&lines[1..], lines[0][0], "3")?;
            let has_a = rows.iter().any(|row| row.starts_with('a'));
            let has_b = rows.iter().any(|row| row.ends_with('b'));
            Some(has_a && has_b)
        };
        assert_eq!(simplified(Mode::Bold, "2\na..\n..b\n", has_both), "1\na.b\n");
    }

    #[test]
    fn a_square_loses_both_sides_at_once_and_a_position_moves_with_its_cell() {
        let marks_the_spot = |lines: &Lines| {
            let rows = board(lines.get(2..)?, lines[0][0], lines[0][0])?;
            let row: usize = lines[1].first()?.parse().ok()?;
            let col: usize = lines[1].get(1)?.parse().ok()?;
            Some(rows.get(row)?.chars().nth(col)? == 'x')
        };
        let text = "4\n3 3\n#...\n.#..\n#.#.\n...x\n";
        assert_eq!(simplified(Mode::Bold, text, marks_the_spot), "1\n0 0\nx\n");
    }

    #[test]
    fn cases_are_dropped_and_numbers_lowered() {
        let has_a_low_number = |lines: &Lines| {
            let mut rest = &lines[1..];
            let mut found = false;
            for _ in 0..lines[0][0].parse().ok()? {
                let [count, list, others @ ..] = rest else { return None };
                if *count != [list.len().to_string()] {
                    return None;
                }
                found |= list.iter().any(|word| word.parse().is_ok_and(|number: i32| number < -76));
                rest = others;
            }
            Some(found && rest.is_empty())
        };
        let text = "3\n2\n5 6\n3\n1 -900 4\n4\n1 2 3 4\n";
        assert_eq!(simplified(Mode::Bold, text, has_a_low_number), "1\n1\n-77\n");
    }

    #[test]
    fn without_a_validator_counts_stay_in_step() {
        let has_a_wall_or_a_9 = |lines: &Lines| Some(lines.concat().concat().contains(['#', '9']));
        for (text, smallest) in [
            ("3 4\n.#..\n....\n..#.\n", "1 1\n#\n"),
            ("4 2\n#...\n....\n", "1 1\n#\n"),
            ("3\n.#.\n...\n..#\n", "1\n#\n"),
            ("2\n2 3\n...\n...\n3 4\n....\n.#..\n....\n", "1\n1 1\n#\n"),
            ("5\n4 9 3 7 8\n", "1\n9\n"),
            ("7 3\n4 5\n6 9\n7 5\n", "4 2\n1 1\n1 9\n"),
            // A square loses a row and a column of one index, so this wall keeps two of each.
            ("3 3\n.#.\n...\n...\n", "2 2\n.#\n..\n"),
        ] {
            assert_eq!(simplified(Mode::Careful, text, has_a_wall_or_a_9), smallest, "{text}");
        }
    }

    #[test]
    fn a_board_and_the_queries_after_it_each_keep_their_own_counts() {
        let has_a_wall = |lines: &Lines| Some(lines.concat().concat().contains('#'));
        let small = simplified(Mode::Careful, "2 5\n#....\n.....\n3\n5 6\n7 8\n8 7\n", has_a_wall);

        let lines = words_of(&small);
        let [size, rows @ .., count, query] = &lines[..] else { panic!("{small}") };
        let cells = board(rows, size[0], size[1]).expect(&small).concat();
        assert!(cells.len() < 5, "{small}");
        assert_eq!(*count, ["1"], "{small}");
        assert_eq!(query.len(), 2, "{small}");
    }
}
