//! Puts `#[coro]` on each `async fn` of some published crates, checks them, and runs their tests.

mod checkout;
mod crates;
mod functions;
mod trial;

use crate::lowering::NativeReasons;
use anyhow::{Result, ensure};
use crates::CRATES;
use std::path::Path;
use trial::{FunctionCounts, Trial, run_trial};

/// How much is measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Classifies and checks the functions, and times one `cargo check`.
    Quick,
    /// Also runs the tests, and takes the least of three times.
    Full,
}

/// Measures the crates in `names`, or all if it is empty, in `directory`, and prints Markdown tables.
///
/// Fails if a function does not compile or a test changes its result.
pub fn print_report(directory: &Path, names: &[String], mode: Mode) -> Result<()> {
    let known_names: Vec<_> = CRATES.iter().map(|published| published.name).collect();
    for name in names {
        ensure!(known_names.contains(&name.as_str()), "unknown crate `{name}`: expected one of {known_names:?}");
    }
    let (mut rows, mut trials, mut failures) = (Vec::new(), Vec::new(), Vec::new());
    let mut reasons = NativeReasons::default();
    for published in
        CRATES.iter().filter(|published| names.is_empty() || names.iter().any(|name| name == published.name))
    {
        let title = format!("{} {}", published.name, published.version);
        let result = run_trial(directory, published, mode, &mut reasons).and_then(|trial| {
            rows.push(format_row(&title, std::slice::from_ref(&trial)));
            eprintln!("{}", rows[rows.len() - 1]);
            validate_trial(trials.push_mut(trial))
        });
        if let Err(error) = result {
            eprintln!("{title}: {error:#}");
            failures.push(published.name);
        }
    }
    println!(
        "| Crate | Functions that compile | Explicit | Test and `main` bodies that compile | Explicit | Tests unchanged \
         | `cargo check` | With `#[coro]` | Ratio |\n|---|---|---|---|---|---|---|---|---|"
    );
    println!("{}\n{}\n\n{reasons}", rows.join("\n"), format_row("Total", &trials));
    ensure!(failures.is_empty(), "these crates failed: {}", failures.join(", "));
    Ok(())
}

fn validate_trial(trial: &Trial) -> Result<()> {
    if let Some([expected, actual]) = &trial.test_results {
        let changes: Vec<_> = expected.symmetric_difference(actual).collect();
        ensure!(changes.is_empty(), "tests changed their results: {changes:#?}");
    }
    let refused_count: usize =
        [trial.functions, trial.entry_points].iter().map(|counts| counts.total - counts.accepted).sum();
    ensure!(refused_count == 0, "{refused_count} functions do not compile with #[coro]");
    Ok(())
}

/// Formats the sums over `trials`.
fn format_row(title: &str, trials: &[Trial]) -> String {
    let functions = format_counts(trials.iter().map(|trial| trial.functions));
    let entry_points = format_counts(trials.iter().map(|trial| trial.entry_points));
    let (mut total, mut unchanged, mut passed) = (0, 0, 0);
    for [expected, actual] in trials.iter().flat_map(|trial| &trial.test_results) {
        total += expected.len();
        unchanged += expected.intersection(actual).count();
        passed += actual.iter().filter(|result| result.ends_with("ok")).count();
    }
    let tests = if total == 0 { "not run".into() } else { format!("{unchanged} of {total} ({passed} pass)") };
    let [plain, coro] = [0, 1].map(|index| trials.iter().map(|trial| trial.check_seconds[index]).sum::<f64>());
    format!("| {title} | {functions} | {entry_points} | {tests} | {plain:.2} s | {coro:.2} s | {:.2} |", coro / plain)
}

/// Formats two cells: how many functions compile, and how many are explicit.
fn format_counts(counts: impl Iterator<Item = FunctionCounts>) -> String {
    let [total, accepted, explicit] = counts.fold([0; 3], |[total, accepted, explicit], counts| {
        [total + counts.total, accepted + counts.accepted, explicit + counts.explicit]
    });
    match (100 * explicit).checked_div(total) {
        Some(percent) => format!("{accepted} of {total} | {explicit} ({percent}%)"),
        None => "none | none".into(),
    }
}
