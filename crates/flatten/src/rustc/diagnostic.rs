//! Reads the errors and the warnings that the compiler prints as JSON.

use std::iter::{once, successors};
use std::ops::Range;

use cargo_metadata::diagnostic as json;
use itertools::Itertools;

use super::FILE;

/// The codes of the errors that say that an import, a path or a crate was not found.
const UNRESOLVED: [&str; 3] = ["E0432", "E0433", "E0463"];

/// An error or a warning, at one place.
#[derive(Clone)]
pub struct Diagnostic {
    pub is_error: bool,
    /// Such as `E0432` or `dead_code`.
    pub code: String,
    /// The headline, the labels, and the first line of each note.
    pub message: String,
    /// The bytes of the source that the compiler points at.
    pub bytes: Range<usize>,
    /// The same as `bytes`, unless those come from a macro. Then it is the outermost macro call.
    pub site: Range<usize>,
}

impl Diagnostic {
    /// Reads one `line` of the compiler's output, and gives a diagnostic for each place that the line
    /// points at. An error with no place is put at the start of the file.
    pub fn parse(line: &str) -> Vec<Self> {
        let Ok(parsed) = serde_json::from_str::<json::Diagnostic>(line) else { return Vec::new() };
        let unplaced = Self {
            is_error: parsed.level == json::DiagnosticLevel::Error,
            code: parsed.code.as_ref().map_or(String::new(), |code| code.code.clone()),
            message: message_of(&parsed),
            bytes: 0..0,
            site: 0..0,
        };

        let primary_spans = parsed.spans.iter().filter(|span| span.is_primary);
        let mut placed = primary_spans.filter_map(|span| unplaced.placed_at(span)).collect_vec();
        if placed.is_empty() && unplaced.is_error {
            placed.push(unplaced);
        }
        placed
    }

    /// Whether this error says that an import, a path or a crate was not found.
    pub fn is_unresolved(&self) -> bool {
        UNRESOLVED.contains(&self.code.as_str())
    }

    pub fn is_at_same_place(&self, other: &Self) -> bool {
        self.bytes == other.bytes && self.site == other.site
    }

    /// A copy that points at `span`, unless the span and all macro calls around it are in other crates.
    fn placed_at(&self, span: &json::DiagnosticSpan) -> Option<Self> {
        let from_the_inside_out =
            successors(Some(span), |span| Some(&span.expansion.as_ref()?.span));
        let in_our_file = from_the_inside_out
            .filter(|span| span.file_name == FILE)
            .map(|span| span.byte_start as usize..span.byte_end as usize)
            .collect_vec();

        let bytes = in_our_file.first()?.clone();
        let site = in_our_file.last()?.clone();
        Some(Self { bytes, site, ..self.clone() })
    }
}

fn message_of(parsed: &json::Diagnostic) -> String {
    let labels = parsed.spans.iter().filter_map(|span| span.label.as_deref());
    let notes = parsed.children.iter().filter_map(|note| note.message.lines().next());
    once(parsed.message.as_str()).chain(labels).chain(notes).join("\n")
}
