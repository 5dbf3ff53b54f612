//! A checker for `grottflykt`, which has many right answers. It is called as testlib's are, with
//! INPUT, OUTPUT and ANSWER. It plays the moves of OUTPUT, and shares no code with the solution.

use std::collections::HashMap;
use std::error::Error;
use std::{env, fs};

const BEAR_STEPS: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Point {
    row: i32,
    col: i32,
}

impl Point {
    fn moved(self, down: i32, right: i32) -> Point {
        Point { row: self.row + down, col: self.col + right }
    }
}

struct Cave {
    symbols: HashMap<Point, char>,
}

impl Cave {
    fn parse(input: &str) -> Cave {
        let mut symbols = HashMap::new();
        // The first two words are the width and the height.
        for (row, line) in (0..).zip(input.split_whitespace().skip(2)) {
            for (col, symbol) in (0..).zip(line.chars()) {
                symbols.insert(Point { row, col }, symbol);
            }
        }
        Cave { symbols }
    }

    fn find(&self, symbol: char) -> Result<Point, &'static str> {
        self.symbols.keys().copied().find(|point| self.symbols[point] == symbol).ok_or("a bad cave")
    }

    fn is_open(&self, point: Point) -> bool {
        self.symbols.get(&point).is_some_and(|&symbol| symbol != '#')
    }

    fn bear_after_its_turn(&self, mut bear: Point, you: Point) -> Point {
        let mut may_go_sideways = true;
        for _ in 0..BEAR_STEPS {
            let sideways = bear.moved(0, (you.col - bear.col).signum());
            let upright = bear.moved((you.row - bear.row).signum(), 0);
            may_go_sideways &= sideways != bear && self.is_open(sideways);
            if may_go_sideways {
                bear = sideways;
            } else if self.is_open(upright) {
                bear = upright;
            }
        }
        bear
    }
}

fn read_argument(index: usize) -> Result<String, Box<dyn Error>> {
    let path = env::args().nth(index).ok_or("too few arguments")?;
    Ok(fs::read_to_string(path)?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let cave = Cave::parse(&read_argument(1)?);
    let moves = read_argument(2)?;
    let mut you = cave.find('S')?;
    let mut bear = cave.find('B')?;
    let exit = cave.find('U')?;

    for letter in moves.trim().chars() {
        if you == exit {
            return Err("the moves go on after the exit".into());
        }
        you = match letter {
            'U' => you.moved(-1, 0),
            'N' => you.moved(1, 0),
            'H' => you.moved(0, 1),
            'V' => you.moved(0, -1),
            _ => return Err(format!("{letter:?} is no move").into()),
        };
        if !cave.is_open(you) {
            return Err("a move hits a wall".into());
        }

        if you != exit {
            bear = cave.bear_after_its_turn(bear, you);
        }
        if you == bear {
            return Err("the bear catches you".into());
        }
    }

    if you != exit {
        return Err("the moves do not end at the exit".into());
    }
    Ok(())
}
