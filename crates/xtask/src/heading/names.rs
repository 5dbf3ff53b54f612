//! The names that a page's title and address give to its problem and to its contest.

use itertools::Itertools;

use super::address::{has_digit, is_structural};
use super::Heading;
use crate::letters::Label;

/// The most bytes of a name that is made of a title's words, or of the end of an address.
const LONGEST_SHORT_NAME: usize = 20;

/// The most bytes of a name that takes more of the address.
const LONGEST_NAME: usize = 60;

const MOST_WORDS_OF_TITLE: usize = 3;

/// Words of titles and of addresses that say nothing of the problem.
const FILLERS: [&str; 8] = ["The", "the", "of", "on", "and", "in", "problem", "problems"];

/// What follows a name such as `plan-b`, which would otherwise pass for problem B of a contest.
const NO_LETTER: &str = "-problem";

impl Heading {
    /// Names for the page's contest, the shortest first, as `round-1` and then
    /// `facebook2024-round-1`. There are none unless the page shows a contest and a letter.
    pub fn contest_names(&self) -> Vec<String> {
        self.contest().map_or(Vec::new(), |contest| self.names_of_endings(&contest))
    }

    /// Whether the contest's shortest name can mean no other contest, as with `cf1850`, `abc311`
    /// and `vjudge480959`. A name such as `round-1` may come back every year.
    pub fn has_unique_contest_name(&self) -> bool {
        let has_subdomain = self.address.host.split('.').count() > 2;
        match self.contest().as_deref() {
            _ if ["cf", "atcoder"].contains(&self.address.site()) => true,
            Some([contest]) => !starts_with_letter(contest) && !has_subdomain,
            _ => false,
        }
    }

    /// Names for a problem that is in no contest, the best first. Some may not be valid.
    pub fn plain_names(&self) -> Vec<String> {
        let mut parts = self.address.parts.iter().map(String::as_str).collect_vec();
        parts.retain(|part| !is_structural(part));

        let mut names = vec![self.name_of_title(), name_of_path(&self.address.parts.join("/"))];
        names.extend(self.names_of_endings(&parts));
        for name in &mut names {
            if Label::of(name).is_some() {
                *name += NO_LETTER;
            }
        }
        names
    }

    /// Whether `listen` may have given `name` to this page's problem, in any release.
    pub fn could_produce_name(&self, name: &str) -> bool {
        if let Some(Label { contest, letter }) = Label::of(name) {
            let fits = if contest.is_empty() {
                self.letter_in_title() == Some(letter)
            } else {
                self.letter() == Some(letter) && is_among(&contest, &self.contest_names())
            };
            if fits {
                return true;
            }
        }

        // Earlier releases let a name end in a letter, and one of them kept the language in it.
        let path_with_language = self.url.splitn(4, '/').nth(3).unwrap_or_default();
        let earlier_names = [
            self.name_of_title(),
            name_of_path(&self.address.parts.join("/")),
            name_of_path(path_with_language),
        ];
        is_among(name, &self.plain_names()) || is_among(name, &earlier_names)
    }

    /// The first words of the title, as `two-roads` for `A - The Two Roads`.
    fn name_of_title(&self) -> String {
        let words = words(self.title_without_letter());
        joined(words.skip_while(|word| !starts_with_letter(word)).take(MOST_WORDS_OF_TITLE))
    }

    /// Names made of the last of the address's `parts`, of the last two, and so on, and finally of
    /// all of them after the host. The site leads a name that would start with a digit.
    fn names_of_endings(&self, parts: &[&str]) -> Vec<String> {
        let host_labels = self.address.host.split('.').collect_vec();
        let mut endings =
            (0..parts.len()).rev().map(|start| parts[start..].join("-")).collect_vec();
        if let Some(last) = parts.last() {
            endings.push(format!("{}-{last}", host_labels[0]));
        }

        let site = Some(self.address.site()).filter(|site| starts_with_letter(site));
        let name = |ending: &str| {
            let prefix = if starts_with_letter(ending) { "" } else { site.unwrap_or("contest") };
            let symbols = prefix.chars().chain(ending.chars()).take(LONGEST_NAME);
            let allowed = |symbol: char| symbol.is_ascii_alphanumeric() || symbol == '_';
            symbols
                .map(|symbol| if allowed(symbol) { symbol.to_ascii_lowercase() } else { '-' })
                .collect()
        };
        endings.iter().map(|ending| name(ending)).unique().collect()
    }
}

/// An address's `path` from its last number on, as `p2423` for `problem/2423`.
fn name_of_path(path: &str) -> String {
    let words = words(path).collect_vec();
    let last_number = words.iter().rposition(|word| has_digit(word));
    let start = last_number.unwrap_or(words.len().saturating_sub(1));

    let name = joined(words[start..].iter().copied());
    if starts_with_letter(&name) {
        name
    } else {
        format!("p{name}")
    }
}

/// Whether `name` is one of `names`, or one of them with a number, as `p2423-2` is.
fn is_among(name: &str, names: &[String]) -> bool {
    let unnumbered = match name.rsplit_once('-') {
        Some((start, number)) if number.parse::<u32>().is_ok() => start,
        _ => name,
    };
    names.iter().any(|other| other == name || other == unnumbered)
}

/// The words of `text` that can go into a name. A name is ASCII, so other scripts are left out.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|symbol: char| !symbol.is_alphanumeric())
        .filter(|word| !word.is_empty() && word.is_ascii() && !FILLERS.contains(word))
}

/// As many of `words` as fit a short name, in lower case.
fn joined<'a>(words: impl Iterator<Item = &'a str>) -> String {
    let mut name = String::new();
    for word in words {
        let longer = if name.is_empty() { word.into() } else { format!("{name}-{word}") };
        if longer.len() > LONGEST_SHORT_NAME {
            break;
        }
        name = longer;
    }
    name.to_lowercase()
}

fn starts_with_letter(word: &str) -> bool {
    word.starts_with(|symbol: char| symbol.is_ascii_alphabetic())
}
