//! When are all the bacteria on the trap at once?
//!
//! A bacterium has only 4NM states, a cell and a facing, so its walk is a tail and then a cycle.
//! A meeting either falls in some bacterium's tail, and those few seconds are tried one by one, or
//! it finds every bacterium in its cycle. Then it satisfies one congruence for each of them, and
//! the Chinese remainder theorem lists all such seconds.

mod congruence;
mod puzzle;
mod walk;

use gridkit::{InputError, Scanner};

use self::congruence::Congruence;
use self::puzzle::Puzzle;
use self::walk::Walk;

/// Reads a puzzle, and returns the first second at which all are on the trap, or -1.
pub fn solve(input: &mut Scanner) -> Result<i128, InputError> {
    let Puzzle { trap, bacteria } = Puzzle::read(input)?;
    let walks: Vec<Walk> = bacteria.iter().map(|bacterium| Walk::trace(bacterium, trap)).collect();
    Ok(meeting_in_a_tail(&walks).or_else(|| meeting_in_cycles(&walks)).unwrap_or(-1))
}

/// The first meeting during the longest tail, which is before any other meeting.
fn meeting_in_a_tail(walks: &[Walk]) -> Option<i128> {
    let longest = walks.iter().max_by_key(|walk| walk.cycle_start)?;
    longest.tail_visits().find(|&second| walks.iter().all(|walk| walk.is_on_trap(second)))
}

/// The first meeting once every tail is over.
fn meeting_in_cycles(walks: &[Walk]) -> Option<i128> {
    let settled = walks.iter().map(|walk| walk.cycle_start).max()?;
    walks.iter().map(Walk::cycle_visits).reduce(Congruence::and)?.first_from(settled)
}
