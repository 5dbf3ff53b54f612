//! What only a process shows of grids and searches: the line that a panic names, and the memory
//! that a large space takes.

use gridkit::prelude::*;
use libtest_mimic::Trial;
use predicates::prelude::*;
use predicates::str::contains;

use crate::launch::run;
#[cfg(target_os = "linux")]
use crate::launch::run_in_address_space;

pub fn solve(name: &str) {
    match name {
        "scattered" => search_scattered_states(),
        "huge space" => search_a_huge_space(),
        _ => use_a_cell_above_the_board(name),
    }
}

fn use_a_cell_above_the_board(name: &str) {
    let mut out = Writer::stdout();
    let size = Size::new(2, 3);
    let above = Pos::new(0, 1) + Dir::Up;
    match name {
        "grid" => out.line(Grid::filled(size, 0)[above]),
        "nested" => out.line(vec![vec![0; 3]; 2][above]),
        "row" => out.line(Grid::filled(size, 0)[above.row][0]),
        "source" => drop(bfs(size, [above], |_, _, _| {})),
        "distance" => out.line(bfs(size, None, |_, _, _| {}).distances()[above]),
        "push" => drop(dijkstra(size, [size.last()], |_, _, next| next.push(above, 1)).distances()),
        "extend" => drop(bfs(size, [size.last()], |_, _, next| next.extend([above])).distances()),
        "set" => out.line(UnionFind::new(size).size(above)),
        _ => panic!("there is no solution {name:?}"),
    }
}

/// Visits 700,000 states that lie all over a space of 40 million.
fn search_scattered_states() {
    const SPACE: usize = 40_000_003;
    const VISITED: usize = 700_000;
    let mut out = Writer::stdout();
    let step = |state: usize| state * 48_271 % SPACE;

    let weighted = dijkstra(SPACE, [1], |state, _, next| next.push(step(state), 1));
    out.line(weighted.states().take(VISITED).count());

    let plain = bfs(SPACE, [1], |state, steps, next| {
        if (steps as usize) < VISITED {
            next.push(step(state));
        }
    });
    out.line(plain.distances()[step(step(1))]);
}

/// Follows a path of 100,000 long steps through a space of 2^50 states.
fn search_a_huge_space() {
    const SPACE: usize = 1 << 50;
    const STEP: usize = (1 << 31) + 1;
    const GOAL: usize = 100_000 * STEP;
    let step = |state: usize| (state + STEP).min(GOAL);

    let plain = bfs(SPACE, [0], |state, _, next| next.push(step(state)));
    let weighted = dijkstra(SPACE, [0], |state, _, next| next.push(step(state), 2));
    let distance = plain.distances()[GOAL];
    let path = weighted.path_to(|state| state == GOAL).unwrap();
    Writer::stdout().line((distance, path.len()));
}

pub fn tests() -> Vec<Trial> {
    tests![
        a_cell_off_the_board_panics_at_the_line_of_the_solution,
        a_row_off_the_board_panics_at_the_line_of_the_solution,
        a_state_outside_the_space_panics_at_the_line_of_the_solution,
        #[cfg(target_os = "linux")]
        a_huge_space_fits_a_judges_address_limit,
        #[cfg(target_os = "linux")]
        scattered_states_fit_a_judges_address_limit,
    ]
}

#[track_caller]
fn assert_panics_in_this_file(name: &str, message: &str) {
    let run = run(&format!("search: {name}"), "");
    run.code(101).stderr(contains(message).and(contains("searches.rs:")));
}

fn a_cell_off_the_board_panics_at_the_line_of_the_solution() {
    for name in ["grid", "nested"] {
        assert_panics_in_this_file(name, "(-1, 1) is off a board of 2 by 3");
    }
}

fn a_row_off_the_board_panics_at_the_line_of_the_solution() {
    assert_panics_in_this_file("row", "row -1 is off");
}

fn a_state_outside_the_space_panics_at_the_line_of_the_solution() {
    for name in ["source", "distance", "push", "extend", "set"] {
        assert_panics_in_this_file(name, "the state (-1, 1) is outside");
    }
}

#[cfg(target_os = "linux")]
fn a_huge_space_fits_a_judges_address_limit() {
    run_in_address_space(64 << 10, "search: huge space", "").stdout("100000 100001\n");
}

#[cfg(target_os = "linux")]
fn scattered_states_fit_a_judges_address_limit() {
    // A vector for this space would take 320 MB.
    run_in_address_space(64 << 10, "search: scattered", "").stdout("700000\n2\n");
}
