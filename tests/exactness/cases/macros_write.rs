//! `write!` and `writeln!` borrow a local mutably, with awaits and `?` around them.

use coro_probe::*;
use std::fmt::{self, Write};

#[coro]
async fn table(rows: &[(&str, u32)]) -> Result<String, fmt::Error> {
    let mut out = String::new();
    for (name, count) in rows {
        write!(out, "{name:<4}")?;
        pause().await;
        writeln!(&mut out, "{:>3}", later(count).await)?;
    }
    write!(out, "{} rows", later(rows.len()).await)?;
    Ok(out)
}

pub fn run() {
    drive(|| table(&[("ab", 1), ("c", 20)]));
}
