//! The differential fuzzer: random bodies, compared with plain `async fn`.

pub mod body;
mod reduce;
mod report;
mod sample;

pub use report::Report;
pub use sample::{Sample, Settings};

use crate::lowering::{Lowering, parse_native_reason};
use crate::toolchain::Toolchain;
use crate::variant::{Form, Variant};
use anyhow::Result;
use sample::BATCH_SIZE;
use std::ops::Range;
use std::sync::Mutex;

/// Compares the body of each of `seeds`, on all cores. Prints the progress and each failure to stderr.
pub fn run_seeds(toolchain: &Toolchain, seeds: Range<u64>, settings: &Settings) -> Result<Report> {
    let batches = Mutex::new(seeds.start / BATCH_SIZE..seeds.end.div_ceil(BATCH_SIZE));
    let report = Mutex::new(Report::default());
    let take_batch = || batches.lock().expect("no worker panics").next();
    let run_worker = || -> Result<()> {
        while let Some(batch) = take_batch() {
            let seeds = seeds.start.max(batch * BATCH_SIZE)..seeds.end.min((batch + 1) * BATCH_SIZE);
            let samples: Vec<_> = seeds.map(|seed| Sample::new(seed, settings)).collect();
            let Some(first) = samples.first() else { continue };
            let units: Vec<_> = samples.iter().map(|sample| sample.source.clone()).collect();
            let verdicts = first.compare_units(toolchain, &units)?;
            let native_reasons = classify_units(toolchain, first, &units)?;
            let mut report = report.lock().expect("no worker panics");
            for ((sample, verdict), native_reason) in samples.iter().zip(verdicts).zip(native_reasons) {
                if verdict.is_failure() {
                    eprintln!("seed {}: {verdict}", sample.seed);
                }
                report.add_sample(sample, verdict, native_reason.as_deref());
            }
            eprintln!("{}", report.format_totals());
        }
        Ok(())
    };
    let core_count = std::thread::available_parallelism()?.get();
    std::thread::scope(|scope| {
        let workers: Vec<_> = (0..core_count).map(|_| scope.spawn(run_worker)).collect();
        workers.into_iter().try_for_each(|worker| worker.join().expect("no worker panics"))
    })?;
    Ok(report.into_inner()?)
}

/// Returns why each of `units`, built as `sample` is, gets the native lowering, or `None` if it gets explicit states.
fn classify_units(toolchain: &Toolchain, sample: &Sample, units: &[String]) -> Result<Vec<Option<String>>> {
    if sample.variant.lowering == Lowering::Native {
        return Ok(vec![Some("the option `--lowering native`".into()); units.len()]);
    }
    // In this form, the verdict has the reason.
    if sample.variant.form == Form::Snapshot {
        return Ok(vec![None; units.len()]);
    }
    let explicit = Variant { lowering: Lowering::Explicit, ..sample.variant };
    let units: Vec<_> = units.iter().map(|unit| explicit.rewrite_unit(unit)).collect();
    let errors = toolchain.expand_units(&units, sample.edition)?;
    Ok(errors
        .iter()
        .map(|error| error.as_deref().map(|error| parse_native_reason(error).unwrap_or(error).into()))
        .collect())
}
