//! What the address of a problem's page says: its site, its contest and its language.

use crate::letters::is_letter;

/// First labels of a host's name that only lead to another server of the same site.
const MIRRORS: [&str; 6] = ["www", "m", "m1", "m2", "m3", "mirror"];

/// Labels of a host's name that many sites share, as in `hdu.edu.cn`.
const DOMAINS: [&str; 6] = ["com", "org", "net", "edu", "ac", "co"];

/// Keys of a query that choose the language. On Virtual Judge, `author` picks a translation.
const LANGUAGE_KEYS: [&str; 6] = ["locale", "lang", "language", "hl", "setlang", "author"];

/// Languages as they stand in `en.HOST`, in `/en/problems/1` and in Jutge's `P14130_en`.
const LANGUAGES: [&str; 16] = [
    "az", "ca", "de", "en", "es", "fr", "it", "ja", "ko", "pl", "pt", "ru", "uk", "uz", "vi", "zh",
];

/// Words that stand before the name or the number of a contest.
const CONTEST_WORDS: [&str; 5] = ["contest", "contests", "gym", "cid", "space"];

/// Words that stand before the name or the number of a problem.
const PROBLEM_WORDS: [&str; 4] = ["problem", "problems", "task", "tasks"];

/// An address, taken apart. The empty address has an empty host and no parts.
pub struct Address {
    /// The host and its port, without a label such as `www`.
    pub host: String,
    /// The segments of the path, and then the keys and values of the query and the fragment. The
    /// parts that only choose a language or a view of the page are left out.
    pub parts: Vec<String>,
    /// The parts that choose the language.
    pub language: Vec<String>,
}

impl Address {
    pub fn parse(url: &str) -> Self {
        let after_scheme = url.split_once("://").map_or(url, |(_, rest)| rest);
        let mut segments = after_scheme.split(['/', '?', '&', '#']);
        let host = segments.next().unwrap_or_default().to_lowercase();
        let mut address = Self { host, parts: Vec::new(), language: Vec::new() };
        address.shorten_host();

        for segment in segments.filter(|segment| !segment.is_empty()) {
            address.add(segment);
        }
        address
    }

    fn shorten_host(&mut self) {
        let Some((first, rest)) = self.host.split_once('.') else { return };
        let is_language = LANGUAGES.contains(&first);
        if rest.contains('.') && (is_language || MIRRORS.contains(&first)) {
            if is_language {
                self.language.push(first.into());
            }
            self.host = rest.into();
        }
    }

    fn add(&mut self, segment: &str) {
        let is_language = |word: &str| LANGUAGES.contains(&word.split('-').next().unwrap_or(word));
        if let Some((key, value)) = segment.split_once('=') {
            if LANGUAGE_KEYS.contains(&key) {
                self.language.push(value.into());
            } else if !self.only_chooses_a_view(key) {
                self.parts.extend([key.into(), value.into()]);
            }
        } else if self.parts.is_empty() && segment.len() <= "pt-BR".len() && is_language(segment) {
            self.language.push(segment.into());
        } else if let Some((id, language)) =
            segment.rsplit_once('_').filter(|_| self.site() == "jutge")
        {
            self.parts.push(id.into());
            self.language.push(language.into());
        } else if segment == "gymProblem" {
            // This is how the archive of Codeforces refers to a problem of `gym/NUMBER`.
            self.parts.push("gym".into());
        } else {
            self.parts.push(segment.into());
        }
    }

    /// On another site, the same key may well choose the problem.
    fn only_chooses_a_view(&self, key: &str) -> bool {
        matches!((self.site(), key), ("codechef" | "kattis", "tab") | ("luogu", "contestId"))
    }

    /// A short name that all hosts of one site share, as `kattis` for `open.kattis.com`.
    pub fn site(&self) -> &str {
        let is_ip_address = !self.host.contains(char::is_alphabetic);
        let mut labels = self.host.rsplit('.').skip(1);
        match labels.find(|label| !DOMAINS.contains(label)) {
            Some("codeforces" | "codeforc") => "cf",
            Some(label) if !is_ip_address => label,
            _ => &self.host,
        }
    }

    pub fn is_on_codeforces(&self) -> bool {
        self.site() == "cf"
    }

    /// The parts that tell the page's contest from the site's other contests. The last of them is
    /// the contest's own name or number. Words such as `contest` are left out, so that a contest's
    /// page and the archive's page agree.
    pub fn contest(&self) -> Option<Vec<&str>> {
        let parts: Vec<&str> = self.parts.iter().map(String::as_str).collect();
        // This tries a pattern on each suffix of `parts`, the shortest first.
        let find_last = |find: fn(&[&str]) -> Option<usize>| {
            (0..parts.len()).rev().find_map(|start| Some(start + find(&parts[start..])?))
        };
        let index = find_last(marked_contest).or_else(|| find_last(contest_beside_letter))?;

        let mut contest = parts[..index].to_vec();
        contest.retain(|part| !is_structural(part));
        contest.push(parts[index]);
        Some(contest)
    }

    /// Whether the address is certainly that of a single problem, as `/problem/7` is.
    pub fn names_a_problem(&self) -> bool {
        let keys = ["p", "pid", "cpid", "num"];
        let mut before_last = self.parts.iter().rev().skip(1).map(String::as_str);
        before_last.any(|part| PROBLEM_WORDS.contains(&part) || keys.contains(&part))
    }

    /// Whether any problem may come with this address, as with `/team/problems` or an empty one.
    pub fn is_shared(&self) -> bool {
        self.parts.last().is_none_or(|last| last == "problems" || last == "tasks")
    }

    /// Whether the extension sends this memory limit for every problem of the site, without reading
    /// the page. The judge's real limit may then be higher.
    pub fn is_fixed_memory_limit(&self, mebibytes: u64) -> bool {
        matches!(
            (self.site(), mebibytes),
            ("codechef" | "usaco", 256)
                // USACO's training pages.
                | ("usaco", 16)
                // UVa, and the ICPC Live Archive.
                | ("onlinejudge" | "baylor", 32)
                | ("hackerrank", 512)
                // Hacker Cup, whose solutions run on the contestant's own machine.
                | ("facebook", 1024)
        )
    }
}

/// If `parts` starts with a pattern such as `contest/1850`, the index of the contest's name.
fn marked_contest(parts: &[&str]) -> Option<usize> {
    match parts {
        [word, _, ..] if CONTEST_WORDS.contains(word) => Some(1),
        ["problemset", "problem", _, _, ..] => Some(2),
        [contest, word, ..] if PROBLEM_WORDS.contains(word) && has_digit(contest) => Some(0),
        _ => None,
    }
}

/// If `parts` starts as `final/problems/A` or `problems/final/A` do, the index of the contest's name.
fn contest_beside_letter(parts: &[&str]) -> Option<usize> {
    let [first, second, letter, ..] = parts else { return None };
    if !is_letter(letter) {
        return None;
    }
    match (is_structural(first), is_structural(second)) {
        (false, true) => Some(0),
        (true, false) => Some(1),
        _ => None,
    }
}

/// Whether `part` only says what kind of thing the next part is.
pub fn is_structural(part: &str) -> bool {
    ["contest", "contests", "problemset"].contains(&part) || PROBLEM_WORDS.contains(&part)
}

pub fn has_digit(word: &str) -> bool {
    word.contains(|symbol: char| symbol.is_ascii_digit())
}
