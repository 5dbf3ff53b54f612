//! Makes an input smaller, for as long as it stays valid and shows the same kind of difference.

use std::collections::HashSet;
use std::fs;
use std::iter::once_with;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use judgekit::{Ending, Limits, Outcome};

use super::edits::KINDS;
use super::layout::Text;
use crate::programs::side_by_side::{Difference, SideBySide};

const TIME_FOR_ALL: Duration = Duration::from_secs(5);

/// A trial may take this long, and a few times what the first input took. While a hang is being
/// shrunk, every success takes all of its time, so that is shorter.
const TIME_FOR_A_TRIAL: Duration = Duration::from_secs(2);
const TIME_FOR_A_HANG: Duration = Duration::from_millis(200);

/// One kind of edit often clears the way for another, so after this many failures they change over.
const EDITS_IN_A_ROW: usize = 8;

/// A simpler input than `input`, on which the programs differ as they did at `first`.
pub fn shrink(
    programs: &SideBySide,
    input: &[u8],
    first: &Difference,
    file: &Path,
) -> Result<Option<(Vec<u8>, Difference)>> {
    let Ok(input) = std::str::from_utf8(input) else { return Ok(None) };
    let time = [&first.ours, &first.theirs].map(|run| match run.ending {
        Ending::TimeOut | Ending::WallTimeOut => None,
        _ => Some(4 * run.wall_time),
    });
    let least = if time.contains(&None) { TIME_FOR_A_HANG } else { TIME_FOR_A_TRIAL };
    let time = least + time.into_iter().flatten().max().unwrap_or_default();
    let short_limits = programs.limits.map(|it| Limits {
        time: time.min(it.time),
        wall_time: it.wall_time.min(2 * time),
        ..it
    });

    let deadline = Instant::now() + TIME_FOR_ALL;
    let simpler = simplify(Text::from(input), programs.validator.is_some(), deadline, |text| {
        fs::write(file, text)?;
        Ok(trial(programs, first, file, short_limits)?.is_some())
    })?;
    let Some(text) = simpler else { return Ok(None) };
    fs::write(file, &text)?;
    Ok(trial(programs, first, file, programs.limits)?.map(|difference| (text.into(), difference)))
}

/// Makes each edit that `still_fails`, until none does or the time is up.
fn simplify(
    mut text: Text,
    is_validated: bool,
    deadline: Instant,
    mut still_fails: impl FnMut(&str) -> Result<bool>,
) -> Result<Option<String>> {
    let mut tried = HashSet::from([text.to_string(), String::new()]);
    // Each kind of edit goes on from where it was, since those that just failed would again.
    let (mut best, mut kind, mut places) = (None, 0, vec![0; KINDS.len()]);
    'simpler: loop {
        let (before, length) = (&text.clone(), text.to_string().len());
        let mut queues = Vec::from_iter(KINDS.iter().zip(places.clone()).map(|(edits, place)| {
            let all = || once_with(move || edits(before, is_validated)).flatten().enumerate();
            all().skip(place).chain(all().take(place)).peekable()
        }));
        while queues.iter_mut().any(|queue| queue.peek().is_some()) {
            for (place, edit) in queues[kind].by_ref().take(EDITS_IN_A_ROW) {
                if Instant::now() > deadline {
                    return Ok(best);
                }
                places[kind] = place;
                let edited = edit();
                let candidate = edited.to_string();
                if tried.insert(candidate.clone()) && still_fails(&candidate)? {
                    // A large gain is worth trying again. On a long input there is no end of
                    // small ones, which must not crowd out the other kinds.
                    if 8 * candidate.len() < 7 * length {
                        places[kind] = 0;
                    } else if length > super::LARGEST_SHOWN {
                        kind = (kind + 1) % KINDS.len();
                    }
                    (text, best) = (edited, Some(candidate));
                    continue 'simpler;
                }
            }
            kind = (kind + 1) % KINDS.len();
        }
        return Ok(best);
    }
}

/// The difference on `input`, if that is valid and the programs end as they did at `first`.
fn trial(
    programs: &SideBySide,
    first: &Difference,
    input: &Path,
    limits: [Limits; 2],
) -> Result<Option<Difference>> {
    let ours = programs.solver.run(Some(input), limits[0])?;
    if ours.ending != first.ours.ending {
        return Ok(None);
    }
    let complains = says_more(&ours, &first.ours);
    let theirs = programs.rival.run(Some(input), limits[1])?;
    if theirs.ending != first.theirs.ending {
        return Ok(None);
    }
    // A checker may well fail on an input that is not valid.
    let Ok(Some(difference)) = programs.compare(input, [ours, theirs]) else { return Ok(None) };
    Ok(programs.is_in_statement(input)?.unwrap_or(!complains).then_some(difference))
}

