//! A `move` closure passes `pair.0.1` to a macro, and captures only that field.

use coro_probe::*;

macro_rules! print_value {
    ($value:expr) => {
        note($value)
    };
}

#[coro]
async fn print_column(pair: ((u32, u32), DropTracer)) -> usize {
    let print = move || print_value!(pair.0.1);
    pause().await;
    print();
    pair.1.consume()
}

pub fn run() {
    drive(|| print_column(((1, 2), DropTracer::new("text"))));
}
