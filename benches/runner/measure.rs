//! Runs the cases of each row, interleaved, so that noise affects both sides of a ratio alike.

use crate::programs::{self, Case};
use crate::report::{Figure, Measured};
use crate::rows::{RELEASE, Row};
use anyhow::Result;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::time::{Duration, Instant};

/// How many times each compared case runs. Both are odd, so that a median is the figure of a run.
const MIN_RUN_COUNT: usize = 3;
const MAX_RUN_COUNT: usize = 5;
/// A row stops at `MIN_RUN_COUNT` if those runs of its compared cases take longer than this.
const SLOW_ROW_DURATION: Duration = Duration::from_secs(3);

/// Whether `name` is `family`, or starts with it and a slash.
pub fn is_under(name: &str, family: &str) -> bool {
    name.strip_prefix(family).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// One process of one case.
struct Run {
    duration: Duration,
    /// The sample of each round, with the row that it belongs to. It is empty if the run failed.
    samples: Vec<(String, f64)>,
}

impl Run {
    fn get_best_sample(&self, workload: &str) -> Option<f64> {
        self.samples.iter().filter(|(name, _)| name == workload).map(|&(_, sample)| sample).reduce(f64::min)
    }
}

/// The cases of the programs that have been built, and their runs so far. Rows that share a case share its runs.
pub struct Bench {
    is_quick: bool,
    cpp: Vec<Case>,
    rust: HashMap<(&'static str, &'static str), Vec<Case>>,
    runs: HashMap<Case, Vec<Run>>,
    pub failures: Vec<String>,
}

impl Bench {
    pub fn build<'r>(rows: impl Iterator<Item = &'r Row>, is_quick: bool) -> Result<Self> {
        let mut rust = HashMap::new();
        for row in rows {
            if let Entry::Vacant(entry) = rust.entry((row.program, row.profile)) {
                entry.insert(programs::rust(row.program, row.profile)?);
            }
        }
        let cpp = if is_quick { Vec::new() } else { programs::cpp()? };
        Ok(Self { is_quick, cpp, rust, runs: HashMap::new(), failures: Vec::new() })
    }

    /// Runs the row's cases, and prints the outcome.
    pub fn measure<'r>(&mut self, row: &'r Row) -> Measured<'r> {
        let cases = self.rust[&(row.program, row.profile)].iter().chain(&self.cpp);
        let cases = cases.filter(|case| is_under(row.workload, &case.workload)).cloned();
        let (compared, mut others): (Vec<_>, Vec<_>) =
            cases.partition(|case| case.peer == row.subject || row.goals.iter().any(|goal| goal.includes(&case.peer)));
        if self.is_quick || row.profile != RELEASE {
            others.clear();
        }

        self.run_interleaved(&compared, MIN_RUN_COUNT);
        let first_runs = compared.iter().flat_map(|case| &self.runs[case][..MIN_RUN_COUNT]);
        if first_runs.map(|run| run.duration).sum::<Duration>() <= SLOW_ROW_DURATION {
            self.run_interleaved(&compared, MAX_RUN_COUNT);
        }
        self.run_interleaved(&others, 1);

        let make_figure = |case: &Case| {
            Figure::new(
                &case.peer,
                self.runs[case].iter().filter_map(|run| run.get_best_sample(row.workload)).collect(),
            )
        };
        let mut figures: Vec<_> = compared.iter().chain(&others).filter_map(make_figure).collect();
        figures.sort_by(|a, b| a.median.total_cmp(&b.median));
        let measured = Measured { row, figures };
        println!("{measured}");
        measured
    }

    /// Brings each case to `run_count` runs. Each pass runs every case once, in the opposite order to the last.
    fn run_interleaved(&mut self, cases: &[Case], run_count: usize) {
        let mut cases: Vec<_> = cases.iter().collect();
        for pass_index in 0..run_count {
            for &case in &cases {
                let runs = self.runs.entry(case.clone()).or_default();
                if runs.len() == pass_index {
                    let start = Instant::now();
                    let samples = case.run().inspect_err(|error| self.failures.push(format!("{error:#}")));
                    runs.push(Run { duration: start.elapsed(), samples: samples.unwrap_or_default() });
                }
            }
            cases.reverse();
        }
    }
}
