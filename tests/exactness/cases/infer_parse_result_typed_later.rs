//! The result type of a method of a saved local is inferred from a later statement.

use coro_probe::*;

#[coro]
async fn parse_number(text: String, items: Vec<u32>) -> Result<u64, std::num::ParseIntError> {
    let iterator = items.into_iter();
    pause().await;
    let number = text.parse()?;
    let other = text.replace(&"a".to_string(), "b").parse()?;
    let all: Vec<_> = iterator.collect();
    let sum: u64 = u64::max(number, other);
    Ok(sum + all.len() as u64)
}

pub fn run() {
    drive(|| parse_number("1".into(), vec![1]));
}
