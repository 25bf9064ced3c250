//! A borrowed array and a destructured branch get the types that are expected of them.

use coro_probe::*;
use std::fmt::Display;

async fn query(parameters: &[&dyn Display]) -> usize {
    pause().await;
    parameters.iter().map(|parameter| parameter.to_string().len()).sum()
}

#[coro]
async fn expected(n: u8) -> usize {
    let name = DropTracer::new("name");
    let (_, links): (u8, &[u8]) = match n {
        0 => (0, &[1, 2]),
        _ => (later(1).await, &[]),
    };
    #[allow(deprecated)]
    query(&[&name, &links.len()]).await
}

pub fn run() {
    drive(|| expected(0));
    drive(|| expected(1));
}
