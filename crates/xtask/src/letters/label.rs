//! What a problem's name says of its contest and its letter.

/// The two parts of a name such as `cf1850-a` or `abc311_d`, in lower case.
pub struct Label {
    /// It is empty for a name that is only a letter.
    pub contest: String,
    pub letter: String,
}

impl Label {
    /// Returns `None` if `name` does not end in a letter.
    pub fn of(name: &str) -> Option<Self> {
        let (contest, letter) = name.rsplit_once(['-', '_']).unwrap_or(("", name));
        is_letter(letter)
            .then(|| Self { contest: contest.to_lowercase(), letter: letter.to_lowercase() })
    }
}

/// Whether `word` can be a problem's letter, as `a`, `C2` and AtCoder's `Ex` can.
pub fn is_letter(word: &str) -> bool {
    matches!(
        word.to_ascii_lowercase().as_bytes(),
        [b'a'..=b'z'] | [b'a'..=b'z', b'0'..=b'9'] | b"ex"
    )
}
