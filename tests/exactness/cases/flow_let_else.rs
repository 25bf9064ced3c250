//! `let ... else` suspends in the initialiser and in the diverging branch.

use coro_probe::*;

#[coro]
async fn setting(line: &str) -> Result<(String, u8), String> {
    let Some((key, value)) = later(line.split_once('=')).await else {
        pause().await;
        return Err(line.to_uppercase());
    };
    let Ok(value) = value.parse() else {
        return Err(later(key).await.to_owned());
    };
    pause().await;
    Ok((key.to_owned(), value))
}

pub fn run() {
    for line in ["depth=4", "depth=x", "depth"] {
        drive(|| setting(line));
    }
}
