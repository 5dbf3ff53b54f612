//! The ways in which people really save an input: with other line ends, blanks or encodings.

use itertools::Itertools;

/// One way to save an input.
pub(crate) struct Form {
    pub name: &'static str,
    pub bytes: Vec<u8>,
}

/// Other ways to save `clean`. A line of `clean` with no space in it is taken for a row of cells.
pub(crate) fn forms(clean: &str) -> Vec<Form> {
    let spaced = clean.lines().map(with_spaced_cells).join("\n");
    let zero_padded = clean.lines().map(with_leading_zeros).join("\n");
    let from_a_web_page = format!("\u{FEFF}{}", clean.replace('\n', "\u{A0}\r\n"));
    let utf16 = |bytes_of: fn(u16) -> [u8; 2]| -> Vec<u8> {
        from_a_web_page.encode_utf16().flat_map(bytes_of).collect()
    };

    vec![
        form("CR LF", clean.replace('\n', "\r\n")),
        form("CR CR LF", clean.replace('\n', "\r\r\n")),
        form("CR", clean.replace('\n', "\r")),
        form("no final line end", clean.trim_end()),
        form("Ctrl-Z after the last line", format!("{clean}\x1A")),
        form("Ctrl-Z after the last cell", format!("{}\x1A", clean.trim_end())),
        form("blank lines", format!("\n{}", clean.replace('\n', "\n\n \n"))),
        form("blanks around lines", format!(" \t{}", clean.replace('\n', " \t\n\t "))),
        form("one line", clean.replace('\n', " ")),
        form("one line with spaced cells", spaced.replace('\n', " ")),
        form("no-break spaces", spaced.replace(' ', "\u{A0}")),
        form("spaced cells", spaced),
        form("lower case", clean.to_lowercase()),
        form("leading zeros", zero_padded),
        form("UTF-16, little-endian", utf16(u16::to_le_bytes)),
        form("UTF-16, big-endian", utf16(u16::to_be_bytes)),
        form("byte order mark", from_a_web_page),
    ]
}

fn form(name: &'static str, bytes: impl Into<Vec<u8>>) -> Form {
    Form { name, bytes: bytes.into() }
}

fn is_row(line: &str) -> bool {
    !line.contains(' ')
}

fn with_spaced_cells(line: &str) -> String {
    if is_row(line) {
        line.chars().join(" ")
    } else {
        line.to_owned()
    }
}

fn with_leading_zeros(line: &str) -> String {
    if is_row(line) {
        return line.to_owned();
    }
    let pad = |word: &str| match word.parse::<u64>() {
        Ok(number) => format!("{number:060}"),
        Err(_) => word.to_owned(),
    };
    line.split(' ').map(pad).join(" ")
}
