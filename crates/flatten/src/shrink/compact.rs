//! Drops comments, and indents with tabs. No line is joined to another, and no token changes.

use anyhow::Result;

use crate::source::Bundle;
use crate::text::{is_doc_comment, is_macro_call, Edits, Tokens};

const TAB_WIDTH: usize = 4;

/// The text of `bundle`, with its libraries compacted. With `own_code_too`, all of it is compacted.
pub fn compact(bundle: &Bundle, own_code_too: bool) -> Result<String> {
    let text = &bundle.text;
    if own_code_too {
        return Ok(compacted(text)? + "\n");
    }

    let mut edits = Edits::new(text);
    for library in bundle.libraries_in(&Tokens::of(text)?) {
        edits.replace(library.clone(), compacted(&text[library])?);
    }
    Ok(edits.apply().trim_end().to_owned() + "\n")
}

fn compacted(text: &str) -> Result<String> {
    let tokens = Tokens::of(text)?;
    let mut result = String::new();
    let mut copied_up_to = 0;
    let mut end_of_macro_call = 0;
    for (index, _, ahead) in tokens.splits() {
        let word = ahead[0];
        if is_macro_call(ahead) {
            end_of_macro_call = end_of_macro_call.max(tokens.partner(index + 2));
        }
        // A macro sees a doc comment among its arguments, and may act on it.
        if is_doc_comment(word) && index >= end_of_macro_call {
            continue;
        }

        let bytes = tokens.range(index);
        if !result.is_empty() {
            let is_at_edge_of_block = result.ends_with('{') || word == "}";
            result += &shortened(&text[copied_up_to..bytes.start], is_at_edge_of_block);
        }
        result += word;
        copied_up_to = bytes.end;
    }
    Ok(result)
}

/// What replaces a `gap` of blanks and comments between two tokens. One empty line may stay, unless it
/// would be the first or the last line of a block.
fn shortened(gap: &str, is_at_edge_of_block: bool) -> String {
    let Some((above, indent)) = gap.rsplit_once('\n') else {
        return if gap.is_empty() { "" } else { " " }.into();
    };
    let has_empty_line = above.split('\n').skip(1).any(|line| line.trim().is_empty());
    let line_breaks = if has_empty_line && !is_at_edge_of_block { "\n\n" } else { "\n" };
    line_breaks.to_owned() + &"\t".repeat(tabs_for(indent))
}

/// How many tabs are as wide as the blanks at the start of `line`.
fn tabs_for(line: &str) -> usize {
    let width_of = |character| match character {
        '\t' => Some(TAB_WIDTH),
        ' ' => Some(1),
        _ => None,
    };
    line.chars().map_while(width_of).sum::<usize>().div_ceil(TAB_WIDTH)
}
