//! Version 1 of the stored format. The fixtures are what users have saved: never regenerate them, and never edit
//! the functions here.

use crate::support::DropTracer;
use coro_runtime::coro;
use serde::Serialize;
use serde::de::DeserializeOwned;

#[coro]
fn list_names(names: Vec<String>) -> impl Iterator<Item = String> + Serialize + DeserializeOwned {
    for index in 0..names.len() {
        co_yield!(names[index].clone());
    }
}

/// It has each kind of key, each kind of presence, and each token that the fingerprint normalizes.
#[coro]
pub fn run_steps(
    count: u32,
    (label, _step): (String, u8),
) -> impl Iterator<Item = String> + Serialize + DeserializeOwned {
    use std::iter::repeat_n;
    let (guard, log) = (DropTracer::new("guard"), DropTracer::new("log"));
    log.get_length();
    for step in 1..=count {
        let label = format!("{label} {step}");
        co_yield!(label.clone());
    }
    if count > 1 {
        drop(guard);
    }
    let names = repeat_n(&label, 2).map(|name| name.to_uppercase()).collect();
    drop(vec![count]);
    match count {
        0 => {
            return;
        }
        _ => co_yield_from!(list_names(names)),
    }
}

const ITEMS: [&str; 4] = ["step 1", "step 2", "STEP", "STEP"];

/// The coroutine of the fixtures, after `call_count` calls of `next`.
pub fn advance_steps(call_count: usize) -> impl Iterator<Item = String> + Serialize + DeserializeOwned {
    let mut steps = run_steps(2, ("step".into(), 0));
    (0..call_count).for_each(|_| drop(steps.next()));
    steps
}

fn check_fixture<C: Iterator<Item = String>>(_: fn(usize) -> C, call_count: usize, restored: C) {
    assert_eq!(Vec::from_iter(restored), ITEMS[call_count.min(ITEMS.len())..]);
}

#[test]
fn json_snapshots_of_version_1_are_restored() {
    let snapshots = Vec::from_iter(include_str!("fixtures/version_1.jsonl").lines());
    assert_eq!(snapshots.len(), ITEMS.len() + 2);
    for (call_count, snapshot) in snapshots.into_iter().enumerate() {
        check_fixture(advance_steps, call_count, serde_json::from_str(snapshot).unwrap());
        assert_eq!(serde_json::to_string(&advance_steps(call_count)).unwrap(), snapshot);
    }
}

#[test]
fn binary_snapshots_of_version_1_are_restored() {
    let mut bytes = &include_bytes!("fixtures/version_1.postcard")[..];
    for call_count in 0..ITEMS.len() + 2 {
        let restored;
        (restored, bytes) = postcard::take_from_bytes(bytes).unwrap();
        check_fixture(advance_steps, call_count, restored);
    }
    assert!(bytes.is_empty());
}

#[test]
fn a_format_that_would_omit_a_local_fails_to_save() {
    #[coro]
    fn repeat_limit(limit: Option<u8>) -> impl Iterator<Item = Option<u8>> + Serialize + DeserializeOwned {
        loop {
            co_yield!(limit);
        }
    }
    let error = toml::to_string(&repeat_limit(None)).unwrap_err();
    assert_eq!(error.to_string(), "this format cannot hold the value of `limit`");

    let mut restored = repeat_limit(None);
    assert_eq!(restored.next(), Some(None));
    restored = toml::from_str(&toml::to_string(&repeat_limit(Some(7))).unwrap()).unwrap();
    assert_eq!(restored.next(), Some(Some(7)));
}

#[test]
fn toml_holds_strings_arrays_and_tables() {
    let mut names = list_names(vec!["first".into(), "second".into()]);
    names.next();
    names = toml::from_str(&toml::to_string(&names).unwrap()).unwrap();
    assert!(names.eq(["second"]));
}
