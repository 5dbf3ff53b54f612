//! An interactor for `treasure`. It is called as testlib's are, with INPUT and OUTPUT, and talks to
//! the solution on its standard streams. INPUT has the rows, the columns and the hidden cell.

use std::error::Error;
use std::{env, fs, io};

const MOST_QUESTIONS: usize = 2;

fn numbers(text: &str) -> Result<Vec<i64>, Box<dyn Error>> {
    Ok(text.split_whitespace().map(str::parse).collect::<Result<_, _>>()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let input = fs::read_to_string(env::args().nth(1).ok_or("too few arguments")?)?;
    let [rows, cols, row, col] = numbers(&input)?[..] else { return Err("a bad input".into()) };
    println!("{rows} {cols}");

    for (line, questions) in io::stdin().lines().zip(0..) {
        let line = line?;
        let (kind, cell) = line.split_once(' ').ok_or("a line has no cell")?;
        match (kind, &numbers(cell)?[..]) {
            ("?", _) if questions == MOST_QUESTIONS => return Err("a third question".into()),
            ("?", [down, right]) => println!("{}", (down - row).abs() + (right - col).abs()),
            ("!", cell) if cell == [row, col] => return Ok(()),
            _ => return Err(format!("the treasure is at {row} {col}").into()),
        }
    }
    Err("the solution ended with no answer".into())
}
