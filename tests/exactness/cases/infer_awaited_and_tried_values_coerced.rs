//! Awaited, tried and macro values are coerced.

use coro_probe::*;

#[coro]
async fn get_length(names: &Vec<String>) -> Option<usize> {
    let first: &str = later(&names[0]).await;
    let second: &str = names.first()?;
    let third: &[u32] = &vec![1];
    let length = str::len(&format!("{first}!")) + third.len();
    let boxed: Box<dyn std::fmt::Debug> = Box::new(format!("{second}"));
    Some(length)
}

pub fn run() {
    let names = vec!["a".into()];
    drive(|| get_length(&names));
}
