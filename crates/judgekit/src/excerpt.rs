//! Shortens output to fit a screen, and escapes what a terminal would act on or hide.

use crate::files::lines;

pub const MOST_LINES: usize = 20;
const MOST_BYTES_A_LINE: usize = 200;

/// The start of `output`, indented.
pub fn excerpt(output: &[u8]) -> String {
    indented(lines(output).map(|line| window(line, 0)), MOST_LINES)
}

/// The first `most` lines of `stdout` under a heading, or nothing if it is empty.
pub fn start_of_stdout(stdout: &[u8], most: usize) -> String {
    match indented(lines(stdout).map(|line| format!("  {}", window(line, 0))), most) {
        shown if shown.is_empty() => shown,
        shown => format!("    output:\n{shown}"),
    }
}

/// The last `most` lines of `stderr` under a heading, or nothing if it is empty.
pub fn end_of_stderr(stderr: &[u8], most: usize) -> String {
    let all: Vec<&[u8]> = lines(stderr).collect();
    if all.is_empty() {
        return String::new();
    }
    // A backtrace must not push out the message before it.
    let end = all.iter().rposition(|line| line == b"stack backtrace:").unwrap_or(all.len());
    let start = end.saturating_sub(most);
    let heading = if start > 0 { "standard error ends" } else { "standard error" };
    let shown = all[start..].iter().map(|line| {
        // The last line of all is the likeliest to matter, and at its end.
        let focus = if std::ptr::eq(line, &all[all.len() - 1]) { line.len() } else { 0 };
        format!("  {}", window(line, focus))
    });
    format!("    {heading}:\n{}", indented(shown, most + MOST_LINES))
}

/// The part of `line` around the byte at `focus`, with invisible characters escaped.
pub fn window(line: &[u8], focus: usize) -> String {
    let start = if focus < MOST_BYTES_A_LINE { 0 } else { focus - MOST_BYTES_A_LINE / 2 };
    let end = line.len().min(start + MOST_BYTES_A_LINE);
    let mut shown = String::from(if start > 0 { "..." } else { "" });
    for chunk in line[start..end].utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                ' '..='~' => shown.push(character),
                _ => shown.extend(character.escape_debug()),
            }
        }
        shown += &chunk.invalid().escape_ascii().to_string();
    }
    shown + if end < line.len() { "..." } else { "" }
}

pub fn indented(mut lines: impl Iterator<Item = String>, most: usize) -> String {
    let mut text = String::new();
    lines.by_ref().take(most).for_each(|line| text += &format!("    {line}\n"));
    text + if lines.next().is_some() { "    ...\n" } else { "" }
}
