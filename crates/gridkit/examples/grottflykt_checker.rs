//! A checker for `grottflykt`, which has many right answers. It is called as testlib's are, with
//! INPUT, OUTPUT and ANSWER. It plays the moves of OUTPUT, and shares no code with the solution.

use std::error::Error;
use std::{env, fs};

/// Rows down and columns right.
type Point = (i32, i32);

fn main() -> Result<(), Box<dyn Error>> {
    let read = |index| env::args().nth(index).map(fs::read_to_string).ok_or("too few arguments");
    let (input, output) = (read(1)??, read(2)??);
    let rows = input.split_whitespace().skip(2).zip(0..);
    let cells: Vec<(char, Point)> =
        rows.flat_map(|(line, row)| line.chars().zip((0..).map(move |col| (row, col)))).collect();
    let find = |symbol| cells.iter().find(|it| it.0 == symbol).map(|it| it.1).ok_or("a bad cave");
    let is_open = |point| cells.iter().any(|it| it.1 == point && it.0 != '#');

    let (mut you, mut bear, exit) = (find('S')?, find('B')?, find('U')?);
    for letter in output.trim().chars() {
        let (down, right) = match letter {
            _ if you == exit => return Err("the moves go on after the exit".into()),
            'U' => (-1, 0),
            'N' => (1, 0),
            'H' => (0, 1),
            'V' => (0, -1),
            _ => return Err(format!("{letter:?} is no move").into()),
        };
        you = (you.0 + down, you.1 + right);
        if !is_open(you) {
            return Err("a move hits a wall".into());
        }
        let mut may_go_sideways = true;
        for _ in 0..if you == exit { 0 } else { 2 } {
            let sideways = (bear.0, bear.1 + (you.1 - bear.1).signum());
            let upright = (bear.0 + (you.0 - bear.0).signum(), bear.1);
            may_go_sideways &= sideways != bear && is_open(sideways);
            if may_go_sideways {
                bear = sideways;
            } else if is_open(upright) {
                bear = upright;
            }
        }
        if you == bear {
            return Err("the bear catches you".into());
        }
    }
    Ok((you == exit).then_some(()).ok_or("the moves do not end at the exit")?)
}
