//! Figures, and how they compare.

use crate::rows::Row;
use std::fmt;

/// One peer's result on one row.
pub struct Figure {
    pub peer: String,
    /// The best round of each run, in the order of the runs.
    runs: Vec<f64>,
    pub median: f64,
}

impl Figure {
    /// `None` if `runs` is empty.
    pub fn new(peer: &str, runs: Vec<f64>) -> Option<Self> {
        let mut sorted = runs.clone();
        sorted.sort_by(f64::total_cmp);
        Some(Self { peer: peer.into(), median: *sorted.get(runs.len() / 2)?, runs })
    }
}

/// The lowest and the highest of `values`.
fn format_range(values: impl Iterator<Item = f64>) -> String {
    let (low, high) = values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
    format!("{}–{}", rounded(low), rounded(high))
}

/// A row with its figures, best first.
pub struct Measured<'r> {
    pub row: &'r Row,
    pub figures: Vec<Figure>,
}

/// This project against the best peer of one goal.
pub struct Comparison<'m> {
    pub ours: &'m Figure,
    pub theirs: &'m Figure,
    pub target: Option<f64>,
}

impl Measured<'_> {
    /// A comparison for each goal of which both sides were measured.
    pub fn comparisons(&self) -> impl Iterator<Item = Comparison<'_>> {
        self.row.goals.iter().filter_map(|goal| {
            let ours = self.figures.iter().find(|figure| figure.peer == self.row.subject)?;
            let theirs = self.figures.iter().find(|figure| goal.includes(&figure.peer))?;
            Some(Comparison { ours, theirs, target: goal.target })
        })
    }
}

impl Comparison<'_> {
    /// How many times better this project is.
    pub fn ratio(&self) -> f64 {
        self.theirs.median / self.ours.median
    }

    /// The range of the ratio over the passes, each of which ran both sides.
    pub fn format_ratio_range(&self) -> String {
        format_range(self.theirs.runs.iter().zip(&self.ours.runs).map(|(theirs, ours)| theirs / ours))
    }
}

impl fmt::Display for Measured<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}: {}", self.row.name(), self.row.about)?;
        for Figure { peer, runs, median } in &self.figures {
            let (range, run_count) = (format_range(runs.iter().copied()), runs.len());
            writeln!(f, "    {peer:<26}{:>9} {:<3} ({range}, n={run_count})", rounded(*median), self.row.unit)?;
        }
        for comparison in self.comparisons() {
            let (ratio, range) = (rounded(comparison.ratio()), comparison.format_ratio_range());
            write!(f, "  = {ratio}x ({range}) against {}", comparison.theirs.peer)?;
            if let Some(target) = comparison.target {
                write!(
                    f,
                    "; target {}x, {}",
                    rounded(target),
                    if comparison.ratio() >= target { "met" } else { "missed" }
                )?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

/// `value` to about three digits.
pub fn rounded(value: f64) -> String {
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0) + 2 * usize::from(value < 0.01);
    format!("{value:.decimals$}")
}
