//! `bail!` and `ensure!` return early, and move, format and await their arguments.

use coro_probe::*;
use anyhow::{Context, Result, anyhow, bail, ensure};

#[coro]
async fn validate(text: &str) -> Result<usize> {
    let guard = DropTracer::new("guard");
    let reason = String::from("too large");
    let n: usize = later(text).await.parse().with_context(|| format!("{guard} reads {text}"))?;
    ensure!(n != 0);
    ensure!(later(n).await != 1, "{guard} refuses {}", later(n).await);
    if n > 9 {
        bail!(reason);
    }
    pause().await;
    match n {
        2 => bail!("{guard} has {}", guard.child("part")),
        3 => Err(anyhow!("{reason}?"))?,
        _ => Ok(guard.consume()),
    }
}

pub fn run() {
    for text in ["x", "0", "1", "2", "3", "4", "10"] {
        drive(|| async { validate(text).await.map_err(|error| format!("{error:#}")) });
    }
}
