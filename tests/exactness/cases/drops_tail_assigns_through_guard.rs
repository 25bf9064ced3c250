//! A tail with a temporary assigns through a saved local that its block drops.

use coro_probe::*;

#[coro]
async fn replace_contents() -> usize {
    let mut boxed = Box::new(DropTracer::new("old"));
    pause().await;
    DropTracer::new("temporary").get_name_length() + {
        *boxed = DropTracer::new("new");
        1
    }
}

pub fn run() {
    drive(replace_contents);
}
