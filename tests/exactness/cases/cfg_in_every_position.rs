//! `#[cfg]` removes parameters, statements, tails, arms, fields, elements and arguments.

use coro_probe::*;

struct Pair {
    first: DropTracer,
    #[cfg(any())]
    second: DropTracer,
}

#[coro]
async fn select_parts(#[cfg(any())] absent: Absent, #[cfg(all())] kept: DropTracer) -> usize {
    #[cfg(any())]
    let kept = absent.await;
    #[cfg(all())]
    #[allow(unused_mut)]
    let mut pair = Pair {
        #[cfg(not(any()))]
        first: later(kept.child("first")).await,
        #[cfg(any())]
        second: kept,
    };
    let lengths = [
        #[cfg(any())]
        absent.await,
        pair.first.get_name_length(),
    ];
    match later(#[cfg(any())] 0, #[cfg(all())] lengths.len()).await {
        #[cfg(any())]
        1 => return 0,
        #[cfg(all())]
        1 => pause().await,
        _ => note("another length"),
    }
    let Pair { first, #[cfg(any())] second } = pair;
    #[cfg(all())]
    {
        later(first.get_name_length() + kept.consume()).await
    }
    #[cfg(any())]
    {
        #[cfg(true)]
        absent()
    }
}

#[coro]
async fn allow_lint_on_statement() {
    let held = DropTracer::new("held");
    for _ in 0..2 {
        pause().await;
        #[allow(unused_must_use)]
        note(held.name())
    }
}

pub fn run() {
    drive(|| select_parts(DropTracer::new("kept")));
    drive(allow_lint_on_statement);
}
