//! An editable copy of a published crate, and the Cargo commands that run on it.

use super::crates::PublishedCrate;
use super::functions::{self, Function, Insertion};
use crate::cpu_time::measure_cpu_seconds;
use crate::toolchain::get_workspace_root;
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use xshell::{Cmd, Shell, cmd};

/// A copy of a crate that depends on `coro-runtime`.
pub struct Checkout {
    published: &'static PublishedCrate,
    shell: Shell,
    /// The published text of each file that has an `async fn`.
    sources: BTreeMap<PathBuf, String>,
    /// Each `async fn`, and its file.
    pub functions: Vec<(PathBuf, Function)>,
}

/// A compile error.
pub struct CompileError {
    pub message: String,
    pub rendered: String,
    /// The index of the innermost function that contains it, and its `file:line` in that function.
    pub origin: Option<(usize, String)>,
    /// The same for each function that follows it in its file. An error at `#[async_trait]` belongs to one of these.
    pub following: Vec<(usize, String)>,
}

impl Checkout {
    /// Copies `published` into `directory`, where all crates share one target directory.
    pub fn fetch(directory: &Path, published: &'static PublishedCrate) -> Result<Self> {
        let PublishedCrate { name, version, .. } = *published;
        let shell = Shell::new()?;
        shell.change_dir(shell.create_dir(directory)?);
        shell.set_var("CARGO_TARGET_DIR", shell.current_dir().join("target"));
        shell.set_var("CARGO_PROFILE_DEV_DEBUG", "0");
        shell.set_var("CARGO_INCREMENTAL", "0");
        // `cargo info` unpacks the crate into Cargo's cache, even if it has no library.
        cmd!(shell, "cargo info -q {name}@{version}").quiet().ignore_stdout().run()?;
        let cache = home::cargo_home()?.join("registry/src");
        let mut copies = shell.read_dir(&cache)?.into_iter().map(|registry| registry.join(format!("{name}-{version}")));
        let original = copies.find(|path| path.exists()).with_context(|| format!("no copy in {}", cache.display()))?;

        shell.remove_path(name)?;
        cmd!(shell, "cp -r {original} {name}").quiet().run()?;
        shell.change_dir(name);
        // All crates use one compiler and the latest dependencies, so they share the builds of those.
        for file in ["Cargo.lock", "rust-toolchain", "rust-toolchain.toml"] {
            shell.remove_path(file)?;
        }
        let runtime = get_workspace_root().join("coro-runtime");
        cmd!(shell, "cargo add -q coro-runtime --path {runtime}").quiet().run()?;

        let (mut sources, mut functions) = (BTreeMap::new(), Vec::new());
        for file in cmd!(shell, "grep -rlw async --include=*.rs").read()?.lines().map(PathBuf::from) {
            let source = shell.read_file(&file)?;
            functions.extend(functions::find_functions(&source)?.into_iter().map(|function| (file.clone(), function)));
            sources.insert(file, source);
        }
        Ok(Self { published, shell, sources, functions })
    }

    /// Rewrites each file as its published text with the insertions for each function, given its index and its file's text.
    pub fn edit_functions(&self, get_insertions: impl Fn(usize, &Function, &str) -> Vec<Insertion>) -> Result<()> {
        for (path, source) in &self.sources {
            let functions = self.functions.iter().enumerate().filter(|(_, (file, _))| file == path);
            let insertions = functions.flat_map(|(index, (_, function))| get_insertions(index, function, source));
            self.shell.write_file(path, functions::apply_insertions(source, insertions.collect()))?;
        }
        Ok(())
    }

    /// Returns the index of each function that is compiled, that is, not configured out or in an unused target.
    pub fn find_compiled_functions(&self) -> Result<BTreeSet<usize>> {
        let prefix = format!("CORO_{}_", self.published.name);
        self.edit_functions(|index, function, _| function.insert_marker(&format!("{prefix}{index}")))?;
        let errors = self.check_targets()?;
        ensure!(errors.is_empty(), "the crate does not compile as published:\n{}", render_errors(&errors));
        let markers = cmd!(self.shell, "grep -rh --include=*.d env-dep:{prefix} ../target/debug").read()?;
        Ok(markers.lines().filter_map(|line| line.split_once(&prefix)?.1.parse().ok()).collect())
    }

