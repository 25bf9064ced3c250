//! What `#[coro]` costs compared with `async fn`: time to check, and the size of frames.

use crate::cases;
use crate::cpu_time::{find_minimum, measure_cpu_seconds};
use crate::toolchain::{Edition, Toolchain, write_crate};
use crate::variant::{Variant, remove_markers};
use anyhow::{Context, Result, anyhow};

/// Each time is the least of this many.
const REPEAT_COUNT: usize = 3;

/// A way for a body to be large: what grows, the size that must compile, and the body of a size.
type Growth = (&'static str, usize, fn(usize) -> String);

const GROWTHS: [Growth; 4] = [
    ("suspensions", 1000, |size| (0..size).map(|n| format!("total += later({n}).await;\n")).collect()),
    ("locals", 200, |size| {
        let declarations = (0..size).map(|n| format!("let v{n} = DropTracer::new({n}); pause().await;\n"));
        declarations.chain((0..size).map(|n| format!("total += v{n}.get_name_length();\n"))).collect()
    }),
    ("locals with early exits", 200, |size| {
        (0..size)
            .map(|n| {
                format!(
                    "let v{n} = later(DropTracer::new({n})).await; if total > v{n}.get_name_length() {{ return 0; }}\n"
                )
            })
            .collect()
    }),
    ("levels of nesting", 64, |size| {
        let heads = [
            "if later(total).await < 9",
            "for _ in 0..1",
            "if let Some(_held) = later(Some(DropTracer::new(0))).await",
            "",
        ];
        let level = |head| format!("{head} {{ let _local = DropTracer::new(1); total += later(1).await;\n");
        heads.into_iter().cycle().take(size).map(level).collect::<String>() + &"}".repeat(size)
    }),
];

/// Prints the figures as Markdown tables.
pub fn print_report(toolchain: &Toolchain) -> Result<()> {
    let sources: Vec<_> = cases::read_conventional_cases()?.into_iter().map(|case| case.source).collect();
    println!("| Checked | `async fn` | `#[coro]` | Ratio |\n|---|---|---|---|");
    compare_times(toolchain, &format!("the {} cases", sources.len()), &sources)?;
    for (what, full_size, body) in GROWTHS {
        for size in [full_size / 4, full_size / 2, full_size] {
            let function = format!("#[coro] async fn large() -> usize {{ let mut total = 0; {} total }}", body(size));
            let unit = format!("use coro_probe::*; {function} pub fn run() {{ drive(large) }}");
            compare_times(toolchain, &format!("{size} {what}"), &[unit])?;
        }
    }
    compare_sizes(toolchain, &sources)
}

fn compare_times(toolchain: &Toolchain, title: &str, units: &[String]) -> Result<()> {
    let plain = measure_check_seconds(toolchain, units, remove_markers)?;
    let coro = measure_check_seconds(toolchain, units, |unit| Variant::default().rewrite_unit(unit))
        .with_context(|| title.to_owned())?;
    println!("| {title} | {plain:.2} s | {coro:.2} s | {:.1} |", coro / plain);
    Ok(())
}

/// The CPU time of the rustc run that `cargo check` makes, with no incremental cache.
fn measure_check_seconds(toolchain: &Toolchain, units: &[String], rewrite: fn(&str) -> String) -> Result<f64> {
    let directory = tempfile::tempdir()?;
    let units: Vec<_> = units.iter().map(|unit| rewrite(unit)).collect();
    write_crate(directory.path(), units.iter().map(String::as_str).enumerate())?;
    let mut rustc = toolchain.make_rustc_command(directory.path(), Edition::E2024);
    rustc.arg("--emit=metadata");
    find_minimum(REPEAT_COUNT, || measure_cpu_seconds(&mut rustc))
}

/// Takes the cases that drive one coroutine directly, since an `async fn` also holds its children.
fn compare_sizes(toolchain: &Toolchain, sources: &[String]) -> Result<()> {
    let driven = sources.iter().filter(|source| source.contains("drive(") && !source.contains("|| async"));
    let single = driven.filter(|source| source.matches("#[coro]").count() == 1);
    let units: Vec<_> = single.map(|source| source.replace("drive(", "size::print_future_size(")).collect();
    let measure_sizes = |attribute: &str, label: &str| -> Result<Vec<Option<f64>>> {
        let units: Vec<_> = units.iter().map(|unit| unit.replace("#[coro]", attribute)).collect();
        let parse_size = |trace: String| trace.lines().find_map(|line| line.strip_prefix(label)?.parse().ok());
        let traces = toolchain.run_units(&units, Edition::E2024)?;
        traces.into_iter().map(|trace| trace.map(parse_size).map_err(|error| anyhow!(error))).collect()
    };
    let futures = measure_sizes("", "future ")?;
    let frames = measure_sizes("#[coro_runtime::coro(alloc = size::TracingAllocator)]", "frame ")?;
    // A coroutine that only a plain `async fn` calls has no frame yet.
    let pairs: Vec<_> = frames.into_iter().zip(futures).filter_map(|(frame, future)| frame.zip(future)).collect();
    let paired = |combine: fn(f64, f64) -> f64| find_median(pairs.iter().map(|&(a, b)| combine(a, b)).collect());
    println!(
        "\n| Median over {} cases | `async fn` | Frame | Difference | Ratio |\n|---|---|---|---|---|",
        pairs.len()
    );
    let (future, frame) = (paired(|_, future| future), paired(|frame, _| frame));
    println!("| Bytes | {future} | {frame} | {} | {:.2} |", paired(|a, b| a - b), paired(|a, b| a / b));
    Ok(())
}

fn find_median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
