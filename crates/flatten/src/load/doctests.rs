//! Takes the Rust examples out of doc comments, and leaves the prose and the drawings.

use std::ops::Range;

use itertools::Itertools;

use super::file::SourceFile;
use crate::text::{is_doc_comment, Edits};

/// Unless the file `is_own`, its doc comments go whole. A library loses them at the end anyway, and
/// each stage until then is faster without them.
pub fn remove(file: &mut SourceFile, is_own: bool) {
    let tokens = file.tokens;
    let mut kept = Vec::new();
    for index in tokens.words.iter().positions(|word| is_doc_comment(word)) {
        // A macro's rules may expect a doc comment.
        if is_own || tokens.is_in_macro(index) {
            kept.push(tokens.range(index));
        } else {
            file.edits.remove(tokens.range(index));
        }
    }

    // Each `///` line is a token of its own, so an example spans a run of adjacent comments.
    let text = file.edits.text;
    let are_adjacent = |upper: &Range<usize>, lower: &Range<usize>| {
        text.get(upper.end..lower.start).is_some_and(|gap| gap.trim().is_empty())
    };
    for run in kept.chunk_by(are_adjacent) {
        remove_examples(&mut file.edits, run[0].start..run[run.len() - 1].end);
    }
}

/// A fenced block of Markdown whose closing fence has not been reached yet.
struct OpenBlock {
    /// The first byte of its opening fence, or of the blank line above that.
    start: usize,
    is_rust: bool,
}

/// Removes each fenced block of Rust from the doc comment that has these `bytes`.
fn remove_examples(edits: &mut Edits, bytes: Range<usize>) {
    let text = edits.text;
    let mut open_block = None;
    let mut blank_line_above = None;
    let mut line_start = bytes.start;

    for line in text[bytes].split('\n') {
        let line_end = line_start + line.len();
        let content = line.trim_start().trim_start_matches(['/', '!', '*']).trim();
        if let Some(language) = content.strip_prefix("```").or(content.strip_prefix("~~~")) {
            if let Some(OpenBlock { start, is_rust }) = open_block.take() {
                // The marks that open and close a block comment must stay.
                let has_comment_mark =
                    text[start..line_end].trim_start().starts_with("/*") || line.contains("*/");
                if is_rust && !has_comment_mark {
                    edits.remove(start..line_end);
                }
            } else {
                let start = blank_line_above.unwrap_or(line_start);
                open_block = Some(OpenBlock { start, is_rust: is_rust(language) });
            }
        }

        let is_blank = content.is_empty() && !line.contains("/*");
        blank_line_above = is_blank.then_some(line_start);
        line_start = line_end + 1;
    }
}

/// Whether rustdoc takes a block for Rust if its opening fence is followed by `language`.
fn is_rust(language: &str) -> bool {
    const RUST: [&str; 6] = ["", "rust", "no_run", "ignore", "should_panic", "compile_fail"];
    let first = language.trim_start_matches(['`', '~']).split(',').next().unwrap_or("").trim();
    RUST.contains(&first) || first.starts_with("edition")
}
