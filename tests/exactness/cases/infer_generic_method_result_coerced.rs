//! The result of a generic method of a saved local is coerced to a trait object.

use coro_probe::*;

struct Factory;

impl Factory {
    fn make_box<T>(&self, value: T) -> Box<T> {
        Box::new(value)
    }
}

#[coro]
async fn make_value(factory: Factory) -> Box<dyn std::fmt::Debug> {
    pause().await;
    factory.make_box(1_u8)
}

pub fn run() {
    drive(|| make_value(Factory));
}
