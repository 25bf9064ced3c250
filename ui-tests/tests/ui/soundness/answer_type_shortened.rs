//! If the answer type were covariant, a short borrow could reach a body that keeps it for ever.

use coro_runtime::TwoWay;

fn shorten<'a>(keeper: TwoWay<'static, (), &'static str>) -> TwoWay<'static, (), &'a str> {
    keeper
}

fn main() {}
