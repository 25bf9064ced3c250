//! A random body, and how it is built.

use super::body::write_body;
use super::reduce::reduce_unit;
use crate::lowering::Lowering;
use crate::oracle::Oracle;
use crate::syntax::format_source;
use crate::toolchain::{Edition, Toolchain};
use crate::variant::{Form, Variant};
use crate::verdict::Verdict;
use anyhow::Result;

/// How many bodies one run of rustc compiles. They have the same edition and form.
pub const BATCH_SIZE: u64 = 100;

/// The options that apply to every seed.
#[derive(Debug, Default)]
pub struct Settings {
    /// The argument of each `#[coro]`.
    pub lowering: Lowering,
    /// The form of every body, in place of the one that its seed selects.
    pub form: Option<Form>,
    /// A construct whose name contains one of these is left out.
    pub excluded_constructs: Vec<String>,
}

/// The unit of a seed.
#[derive(Clone, Debug)]
pub struct Sample {
    /// It determines the other fields.
    pub seed: u64,
    /// Half of the batches are in edition 2024, one in ten in 2018, and the rest in 2021.
    pub edition: Edition,
    /// One batch in five is of generators, one in ten of iterators, and one in ten of streams.
    pub variant: Variant,
    /// The unit's text.
    pub source: String,
}

impl Sample {
    /// Generates the sample of `seed`.
    pub fn new(seed: u64, settings: &Settings) -> Self {
        let batch = seed / BATCH_SIZE;
        let edition = match batch % 10 {
            0 | 2 | 4 | 6 | 8 => Edition::E2024,
            3 => Edition::E2018,
            _ => Edition::E2021,
        };
        let form = settings.form.unwrap_or(match batch % 10 {
            2 | 7 => Form::Generator,
            8 => Form::Iterator,
            9 => Form::Stream,
            _ => Form::Task,
        });
        let source = write_body(seed, edition, form, &settings.excluded_constructs).source;
        Self { seed, edition, variant: Variant { form, lowering: settings.lowering }, source }
    }

    /// Shrinks the source while its verdict keeps its kind, and returns the new verdict.
    pub fn reduce_source(&mut self, toolchain: &Toolchain) -> Result<Verdict> {
        let kind = self.compare_source(toolchain)?.get_kind();
        let find_failures = |units: &[String]| {
            Ok(self.compare_units(toolchain, units)?.iter().map(|verdict| verdict.get_kind() == kind).collect())
        };
        self.source = format_source(&reduce_unit(&self.source, find_failures)?)?;
        self.compare_source(toolchain)
    }

    /// Returns the verdict on each of `units`, in this sample's edition and variant.
    pub(super) fn compare_units(&self, toolchain: &Toolchain, units: &[String]) -> Result<Vec<Verdict>> {
        Oracle::new(toolchain, units, self.edition)?.compare_variant(self.variant)
    }

    fn compare_source(&self, toolchain: &Toolchain) -> Result<Verdict> {
        Ok(self.compare_units(toolchain, std::slice::from_ref(&self.source))?.remove(0))
    }
}
