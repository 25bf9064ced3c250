//! Parameters are tuple, struct, reference and `ref` patterns; unbound parts live to the end.

use coro_probe::*;

struct Span {
    start: u32,
    _tag: DropTracer,
}

#[coro]
async fn spread(
    (mut a, _): (DropTracer, DropTracer),
    Span { start, .. }: Span,
    &[x, y]: &[u32; 2],
    ref whole: DropTracer,
) -> u32 {
    a.push(later(start).await);
    whole.show();
    later(x).await + y
}

pub fn run() {
    drive(|| {
        let _tag = DropTracer::new("tag");
        let pair = (DropTracer::new("a"), DropTracer::new("unbound"));
        spread(pair, Span { start: 3, _tag }, &[4, 5], DropTracer::new("whole"))
    });
}
