//! The macros of `futures` pin, poll and select over locals.

use coro_probe::*;
use futures::{FutureExt, StreamExt, pin_mut, stream};

#[coro]
async fn gather(name: DropTracer) -> Vec<usize> {
    let mut seen = Vec::new();
    let once = later(&name).fuse();
    let many = stream::iter([1, 2]).then(later).fuse();
    pin_mut!(once, many);
    note(futures::poll!(&mut once).is_pending());
    loop {
        futures::select_biased! {
            name = once => seen.push(name.get_name_length()),
            n = many.select_next_some() => seen.push(later(n).await),
            complete => break,
        }
    }
    // `select!` picks at random among what is ready, so only one future ever is.
    futures::select! {
        n = later(3).fuse() => seen.push(n),
        () = std::future::pending().fuse() => unreachable!(),
    }
    seen.push(futures::join!(later(4), later(5)).1);
    seen
}

pub fn run() {
    drive(|| gather(DropTracer::new("name")));
}
