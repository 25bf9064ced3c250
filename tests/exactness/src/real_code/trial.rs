//! Puts `#[coro]` on the functions of one crate, and measures the result.

use super::Mode;
use super::checkout::{Checkout, render_errors};
use super::crates::PublishedCrate;
use crate::cpu_time::find_minimum;
use crate::lowering::{Lowering, NativeReasons, parse_native_reason};
use anyhow::{Result, ensure};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// The lowering of each function that has `#[coro]`, by its index.
type Lowerings = BTreeMap<usize, Lowering>;

/// The number of functions at each stage.
#[derive(Clone, Copy, Debug, Default)]
pub struct FunctionCounts {
    /// They are compiled in the published crate.
    pub total: usize,
    /// They compile with `#[coro]`.
    pub accepted: usize,
    /// They have explicit states.
    pub explicit: usize,
}

/// The measurements of one crate.
#[derive(Debug)]
pub struct Trial {
    /// The functions that are not entry points.
    pub functions: FunctionCounts,
    /// The bodies of `#[tokio::test]`, `#[tokio::main]` and the like.
    pub entry_points: FunctionCounts,
    /// The test results without and with `#[coro]`, if tests ran.
    pub test_results: Option<[BTreeSet<String>; 2]>,
    /// The CPU time of `cargo check` without and with `#[coro]`.
    pub check_seconds: [f64; 2],
}

/// Measures `published` in `directory`. Adds its native functions, but no entry points, to `reasons`.
pub fn run_trial(
    directory: &Path,
    published: &'static PublishedCrate,
    mode: Mode,
    reasons: &mut NativeReasons,
) -> Result<Trial> {
    let checkout = Checkout::fetch(directory, published)?;
    let compiled = checkout.find_compiled_functions()?;
    let lowerings = classify_functions(&checkout, &compiled, reasons)?;
    let count_functions = |is_entry_point| {
        let indices = compiled.iter().filter(|&&index| checkout.functions[index].1.is_entry_point == is_entry_point);
        let accepted = indices.clone().filter_map(|index| lowerings.get(index));
        let explicit = accepted.clone().filter(|&&lowering| lowering == Lowering::Explicit);
        FunctionCounts { total: indices.count(), accepted: accepted.count(), explicit: explicit.count() }
    };

    let plain = Lowerings::new();
    let automatic = lowerings.keys().map(|&index| (index, Lowering::Automatic)).collect();
    let measure_check = |lowerings| {
        find_minimum(if mode == Mode::Quick { 1 } else { 3 }, || {
            apply_lowerings(&checkout, lowerings)?;
            checkout.measure_check_seconds()
        })
    };
    let run_tests = |lowerings| apply_lowerings(&checkout, lowerings).and_then(|()| checkout.run_tests());
    let is_tested = mode == Mode::Full && !published.tests.is_empty();
    Ok(Trial {
        functions: count_functions(false),
        entry_points: count_functions(true),
        check_seconds: [measure_check(&plain)?, measure_check(&automatic)?],
        test_results: if is_tested { Some([run_tests(&plain)?, run_tests(&automatic)?]) } else { None },
    })
}

/// Requests explicit states for each function in `compiled`, and relaxes the request until the crate compiles.
///
/// A function that is off the allow-list gets the automatic lowering. One with any other error is printed and left out.
fn classify_functions(
    checkout: &Checkout,
    compiled: &BTreeSet<usize>,
    reasons: &mut NativeReasons,
) -> Result<Lowerings> {
    let mut lowerings: Lowerings = compiled.iter().map(|&index| (index, Lowering::Explicit)).collect();
    loop {
        apply_lowerings(checkout, &lowerings)?;
        let mut errors = checkout.check_targets()?;
        if errors.is_empty() {
            return Ok(lowerings);
        }
        // Other errors may follow from a body that was not lowered, so they wait for the next iteration.
        if errors.iter().any(|error| parse_native_reason(&error.message).is_some()) {
            errors.retain(|error| parse_native_reason(&error.message).is_some());
        }
        let previous = lowerings.clone();
        for error in &errors {
            let reason = parse_native_reason(&error.message);
            let next_explicit =
                error.following.iter().find(|(index, _)| lowerings.get(index) == Some(&Lowering::Explicit));
            let Some((index, location)) = error.origin.as_ref().or(reason.and(next_explicit)) else { continue };
            let (_, function) = &checkout.functions[*index];
            match reason {
                Some(reason) if lowerings.get(index) == Some(&Lowering::Explicit) => {
                    lowerings.insert(*index, Lowering::Automatic);
                    if !function.is_entry_point {
                        reasons.add_body(reason, location.clone());
                    }
                }
                None if lowerings.remove(index).is_some() => {
                    println!("{location}: `{}` does not compile with #[coro]:\n{}", function.name, error.rendered);
                }
                _ => {}
            }
        }
        ensure!(lowerings != previous, "these errors are in no `#[coro]` function:\n{}", render_errors(&errors));
    }
}

fn apply_lowerings(checkout: &Checkout, lowerings: &Lowerings) -> Result<()> {
    checkout.edit_functions(|index, function, source| {
        lowerings.get(&index).map_or_default(|lowering| function.insert_attribute(lowering.get_attribute(), source))
    })
}
