//! Input as people really save it.

use itertools::Itertools;

/// Other ways to save `clean`, whose rows are its lines with no space in them.
pub(crate) fn forms(clean: &str) -> Vec<(&'static str, Vec<u8>)> {
    let spaced = clean.lines().map(|line| match line.contains(' ') {
        true => line.to_owned(),
        false => line.chars().join(" "),
    });
    let spaced = spaced.format("\n").to_string();
    let zeros = |word: &str| match word.parse::<u64>() {
        Ok(number) => format!("{number:060}"),
        Err(_) => word.to_owned(),
    };
    let padded = clean.lines().map(|line| match line.contains(' ') {
        true => line.split(' ').map(zeros).join(" "),
        false => line.to_owned(),
    });
    let pasted = format!("\u{FEFF}{}", clean.replace('\n', "\u{A0}\r\n"));
    let utf16 = |unit: fn(u16) -> [u8; 2]| pasted.encode_utf16().flat_map(unit).collect();
    vec![
        ("CR LF", clean.replace('\n', "\r\n").into()),
        ("CR CR LF", clean.replace('\n', "\r\r\n").into()),
        ("CR", clean.replace('\n', "\r").into()),
        ("no final line end", clean.trim_end().into()),
        ("Ctrl-Z after the last line", format!("{clean}\x1A").into()),
        ("Ctrl-Z after the last cell", format!("{}\x1A", clean.trim_end()).into()),
        ("blank lines", format!("\n{}", clean.replace('\n', "\n\n \n")).into()),
        ("blanks around lines", format!(" \t{}", clean.replace('\n', " \t\n\t ")).into()),
        ("one line", clean.replace('\n', " ").into()),
        ("one line with spaced cells", spaced.replace('\n', " ").into()),
        ("no-break spaces", spaced.replace(' ', "\u{A0}").into()),
        ("spaced cells", spaced.into()),
        ("lower case", clean.to_lowercase().into()),
        ("leading zeros", padded.format("\n").to_string().into()),
        ("UTF-16, little-endian", utf16(u16::to_le_bytes)),
        ("UTF-16, big-endian", utf16(u16::to_be_bytes)),
        ("byte order mark", pasted.into()),
    ]
}
