//! The expected result type of a generic method of a saved local coerces its argument.

use coro_probe::*;

struct Factory;

impl Factory {
    fn wrap_value<T>(&self, value: T) -> Option<T> {
        Some(value)
    }
}

#[coro]
async fn make_value(factory: Factory) -> Option<Box<dyn std::fmt::Debug>> {
    pause().await;
    factory.wrap_value(Box::new(1_u8))
}

pub fn run() {
    drive(|| make_value(Factory));
}
