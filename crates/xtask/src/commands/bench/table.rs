//! From times to the figures that `bench` prints.

use std::fmt;

use itertools::Itertools;

/// A smaller net time is noise, so it gets neither a figure nor a ratio.
const RESOLUTION_MS: f64 = 0.1;

/// A program's milliseconds in each round: on a tiny input, and on the full one.
pub type Samples = Vec<(f64, f64)>;

/// Each time is the solver's and then the rival's.
pub struct Row {
    name: String,
    /// An input beyond the statement is shown, but is in no summary.
    counts: bool,
    whole: [f64; 2],
    net: [Option<f64>; 2],
}

impl Row {
    pub fn new(name: String, counts: bool, samples: [Samples; 2]) -> Self {
        let whole = samples.each_ref().map(|rounds| median(rounds.iter().map(|it| it.1)));
        let net = samples.map(|rounds| median(rounds.iter().map(|(tiny, full)| full - tiny)));
        Self { name, counts, whole, net: net.map(|net| (net >= RESOLUTION_MS).then_some(net)) }
    }
}

impl fmt::Display for Row {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:20}", format!("{}{}", self.name, if self.counts { "" } else { " *" }))?;
        for times in [self.whole.map(Some), self.net] {
            let [ours, theirs] = times.map(|time| time.map_or("-".into(), |it| format!("{it:.2}")));
            let ratio =
                times[0].zip(times[1]).map(|(ours, theirs)| format!("{:.1}x", theirs / ours));
            write!(out, "{ours:>9}{theirs:>9}{:>9}", ratio.as_deref().unwrap_or("-"))?;
        }
        Ok(())
    }
}

pub fn heading() -> String {
    let columns = format!("{:>9}{:>9}{:>9}", "solver", "other", "ratio");
    format!(
        "{:20}{:>27}{:>27}\n{:20}{columns}{columns}",
        "", "whole process", "net of start-up", "shape"
    )
}

/// Each program's typical time, and its worst, which may be on different shapes.
pub fn summary(rows: &[Row]) -> String {
    let counted = rows.iter().filter(|row| row.counts).collect_vec();
    let mut text = String::new();
    if !counted.is_empty() {
        let wholes = [0, 1].map(|side| counted.iter().map(|row| row.whole[side]).collect_vec());
        let nets = [0, 1].map(|side| Vec::from_iter(counted.iter().map(|row| row.net[side])));
        let row = |name: &str, whole, net| Row { name: name.into(), counts: true, whole, net };
        let mean = row(
            "geometric mean",
            wholes.clone().map(geometric_mean),
            nets.clone().map(|nets| Option::from_iter(nets).map(geometric_mean)),
        );
        let worst = row(
            "worst",
            wholes.map(|times| times.into_iter().fold(0.0, f64::max)),
            nets.map(|nets| nets.into_iter().flatten().reduce(f64::max)),
        );
        text = format!("{mean}\n{worst}\n");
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

fn geometric_mean(times: Vec<f64>) -> f64 {
    (times.iter().map(|time| time.ln()).sum::<f64>() / times.len() as f64).exp()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With a start-up of 1 ms.
    fn steady(counts: bool, ours: f64, theirs: f64) -> Row {
        Row::new("shape".into(), counts, [vec![(1.0, ours)], vec![(1.0, theirs)]])
    }

    fn words(text: impl ToString) -> String {
        text.to_string().lines().map(|line| line.split_whitespace().join(" ")).join("\n")
    }

    #[test]
    fn a_row_takes_medians_and_subtracts_start_up_round_by_round() {
        let ours = vec![(1.0, 2.0), (3.0, 3.5), (0.5, 90.0)];
        let theirs = vec![(1.0, 5.0), (1.0, 9.0), (1.0, 6.0), (1.0, 8.0)];
        let row = Row::new("open".into(), true, [ours, theirs]);
        assert_eq!(words(row), "open 3.50 7.00 2.0x 1.00 6.00 6.0x");
    }

    #[test]
    fn a_net_time_that_is_noise_gets_no_ratio() {
        assert_eq!(words(steady(true, 1.05, 2.1)), "shape 1.05 2.10 2.0x - 1.10 -");
        assert_eq!(words(steady(true, 2.0, 0.8)), "shape 2.00 0.80 0.4x 1.00 - -");
        assert_eq!(
            words(summary(&[steady(true, 1.0, 2.0), steady(true, 4.0, 5.0)])),
            "geometric mean 2.00 3.16 1.6x - 2.00 -\nworst 4.00 5.00 1.2x 3.00 4.00 1.3x",
        );
    }

    #[test]
    fn the_summary_leaves_out_what_is_beyond_the_statement() {
        let rows = [steady(true, 2.0, 28.0), steady(false, 50.0, 900.0), steady(true, 5.0, 4.0)];
        assert_eq!(
            words(summary(&rows)),
            "geometric mean 3.16 10.58 3.3x 2.00 9.00 4.5x\n\
             worst 5.00 28.00 5.6x 4.00 27.00 6.8x\n\
             * beyond the statement, and in neither summary",
        );
        assert_eq!(summary(&rows[1..2]), "* beyond the statement, and in neither summary\n");
    }
}
