//! `-Cinstrument-coverage`.

use crate::line_counts::count_lines;
use crate::program::{LOWERINGS, Program, apply_lowering, build_toolchain, find_line, run_successfully};
use coro_exactness::lowering::Lowering;
use coro_exactness::toolchain::Toolchain;
use coro_exactness::variant::remove_markers;
use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

fn measure_coverage(toolchain: &Toolchain, source: &str) -> BTreeMap<usize, u64> {
    let program = Program::compile(toolchain, source, "-Cinstrument-coverage");
    let (executable, profile) = (program.get_path("main"), program.get_path("main.profraw"));
    run_successfully(Command::new(&executable).env("LLVM_PROFILE_FILE", &profile));
    count_lines(&fs::read(executable).unwrap(), &fs::read(profile).unwrap())
}

#[test]
fn each_line_has_the_count_that_it_has_in_an_async_fn() {
    let (toolchain, source) = (build_toolchain(), include_str!("programs/control_flow.rs"));
    let expected = measure_coverage(&toolchain, &remove_markers(source));
    assert_eq!(["sum += item", "sum = 0;"].map(|text| expected[&find_line(source, text)]), [19, 0]);
    for lowering in LOWERINGS {
        let (actual, mut expected) =
            (measure_coverage(&toolchain, &apply_lowering(source, lowering)), expected.clone());
        // The signature's line counts each generated closure.
        let signature = find_line(source, "fn sum_numbers");
        assert!(actual[&signature] >= expected.remove(&signature).unwrap());
        if lowering == Lowering::Explicit {
            // The pattern of a `for` that suspends is counted, and the brace of an `if` that suspends is not.
            expected.insert(find_line(source, "for index in"), expected[&find_line(source, "if index == 1")]);
            expected.remove(&(find_line(source, "continue;") + 1));
        }
        for (line, count) in expected {
            assert_eq!(actual.get(&line), Some(&count), "{lowering:?}, line {line}");
        }
        let count_missed = |counts: &BTreeMap<_, u64>| counts.values().filter(|&&count| count == 0).count();
        assert_eq!(count_missed(&actual), 4, "{lowering:?}");
    }
}

#[test]
fn a_generator_counts_its_lines_until_it_is_dropped() {
    let (toolchain, source) = (build_toolchain(), include_str!("programs/generator.rs"));
    for lowering in LOWERINGS {
        let counts = measure_coverage(&toolchain, &apply_lowering(source, lowering));
        let lines = ["let mut value", "co_yield!(value)", "value *= 2", "co_yield!(0)"];
        assert_eq!(lines.map(|text| counts[&find_line(source, text)]), [1, 3, 2, 0], "{lowering:?}");
    }
}
