//! The *heading* of a problem: the title and the address of its page, which `listen` writes as two
//! comment lines at the top of its source.
//!
//! A heading lets a second click find the problem. But sources get copied, and comments cite links,
//! so a heading is the problem's *own* only if `listen` could have made the problem's name from it.

mod address;
mod names;

use std::fs;

use cargokit::Problem;
use itertools::Itertools;

use crate::letters::is_letter;
pub use address::Address;

pub struct Heading {
    pub title: String,
    url: String,
    pub address: Address,
}

/// A title such as `Problem A - Sum` or `#17. Sum`, split into `A` or `17`, and `Sum`.
struct SplitTitle<'a> {
    label: &'a str,
    rest: &'a str,
}

impl Heading {
    pub fn new(title: &str, url: &str) -> Self {
        Self {
            title: title.trim().into(),
            url: url.trim().into(),
            address: Address::parse(url.trim()),
        }
    }

    /// The problem's own heading, if its source still has that.
    pub fn own(problem: &Problem) -> Option<Self> {
        let headings = Self::all_in(problem).into_iter();
        let mut fitting =
            headings.filter(|heading| heading.could_produce_name(&problem.target.name));
        let first = fitting.next()?;

        // A link to the same round of another year fits the name too, so either may be the heading.
        let is_in_doubt =
            fitting.any(|other| other.contest().is_some() && !other.shares_contest_with(&first));
        (!is_in_doubt).then_some(first)
    }

    /// Every two adjacent comment lines in the problem's source that have the form of a heading.
    pub fn all_in(problem: &Problem) -> Vec<Self> {
        let mut headings = Vec::new();
        for source in problem.own_roots().flat_map(fs::read) {
            let source = String::from_utf8_lossy(&source);
            let lines = source.trim_start_matches('\u{FEFF}').lines();
            let comments = lines.map(|line| line.strip_prefix("//").map(str::trim));
            for (first, second) in comments.tuple_windows() {
                let (Some(title), Some(url)) = (first, second) else { continue };
                if url.is_empty() || url.contains("://") {
                    headings.push(Self::new(title, url));
                }
            }
        }
        headings
    }

    /// The heading as it goes into a new source.
    pub fn comment(&self) -> String {
        // rustfmt would take the blank off the end of an empty comment.
        let line = |text: &str| format!("// {text}").trim_end().to_owned();
        format!("{}\n{}\n\n", line(&self.title), line(&self.url))
    }

    /// The problem's letter, in lower case. It leads the title, or else it ends the address.
    pub fn letter(&self) -> Option<String> {
        let last_part = self.address.parts.last().filter(|part| is_capital_letter(part));
        self.letter_in_title().or(last_part.map(|letter| letter.to_lowercase()))
    }

    /// The parts of the address that name the contest, if the problem has a letter in it.
    pub fn contest(&self) -> Option<Vec<&str>> {
        self.letter().and(self.address.contest())
    }

    /// Whether both are pages of one contest. All hosts of Codeforces have the same contests.
    pub fn shares_contest_with(&self, other: &Self) -> bool {
        let is_same_server = self.address.host == other.address.host
            || (self.address.is_on_codeforces() && other.address.is_on_codeforces());
        is_same_server && self.contest().is_some() && self.contest() == other.contest()
    }

    /// Whether the titles are the same, apart from case, blanks and punctuation. A contest's page
    /// may put a letter where the archive has a number or nothing.
    pub fn shares_title_with(&self, other: &Self) -> bool {
        let is_numbered = |heading: &Self| heading.split_title(is_number).is_some();
        if is_numbered(self) && is_numbered(other) {
            return simplified(&self.title) == simplified(&other.title);
        }
        simplified(self.title_without_label()) == simplified(other.title_without_label())
    }

    fn letter_in_title(&self) -> Option<String> {
        Some(self.split_title(is_capital_letter)?.label.to_lowercase())
    }

    fn title_without_letter(&self) -> &str {
        self.split_title(is_capital_letter).map_or(&self.title, |split| split.rest)
    }

    fn title_without_label(&self) -> &str {
        self.split_title(is_number).map_or(self.title_without_letter(), |split| split.rest)
    }

    /// Splits the title after its label, if it starts with a word that `is_label`.
    fn split_title(&self, is_label: fn(&str) -> bool) -> Option<SplitTitle<'_>> {
        let splits = [self.title.split_once(['.', ':', ')']), self.title.split_once(" - ")];
        splits.into_iter().flatten().find_map(|(start, rest)| {
            let label = start.trim_start_matches("Problem").trim_matches([' ', '#']);
            is_label(label).then_some(SplitTitle { label, rest })
        })
    }
}

fn is_capital_letter(word: &str) -> bool {
    word.starts_with(char::is_uppercase) && is_letter(word)
}

fn is_number(word: &str) -> bool {
    word.parse::<u64>().is_ok()
}

/// A title in lower case, without blanks and punctuation. Signs stay, as `A+B` is not `A*B`.
fn simplified(title: &str) -> String {
    let is_ignored = |symbol: char| symbol.is_whitespace() || ".,:;!?'\"()".contains(symbol);
    title.to_lowercase().replace(is_ignored, "")
}
