//! Drops comments and indents with tabs. Only what lies between tokens changes.

use std::ops::Range;

use anyhow::Result;

use crate::source::Bundle;
use crate::text::{is_doc_comment, is_macro_call, Edits, Tokens};

const TAB_WIDTH: usize = 4;

/// The text, with its libraries compacted, or `everything`.
pub fn compact(bundle: &Bundle, everything: bool) -> Result<String> {
    let (text, tokens) = (&bundle.text, Tokens::of(&bundle.text)?);
    let whole = || vec![Range { start: 0, end: text.len() }];
    let mut edits = Edits::new(text);
    for part in if everything { whole() } else { bundle.libraries_in(&tokens) } {
        edits.replace(part.clone(), squeeze(&text[part])?);
    }
    Ok(edits.apply().trim_end().to_owned() + "\n")
}

fn squeeze(text: &str) -> Result<String> {
    let tokens = Tokens::of(text)?;
    let (mut result, mut done, mut macro_call_end) = (String::new(), 0, 0);
    for (index, _, ahead) in tokens.splits() {
        if is_macro_call(ahead) {
            macro_call_end = macro_call_end.max(tokens.partner(index + 2));
        }
        // A macro sees a doc comment among its arguments, and may act on it.
        if is_doc_comment(ahead[0]) && index >= macro_call_end {
            continue;
        }
        let range = tokens.range(index);
        let gap = &text[done..range.start];
        match gap.rsplit_once('\n') {
            _ if result.is_empty() => {}
            Some((above, indent)) => {
                let has_blank_line = above.split('\n').skip(1).any(|line| line.trim().is_empty());
                let is_at_an_edge = result.ends_with('{') || ahead[0] == "}";
                result += if has_blank_line && !is_at_an_edge { "\n\n" } else { "\n" };
                result += &"\t".repeat(tabs_for(indent));
            }
            None if gap.is_empty() => {}
            None => result.push(' '),
        }
        result += ahead[0];
        done = range.end;
    }
    Ok(result)
}

fn tabs_for(indent: &str) -> usize {
    let width = |blank| match blank {
        '\t' => Some(TAB_WIDTH),
        ' ' => Some(1),
        _ => None,
    };
    indent.chars().map_while(width).sum::<usize>().div_ceil(TAB_WIDTH)
}
