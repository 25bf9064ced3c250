//! What a pattern only copied may change, a struct with a destructor moves nothing to `..`, and each arm notes its move.

use coro_probe::fixtures::*;

struct File {
    number: usize,
    flags: usize,
}

impl Drop for File {
    fn drop(&mut self) {
        trace_number(self.number + self.flags);
    }
}

fn die(_: Item) -> ! {
    panic!("die")
}

#[coro]
async fn replayed(outcome: Result<Item, Item>) -> u8 {
    let (mut pair, file, typed) = ((Some(1), make_item(1)), File { number: 1, flags: 2 }, (1, make_item(2)));
    pause().await;
    if let (Some(_number), moved) = pair {
        drop(moved);
        pair.0.take();
    }
    let wide = (make_item(3), (1, 2, 3, 4, 5, 6, make_item(4), 8), make_item(5));
    pause().await;
    let (_first, (_a, _b, _c, _d, _e, _f, _second, _h), _) = wide;
    let _other = File { number: 3, ..file };
    later(Holder { round: later(1).await, ..make() }).await;
    let (small, _item): (u8, Item) = typed;
    match outcome {
        Ok(value) => drop(value),
        Err(error) => {
            die(error);
            #[allow(unreachable_code)]
            drop(outcome);
        }
    }
    !small
}

#[coro]
async fn in_a_loop() {
    for round in 0..2 {
        let pair = (make_item(1), 0);
        let record = Holder { value: pair.0, round };
        pause().await;
        if round == 0 {
            Holder { value: make_item(2), ..record }.round.read_value();
        } else {
            drop(record.value);
            continue;
        }
        drop(record);
    }
}

impl Make for Holder {
    fn make() -> Self {
        Self { value: make(), round: 0 }
    }
}

struct Holder {
    value: Item,
    round: usize,
}

pub fn run() {
    explore_paths(|| Box::pin(replayed(make())));
    explore_paths(|| Box::pin(in_a_loop()));
}
