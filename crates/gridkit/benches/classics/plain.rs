//! The problems as a careful contestant solves them on `std` alone. A board is one flat
//! vector with a border, so that a step needs no test for the edge.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet, VecDeque};
use std::fmt::Write;
use std::str::SplitAsciiWhitespace;

struct Input<'a> {
    words: SplitAsciiWhitespace<'a>,
}

impl<'a> Input<'a> {
    fn new(text: &'a str) -> Self {
        Self { words: text.split_ascii_whitespace() }
    }

    fn number(&mut self) -> i64 {
        self.words.next().unwrap().parse().unwrap()
    }

    fn indices<const COUNT: usize>(&mut self) -> [usize; COUNT] {
        [0; COUNT].map(|_| self.number() as usize)
    }

    /// A table within a border of one cell.
    fn table<T: Copy>(
        &mut self,
        [rows, cols]: [usize; 2],
        border: T,
        cell: fn(i64) -> T,
    ) -> Vec<T> {
        let mut cells = vec![border; (rows + 2) * (cols + 2)];
        for row in cells.chunks_mut(cols + 2).skip(1).take(rows) {
            row[1..=cols].fill_with(|| cell(self.number()));
        }
        cells
    }
}

fn sides_of(at: usize, width: usize) -> [usize; 4] {
    [at - width, at + 1, at + width, at - 1]
}

pub fn tomatoes(text: &str) -> String {
    let mut input = Input::new(text);
    let [cols, rows] = input.indices();
    let mut tray = input.table([rows, cols], -1, |number| number as i8);

    let ripe = (0..tray.len()).filter(|&at| tray[at] == 1);
    let mut queue = VecDeque::from_iter(ripe.map(|at| (at, 0)));
    let mut days = 0;
    while let Some((at, day)) = queue.pop_front() {
        days = day;
        for to in sides_of(at, cols + 2) {
            if tray[to] == 0 {
                tray[to] = 1;
                queue.push_back((to, day + 1));
            }
        }
    }
    format!("{}\n", if tray.contains(&0) { -1 } else { days })
}

pub fn islands(text: &str) -> String {
    let mut input = Input::new(text);
    let mut output = String::new();
    while let [cols @ 1..=usize::MAX, rows] = input.indices() {
        let mut is_land = input.table([rows, cols], false, |number| number == 1);
        let width = cols + 2;

        let mut stack = Vec::new();
        let mut count = 0;
        for first in 0..is_land.len() {
            if std::mem::take(&mut is_land[first]) {
                stack.push(first);
                count += 1;
            }
            while let Some(at) = stack.pop() {
                for middle in [at - width, at, at + width] {
                    for to in [middle - 1, middle, middle + 1] {
                        if is_land[to] {
                            is_land[to] = false;
                            stack.push(to);
                        }
                    }
                }
            }
        }
        writeln!(output, "{count}").unwrap();
    }
    output
}

pub fn shore(text: &str) -> String {
    let mut input = Input::new(text);
    let [rows, cols] = input.indices();
    // Water surrounds the board, and the ends of its rows join. Two rows of `x` stop the search.
    let width = cols + 1;
    let mut map = vec![b'x'; (rows + 4) * width];
    map[width..(rows + 3) * width].fill(b'0');
    for (row, line) in (2..).zip(input.words) {
        map[row * width..][..cols].copy_from_slice(line.as_bytes());
    }

    let mut stack = vec![width];
    let mut length = 0;
    map[width] = b'x';
    while let Some(at) = stack.pop() {
        for to in sides_of(at, width) {
            length += usize::from(map[to] == b'1');
            if map[to] == b'0' {
                map[to] = b'x';
                stack.push(to);
            }
        }
    }
    format!("{length}\n")
}

pub fn walls(text: &str) -> String {
    let mut input = Input::new(text);
    let [rows, cols] = input.indices();
    // The border counts as two walls, which is too many to break.
    let width = cols + 2;
    let mut map = vec![b'2'; (rows + 2) * width];
    for (row, line) in (1..).zip(input.words) {
        map[row * width + 1..][..cols].copy_from_slice(line.as_bytes());
    }

    let mut seen = vec![[false; 2]; map.len()];
    let mut queue = VecDeque::from([(width + 1, 0, 1)]);
    while let Some((at, broken, cells)) = queue.pop_front() {
        if at == rows * width + cols {
            return format!("{cells}\n");
        }
        for to in sides_of(at, width) {
            let broken = broken + map[to] - b'0';
            if broken < 2 && !seen[to][usize::from(broken)] {
                seen[to][usize::from(broken)] = true;
                queue.push_back((to, broken, cells + 1));
            }
        }
    }
    "-1\n".into()
}

pub fn tunnel(text: &str) -> String {
    const DONE: u8 = b'x';

    let mut input = Input::new(text);
    let [cols, rows] = input.indices();
    let width = cols + 2;
    let mut map = vec![DONE; (rows + 2) * width];
    for (row, line) in (1..).zip(input.words) {
        map[row * width + 1..][..cols].copy_from_slice(line.as_bytes());
    }

    // This is a 0-1 BFS on a deque. A cell costs the same from every side, so it is queued once.
    let mut queue = VecDeque::from([(width + 1, 0)]);
    map[width + 1] = DONE;
    loop {
        let (at, broken) = queue.pop_front().unwrap();
        if at == rows * width + cols {
            return format!("{broken}\n");
        }
        for to in sides_of(at, width) {
            match std::mem::replace(&mut map[to], DONE) {
                b'0' => queue.push_front((to, broken)),
                b'1' => queue.push_back((to, broken + 1)),
                _ => {}
            }
        }
    }
}

