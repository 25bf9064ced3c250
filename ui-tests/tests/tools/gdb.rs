//! The real gdb, which must be on the `PATH`.

use crate::program::{LOWERINGS, Program, apply_lowering, build_toolchain, find_line, run_successfully};
use coro_exactness::lowering::Lowering;
use coro_exactness::variant::remove_markers;
use std::process::Command;

const SOURCE: &str = include_str!("programs/control_flow.rs");

fn run_gdb(program: &Program, commands: &[String]) -> String {
    let mut gdb = Command::new("gdb");
    gdb.args(["-nx", "-batch", "-iex", "set debuginfod enabled off"]).arg(program.get_path("main"));
    gdb.args(commands.iter().flat_map(|command| ["-ex", command]));
    String::from_utf8(run_successfully(&mut gdb).stdout).unwrap()
}

/// Returns the lines at which gdb stops, in order, with a breakpoint on each one-line statement of the coroutine.
fn trace_statements(program: &Program) -> Vec<usize> {
    let body = find_line(SOURCE, "fn sum_numbers")..find_line(SOURCE, "fn main");
    // An `async fn` has no instruction for a `break` or a `continue`.
    let is_statement = |text: &str| text.ends_with(';') && text.contains(['=', '(']) && !text.starts_with('.');
    let lines = (1..).zip(SOURCE.lines()).filter(|(line, text)| body.contains(line) && is_statement(text.trim()));
    let commands = lines
        .flat_map(|(line, _)| [format!("info line main.rs:{line}"), format!(r#"dprintf main.rs:{line},"@{line}\n""#)]);
    let output = run_gdb(program, &Vec::from_iter(commands.chain(["run".into()])));
    assert!(!output.contains("contains no code"), "{output}");
    let mut trace: Vec<_> = output.lines().filter_map(|line| line.strip_prefix('@')?.parse().ok()).collect();
    trace.dedup();
    trace
}

#[test]
fn breakpoints_stop_as_they_do_in_an_async_fn() {
    let toolchain = build_toolchain();
    let expected = trace_statements(&Program::compile(&toolchain, &remove_markers(SOURCE), "-g"));
    assert!(expected.contains(&find_line(SOURCE, "sum += other")));
    for lowering in LOWERINGS {
        let program = Program::compile(&toolchain, &apply_lowering(SOURCE, lowering), "-g");
        assert_eq!(trace_statements(&program), expected, "{lowering:?}");
    }
}

#[test]
fn a_saved_local_has_its_own_name() {
    let toolchain = build_toolchain();
    for lowering in LOWERINGS {
        let program = Program::compile(&toolchain, &apply_lowering(SOURCE, lowering), "-g");
        let breakpoint = format!("break main.rs:{}", find_line(SOURCE, "sum += last"));
        let print = if lowering == Lowering::Explicit { "print *sum" } else { "print sum" };
        let output = run_gdb(&program, &[&breakpoint, "run", print, "print point.y", "info locals"].map(String::from));
        let (_, locals) = output.split_once("$1 = 3\n$2 = 2\n").unwrap_or_else(|| panic!("{lowering:?}:\n{output}"));
        let names = locals.lines().filter_map(|line| Some(line.split_once(" = ")?.0));
        let is_in_source = |name: &&str| SOURCE.split(|c: char| !c.is_alphanumeric()).any(|word| word == *name);
        let (declared, generated): (Vec<_>, Vec<_>) = names.partition(is_in_source);
        assert!(declared.contains(&"list") && generated.len() <= 5, "{lowering:?}: {declared:?} and {generated:?}");
    }
}
