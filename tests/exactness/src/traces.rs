//! Compares the trace of a unit with `#[coro]` with the expected one.

use crate::toolchain::CRASHED;
use crate::verdict::Verdict;

/// What the probe prints for a value that has been dropped before.
pub const SECOND_DROP: &str = "second drop";

/// Returns [`Verdict::Same`], [`Verdict::LeaksLess`], or [`Verdict::Differs`] with the most severe difference.
pub fn compare_traces(expected: &str, actual: &str) -> Verdict {
    let crash = actual.find(CRASHED).map(|start| &actual[start..]);
    if expected == actual && crash.is_none() {
        return Verdict::Same;
    }
    let (expected, actual) = (split_runs(expected), split_runs(actual));
    let missing = Vec::new();
    let mut pairs = (0..expected.len().max(actual.len()))
        .map(|run| [&expected, &actual].map(|runs| runs.get(run).unwrap_or(&missing)));
    let drops_twice = |[_, actual]: &[&Vec<&str>; 2]| actual.iter().any(|line| line.starts_with(SECOND_DROP));
    let differs = |[expected, actual]: &[&Vec<&str>; 2]| expected != actual && !only_leaks_less(expected, actual);
    match pairs.clone().filter(differs).find(drops_twice).or_else(|| pairs.find(differs)) {
        Some([expected, actual]) => Verdict::Differs(format_difference(expected, actual) + crash.unwrap_or_default()),
        None => crash.map_or(Verdict::LeaksLess, |crash| Verdict::Differs(crash.into())),
    }
}

/// Splits a trace into the lines of each run of the future.
fn split_runs(trace: &str) -> Vec<Vec<&str>> {
    let starts_run = |line: &str| ["run", "cancel after", "path "].iter().any(|start| line.starts_with(start));
    let lines: Vec<_> = trace.lines().collect();
    lines.chunk_by(|_, next| !starts_run(next)).map(|run| run.iter().map(|line| line.trim()).collect()).collect()
}

/// Whether a destructor panics in this run, and `actual` is `expected` with more first drops after that.
fn only_leaks_less(expected: &[&str], actual: &[&str]) -> bool {
    let Some(panic) = actual.iter().position(|line| *line == "panic: injected") else { return false };
    let mut expected_rest = expected.iter().skip(panic).peekable();
    actual[0].contains("a destructor panics")
        && expected.starts_with(&actual[..panic])
        && actual[panic..].iter().all(|line| expected_rest.next_if_eq(&line).is_some() || line.starts_with("drop "))
        && expected_rest.next().is_none()
}

/// Shows the lines that two runs share, and then each one's own.
fn format_difference(expected: &[&str], actual: &[&str]) -> String {
    let shared = expected.iter().zip(actual).take_while(|(a, b)| a == b).count();
    let [expected_rest, actual_rest] =
        [expected, actual].map(|run| run[shared..][..(run.len() - shared).min(12)].join("; "));
    format!("both: {}\nasync fn: {expected_rest}\n#[coro]:  {actual_rest}\n", expected[..shared].join("; "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_added_first_drop_after_a_destructors_panic_is_accepted() {
        let trace = |source, rest| format!("path 0, when {source} panics\ndrop #1\npanic: injected\n{rest}caught\n");
        let compare_rest = |source, rest| compare_traces(&trace(source, "drop #2\ndrop #3\n"), &trace(source, rest));
        assert_eq!(compare_rest("a destructor", "drop #2\ndrop #3\n"), Verdict::Same);
        assert_eq!(compare_rest("a destructor", "drop #4\ndrop #2\ndrop #3\n"), Verdict::LeaksLess);
        assert!(compare_rest("a call", "drop #4\ndrop #2\ndrop #3\n").is_failure());
        assert!(compare_rest("a destructor", "drop #3\ndrop #2\n").is_failure());
        assert!(compare_rest("a destructor", "drop #2\n").is_failure());
        assert!(compare_rest("a destructor", "drop #2\nsecond drop #2\ndrop #3\n").is_failure());
    }
}