pub fn tolls(text: &str) -> String {
    let mut input = Input::new(text);
    let [rows, cols] = input.indices();
    let mut tolls = input.table([rows, cols], None, |number| Some(number as u32));
    let width = cols + 2;

    // A cell costs the same from every side, so its toll is taken when it is first reached.
    let mut heap = BinaryHeap::from([(Reverse(tolls[width + 1].take().unwrap()), width + 1)]);
    loop {
        let (Reverse(cost), at) = heap.pop().unwrap();
        if at == rows * width + cols {
            return format!("{cost}\n");
        }
        for to in sides_of(at, width) {
            if let Some(toll) = tolls[to].take() {
                heap.push((Reverse(cost + toll), to));
            }
        }
    }
}

pub fn rectangles(text: &str) -> String {
    let mut input = Input::new(text);
    let mut output = String::new();
    let [rows, cols] = input.indices();
    let width = cols + 1;
    let mut sums = vec![0; (rows + 1) * width];
    for row in 1..=rows {
        let mut left = 0;
        for at in row * width + 1..(row + 1) * width {
            left += input.number();
            sums[at] = sums[at - width] + left;
        }
    }

    for _ in 0..input.number() {
        let [top, left, bottom, right] = input.indices();
        let strip = |row: usize| sums[row * width + right] - sums[row * width + left - 1];
        writeln!(output, "{}", strip(bottom) - strip(top - 1)).unwrap();
    }
    output
}

pub fn rotate(text: &str) -> String {
    let mut input = Input::new(text);
    let mut output = String::new();
    let [rows, cols] = input.indices();
    let table = input.table([rows, cols], 0, |number| number as i32);
    for col in 1..=cols {
        for row in (1..=rows).rev() {
            write!(output, "{}", table[row * (cols + 2) + col]).unwrap();
            output.push(if row == 1 { '\n' } else { ' ' });
        }
    }
    output
}

pub fn fire(text: &str) -> String {
    let mut input = Input::new(text);
    let mut output = String::new();
    let mut map = Vec::new();
    let mut queue = VecDeque::new();
    for _ in 0..input.number() {
        let [cols, rows] = input.indices();
        let width = cols + 2;
        map.clear();
        map.resize((rows + 2) * width, b'E');
        for (row, line) in (1..=rows).zip(&mut input.words) {
            map[row * width + 1..][..cols].copy_from_slice(line.as_bytes());
        }

        // The fire and you share one queue, in which the fire moves first.
        queue.clear();
        for symbol in *b"*@" {
            queue.extend((0..map.len()).filter(|&at| map[at] == symbol).map(|at| (at, symbol, 1)));
        }

        let mut escape = None;
        while let (Some((at, symbol, time)), None) = (queue.pop_front(), escape) {
            for to in sides_of(at, width) {
                if map[to] == b'.' {
                    map[to] = symbol;
                    queue.push_back((to, symbol, time + 1));
                } else if map[to] == b'E' && symbol == b'@' {
                    escape = Some(time);
                }
            }
        }
        match escape {
            Some(time) => writeln!(output, "{time}").unwrap(),
            None => output.push_str("IMPOSSIBLE\n"),
        }
    }
    output
}

pub fn errands(text: &str) -> String {
    let mut input = Input::new(text);
    let mut output = String::new();
    let [rows, cols] = input.indices();
    let tolls = input.table([rows, cols], 0, |number| number as u8);
    let width = cols + 2;

    // Each cell notes the last query that reached it, so nothing is cleared between queries.
    let mut reached_in = vec![0; tolls.len()];
    let mut heap = BinaryHeap::new();
    for query in 1..=input.number() as u32 {
        let [start, goal] =
            [0; 2].map(|_| input.number() as usize * width + input.number() as usize);
        heap.clear();
        reached_in[start] = query;

        let mut cost = 0;
        let mut at = start;
        while at != goal {
            for to in sides_of(at, width) {
                if tolls[to] > 0 && reached_in[to] != query {
                    reached_in[to] = query;
                    heap.push((Reverse(cost + u32::from(tolls[to])), to));
                }
            }
            (Reverse(cost), at) = heap.pop().unwrap();
        }
        writeln!(output, "{cost}").unwrap();
    }
    output
}

pub fn sliding(text: &str) -> String {
    let tiles: [usize; 9] = Input::new(text).indices();
    let start = tiles.iter().rev().fold(0, |state, tile| (state << 4) | tile);
    let gap = tiles.iter().position(|&tile| tile == 0).unwrap();

    let mut seen = HashSet::from([start]);
    let mut queue = VecDeque::from([(start, gap, 0)]);
    while let Some((state, gap, slides)) = queue.pop_front() {
        if state == 0x0_8765_4321 {
            return format!("{slides}\n");
        }

        // The cells are counted from one row above the table, so that no index is negative.
        let are_inside = [gap > 2, gap % 3 < 2, gap < 6, gap % 3 > 0];
        for (from, is_inside) in sides_of(gap + 3, 3).into_iter().zip(are_inside) {
            if is_inside {
                let tile = (state >> (4 * (from - 3))) & 15;
                let next = state ^ (tile << (4 * (from - 3))) ^ (tile << (4 * gap));
                if seen.insert(next) {
                    queue.push_back((next, from - 3, slides + 1));
                }
            }
        }
    }
    "-1\n".into()
}
