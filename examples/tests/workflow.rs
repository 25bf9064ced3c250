//! Kills the workflow example after each answer, and resumes it from its file in a new process.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

#[test]
fn a_killed_workflow_continues_in_a_new_process() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("order.json");
    let run_one_step = |answer: &str| {
        // On Unix, Cargo replaces itself with the example.
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["run", "-q", "--example", "workflow", "--"]).arg(&path);
        let mut workflow = cargo.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        writeln!(workflow.stdin.as_ref().unwrap(), "{answer}").unwrap();
        let lines = BufReader::new(workflow.stdout.take().unwrap()).lines().take(2).map(Result::unwrap);
        let output = Vec::from_iter(lines).join(" ");
        if !answer.is_empty() {
            workflow.kill().unwrap();
        }
        assert_eq!(workflow.wait().unwrap().success(), answer.is_empty());
        output
    };
    let expected = [
        "customer? item 1, or nothing to finish?",
        "item 1, or nothing to finish? item 2, or nothing to finish?",
        "item 2, or nothing to finish? item 3, or nothing to finish?",
        "item 3, or nothing to finish? the shop has ordered tea and milk",
    ];
    assert_eq!(["the shop", "tea", "milk", ""].map(run_one_step), expected);
    assert!(!path.exists());
}
