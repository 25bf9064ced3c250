//! tokio's `join!` and `try_join!` run children that borrow and take locals.

use coro_probe::*;

#[coro]
async fn weigh(item: &DropTracer, limit: usize) -> Result<usize, DropTracer> {
    let _scale = item.child("scale");
    if later(item.get_name_length()).await > limit { Err(item.clone()) } else { Ok(later(item.get_name_length()).await) }
}

#[coro]
async fn all(limit: usize) -> Result<usize, DropTracer> {
    let (short, long, given) = (DropTracer::new("s"), DropTracer::new("long"), DropTracer::new("given"));
    let mut log = Vec::new();
    pause().await;
    let (a, b, ()) = tokio::join!(weigh(&short, 9), later(given), async { log.push(later(1).await) });
    let (c, d) = tokio::try_join!(weigh(&short, limit), weigh(&long, limit))?;
    Ok(a? + b.consume() + c + d + log.len())
}

pub fn run() {
    drive(|| all(2));
    drive(|| all(9));
}
