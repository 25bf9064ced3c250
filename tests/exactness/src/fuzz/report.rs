//! The verdicts of a run of the fuzzer, and the share of explicit bodies.

use super::Sample;
use crate::lowering::NativeReasons;
use crate::verdict::Verdict;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

/// How many seeds are printed for each kind of verdict.
const MAX_SEEDS: usize = 6;

/// The results of the seeds that have run.
#[derive(Debug, Default)]
pub struct Report {
    /// The source length and the seed of each sample, by the kind of its verdict.
    seeds_by_kind: BTreeMap<String, BTreeSet<(usize, u64)>>,
    native_reasons: NativeReasons,
    /// How many bodies are valid as `async fn`.
    pub valid_count: usize,
    /// How many bodies are refused, or differ.
    pub failure_count: usize,
}

impl Report {
    pub(super) fn add_sample(&mut self, sample: &Sample, verdict: Verdict, native_reason: Option<&str>) {
        self.seeds_by_kind.entry(verdict.get_kind()).or_default().insert((sample.source.len(), sample.seed));
        self.failure_count += usize::from(verdict.is_failure());
        if !matches!(verdict, Verdict::Invalid(_) | Verdict::Admitted(_)) {
            self.valid_count += 1;
            if let Some(reason) =
                native_reason.or(if let Verdict::Native(reason) = &verdict { Some(reason) } else { None })
            {
                self.native_reasons.add_body(reason, sample.seed.to_string());
            }
        }
    }

    /// Returns how many bodies were compared, valid or not.
    pub fn count_bodies(&self) -> usize {
        self.seeds_by_kind.values().map(BTreeSet::len).sum()
    }

    /// Returns how many valid bodies have explicit states.
    pub fn count_explicit_bodies(&self) -> usize {
        self.valid_count - self.native_reasons.count_bodies()
    }

    pub(super) fn format_totals(&self) -> String {
        let body_count = self.count_bodies();
        let (valid_count, explicit_count) = (self.valid_count, self.count_explicit_bodies());
        let percent = 100 * explicit_count / valid_count.max(1);
        format!(
            "{body_count} bodies, {valid_count} valid, {explicit_count} explicit ({percent}%), {} failures",
            self.failure_count
        )
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.native_reasons)?;
        for (kind, samples) in &self.seeds_by_kind {
            let seeds: Vec<_> = samples.iter().take(MAX_SEEDS).map(|(_, seed)| seed).collect();
            writeln!(f, "{:6} {kind}; smallest seeds {seeds:?}", samples.len())?;
        }
        write!(f, "{}", self.format_totals())
    }
}
