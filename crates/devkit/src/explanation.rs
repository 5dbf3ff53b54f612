//! Pictures of an answer, for `explain`.

use std::io::stdout;

use anstream::{AutoStream, ColorChoice};
use anstyle::AnsiColor;
use gridkit::Grid;
use itertools::Itertools;

/// How a cell is drawn. Its text alone must tell it from other kinds of cell.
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

    fn paint(&self, text: &str, coloured: bool) -> String {
        let style = self.colour.on_default();
        match coloured {
            true => format!("{style}{text}{style:#}"),
            false => text.to_owned(),
        }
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
pub struct Explanation(Vec<Part>);

enum Part {
    Paragraph(String),
    Picture(Grid<Ink>, Vec<(Ink, &'static str)>),
}

impl Explanation {
    /// Adds to the summary, which is always shown.
    pub fn paragraph(&mut self, text: impl ToString) {
        self.0.push(Part::Paragraph(text.to_string()));
    }

    /// Adds a picture with its legend, which may be empty.
    pub fn picture(
        &mut self,
        cells: Grid<Ink>,
        legend: impl IntoIterator<Item = (Ink, &'static str)>,
    ) {
        self.0.push(Part::Picture(cells, legend.into_iter().collect()));
    }

    /// The text as a pipe gets it: no colour, and every picture.
    pub fn plain(&self) -> String {
        self.render(false, usize::MAX)
    }

    /// The text for standard output, in colour and within the width if that is a terminal.
    pub fn for_stdout(&self) -> String {
        let coloured = AutoStream::choice(&stdout()) != ColorChoice::Never;
        let size = terminal_size::terminal_size_of(stdout());
        self.render(coloured, size.map_or(usize::MAX, |(width, _)| width.0.into()))
    }

    fn render(&self, coloured: bool, columns: usize) -> String {
        let width = self.0.iter().map(Part::width).max().unwrap_or(0);
        let mut blocks = Vec::new();
        for part in &self.0 {
            match part {
                Part::Paragraph(text) => blocks.push(text.clone()),
                Part::Picture(..) if width > columns => {}
                Part::Picture(cells, legend) => {
                    blocks.push(cells.rows().map(|row| draw_row(row, coloured)).join("\n"));
                    let entry = |(ink, meaning): &(Ink, _)| {
                        format!("{}  {meaning}", ink.paint(&ink.text, coloured))
                    };
                    blocks
                        .extend((!legend.is_empty()).then(|| legend.iter().map(entry).join("\n")));
                }
            }
        }
        if width > columns {
            blocks.push(format!(
                "The picture needs {width} columns, and this terminal has {columns}.\n\
                 To see it, send it to a file: add `> picture.txt` to the command."
            ));
        }
        blocks.join("\n\n")
    }
}

impl Part {
    fn width(&self) -> usize {
        let Part::Picture(cells, _) = self else { return 0 };
        cells.rows().next().map_or(0, |row| row.iter().map(|ink| ink.text.chars().count()).sum())
    }
}

fn draw_row(row: &[Ink], coloured: bool) -> String {
    let runs = row.chunk_by(|a, b| a.colour == b.colour);
    let painted = runs.map(|run| run[0].paint(&run.iter().map(|ink| &ink.text).join(""), coloured));
    painted.collect::<String>().trim_end().to_owned()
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
