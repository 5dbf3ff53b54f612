//! The last lines of an exchange, and who said each.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};

use itertools::Itertools;

use crate::excerpt::window;

/// Each side keeps its own lines, so that a flood from one cannot push out the other's.
const KEPT_LINES_A_SIDE: usize = 5;
const KEPT_BYTES_A_LINE: usize = 256;

#[derive(Clone, Copy)]
pub enum Side {
    Solution,
    Interactor,
}

/// The record of one exchange. All its clones share the same lines.
#[derive(Clone, Default)]
pub struct Transcript {
    lines: Arc<Mutex<Lines>>,
}

#[derive(Default)]
struct Lines {
    of_solution: VecDeque<Line>,
    of_interactor: VecDeque<Line>,
    /// The number of lines that both sides together have begun.
    count: usize,
}

struct Line {
    side: Side,
    /// The line's place in the whole exchange, counting from 1.
    number: usize,
    text: Vec<u8>,
    has_ended: bool,
}

impl Transcript {
    /// Adds `bytes`, which may begin and end in the middle of a line.
    pub fn record(&self, side: Side, bytes: &[u8]) {
        let mut lines = self.lock();
        for part in bytes.split_inclusive(|&byte| byte == b'\n') {
            let line = lines.open_line(side);
            let room = KEPT_BYTES_A_LINE - line.text.len();
            line.text.extend_from_slice(&part[..part.len().min(room)]);
            line.has_ended = part.ends_with(b"\n");
        }
    }

    /// The lines that are kept, indented under a heading. Dots stand for lines that are left out.
    pub fn last_lines(&self) -> String {
        let lines = self.lock();
        if lines.count == 0 {
            return "    Neither side said anything.\n".into();
        }

        let mut shown = String::from("    the exchange:\n");
        let mut previous_number = 0;
        let both = lines.of_solution.iter().chain(&lines.of_interactor);
        for line in both.sorted_by_key(|line| line.number) {
            if line.number != previous_number + 1 {
                shown += "      ...\n";
            }
            shown += &line.show();
            previous_number = line.number;
        }
        shown
    }

    fn lock(&self) -> MutexGuard<'_, Lines> {
        self.lines.lock().expect("recording does not panic")
    }
}

impl Lines {
    /// The line that `side` is in the middle of, or else a new one.
    fn open_line(&mut self, side: Side) -> &mut Line {
        let lines = match side {
            Side::Solution => &mut self.of_solution,
            Side::Interactor => &mut self.of_interactor,
        };
        if lines.back().is_none_or(|last| last.has_ended) {
            if lines.len() == KEPT_LINES_A_SIDE {
                lines.pop_front();
            }
            self.count += 1;
            lines.push_back(Line { side, number: self.count, text: Vec::new(), has_ended: false });
        }
        lines.back_mut().expect("the side has at least one line")
    }
}

impl Line {
    fn show(&self) -> String {
        let who = match self.side {
            Side::Solution => "solution:",
            Side::Interactor => "interactor:",
        };
        let remark = if self.has_ended { "" } else { " (with no line end)" };
        format!("      {who:11} {}{remark}\n", window(self.text.trim_ascii_end(), 0))
    }
}
