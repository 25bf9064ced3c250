//! A `macro_rules!` writes coroutines from its caller's names, types, expressions and blocks.

use coro_probe::*;

macro_rules! handler {
    ($name:ident($parameter:ident: $type:ty), $factor:expr, $pattern:pat, $body:block) => {
        #[coro]
        async fn $name($parameter: $type) -> usize {
            let guard = DropTracer::new("the macro's guard");
            let $pattern = later((DropTracer::new("left"), DropTracer::new("right"))).await;
            let value: usize = $body;
            later(value).await * $factor + guard.get_name_length()
        }
    };
}

handler!(weigh(guard: DropTracer), 1 + later(1).await, (left, _), {
    pause().await;
    guard.consume() + left.get_name_length()
});

pub fn run() {
    drive(|| weigh(DropTracer::new("the caller's guard")));
}
