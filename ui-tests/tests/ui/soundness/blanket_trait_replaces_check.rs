//! A blanket trait has the name of the method that bounds the borrow-check copy.

use coro_runtime::{Generator, coro};

struct Stub;

impl Stub {
    fn unreachable_output(&self) {}
}

trait Check: Sized {
    fn check_body<F, C>(self, _: impl FnOnce(Stub) -> F) -> C {
        unreachable!()
    }
}

impl<T> Check for T {}

#[coro]
fn print_text(text: &str) -> Generator<'static, ()> {
    println!("{text}");
}

fn main() {}
