//! A side, a square board of `.`, `#` and one `R`, then a word of `L`, `R` and `F`. The robot faces
//! up, and stays put if it would hit a wall or leave the board. Prints its place and the board.

use gridkit::prelude::*;

fn main() {
    let side = read();
    let mut map = read_board(side, side);
    let mut pos = map.find(b'R').unwrap();
    let mut dir = Dir::Up;

    for order in read::<String>().chars() {
        match order {
            'L' => dir = dir.left(),
            'R' => dir = dir.right(),
            _ if map.get(pos + dir) == Some(&b'.') => {
                map.swap(pos, pos + dir);
                pos += dir;
            }
            _ => {}
        }
    }

    let mut out = Writer::stdout();
    out.line((pos.row + 1, pos.col + 1, dir.letter(b"NESW")));
    out.board(&map);
}
