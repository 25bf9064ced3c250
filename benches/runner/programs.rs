//! Builds the workload programs, and runs their cases.

use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");
const CPP_COMPILERS: [&str; 2] = ["g++", "clang++"];

/// One peer on one workload. It runs in a process of its own, so it inherits no heap and no threads.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Case {
    program: PathBuf,
    pub workload: String,
    pub peer: String,
}

impl Case {
    /// Gives each sample, with the row that it belongs to.
    pub fn run(&self) -> Result<Vec<(String, f64)>> {
        let mut all = Vec::new();
        for (row, samples) in pairs(Command::new(&self.program).args([&self.workload, &self.peer]))? {
            for sample in samples.split_whitespace() {
                all.push((row.clone(), sample.parse()?));
            }
        }
        Ok(all)
    }
}

/// Builds a program of the `workloads` package, and gives its cases.
pub fn rust(program: &str, profile: &str) -> Result<Vec<Case>> {
    let target = Path::new(SCRATCH).parent().context("no target directory")?;
    let build = ["build", "--package", "workloads", "--bin", program, "--profile", profile, "--target-dir"];
    output(Command::new(env!("CARGO")).current_dir(ROOT).args(build).arg(target))?;
    cases(target.join(if profile == "dev" { "debug" } else { profile }).join(program))
}

/// Builds the C++ peers with each compiler that is installed, and gives their cases.
pub fn cpp() -> Result<Vec<Case>> {
    let mut all = Vec::new();
    for (compiler, _) in cpp_compilers() {
        for frames in ["-DPOOLED", "-DMALLOC"] {
            let program = Path::new(SCRATCH).join(format!("{compiler}{frames}"));
            let build = ["-std=c++20", "-O3", frames, "cpp/peers.cpp", "-o"];
            output(Command::new(compiler).current_dir(ROOT).args(build).arg(&program))?;
            all.extend(cases(program)?);
        }
    }
    Ok(all)
}

/// The C++ compilers that are installed, with their versions.
pub fn cpp_compilers() -> impl Iterator<Item = (&'static str, String)> {
    CPP_COMPILERS.into_iter().filter_map(|name| Some((name, output(Command::new(name).arg("-dumpversion")).ok()?)))
}

fn cases(program: PathBuf) -> Result<Vec<Case>> {
    let listed = pairs(&mut Command::new(&program))?;
    Ok(listed.into_iter().map(|(workload, peer)| Case { program: program.clone(), workload, peer }).collect())
}

/// The two fields of each line that `command` prints.
fn pairs(command: &mut Command) -> Result<Vec<(String, String)>> {
    let pair = |line: &str| {
        let (left, right) = line.split_once('\t').with_context(|| format!("no tab in {line:?}"))?;
        Ok((left.into(), right.into()))
    };
    output(command)?.lines().map(pair).collect()
}

/// What `command` prints, if it succeeds.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed: {}", output.status);
    Ok(String::from_utf8(output.stdout)?.trim_end().into())
}
