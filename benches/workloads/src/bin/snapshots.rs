//! Resuming, cloning, saving and restoring a coroutine that is held by value.

use coro_runtime::{Resumable, Resumed, coro};
use diapause::{Coroutine, CoroutineState};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::hint::black_box;
use workloads::{Suite, sum_below, time};

const OPERATIONS: u64 = 100_000;

#[coro]
fn add_answers(
    count: u64,
    mut history: Vec<u64>,
) -> impl Resumable<u64, Yield = u64, Return = u64> + Clone + Serialize + DeserializeOwned {
    let mut total = 0;
    for index in 0..count {
        let answer = co_yield!(total);
        total += answer;
        if index % 4096 == 4095 {
            history.push(total);
        }
    }
    total + history.len() as u64
}

#[diapause::coroutine(yield = u64, resume = u64, fingerprint)]
#[derive(Clone, Serialize, Deserialize)]
fn add_answers_by_peer(count: u64, mut history: Vec<u64>) -> u64 {
    let mut total: u64 = 0;
    for index in 0u64..count {
        let answer = yield_!(total);
        total += answer;
        if index % 4096 == 4095 {
            history.push(total);
        }
    }
    total + history.len() as u64
}

/// Declares each workload for one peer. `create` returns a started coroutine, and `resume` the next total.
fn declare_cases<C: Clone + Serialize + DeserializeOwned>(
    suite: &Suite,
    peer: &str,
    create: impl Fn(Vec<u64>) -> C,
    resume: impl Fn(&mut C, u64) -> u64,
) {
    let repeat = |expected, operation: &mut dyn FnMut() -> u64| time(OPERATIONS, expected, operation);
    suite.case("snapshot_resume", peer, || {
        repeat(sum_below(OPERATIONS), &mut || {
            let mut coroutine = create(Vec::new());
            (0..OPERATIONS).fold(0, |_, answer| resume(black_box(&mut coroutine), answer))
        })
    });
    for (suffix, history) in [("", Vec::new()), ("/64", Vec::from_iter(0..64))] {
        let coroutine = create(history);
        let count = |operation: &mut dyn FnMut() -> bool| {
            repeat(OPERATIONS, &mut || (0..OPERATIONS).map(|_| u64::from(operation())).sum())
        };
        suite.case(&format!("snapshot_clone{suffix}"), peer, || {
            count(&mut || resume(&mut black_box(black_box(&coroutine).clone()), 1) == 1)
        });
        let (mut text, mut bytes) = (Vec::new(), [0; 1024]);
        suite.case(&format!("snapshot_save_json{suffix}"), peer, || {
            count(&mut || {
                text.clear();
                serde_json::to_writer(&mut text, black_box(&coroutine)).is_ok()
            })
        });
        suite.case(&format!("snapshot_save_binary{suffix}"), peer, || {
            count(&mut || black_box(postcard::to_slice(black_box(&coroutine), &mut bytes)).is_ok())
        });
        suite.case(&format!("snapshot_restore_json{suffix}"), peer, || {
            let text = serde_json::to_string(&coroutine).unwrap();
            count(&mut || resume(&mut serde_json::from_str(black_box(&text)).unwrap(), 1) == 1)
        });
    }
}

fn main() {
    let suite = Suite::from_args();
    let create = |history| {
        let mut coroutine = add_answers(black_box(u64::MAX), history);
        assert_eq!(coroutine.start(), Resumed::Yielded(0));
        coroutine
    };
    declare_cases(&suite, "coro", create, |coroutine, answer| match coroutine.resume(answer) {
        Resumed::Yielded(total) | Resumed::Complete(total) => total,
    });
    let create = |history| {
        let mut coroutine = add_answers_by_peer(black_box(u64::MAX), history);
        assert_eq!(coroutine.start(), CoroutineState::Yielded(0));
        coroutine
    };
    declare_cases(&suite, "diapause", create, |coroutine, answer| match coroutine.resume(answer) {
        CoroutineState::Yielded(total) | CoroutineState::Complete(total) => total,
    });
}
