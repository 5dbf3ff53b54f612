//! Draws each bacterium's walk, and says why the bacteria meet when they do, or why they never meet.

use devkit::{AnsiColor, Explanation, Ink};
use gridkit::{Grid, Pos, Size};
use itertools::Itertools;

use crate::case::Case;
use crate::orbit::{first_meeting, first_meeting_in_cycles, gcd, longest_tail, Orbit, Visits};

const CYCLE: AnsiColor = AnsiColor::Green;
const TAIL: AnsiColor = AnsiColor::Yellow;
const UNVISITED: AnsiColor = AnsiColor::BrightBlack;
const START: AnsiColor = AnsiColor::BrightCyan;
const TRAP: AnsiColor = AnsiColor::BrightRed;

const LEGEND: [(&str, AnsiColor, &str); 6] = [
    (" > ", CYCLE, "the cycle leaves this way (^ > v <), or in several ways (+)"),
    (" r ", TAIL, "only the tail comes here, and leaves this way (u r d l), or in several (*)"),
    (" . ", UNVISITED, "never visited"),
    ("( )", START, "the start"),
    ("[ ]", TRAP, "the trap"),
    ("{ }", TRAP, "the start, on the trap"),
];

pub fn explain(case: &Case) -> Explanation {
    let orbits = case.bacteria.iter().map(Orbit::of).collect_vec();
    let size = case.bacteria[0].digits.size();

    let mut explanation = Explanation::default();
    for (number, orbit) in (1..).zip(&orbits) {
        explanation.paragraph(describe(number, orbit, case.trap));

        // Only the last picture has the legend.
        let entries = if number == orbits.len() { &LEGEND[..] } else { &[] };
        let legend =
            entries.iter().map(|&(text, colour, meaning)| (Ink::new(text, colour), meaning));
        explanation.picture(draw(orbit, case.trap, size), legend);
    }

    explanation.paragraph(match first_meeting(&orbits, case.trap) {
        Some(second) => why_they_meet(&orbits, second),
        None => why_they_never_meet(&orbits, case.trap),
    });
    explanation
}

fn describe(number: usize, orbit: &Orbit, trap: Pos) -> String {
    let Visits { once, recurring } = orbit.visits(trap);
    let mut seconds = once.iter().map(u128::to_string).collect_vec();
    seconds.extend(recurring.iter().map(|second| format!("{second} + {}k", orbit.period())));
    let visits = if seconds.is_empty() {
        "never on the trap".to_owned()
    } else {
        format!("on the trap at seconds {}", seconds.join(", "))
    };
    format!("Bacterium {number}: tail {}, period {}, {visits}", orbit.tail, orbit.period())
}

/// What a cell shows of the ways in which the walk leaves it.
#[derive(Clone, Copy)]
struct Mark {
    symbol: char,
    colour: AnsiColor,
}

fn draw(orbit: &Orbit, trap: Pos, size: Size) -> Grid<Ink> {
    // The cycle comes after the tail, so its marks replace those of the tail.
    let mut marks = Grid::filled(size, Mark { symbol: '.', colour: UNVISITED });
    for (second, state) in (1..).zip(&orbit.states) {
        let leaving = orbit.at(second + 1).facing;
        let (symbol, several_ways, colour) = if second <= orbit.tail as u128 {
            (leaving.letter(b"urdl"), '*', TAIL)
        } else {
            (leaving.letter(b"^>v<"), '+', CYCLE)
        };

        let old = marks[state.pos];
        let has_left_another_way = old.colour == colour && old.symbol != symbol;
        let symbol = if has_left_another_way { several_ways } else { symbol };
        marks[state.pos] = Mark { symbol, colour };
    }

    let start = orbit.states[0].pos;
    Grid::from_fn(size, |pos| {
        let Mark { symbol, colour } = marks[pos];
        match (pos == start, pos == trap) {
            (true, true) => Ink::new(format!("{{{symbol}}}"), TRAP),
            (false, true) => Ink::new(format!("[{symbol}]"), TRAP),
            (true, false) => Ink::new(format!("({symbol})"), START),
            (false, false) => Ink::new(format!(" {symbol} "), colour),
        }
    })
}

fn why_they_meet(orbits: &[Orbit], second: u128) -> String {
    let conditions = (1..).zip(orbits).map(|(number, orbit)| {
        if second <= orbit.tail as u128 {
            return format!("  bacterium {number}: t = {second}, in its tail");
        }
        let first = orbit.first_like(second);
        format!("  bacterium {number}: t ≡ {first} (mod {}), t ≥ {first}", orbit.period())
    });
    format!(
        "Of all choices of one visit each, these give the earliest second, t = {second}:\n{}",
        conditions.format("\n"),
    )
}

fn why_they_never_meet(orbits: &[Orbit], trap: Pos) -> String {
    let all_visits = orbits.iter().map(|orbit| orbit.visits(trap)).collect_vec();
    let is_absent = |visits: &Visits| visits.once.is_empty() && visits.recurring.is_empty();
    if let Some(absent) = all_visits.iter().position(is_absent) {
        return format!("Bacterium {} is never on the trap.", absent + 1);
    }
    if let Some(leaver) = all_visits.iter().position(|visits| visits.recurring.is_empty()) {
        return format!(
            "Bacterium {} is on the trap only in its tail, and each time another is elsewhere.",
            leaver + 1,
        );
    }

    let tails = match longest_tail(orbits) {
        0 => "There is no tail.".to_owned(),
        last => format!("They do not meet by second {last}, when the last tail ends."),
    };
    format!("{tails}\n{}", why_the_cycles_clash(orbits, trap))
}

/// Names the fewest bacteria whose cycles never meet, with what each demands of the second.
fn why_the_cycles_clash(orbits: &[Orbit], trap: Pos) -> String {
    let never_meet = |group: &Vec<usize>| {
        let group = group.iter().map(|&index| orbits[index].clone()).collect_vec();
        first_meeting_in_cycles(&group, trap).is_none()
    };
    let group = (0..orbits.len()).powerset().find(never_meet).expect("all together never meet");

    let demands = group.iter().map(|&index| {
        // Only the part of a bacterium's period that it shares with the others can clash.
        let others = group.iter().filter(|&&other| other != index);
        let shared = others.map(|&other| gcd(orbits[other].period(), orbits[index].period()));
        let modulus = shared.fold(1, |lcm, factor| lcm / gcd(lcm, factor) * factor);
        let residues =
            orbits[index].visits(trap).recurring.into_iter().map(|second| second % modulus);
        let residues = residues.sorted().dedup().join(" or ");
        format!("  bacterium {}: t ≡ {residues} (mod {modulus})", index + 1)
    });
    format!("In the cycles, no second t satisfies all of these:\n{}", demands.format("\n"))
}
