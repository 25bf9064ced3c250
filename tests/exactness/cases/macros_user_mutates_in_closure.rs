//! A closure without `move` passes a local to a macro that changes it.

use coro_probe::*;

macro_rules! append_line {
    ($output:expr, $line:expr) => {
        $output.push_str($line)
    };
}
#[coro]
async fn join_lines() -> String {
    let mut output = String::new();
    later(["a", "b"])
        .await
        .iter()
        .for_each(|line| append_line!(output, line));
    output
}
pub fn run() {
    drive(join_lines);
}
