//! The expansions of `examples`, as rustc prints them. `UPDATE_EXPECT=1` updates the snapshots.

use std::path::Path;
use xshell::{Shell, cmd};

fn expand_example(example: &str, features: &str) -> String {
    let (cargo, target) = (env!("CARGO"), Path::new(env!("CARGO_TARGET_TMPDIR")).join("expansion"));
    let shell = Shell::new().unwrap();
    let command = cmd!(shell, "{cargo} rustc -q --profile check --target-dir {target} --example {example}");
    let command = command.args(["--features", features, "--", "-Zunpretty=expanded"]).env("RUSTC_BOOTSTRAP", "1");
    command.read().unwrap() + "\n"
}

fn check_snapshot(example: &str) -> String {
    let expansion = expand_example(example, "");
    expect_test::expect_file![format!("expansions/{example}.txt")].assert_eq(&expansion);
    expansion
}

#[test]
fn a_generator_with_three_yields_fits_in_93_lines() {
    let expansion = check_snapshot("three_yields");
    let function = &expansion[expansion.find("fn powers").unwrap()..expansion.find("fn main").unwrap()];
    assert!(function.trim_end().lines().count() <= 93);
}

#[test]
fn a_function_of_30_lines_grows_by_at_most_350() {
    let [plain, lowered] = ["plain", ""].map(|features| expand_example("download", features).lines().count());
    assert!((plain + 1..=plain + 350).contains(&lowered), "{plain} lines became {lowered}");
}

#[test]
fn a_direct_await_has_no_async_block_besides_the_check_copy() {
    assert_eq!(check_snapshot("total").matches("async move").count(), 1);
}

#[test]
fn a_call_that_may_move_its_receiver_is_probed() {
    assert!(check_snapshot("moves").contains(".infer_from("));
}

#[test]
fn a_native_expansion_starts_with_its_reason() {
    let expansion = check_snapshot("native");
    assert!(
        expansion[..expansion.find("prelude::*;\n    let").unwrap()]
            .contains("Native lowering: line 6 has the macro `dbg!`")
    );
}
