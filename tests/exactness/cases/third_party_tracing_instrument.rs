//! `#[instrument]` keeps its span around each poll, above or below `#[coro]`.
//! Needs `async fn`.

use coro_probe::*;

#[tracing::instrument(skip(extra), ret)]
#[coro]
async fn above(name: DropTracer, extra: DropTracer) -> usize {
    pause().await;
    tracing::info!("inside");
    name.get_name_length() + later(extra.consume()).await
}

#[coro]
#[tracing::instrument(fields(len = name.len()), err)]
async fn below(name: &str) -> Result<usize, std::num::ParseIntError> {
    let length = above(DropTracer::new(name), DropTracer::new("extra")).await;
    Ok(length + later(name).await.parse::<usize>()?)
}

pub fn run() {
    print_tracing();
    drive(|| below("12"));
    drive(|| below("twelve"));
}
