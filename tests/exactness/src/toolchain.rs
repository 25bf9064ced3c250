//! Builds the libraries once, and then many small units in each run of rustc.

use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeMap;
use std::path::Path;
use std::process::{Command, Output};
use std::{fmt, fs};
use tempfile::TempDir;
use xshell::{Shell, cmd};

/// Returns the root of this workspace.
pub fn get_workspace_root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("the package is at tests/exactness")
}

/// The editions whose drop rules differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edition {
    /// As 2021, but a closure captures whole locals.
    E2018 = 2018,
    /// Tail and `if let` temporaries drop late.
    E2021 = 2021,
    /// They drop early, and `let` chains exist.
    E2024 = 2024,
}

impl fmt::Display for Edition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", *self as u32)
    }
}

/// How the libraries and the units are built.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Optimise the macro, which saves time over hundreds of bodies.
    pub fast_macro: bool,
    /// Optimise the units.
    pub optimise: bool,
    /// Use AddressSanitizer, and no frame pool, which would hide a use after free from it.
    pub sanitize: bool,
    /// Link the crates that the `third_party_` cases use.
    pub third_party: bool,
}

/// A rustc that is linked to `coro-runtime` and `coro-probe`.
pub struct Toolchain {
    options: Options,
    flags: Vec<String>,
    /// Holds copies of the libraries, so that a later `cargo build` does not disturb a long run.
    _libraries: TempDir,
}

impl Toolchain {
    /// Builds the libraries of the workspace at `root`.
    pub fn new(root: &Path, options: Options) -> Result<Self> {
        let shell = Shell::new()?;
        shell.change_dir(root);
        let profile = if options.fast_macro { "fuzz" } else { "dev" };
        let pool = (!options.sanitize).then_some("--features=pool");
        let third_party = options.third_party.then_some("--features=third-party");
        let build = cmd!(shell, "cargo build -q -p coro-probe --profile={profile} {pool...} {third_party...}");
        let messages = build.args(["--target-dir=target", "--message-format=json-render-diagnostics"]).read()?;

        let libraries = TempDir::new()?;
        let mut flags = vec![format!("-Ldependency={}", libraries.path().display())];
        for message in messages.lines() {
            let message: serde_json::Value = serde_json::from_str(message)?;
            let last_file = message["filenames"].as_array().and_then(|files| files.last()?.as_str());
            let (Some(name), Some(file)) = (message["target"]["name"].as_str(), last_file) else { continue };
            // The library beside the metadata has a hash in its name, so a build with other features leaves it alone.
            let file = file.replace(".rmeta", ".rlib");
            let file = Path::new(&file);
            let copy = libraries.path().join(file.file_name().context("an artifact has a name")?);
            if message["target"]["kind"][0] != "custom-build" {
                fs::copy(file, &copy)?;
            }
            if LINKED_CRATES.contains(&name) {
                flags.push(format!("--extern={name}={}", copy.display()));
            }
        }
        if options.optimise {
            flags.extend(["-O", "-Cdebug-assertions"].map(String::from));
        } else if options.fast_macro && !options.sanitize {
            // The checks on each use of a pointer are much of what there is to compile.
            flags.push("-Cdebug-assertions=off".into());
        }
        if options.sanitize {
            flags.extend(["-Zsanitizer=address", "-Cunsafe-allow-abi-mismatch=sanitizer"].map(String::from));
        }
        Ok(Self { options, flags, _libraries: libraries })
    }

    /// Returns a command that compiles `main.rs` in `directory`. Lints are capped, as in a dependency.
    pub fn make_rustc_command(&self, directory: &Path, edition: Edition) -> Command {
        let mut rustc = self.make_command("rustc", directory, edition);
        rustc.arg("--cap-lints=allow");
        rustc
    }

    fn make_command(&self, program: &str, directory: &Path, edition: Edition) -> Command {
        let mut rustc = Command::new(program);
        rustc
            .current_dir(directory)
            .args(["main.rs", "--error-format=short", "-Ccodegen-units=1", "-Cembed-bitcode=no"])
            .args(&self.flags);
        rustc.arg(format!("--edition={edition}"));
        if self.options.sanitize {
            rustc.env("RUSTC_BOOTSTRAP", "1");
        }
        rustc
    }

    /// Runs each unit, a module with a `pub fn run()`. Returns its trace, or its first compile error.
    pub fn run_units(&self, units: &[String], edition: Edition) -> Result<Vec<Result<String, String>>> {
        self.build_units(units, edition, "--emit=link", &|directory, index| {
            let mut program = Command::new(directory.join("main"));
            // The bodies leak on purpose, and the trace shows any value that is not dropped.
            let output = program.arg(index.to_string()).env("ASAN_OPTIONS", "detect_leaks=0").output()?;
            Ok(format_trace(&output))
        })
    }

    /// Returns each unit's first compile error, if it has one.
    pub fn check_units(&self, units: &[String], edition: Edition) -> Result<Vec<Result<(), String>>> {
        self.build_units(units, edition, "--emit=metadata", &|_, _| Ok(()))
    }

