//! Runs the workloads beside their peers, and reports each ratio against its target.

mod chart;
mod docs;
mod measure;
mod programs;
mod report;
mod rows;

use anyhow::{Result, ensure};
use clap::Parser;
use measure::{Bench, is_under};
use rows::Row;

/// Runs the workloads beside their peers. Fails if a case returns a wrong result.
#[derive(Parser)]
#[command(bin_name = "cargo bench --")]
struct Options {
    /// Run only these rows. `deep_resume` also selects `deep_resume/10`
    rows: Vec<String>,
    /// Run only the Rust peers that a row is compared with
    #[arg(long)]
    quick: bool,
    /// Rewrite the tables and the chart of docs/benchmarks.md
    #[arg(long, conflicts_with_all = ["rows", "quick"])]
    docs: bool,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let mut tables = rows::tables();
    let names: Vec<_> = tables.iter().flat_map(|(_, rows)| rows).map(Row::name).collect();
    for requested_row in &options.rows {
        ensure!(
            names.iter().any(|name| is_under(name, requested_row)),
            "no row {requested_row}; there are: {}",
            names.join(" ")
        );
    }
    for (_, rows) in &mut tables {
        rows.retain(|row| {
            options.rows.is_empty() || options.rows.iter().any(|requested_row| is_under(&row.name(), requested_row))
        });
    }

    let mut bench = Bench::build(tables.iter().flat_map(|(_, rows)| rows), options.quick)?;
    let measured: Vec<_> =
        tables.iter().map(|(title, rows)| (*title, rows.iter().map(|row| bench.measure(row)).collect())).collect();
    ensure!(bench.failures.is_empty(), "some cases failed:\n{}", bench.failures.join("\n"));
    if options.docs {
        docs::refresh(&measured)?;
    }
    Ok(())
}
