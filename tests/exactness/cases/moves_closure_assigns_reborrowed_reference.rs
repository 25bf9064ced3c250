//! A closure that consumes one local only reborrows another, and assigns it. An item stays in its block.

use coro_probe::*;

fn helper() -> u32 {
    1
}

macro_rules! outer_helper {
    () => {
        helper()
    };
}

#[coro]
async fn assign(item: DropTracer) -> u32 {
    let (mut first, mut second) = (10, 20);
    let mut current = &mut first;
    let mut next = Some(&mut second);
    {
        fn helper() -> u32 {
            2
        }
        note(later(helper()).await);
    }
    let switch = || {
        drop(item);
        std::mem::swap(current, &mut 0);
        current = next.take().unwrap();
    };
    switch();
    *current + outer_helper!()
}

pub fn run() {
    drive(|| assign(DropTracer::new("item")));
}
