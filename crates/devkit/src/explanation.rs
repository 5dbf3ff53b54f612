//! Paragraphs and pictures that show why an answer is right, for `xtask explain`.

use std::io::stdout;

use anstream::{AutoStream, ColorChoice};
use anstyle::AnsiColor;
use gridkit::Grid;
use itertools::Itertools;
use terminal_size::{terminal_size_of, Width};

/// How a cell is drawn. Colour may be off, so the text alone must tell one kind of cell from
/// another.
#[derive(Clone, Debug)]
pub struct Ink {
    text: String,
    colour: AnsiColor,
}

impl Ink {
    /// All cells of one picture should have texts of one width.
    pub fn new(text: impl ToString, colour: AnsiColor) -> Self {
        Self { text: text.to_string(), colour }
    }

    /// Gives `text` this ink's colour, if the output is `coloured`.
    fn paint(&self, text: &str, coloured: bool) -> String {
        if !coloured {
            return text.to_owned();
        }
        let style = self.colour.on_default();
        format!("{style}{text}{style:#}")
    }
}

/// Paragraphs and pictures, in order.
///
/// ```
/// # use devkit::{AnsiColor, Explanation, Ink};
/// # use gridkit::{Grid, Size};
/// let wall = Ink::new('#', AnsiColor::Blue);
/// let mut explanation = Explanation::default();
/// explanation.picture(Grid::filled(Size::new(1, 3), wall.clone()), [(wall, "a wall")]);
/// explanation.paragraph("3 walls.");
/// assert_eq!(explanation.plain(), "###\n\n#  a wall\n\n3 walls.");
/// ```
#[derive(Default)]
pub struct Explanation {
    parts: Vec<Part>,
}

enum Part {
    Paragraph(String),
    Picture { cells: Grid<Ink>, legend: Vec<(Ink, &'static str)> },
}

impl Explanation {
    /// Adds a paragraph. Paragraphs are shown even if the terminal is too narrow for the pictures.
    pub fn paragraph(&mut self, text: impl ToString) {
        self.parts.push(Part::Paragraph(text.to_string()));
    }

    /// Adds a picture. Its `legend` gives the meaning of each ink, and may be empty.
    pub fn picture(
        &mut self,
        cells: Grid<Ink>,
        legend: impl IntoIterator<Item = (Ink, &'static str)>,
    ) {
        self.parts.push(Part::Picture { cells, legend: legend.into_iter().collect() });
    }

    /// The text as a pipe gets it: no colour, and every picture.
    pub fn plain(&self) -> String {
        self.render(false, usize::MAX)
    }

    /// The text for standard output. A terminal gets colour, and gets the pictures only if they fit.
    pub fn for_stdout(&self) -> String {
        let coloured = AutoStream::choice(&stdout()) != ColorChoice::Never;
        let columns = match terminal_size_of(stdout()) {
            Some((Width(columns), _)) => columns.into(),
            None => usize::MAX,
        };
        self.render(coloured, columns)
    }

    fn render(&self, coloured: bool, columns: usize) -> String {
        let width = self.parts.iter().map(Part::width).max().unwrap_or(0);
        let pictures_fit = width <= columns;

        let mut blocks = Vec::new();
        for part in &self.parts {
            match part {
                Part::Paragraph(text) => blocks.push(text.clone()),
                Part::Picture { cells, legend } if pictures_fit => {
                    blocks.push(cells.rows().map(|row| draw_row(row, coloured)).join("\n"));
                    if !legend.is_empty() {
                        blocks.push(draw_legend(legend, coloured));
                    }
                }
                Part::Picture { .. } => {}
            }
        }

        if !pictures_fit {
            blocks.push(format!(
                "The picture needs {width} columns, and this terminal has {columns}.\n\
                 To see it, send it to a file: add `> picture.txt` to the command."
            ));
        }
        blocks.join("\n\n")
    }
}

impl Part {
    /// The columns that a picture needs. A paragraph needs none, as the terminal can wrap it.
    fn width(&self) -> usize {
        let Part::Picture { cells, .. } = self else { return 0 };
        let first_row = cells.rows().next().unwrap_or_default();
        first_row.iter().map(|ink| ink.text.chars().count()).sum()
    }
}

fn draw_row(row: &[Ink], coloured: bool) -> String {
    // Neighbours of one colour are painted together, which saves escape codes.
    let mut line = String::new();
    for run in row.chunk_by(|left, right| left.colour == right.colour) {
        let text = run.iter().map(|ink| &ink.text).join("");
        line += &run[0].paint(&text, coloured);
    }
    line.trim_end().to_owned()
}

fn draw_legend(legend: &[(Ink, &str)], coloured: bool) -> String {
    let entry = |ink: &Ink, meaning| format!("{}  {meaning}", ink.paint(&ink.text, coloured));
    legend.iter().map(|(ink, meaning)| entry(ink, meaning)).join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use gridkit::Size;

    fn example() -> Explanation {
        let ink = Ink::new("[x]", AnsiColor::Red);
        let mut explanation = Explanation::default();
        explanation.picture(Grid::filled(Size::new(1, 2), ink.clone()), [(ink, "a cross")]);
        explanation.paragraph("Two crosses.");
        explanation
    }

    #[test]
    fn colour_only_adds_escapes() {
        let coloured = example().render(true, 6);
        assert!(coloured.starts_with("\x1B[31m[x][x]\x1B[0m\n"), "{coloured:?}");
        let stripped = anstream::adapter::strip_str(&coloured).to_string();
        assert_eq!(stripped, "[x][x]\n\n[x]  a cross\n\nTwo crosses.");
    }

    #[test]
    fn a_narrow_terminal_gets_the_summary_and_a_hint() {
        let text = example().render(false, 5);
        assert!(text.starts_with("Two crosses.\n\nThe picture needs 6 columns"), "{text}");
        assert!(text.contains("> picture.txt"), "{text}");
    }
}
