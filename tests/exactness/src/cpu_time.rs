//! Measures the CPU time of a command.

use anyhow::{Result, ensure};
use std::process::Command;
use wait4::Wait4;

/// Runs `command` to success. Returns the user and system time of it and its children.
pub fn measure_cpu_seconds(command: &mut Command) -> Result<f64> {
    let exit = command.spawn()?.wait4()?;
    ensure!(exit.status.success(), "{:?} failed with {}", command.get_program(), exit.status);
    Ok((exit.rusage.utime + exit.rusage.stime).as_secs_f64())
}

/// Returns the least result of `repeat_count` calls of `measure`.
pub fn find_minimum(repeat_count: usize, mut measure: impl FnMut() -> Result<f64>) -> Result<f64> {
    (0..repeat_count).try_fold(f64::INFINITY, |minimum, _| Ok(minimum.min(measure()?)))
}
