//! A macro named `vec!` that only borrows its elements leaves them in their locals.

use coro_probe::*;

macro_rules! vec {
    ($($element:expr),*) => {
        Vec::from([$($element.to_string()),*])
    };
}

#[coro]
async fn list_names() -> usize {
    let item = DropTracer::new("item");
    pause().await;
    let names = vec![item, 1];
    names.len() + item.consume()
}

pub fn run() {
    drive(list_names);
}
