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
    let shown = indented(lines(stdout).map(|line| format!("  {}", window(line, 0))), most);
    if shown.is_empty() {
        return String::new();
    }
    format!("    output:\n{shown}")
}

/// The last `most` lines of `stderr` under a heading, or nothing if it is empty.
pub fn end_of_stderr(stderr: &[u8], most: usize) -> String {
    let lines: Vec<&[u8]> = lines(stderr).collect();
    let Some((last, earlier)) = lines.split_last() else { return String::new() };

    // A backtrace must not push out the message before it, so its lines are not counted.
    let backtrace = lines.iter().rposition(|line| line == b"stack backtrace:");
    let start = backtrace.unwrap_or(lines.len()).saturating_sub(most);
    let heading = if start > 0 { "standard error ends" } else { "standard error" };

    // Of the very last line, the end is the likeliest to matter.
    let earlier = earlier.iter().skip(start).map(|line| window(line, 0));
    let shown = earlier.chain([window(last, last.len())]).map(|line| format!("  {line}"));
    format!("    {heading}:\n{}", indented(shown, most + MOST_LINES))
}

/// The part of `line` around the byte at `focus`, with invisible characters escaped.
pub fn window(line: &[u8], focus: usize) -> String {
    let start = if focus < MOST_BYTES_A_LINE { 0 } else { focus - MOST_BYTES_A_LINE / 2 };
    let end = line.len().min(start + MOST_BYTES_A_LINE);

    let before = if start > 0 { "..." } else { "" };
    let after = if end < line.len() { "..." } else { "" };
    format!("{before}{}{after}", escaped(&line[start..end]))
}

fn escaped(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                // `escape_debug` would put a backslash before quotes and backslashes too.
                ' '..='~' => text.push(character),
                _ => text.extend(character.escape_debug()),
            }
        }
        text += &chunk.invalid().escape_ascii().to_string();
    }
    text
}

/// The first `most` of `lines`, indented, and then a line of dots if there are more.
pub fn indented(mut lines: impl Iterator<Item = String>, most: usize) -> String {
    let mut text = String::new();
    for line in lines.by_ref().take(most) {
        text += &format!("    {line}\n");
    }
    if lines.next().is_some() {
        text += "    ...\n";
    }
    text
}
