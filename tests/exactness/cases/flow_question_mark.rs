//! `?` returns early from `Option` and `Result` functions, converting the error.

use coro_probe::*;
use std::error::Error;

#[coro]
async fn initial(text: &str) -> Option<char> {
    let word = later(text.split(' ').nth(1)).await?;
    word.chars().next()
}

#[coro]
async fn read(text: &str) -> Result<u32, Box<dyn Error>> {
    let _open = DropTracer::new("open");
    let first = initial(text).await.ok_or("no second word")?;
    let digit: u32 = later(first.to_string()).await.parse()?;
    Ok(digit * 2)
}

pub fn run() {
    for text in ["take 4", "take x", "take"] {
        drive(|| async { read(text).await.map_err(|e| e.to_string()) });
    }
}
