//! Writes the results into docs/benchmarks.md.

use crate::report::{Figure, Measured, rounded};
use crate::{chart, programs};
use anyhow::{Context, Result};
use std::fmt::Write;
use std::path::Path;
use std::process::Command;
use std::{fs, thread};

const START: &str = "<!-- results: written by `cargo bench -- --docs` -->\n";
const END: &str = "<!-- end of results -->\n";

/// Replaces the page's results, and its chart.
pub fn refresh(tables: &[(&str, Vec<Measured>)]) -> Result<()> {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs");
    let page = fs::read_to_string(docs.join("benchmarks.md"))?;
    let (before, rest) = page.split_once(START).context("docs/benchmarks.md has no start of results")?;
    let (_, after) = rest.split_once(END).context("docs/benchmarks.md has no end of results")?;

    let mut results = format!("\n{}\n\n", machine()?);
    for (title, rows) in tables {
        writeln!(results, "### {title}\n\n{}", table(rows)?)?;
    }
    fs::write(docs.join("benchmarks.md"), [before, START, &results, END, after].concat())?;
    fs::write(docs.join("benchmarks.svg"), chart::draw(tables.iter().flat_map(|(_, rows)| rows))?)?;
    Ok(())
}

fn machine() -> Result<String> {
    let cpus = fs::read_to_string("/proc/cpuinfo")?;
    let field = |name| cpus.lines().find_map(|line| line.strip_prefix(name)?.split_once(": ")).map_or("?", |(_, v)| v);
    let compilers: String = programs::cpp_compilers().map(|(name, version)| format!(", {name} {version}")).collect();
    Ok(format!(
        "Measured on {} CPUs ({}, family {}) under Linux, with {}{compilers}.",
        thread::available_parallelism()?,
        field("model name"),
        field("cpu family"),
        programs::output(Command::new("rustc").arg("--version"))?,
    ))
}

fn table(rows: &[Measured]) -> Result<String> {
    let mut text = String::from("| Row | Measures | coro | Peer | Ratio | Range | Others |\n");
    text += "|---|---|--:|---|--:|--:|---|\n";
    for measured @ Measured { row, figures } in rows {
        let named = |figure: &Figure| format!("{} {}", figure.peer, rounded(figure.median));
        let compared: Vec<_> = measured.comparisons().flat_map(|c| [&c.ours.peer, &c.theirs.peer]).collect();
        let others: Vec<_> = figures.iter().filter(|figure| !compared.contains(&&figure.peer)).map(named).collect();
        let mut once = Some((format!("`{}`", row.name()), row.about, others.join(", ")));
        for comparison in measured.comparisons() {
            let (name, about, others) = once.take().unwrap_or_default();
            writeln!(
                text,
                "| {name} | {about} | {} {} | {} | {}x | {} | {others} |",
                rounded(comparison.ours.median),
                row.unit,
                named(comparison.theirs),
                rounded(comparison.ratio()),
                comparison.format_ratio_range(),
            )?;
        }
        if let Some((name, about, others)) = once {
            writeln!(text, "| {name} | {about} | not measured | | | | {others} |")?;
        }
    }
    Ok(text)
}
