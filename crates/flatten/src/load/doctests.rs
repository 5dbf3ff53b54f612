//! Takes the Rust examples out of doc comments, and leaves the prose and the drawings.

use std::ops::Range;

use super::file::SourceFile;
use crate::text::is_doc_comment;

/// Unless the file `is_own`, its doc comments go whole. A library loses them at the end anyway, and
/// each stage until then is faster without them.
pub fn remove(SourceFile { edits, tokens, .. }: &mut SourceFile, is_own: bool) {
    let text = edits.text;
    let comments = (0..tokens.words.len()).filter(|&index| is_doc_comment(tokens.words[index]));
    let (comments, going): (Vec<_>, Vec<_>) =
        comments.partition(|&it| is_own || tokens.is_in_macro(it));
    going.into_iter().for_each(|index| edits.remove(tokens.range(index)));
    let comments: Vec<_> = comments.into_iter().map(|index| tokens.range(index)).collect();
    let adjoin = |a: &Range<usize>, b: &Range<usize>| {
        text.get(a.end..b.start).is_some_and(|gap| gap.trim().is_empty())
    };
    for run in comments.chunk_by(adjoin) {
        let (start, end) = (run[0].start, run[run.len() - 1].end);
        // The open fence: where its removal would begin, and whether it holds Rust.
        let mut fence = None;
        let mut blank_above = None;
        let mut at = start;
        for line in text[start..end].split('\n') {
            let content = line.trim_start().trim_start_matches(['/', '!', '*']).trim();
            let language = content.strip_prefix("```").or(content.strip_prefix("~~~"));
            match (language, fence) {
                (Some(language), None) => {
                    fence = Some((blank_above.unwrap_or(at), is_rust(language)))
                }
                (Some(_), Some((from, is_rust))) => {
                    // The marks that open and close a block comment must stay.
                    let example = &text[from..at + line.len()];
                    if is_rust && !example.trim_start().starts_with("/*") && !line.contains("*/") {
                        edits.remove(from..at + line.len());
                    }
                    fence = None;
                }
                (None, _) => {}
            }
            blank_above = (content.is_empty() && !line.contains("/*")).then_some(at);
            at += line.len() + 1;
        }
    }
}

fn is_rust(language: &str) -> bool {
    const RUST: [&str; 6] = ["", "rust", "no_run", "ignore", "should_panic", "compile_fail"];
    let first = language.trim_start_matches(['`', '~']).split(',').next().unwrap_or("").trim();
    RUST.contains(&first) || first.starts_with("edition")
}