    /// Checks the library, the binaries and the selected tests, and returns the errors.
    pub fn check_targets(&self) -> Result<Vec<CompileError>> {
        let errors = self.collect_errors(self.make_cargo_command("check"))?;
        if !errors.is_empty() || self.published.tests.is_empty() {
            return Ok(errors);
        }
        self.collect_errors(self.make_cargo_command("check").arg("--profile=test").args(self.published.tests))
    }

    /// Returns the CPU time to check the library and the binaries after an edit, without Cargo's own time.
    pub fn measure_check_seconds(&self) -> Result<f64> {
        let mut check = Command::from(self.make_cargo_command("check"));
        check.stderr(Stdio::null());
        let (after_edit, up_to_date) = (measure_cpu_seconds(&mut check)?, measure_cpu_seconds(&mut check)?);
        Ok(after_edit - up_to_date)
    }

    /// Runs the selected tests. Returns each result, such as `3: test name ... ok`, with the index of its binary.
    pub fn run_tests(&self) -> Result<BTreeSet<String>> {
        let test = self.make_cargo_command("test").arg("--no-fail-fast").args(self.published.tests);
        let output = test.ignore_status().output()?;
        let stdout = String::from_utf8_lossy(&output.stdout);
        let binaries = stdout.split("\nrunning ").enumerate();
        let lines = binaries.flat_map(|(binary, output)| output.lines().map(move |line| format!("{binary}: {line}")));
        let results: BTreeSet<_> = lines.filter(|line| line.contains(": test ") && line.contains(" ... ")).collect();
        ensure!(!results.is_empty(), "no test ran:\n{}", String::from_utf8_lossy(&output.stderr));
        Ok(results)
    }

    fn make_cargo_command(&self, subcommand: &str) -> Cmd<'_> {
        self.shell.cmd("cargo").arg(subcommand).args(self.published.features)
    }

    fn collect_errors(&self, check: Cmd<'_>) -> Result<Vec<CompileError>> {
        let output = check.args(["--keep-going", "--message-format=json"]).ignore_status().output()?;
        let lines =
            serde_json::Deserializer::from_slice(&output.stdout).into_iter().collect::<Result<Vec<Value>, _>>()?;
        let diagnostics = lines.iter().map(|line| &line["message"]).filter(|diagnostic| diagnostic["level"] == "error");
        let errors: Vec<_> = diagnostics
            .map(|diagnostic| CompileError {
                message: diagnostic["message"].as_str().unwrap_or_default().to_owned(),
                rendered: diagnostic["rendered"].as_str().unwrap_or_default().to_owned(),
                following: self.list_following(&diagnostic["spans"][0]),
                origin: self.find_origin(&diagnostic["spans"]),
            })
            .collect();
        let stderr = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success() || !errors.is_empty(), "cargo failed:\n{stderr}");
        Ok(errors)
    }

    fn list_following(&self, span: &Value) -> Vec<(usize, String)> {
        let functions = self
            .functions
            .iter()
            .enumerate()
            .map(|(index, (file, function))| (index, file.display().to_string(), *function.lines.start() as u64));
        let following =
            functions.filter(|(_, file, line)| span["file_name"] == *file && span["line_start"].as_u64() < Some(*line));
        following.map(|(index, file, line)| (index, format!("{}/{file}:{line}", self.published.name))).collect()
    }

    /// Finds the innermost function around one of `spans`, or around a macro call that it is expanded from.
    fn find_origin(&self, spans: &Value) -> Option<(usize, String)> {
        let list_call_sites = |span| std::iter::successors(Some(span), |span: &&Value| span["expansion"].get("span"));
        spans.as_array()?.iter().flat_map(list_call_sites).find_map(|span| {
            let (path, line) = (span["file_name"].as_str()?, span["line_start"].as_u64()? as usize);
            let mut functions = self.functions.iter();
            let index = functions.rposition(|(file, function)| file == path && function.lines.contains(&line))?;
            Some((index, format!("{}/{path}:{line}", self.published.name)))
        })
    }
}

pub fn render_errors(errors: &[CompileError]) -> String {
    errors.iter().map(|error| error.rendered.as_str()).collect()
}
