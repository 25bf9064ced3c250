//! Each case does the same with `#[coro]` as without, when it runs to its end and when it is cancelled.

use anyhow::{Result, ensure};
use coro_exactness::cases::{Case, check_cases, read_all_cases, read_conventional_cases};
use coro_exactness::lowering::Lowering;
use coro_exactness::toolchain::{Edition, Options, Toolchain, get_workspace_root};
use coro_exactness::variant::{Form, Variant, remove_markers};

fn build_toolchain() -> Result<Toolchain> {
    Toolchain::new(get_workspace_root(), Options { third_party: true, ..Options::default() })
}

fn check_edition(edition: Edition) -> Result<()> {
    let forms = [Form::Task, Form::Generator];
    check_cases(&build_toolchain()?, &read_all_cases()?, edition, &forms, &[Lowering::Automatic, Lowering::Native])
}

#[test]
fn cases_match_in_edition_2024() -> Result<()> {
    check_edition(Edition::E2024)
}

#[test]
fn cases_match_in_edition_2021() -> Result<()> {
    check_edition(Edition::E2021)
}

#[test]
fn a_closure_captures_a_whole_local_in_edition_2018() -> Result<()> {
    let paths = ["cases/closures_whole_capture.rs", "cases/closures_starting_with_self.rs"];
    let cases = paths.iter().map(|path| Case::read_file(path.as_ref())).collect::<Result<Vec<_>>>()?;
    check_cases(&build_toolchain()?, &cases, Edition::E2018, &Form::ALL, &[Lowering::Automatic])
}

#[test]
fn the_expansion_adds_no_warning() -> Result<()> {
    let (toolchain, cases) = (build_toolchain()?, read_conventional_cases()?);
    let lint_cases = |rewrite: fn(&str) -> String| {
        toolchain.lint_units(&cases.iter().map(|case| rewrite(&case.source)).collect::<Vec<_>>(), Edition::E2024)
    };
    let (plain, lowered) = (lint_cases(remove_markers)?, lint_cases(|unit| Variant::default().rewrite_unit(unit))?);
    let mut added = Vec::new();
    for ((case, expected), mut actual) in cases.iter().zip(plain).zip(lowered) {
        for warning in expected {
            actual.iter().position(|other| *other == warning).map(|index| actual.remove(index));
        }
        added.extend(actual.iter().map(|warning| format!("{}.rs:{warning}", case.name)));
    }
    ensure!(added.is_empty(), "{}", added.join("\n"));
    Ok(())
}
