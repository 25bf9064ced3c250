//! What a panic in a chain of coroutines prints.

use crate::program::{LOWERINGS, Program, apply_lowering, build_toolchain, find_line};
use std::process::Command;

const SOURCE: &str = include_str!("programs/panicking.rs");

/// Returns the lines of the coroutines' statements that the program's backtrace shows, in order.
fn collect_locations(program: &Program, scenario: &str, style: &str) -> Vec<usize> {
    let output = Command::new(program.get_path("main")).arg(scenario).env("RUST_BACKTRACE", style).output().unwrap();
    assert_eq!(output.status.code(), Some(101));
    let stderr = String::from_utf8(output.stderr).unwrap();
    let locations = stderr.lines().filter(|line| !line.contains("panicked at"));
    let lines = locations.filter_map(|line| line.split_once("main.rs:")?.1.split(':').next()?.parse().ok());
    // A generated closure that polls an `async` block is located at the signature.
    let is_statement = |line: usize| SOURCE.lines().nth(line - 1).is_some_and(|text| text.starts_with(' '));
    lines.filter(|&line| line < find_line(SOURCE, "fn main") && is_statement(line)).collect()
}

#[test]
fn each_awaiting_coroutine_appears_once_with_its_line() {
    let toolchain = build_toolchain();
    let [panic, call, recursion, join, root] =
        ["panic!", "fail(suspends)", "depth - 1", "when_all((", "results.push"].map(|text| find_line(SOURCE, text));
    for lowering in LOWERINGS {
        let program = Program::compile(&toolchain, &apply_lowering(SOURCE, lowering), "-g");
        // The frame that polls the join is on the stack, so it is in std's part of the backtrace.
        for executor in ["event_loop", "manual"] {
            let expected = [panic, join, call, recursion, root];
            assert_eq!(collect_locations(&program, executor, "1"), expected, "{lowering:?} on {executor}");
        }
        assert_eq!(collect_locations(&program, "immediate", "1"), [panic, call, join, root], "{lowering:?}");
        assert_eq!(collect_locations(&program, "event_loop", "0"), [0; 0], "{lowering:?}");
        let count_recursions =
            |style| collect_locations(&program, "deep", style).into_iter().filter(|&line| line == recursion).count();
        assert_eq!(["1", "full"].map(count_recursions), [99, 150], "{lowering:?}");
    }
}
