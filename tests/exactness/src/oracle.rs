//! Builds units as plain `async fn`, and compares builds with `#[coro]` against that.

use crate::lowering::{Lowering, parse_native_reason};
use crate::snapshot_form::parse_refusal;
use crate::toolchain::{Edition, Toolchain};
use crate::traces::compare_traces;
use crate::variant::{Form, Variant, remove_markers};
use crate::verdict::Verdict;
use anyhow::Result;

/// What some units do as plain `async fn`.
pub struct Oracle<'a> {
    toolchain: &'a Toolchain,
    units: &'a [String],
    edition: Edition,
    /// The trace of each unit, or its first compile error.
    expected: Vec<Result<String, String>>,
}

impl<'a> Oracle<'a> {
    /// Builds and runs `units` without their `#[coro]` markers.
    pub fn new(toolchain: &'a Toolchain, units: &'a [String], edition: Edition) -> Result<Self> {
        let plain: Vec<_> = units.iter().map(|unit| remove_markers(unit)).collect();
        Ok(Self { toolchain, units, edition, expected: toolchain.run_units(&plain, edition)? })
    }

    /// Returns the verdict on `variant` of each unit.
    pub fn compare_variant(&self, variant: Variant) -> Result<Vec<Verdict>> {
        let select_units = |is_valid: bool| -> Vec<_> {
            let selected = self.units.iter().zip(&self.expected).filter(|(_, expected)| expected.is_ok() == is_valid);
            selected.map(|(unit, _)| variant.rewrite_unit(unit)).collect()
        };
        let mut traces = self.toolchain.run_units(&select_units(true), self.edition)?.into_iter();
        let mut checks = self.toolchain.check_units(&select_units(false), self.edition)?.into_iter();
        let verdicts = self.expected.iter().map(|expected| match expected {
            Ok(expected) => match traces.next().expect("a result for each valid unit") {
                Ok(actual) => compare_traces(expected, &actual),
                Err(error)
                    if variant.form == Form::Snapshot
                        && let Some(reason) = parse_refusal(&error) =>
                {
                    Verdict::Native(reason.into())
                }
                Err(error) => match parse_native_reason(&error) {
                    Some(reason) if variant.lowering == Lowering::Explicit => Verdict::Native(reason.to_owned()),
                    _ => Verdict::Refused(error),
                },
            },
            Err(error) => match checks.next().expect("a result for each invalid unit") {
                Ok(()) => Verdict::Admitted(error.clone()),
                Err(_) => Verdict::Invalid(error.clone()),
            },
        });
        Ok(verdicts.collect())
    }
}