    /// Returns the first error of each unit that macro expansion reports. It checks no types.
    pub fn expand_units(&self, units: &[String], edition: Edition) -> Result<Vec<Option<String>>> {
        let directory = TempDir::new()?;
        write_crate(directory.path(), units.iter().map(String::as_str).enumerate())?;
        let output = self.make_rustc_command(directory.path(), edition).arg("--emit=dep-info").output()?;
        let diagnostics = group_diagnostics(&output, units.len());
        let has_errors = diagnostics.iter().any(|errors| !errors.is_empty());
        ensure!(output.status.success() || has_errors, "rustc failed:\n{}", String::from_utf8_lossy(&output.stderr));
        Ok(diagnostics.into_iter().map(|errors| errors.into_iter().next()).collect())
    }

    /// Returns the warnings of rustc and clippy for each unit. The units must compile.
    pub fn lint_units(&self, units: &[String], edition: Edition) -> Result<Vec<Vec<String>>> {
        let directory = TempDir::new()?;
        write_crate(directory.path(), units.iter().map(String::as_str).enumerate())?;
        let mut clippy = self.make_command("clippy-driver", directory.path(), edition);
        let output = clippy.args(["--emit=metadata", "--cap-lints=warn"]).output()?;
        ensure!(output.status.success(), "clippy failed:\n{}", String::from_utf8_lossy(&output.stderr));
        Ok(group_diagnostics(&output, units.len()))
    }

    /// Compiles the units, leaving out those that fail until the rest compile, and calls `visit` on those.
    fn build_units<T>(
        &self,
        units: &[String],
        edition: Edition,
        emit: &str,
        visit: &dyn Fn(&Path, usize) -> Result<T>,
    ) -> Result<Vec<Result<T, String>>> {
        let directory = TempDir::new()?;
        let mut results = BTreeMap::new();
        let mut groups = vec![(0..units.len()).collect::<Vec<_>>()];
        while let Some(mut group) = groups.pop() {
            if group.is_empty() {
                continue;
            }
            write_crate(directory.path(), group.iter().map(|&unit| (unit, &*units[unit])))?;
            let output = self.make_rustc_command(directory.path(), edition).arg(emit).output()?;
            if output.status.success() {
                for (index, unit) in group.into_iter().enumerate() {
                    results.insert(unit, Ok(visit(directory.path(), index)?));
                }
                continue;
            }
            let errors = String::from_utf8_lossy(&output.stderr);
            let size = group.len();
            for (unit, error) in errors.lines().filter_map(parse_diagnostic) {
                results.entry(unit).or_insert_with(|| Err(error.to_owned()));
            }
            group.retain(|unit| !results.contains_key(unit));
            match group[..] {
                _ if group.len() < size => groups.push(group),
                _ if errors.contains("main.rs") && errors.contains("crate") => bail!("rustc failed:\n{errors}"),
                // The error names no unit, as when the compiler crashes.
                [unit] => _ = results.insert(unit, Err(errors.into_owned())),
                _ => groups.extend([group.split_off(size / 2), group]),
            }
        }
        Ok(results.into_values().collect())
    }
}

/// The crates that a unit can name.
const LINKED_CRATES: [&str; 8] =
    ["coro_runtime", "coro_probe", "anyhow", "futures", "log", "serde_json", "tokio", "tracing"];

/// Writes a `main.rs` with a module for each numbered unit.
pub fn write_crate<'a>(directory: &Path, units: impl Iterator<Item = (usize, &'a str)>) -> Result<()> {
    let (mut modules, mut table) = (String::new(), String::new());
    for (unit, source) in units {
        fs::write(directory.join(format!("unit{unit}.rs")), source)?;
        modules += &format!("mod unit{unit};\n");
        table += &format!("unit{unit}::run, ");
    }
    Ok(fs::write(directory.join("main.rs"), format!("{modules}fn main() {{ coro_probe::run_unit(&[{table}]) }}\n"))?)
}

/// Returns the diagnostics in rustc's `output` for each of `unit_count` units.
fn group_diagnostics(output: &Output, unit_count: usize) -> Vec<Vec<String>> {
    let mut diagnostics = vec![Vec::new(); unit_count];
    for (unit, diagnostic) in String::from_utf8_lossy(&output.stderr).lines().filter_map(parse_diagnostic) {
        diagnostics[unit].push(diagnostic.to_owned());
    }
    diagnostics
}

/// Splits `unit7.rs:3:9: error: text` into the unit's number and the rest.
fn parse_diagnostic(line: &str) -> Option<(usize, &str)> {
    let (unit, error) = line.strip_prefix("unit")?.split_once(".rs:")?;
    Some((unit.parse().ok()?, error))
}

/// Marks the trace of a program that did not exit with success.
pub const CRASHED: &str = "crashed: ";

fn format_trace(output: &Output) -> String {
    let trace = String::from_utf8_lossy(&output.stdout).into_owned();
    if output.status.success() {
        return trace;
    }
    format!("{trace}{CRASHED}{}\n{}", output.status, String::from_utf8_lossy(&output.stderr))
}
