//! Turns measured times into the table that `bench` prints. All times are in milliseconds.

use std::fmt;

use itertools::Itertools;

/// A smaller net time is noise, so it gets neither a figure nor a ratio.
const RESOLUTION_MS: f64 = 0.1;

/// The widths of the column of names, and of each column of figures.
const NAME_WIDTH: usize = 20;
const FIGURE_WIDTH: usize = 9;

/// A program's wall times in one round: on a tiny input, and on the full one.
pub struct Sample {
    pub tiny: f64,
    pub full: f64,
}

/// A program's figures in one row of the table.
#[derive(Clone, Copy)]
pub struct Times {
    /// The time of the whole process.
    whole: f64,
    /// The time less that of start-up, unless the difference is too small to measure.
    net: Option<f64>,
}

impl Times {
    pub fn median_of(samples: &[Sample]) -> Self {
        let whole = median(samples.iter().map(|sample| sample.full));
        let net = median(samples.iter().map(|sample| sample.full - sample.tiny));
        Self { whole, net: (net >= RESOLUTION_MS).then_some(net) }
    }

    /// The geometric means. There is a net one only if each shape has a net time.
    fn mean_of(shapes: &[Self]) -> Self {
        let wholes = shapes.iter().map(|times| times.whole).collect_vec();
        let nets: Option<Vec<f64>> = shapes.iter().map(|times| times.net).collect();
        Self { whole: geometric_mean(&wholes), net: nets.as_deref().map(geometric_mean) }
    }

    fn worst_of(shapes: &[Self]) -> Self {
        Self {
            whole: shapes.iter().map(|times| times.whole).fold(0.0, f64::max),
            net: shapes.iter().filter_map(|times| times.net).reduce(f64::max),
        }
    }
}

pub struct Row {
    pub name: String,
    /// An input beyond the problem's statement is shown with a star, and is in no summary.
    pub is_in_statement: bool,
    /// The solver's times.
    pub ours: Times,
    /// The rival's times.
    pub theirs: Times,
}

impl fmt::Display for Row {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let star = if self.is_in_statement { "" } else { " *" };
        let name = format!("{}{star}", self.name);
        let whole = comparison(Some(self.ours.whole), Some(self.theirs.whole));
        let net = comparison(self.ours.net, self.theirs.net);
        write!(out, "{name:NAME_WIDTH$}{whole}{net}")
    }
}

/// Three columns: both times, and how many times as long the rival takes.
fn comparison(ours: Option<f64>, theirs: Option<f64>) -> String {
    let figure = |time: Option<f64>| time.map_or("-".into(), |time| format!("{time:.2}"));
    let ratio = match (ours, theirs) {
        (Some(ours), Some(theirs)) => format!("{:.1}x", theirs / ours),
        _ => "-".into(),
    };
    columns([&figure(ours), &figure(theirs), &ratio])
}

fn columns(cells: [&str; 3]) -> String {
    cells.map(|cell| format!("{cell:>FIGURE_WIDTH$}")).concat()
}

pub fn heading() -> String {
    let width = 3 * FIGURE_WIDTH;
    let groups =
        format!("{:NAME_WIDTH$}{:>width$}{:>width$}", "", "whole process", "net of start-up");
    let titles = columns(["solver", "other", "ratio"]);
    format!("{groups}\n{:NAME_WIDTH$}{titles}{titles}", "shape")
}

/// The lines below the rows: each program's typical time, and its worst. The two programs may have
/// their worst times on different shapes.
pub fn summary(rows: &[Row]) -> String {
    let counted = rows.iter().filter(|row| row.is_in_statement).collect_vec();
    let ours = counted.iter().map(|row| row.ours).collect_vec();
    let theirs = counted.iter().map(|row| row.theirs).collect_vec();
    let summary_row = |name: &str, summarize: fn(&[Times]) -> Times| Row {
        name: name.into(),
        is_in_statement: true,
        ours: summarize(&ours),
        theirs: summarize(&theirs),
    };

    let mut text = String::new();
    if !counted.is_empty() {
        let mean = summary_row("geometric mean", Times::mean_of);
        let worst = summary_row("worst", Times::worst_of);
        text += &format!("{mean}\n{worst}\n");
    }
    if counted.len() < rows.len() {
        text += "* beyond the statement, and in neither summary\n";
    }
    text
}

fn median(times: impl Iterator<Item = f64>) -> f64 {
    let sorted = times.sorted_by(f64::total_cmp).collect_vec();
    (sorted[(sorted.len() - 1) / 2] + sorted[sorted.len() / 2]) / 2.0
}

fn geometric_mean(times: &[f64]) -> f64 {
    (times.iter().map(|time| time.ln()).sum::<f64>() / times.len() as f64).exp()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The medians of rounds that are each given as a tiny time and a full time.
    fn times(rounds: &[(f64, f64)]) -> Times {
        Times::median_of(&rounds.iter().map(|&(tiny, full)| Sample { tiny, full }).collect_vec())
    }

    /// A row for these whole times, with a start-up of 1 ms.
    fn row(ours: f64, theirs: f64) -> Row {
        Row {
            name: "shape".into(),
            is_in_statement: true,
            ours: times(&[(1.0, ours)]),
            theirs: times(&[(1.0, theirs)]),
        }
    }

    fn beyond_the_statement() -> Row {
        Row { is_in_statement: false, ..row(50.0, 900.0) }
    }

    /// `text` with one space between its words.
    fn words(text: impl ToString) -> String {
        text.to_string().lines().map(|line| line.split_whitespace().join(" ")).join("\n")
    }

    #[test]
    fn a_row_takes_medians_and_subtracts_start_up_round_by_round() {
        let ours = times(&[(1.0, 2.0), (3.0, 3.5), (0.5, 90.0)]);
        let theirs = times(&[(1.0, 5.0), (1.0, 9.0), (1.0, 6.0), (1.0, 8.0)]);
        let row = Row { name: "open".into(), is_in_statement: true, ours, theirs };
        assert_eq!(words(row), "open 3.50 7.00 2.0x 1.00 6.00 6.0x");
    }

    #[test]
    fn a_net_time_that_is_noise_gets_no_ratio() {
        assert_eq!(words(row(1.05, 2.1)), "shape 1.05 2.10 2.0x - 1.10 -");
        assert_eq!(words(row(2.0, 0.8)), "shape 2.00 0.80 0.4x 1.00 - -");
    }

    #[test]
    fn a_net_time_that_is_noise_leaves_no_net_mean_but_a_worst() {
        assert_eq!(
            words(summary(&[row(1.0, 2.0), row(4.0, 5.0)])),
            "geometric mean 2.00 3.16 1.6x - 2.00 -\nworst 4.00 5.00 1.2x 3.00 4.00 1.3x",
        );
    }

    #[test]
    fn the_summary_leaves_out_what_is_beyond_the_statement() {
        assert_eq!(
            words(summary(&[row(2.0, 28.0), beyond_the_statement(), row(5.0, 4.0)])),
            "geometric mean 3.16 10.58 3.3x 2.00 9.00 4.5x\n\
             worst 5.00 28.00 5.6x 4.00 27.00 6.8x\n\
             * beyond the statement, and in neither summary",
        );
    }

    #[test]
    fn there_is_no_summary_if_all_is_beyond_the_statement() {
        let footnote = "* beyond the statement, and in neither summary\n";
        assert_eq!(summary(&[beyond_the_statement()]), footnote);
    }
}
