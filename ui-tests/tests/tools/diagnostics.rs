//! The errors and warnings of rustc and clippy. Each line of a `.txt` file is the body of a coroutine.

use crate::program::{Program, apply_lowering, build_toolchain};
use coro_exactness::lowering::Lowering;
use coro_exactness::toolchain::{Edition, Toolchain};
use coro_exactness::variant::remove_markers;
use std::collections::BTreeSet;

/// rustc checks both an explicit body and its states, and merges two errors only if all their notes are the same.
const MAX_REPEATED_MISTAKES: usize = 21;

const FIXTURES: &str = "use coro_runtime::yield_now; struct Point { x: u32, y: u32 } fn take_u32(_: u32) {} \
    fn take_str(_: &str) {} async fn get() -> u32 { 1 } async fn fallible() -> Result<u32, u8> { Ok(1) } \
    fn need_display(_: impl std::fmt::Display) {} unsafe fn dangerous() {}";

/// A module with `body` on line 3.
fn make_unit(body: &str) -> String {
    format!("#![allow(dead_code)] {FIXTURES} pub fn run() {{}}\n#[coro] async fn check() {{\n{body}\n}}")
}

/// Returns each unit's errors, as `LINE:COLUMN: error[CODE]`.
fn collect_errors(toolchain: &Toolchain, units: &[String]) -> Vec<Vec<String>> {
    let program = Program::write_source("");
    coro_exactness::toolchain::write_crate(program.0.path(), units.iter().map(String::as_str).enumerate()).unwrap();
    let output = program.make_rustc_command(toolchain).arg("--emit=metadata").output().unwrap();
    let mut errors = vec![Vec::new(); units.len()];
    for line in String::from_utf8(output.stderr).unwrap().lines() {
        if let Some((unit, error)) = line.strip_prefix("unit").and_then(|line| line.split_once(".rs:")) {
            errors[unit.parse::<usize>().unwrap()].push(error.splitn(3, ": ").take(2).collect::<Vec<_>>().join(": "));
        }
    }
    errors
}

#[test]
fn a_mistake_has_the_error_that_it_has_in_an_async_fn() {
    let (toolchain, bodies) = (build_toolchain(), Vec::from_iter(include_str!("programs/mistakes.txt").lines()));
    let collect = |rewrite: &dyn Fn(&str) -> String| {
        collect_errors(&toolchain, &Vec::from_iter(bodies.iter().map(|body| rewrite(&make_unit(body)))))
    };
    let expected = collect(&remove_markers);
    assert!(expected.iter().all(|errors| !errors.is_empty()));
    assert_eq!(collect(&|unit| apply_lowering(unit, Lowering::Native)), expected);

    let actual = collect(&|unit| apply_lowering(unit, Lowering::Automatic));
    let collect_codes = |errors: &[String]| {
        BTreeSet::from_iter(errors.iter().map(|error| error.rsplit(' ').next().unwrap().to_owned()))
    };
    for ((body, actual), expected) in bodies.iter().zip(&actual).zip(&expected) {
        assert_eq!(collect_codes(actual), collect_codes(expected), "{body}");
        assert!(actual.iter().all(|error| error.starts_with("3:")), "{body}: {actual:?}");
    }
    let repeated_count =
        actual.iter().zip(&expected).filter(|(actual, expected)| actual.len() > expected.len()).count();
    assert!(repeated_count <= MAX_REPEATED_MISTAKES, "{repeated_count} mistakes are reported more than once");
}

#[test]
fn clippy_finds_what_it_finds_in_an_async_fn() {
    let (toolchain, bodies) = (build_toolchain(), Vec::from_iter(include_str!("programs/lints.txt").lines()));
    let lint = |rewrite: &dyn Fn(&str) -> String| {
        let units = Vec::from_iter(bodies.iter().map(|body| rewrite(&make_unit(body))));
        let mut warnings = toolchain.lint_units(&units, Edition::E2024).unwrap();
        warnings.iter_mut().for_each(|warnings| warnings.sort());
        warnings
    };
    let expected = lint(&remove_markers);
    assert!(expected.iter().all(|warnings| !warnings.is_empty()));
    for lowering in [Lowering::Automatic, Lowering::Native] {
        for ((body, actual), expected) in bodies.iter().zip(lint(&|unit| apply_lowering(unit, lowering))).zip(&expected)
        {
            assert_eq!(&actual, expected, "{lowering:?}: {body}");
        }
    }
}

/// No trait shows whether a type needs dropping, so a constant reports this, and only when code is generated.
#[test]
fn a_nested_temporary_that_a_snapshot_would_omit_fails_the_build() {
    let program = Program::write_source(
        "#[coro_runtime::coro] fn measure(number: u8) -> impl Iterator<Item = Option<usize>> + Clone {
            co_yield!(Some(number.to_string().len()));
        }
        fn main() { measure(1).next(); }",
    );
    let output = program.make_rustc_command(&build_toolchain()).output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && errors.contains("cannot save this temporary"), "{errors}");
}
