//! A value that records its drop, and a check of every suspension of a coroutine.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::fmt::Debug;

thread_local! {
    static TRACE: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DropTracer(pub String);

impl DropTracer {
    pub fn new(name: &str) -> Self {
        Self(name.into())
    }

    pub fn get_length(&self) -> usize {
        self.0.len()
    }

    pub fn into_length(self) -> usize {
        self.0.len()
    }
}

impl Drop for DropTracer {
    fn drop(&mut self) {
        TRACE.with_borrow_mut(|trace| trace.push(format!("drop {}", self.0)));
    }
}

/// Returns what `action` drops.
pub fn record_trace(action: impl FnOnce()) -> Vec<String> {
    let outer = TRACE.take();
    action();
    TRACE.replace(outer)
}

/// The items and the drops of `coroutine`, if it is dropped after `limit` items.
fn trace_items(coroutine: impl Iterator<Item: Debug>, limit: usize) -> Vec<String> {
    record_trace(|| {
        coroutine.take(limit).for_each(|item| TRACE.with_borrow_mut(|trace| trace.push(format!("{item:?}"))))
    })
}

/// Checks that `create()` has the `expected` trace, and that at each suspension its clone and its restored
/// snapshots have the same remaining trace as it, when they finish and when they are cancelled.
#[track_caller]
pub fn check_snapshots<C>(create: impl Fn() -> C, expected: &str)
where
    C: Iterator<Item: Debug> + Clone + Serialize + DeserializeOwned,
{
    assert_eq!(trace_items(create(), usize::MAX).join(", "), expected);
    let item_count = create().count();
    for (consumed, limit) in (0..item_count + 2).flat_map(|consumed| [0, 1, usize::MAX].map(|limit| (consumed, limit)))
    {
        let mut original = create();
        (0..consumed).for_each(|_| drop(original.next()));
        let json = serde_json::to_string(&original).unwrap();
        let bytes = postcard::to_vec(&original).unwrap();
        let copies: [C; 4] = [
            original.clone(),
            serde_json::from_str(&json).unwrap(),
            serde_json::from_value(serde_json::to_value(&original).unwrap()).unwrap(),
            postcard::from_bytes(&bytes).unwrap(),
        ];
        let remaining = trace_items(original, limit);
        for copy in copies {
            assert_eq!(trace_items(copy, limit), remaining, "{json}");
        }
    }
}
