//! A tail expression's temporaries drop before the block's locals, and those before the parameters.
//! Needs edition 2024.

use coro_probe::*;
use std::cell::RefCell;

#[coro]
async fn tails(_parameter: DropTracer) -> usize {
    let inner = {
        let _local = DropTracer::new("block local");
        DropTracer::new("block tail").get_name_length() + later(1).await
    };
    let cell = RefCell::new(DropTracer::new("cell"));
    cell.borrow().get_name_length() + later(DropTracer::new("fn tail").name()).await.len() + inner
}

pub fn run() {
    drive(|| tails(DropTracer::new("parameter")));
}
