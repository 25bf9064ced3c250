//! A macro cannot move a `yield` into an `async` block, which another coroutine could then poll.

use coro_runtime::stream;

macro_rules! defer {
    ($value:expr) => {
        async { $value }
    };
}

fn main() {
    let _ = stream! {
        let deferred = defer!(yield 1);
        let _inner = stream! { yield "text"; deferred.await; };
    };
}
