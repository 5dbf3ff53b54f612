//! The last lines of an exchange, and who said each.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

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

/// Its clones share the lines.
#[derive(Clone, Default)]
pub struct Transcript(Arc<Mutex<[VecDeque<Line>; 2]>>);

struct Line {
    /// Its place in the whole exchange.
    number: usize,
    text: Vec<u8>,
    is_whole: bool,
}

impl Transcript {
    pub fn record(&self, side: Side, bytes: &[u8]) {
        let mut sides = self.0.lock().expect("recording does not panic");
        let (mut number, lines) = (newest(&sides), &mut sides[side as usize]);
        for part in bytes.split_inclusive(|&byte| byte == b'\n') {
            if lines.back().is_none_or(|last| last.is_whole) {
                number += 1;
                lines.drain(..lines.len().saturating_sub(KEPT_LINES_A_SIDE - 1));
                lines.push_back(Line { number, text: Vec::new(), is_whole: false });
            }
            let line = lines.back_mut().expect("one was just added");
            line.text.extend(part.iter().take(KEPT_BYTES_A_LINE - line.text.len()));
            line.is_whole = part.ends_with(b"\n");
        }
    }

    /// Indented lines under a heading.
    pub fn end(&self) -> String {
        let sides = self.0.lock().expect("recording does not panic");
        let said = sides.iter().zip(["solution:", "interactor:"]);
        let lines = said.flat_map(|(lines, who)| lines.iter().map(move |line| (line, who)));
        let (mut shown, mut last) = (String::new(), 0);
        for (Line { number, text, is_whole }, who) in lines.sorted_by_key(|it| it.0.number) {
            shown += if *number == last + 1 { "" } else { "      ...\n" };
            let remark = if *is_whole { "" } else { " (with no line end)" };
            shown += &format!("      {who:11} {}{remark}\n", window(text.trim_ascii_end(), 0));
            last = *number;
        }
        match shown.is_empty() {
            true => "    Neither side said anything.\n".into(),
            false => format!("    the exchange:\n{shown}"),
        }
    }
}

fn newest(sides: &[VecDeque<Line>; 2]) -> usize {
    sides.iter().filter_map(|lines| Some(lines.back()?.number)).max().unwrap_or(0)
}
