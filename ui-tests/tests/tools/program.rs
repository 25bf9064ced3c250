//! Builds a test program in a temporary directory.

use coro_exactness::lowering::Lowering;
use coro_exactness::toolchain::{Edition, Options, Toolchain, get_workspace_root};
use coro_exactness::variant::Variant;
use std::path::PathBuf;
use std::process::{Command, Output};
use tempfile::TempDir;

pub const LOWERINGS: [Lowering; 2] = [Lowering::Explicit, Lowering::Native];

pub fn build_toolchain() -> Toolchain {
    Toolchain::new(get_workspace_root(), Options::default()).unwrap()
}

pub fn apply_lowering(source: &str, lowering: Lowering) -> String {
    Variant { lowering, ..Variant::default() }.rewrite_unit(source)
}

/// The 1-based number of the first line of `source` that contains `text`.
#[track_caller]
pub fn find_line(source: &str, text: &str) -> usize {
    source.lines().position(|line| line.contains(text)).expect(text) + 1
}

#[track_caller]
pub fn run_successfully(command: &mut Command) -> Output {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {:?}: {error}", command.get_program()));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output
}

/// A directory with a `main.rs`.
pub struct Program(pub TempDir);

impl Program {
    pub fn write_source(source: &str) -> Self {
        let directory = TempDir::new().unwrap();
        std::fs::write(directory.path().join("main.rs"), source).unwrap();
        Self(directory)
    }

    pub fn compile(toolchain: &Toolchain, source: &str, flag: &str) -> Self {
        let program = Self::write_source(source);
        run_successfully(program.make_rustc_command(toolchain).arg(flag));
        program
    }

    pub fn make_rustc_command(&self, toolchain: &Toolchain) -> Command {
        toolchain.make_rustc_command(self.0.path(), Edition::E2024)
    }

    pub fn get_path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }
}