/// Whether the solver says anything new on standard error. It may repeat its tracing, or its
/// panic, with other numbers.
fn says_more(now: &Outcome, before: &Outcome) -> bool {
    fn words(run: &Outcome) -> HashSet<&[u8]> {
        run.stderr.split(|byte| !byte.is_ascii_alphabetic()).filter(|it| !it.is_empty()).collect()
    }
    (before.stderr.is_empty() && !now.stderr.is_empty()) || !words(now).is_subset(&words(before))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn simplified(text: &str, still_fails: impl Fn(&[Vec<&str>]) -> Option<bool>) -> String {
        simplified_by(true, text, still_fails)
    }

    fn simplified_by(
        is_validated: bool,
        text: &str,
        still_fails: impl Fn(&[Vec<&str>]) -> Option<bool>,
    ) -> String {
        let never = Instant::now() + Duration::from_secs(3600);
        let simpler = simplify(Text::from(text), is_validated, never, |text| {
            let lines = Vec::from_iter(text.lines().map(|line| line.split(' ').collect()));
            Ok(still_fails(&lines) == Some(true))
        });
        simpler.unwrap().unwrap()
    }

    /// `lines` as `height` rows of `width` symbols.
    fn board<'a>(lines: &[Vec<&'a str>], height: &str, width: &str) -> Option<Vec<&'a str>> {
        let (height, width): (usize, usize) = (height.parse().ok()?, width.parse().ok()?);
        let is_whole = lines.len() == height && lines.iter().all(|it| it.concat().len() == width);
        is_whole.then(|| lines.concat())
    }

    #[test]
    fn a_board_loses_rows_columns_and_cells_and_its_size_follows() {
        let has_a_tower = |lines: &[Vec<&str>]| {
            let rows = board(&lines[1..], lines[0].get(1)?, lines[0][0])?;
            let is_tower = |(a, b)| (a, b) == ('x', '#');
            Some(rows.windows(2).any(|two| two[0].chars().zip(two[1].chars()).any(is_tower)))
        };
        assert_eq!(simplified("4 4\n#.#.\n.#x#\n..#.\nx..#\n", has_a_tower), "1 2\nx\n#\n");
    }

    #[test]
    fn rows_that_are_each_needed_are_merged() {
        let has_both = |lines: &[Vec<&str>]| {
            let rows = board(&lines[1..], lines[0][0], "3")?;
            Some(
                rows.iter().any(|it| it.starts_with('a'))
                    && rows.iter().any(|it| it.ends_with('b')),
            )
        };
        assert_eq!(simplified("2\na..\n..b\n", has_both), "1\na.b\n");
    }

    #[test]
    fn a_square_loses_both_at_once_and_a_position_moves_with_it() {
        let marks_the_spot = |lines: &[Vec<&str>]| {
            let rows = board(lines.get(2..)?, lines[0][0], lines[0][0])?;
            let [row, col] = [0, 1].map(|at| lines[1].get(at)?.parse::<usize>().ok());
            Some(rows.get(row?)?.chars().nth(col?)? == 'x')
        };
        assert_eq!(simplified("4\n3 3\n#...\n.#..\n#.#.\n...x\n", marks_the_spot), "1\n0 0\nx\n");
    }

    #[test]
    fn cases_are_dropped_and_numbers_lowered() {
        let has_a_large_number = |lines: &[Vec<&str>]| {
            let (mut rest, mut found) = (&lines[1..], false);
            for _ in 0..lines[0][0].parse().ok()? {
                let [count, list, others @ ..] = rest else { return None };
                (*count == [list.len().to_string()]).then_some(())?;
                found |= list.iter().any(|number| number.parse().is_ok_and(|it: i32| it < -76));
                rest = others;
            }
            Some(found && rest.is_empty())
        };
        let text = "3\n2\n5 6\n3\n1 -900 4\n4\n1 2 3 4\n";
        assert_eq!(simplified(text, has_a_large_number), "1\n1\n-77\n");
    }

    #[test]
    fn counts_stay_in_step_even_if_any_text_with_a_wall_or_a_nine_would_do() {
        let has_one = |lines: &[Vec<&str>]| Some(lines.concat().concat().contains(['#', '9']));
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
            assert_eq!(simplified_by(false, text, has_one), smallest, "{text}");
        }
    }

    #[test]
    fn a_board_and_the_queries_after_it_each_keep_their_own_counts() {
        let has_a_wall = |lines: &[Vec<&str>]| Some(lines.concat().concat().contains('#'));
        let text = "2 5\n#....\n.....\n3\n5 6\n7 8\n8 7\n";
        let small = simplified_by(false, text, has_a_wall);
        let lines: Vec<Vec<&str>> = small.lines().map(|line| line.split(' ').collect()).collect();
        let [size, rows @ .., count, query] = &lines[..] else { panic!("{small}") };
        let cells = board(rows, size[0], size[1]).expect(&small).concat();
        assert!(cells.len() < 5 && *count == ["1"] && query.len() == 2, "{small}");
    }

    #[test]
    fn no_text_makes_an_edit_panic() {
        let mut rng = fastrand::Rng::with_seed(1);
        let pieces = ["\n", "\n", " ", "1", "2", "3", "0", "-", "#", "é", "9223372036854775807"];
        for _ in 0..1000 {
            let text: String = (0..rng.usize(..20)).map(|_| pieces[rng.usize(..11)]).collect();
            let before = Text::from(&*text);
            for edit in
                KINDS.iter().flat_map(|edits| edits(&before, true).chain(edits(&before, false)))
            {
                assert!(edit().to_string().len() <= text.len() + 3, "{text:?}");
            }
        }
    }
}
