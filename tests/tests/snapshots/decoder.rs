//! A snapshot is untrusted input.

use crate::format::advance_steps;
use crate::support::{DropTracer, record_trace};
use coro_runtime::coro;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

type Edit<'e> = &'e dyn Fn(&mut Value);

fn decode_json<C: DeserializeOwned>(_: fn(usize) -> C, text: &str) -> Result<C, String> {
    serde_json::from_str(text).map_err(|error| error.to_string())
}

fn decode_bytes<C: DeserializeOwned>(_: fn(usize) -> C, bytes: &[u8]) -> Option<C> {
    postcard::from_bytes(bytes).ok()
}

#[test]
fn each_defect_has_its_own_error() {
    let remove_key = |object: &mut Value, key| drop(object.as_object_mut().unwrap().remove(key).unwrap());
    let defects: [(Edit<'_>, &str); 11] = [
        (&|snapshot| snapshot["version"] = json!(2), "has format version 2, and this release reads version 1"),
        (&|snapshot| snapshot["fingerprint"] = json!(7), "fingerprint is not that of `run_steps`"),
        (&|snapshot| snapshot["state"] = json!(4), "`run_steps` has no state 4: its states are 0 to 3"),
        (&|snapshot| snapshot["state"] = json!(3), "has the extra local `count` for its state"),
        (&|snapshot| remove_key(snapshot, "state"), "missing field `state`"),
        (&|snapshot| snapshot["line"] = json!(1), "unknown field `line`"),
        (&|snapshot| remove_key(&mut snapshot["locals"], "count"), "lacks the local `count`"),
        (&|snapshot| remove_key(&mut snapshot["locals"], "log"), "lacks the local `log`"),
        (&|snapshot| snapshot["locals"]["other"] = json!(1), "has the extra local `other`"),
        (&|snapshot| snapshot["locals"]["count"] = json!("2"), "invalid type: string \"2\", expected u32"),
        (&|snapshot| *snapshot = json!(1), "expected a snapshot of `run_steps`"),
    ];
    for (edit, expected) in defects {
        let mut snapshot = serde_json::to_value(advance_steps(1)).unwrap();
        edit(&mut snapshot);
        let error = decode_json(advance_steps, &snapshot.to_string()).err().expect(expected);
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_rejected_snapshot_drops_each_decoded_value_once() {
    let text =
        serde_json::to_string(&advance_steps(1)).unwrap().replace(r#""log":"log""#, r#""log":"log","log":"again""#);
    let trace =
        record_trace(|| assert!(decode_json(advance_steps, &text).err().unwrap().contains("the local `log` twice")));
    assert_eq!(trace, ["drop log", "drop guard"]);
}

#[test]
fn a_snapshot_of_another_body_is_rejected() {
    macro_rules! define_counter {
        ($module:ident, $name:ident, $start:literal) => {
            mod $module {
                #[super::coro]
                pub fn $name(limit: usize) -> impl Iterator<Item = usize> + super::Serialize + super::DeserializeOwned {
                    co_yield_from!($start..limit);
                }
            }
        };
    }
    define_counter!(original, count, 0);
    define_counter!(edited, count, 1);
    define_counter!(renamed, enumerate, 0);
    let snapshot = serde_json::to_string(&original::count(3)).unwrap();
    assert!(decode_json(original::count, &snapshot).is_ok());
    assert!(decode_json(edited::count, &snapshot).err().unwrap().contains("fingerprint"));
    assert!(decode_json(renamed::enumerate, &snapshot).err().unwrap().contains("fingerprint"));
}

#[test]
fn a_state_that_no_run_reaches_is_safe_to_resume() {
    fn fail() -> ! {
        panic!("it does not return")
    }
    #[coro]
    #[allow(unreachable_code, unused_variables)]
    fn run(_: usize) -> impl Iterator<Item = usize> + Serialize + DeserializeOwned {
        let held = DropTracer::new("held");
        fail();
        co_yield!(0);
        co_yield!(held.into_length());
    }
    let mut snapshot = serde_json::to_value(run(0)).unwrap();
    (snapshot["state"], snapshot["locals"]) = (json!(1), json!({}));
    assert!(decode_json(run, &snapshot.to_string()).err().unwrap().contains("lacks the local `held`"));
    snapshot["locals"]["held"] = json!("forged");
    assert_eq!(record_trace(|| assert!(decode_json(run, &snapshot.to_string()).unwrap().eq([6]))), ["drop forged"]);
}

#[test]
fn a_truncated_snapshot_is_rejected() {
    for steps in (0..6).map(advance_steps) {
        let (text, bytes) = (serde_json::to_string(&steps).unwrap(), postcard::to_vec(&steps).unwrap());
        assert!(
            (0..text.len()).all(|length| decode_json(advance_steps, &text[..length]).err().unwrap().contains("EOF"))
        );
        assert!((0..bytes.len()).all(|length| decode_bytes(advance_steps, &bytes[..length]).is_none()));
    }
}

/// Replaces a range of `bytes` with random bytes, or with a range of another snapshot.
fn mutate_bytes(rng: &mut fastrand::Rng, bytes: &mut Vec<u8>, corpus: &[Vec<u8>]) {
    let choose_range = |rng: &mut fastrand::Rng, length: usize| {
        let (start, limit) = (rng.usize(..=length), [1, 1, 8, 64][rng.usize(..4)]);
        start..(start + rng.usize(..=limit)).min(length)
    };
    let (range, donor) = (choose_range(rng, bytes.len()), &corpus[rng.usize(..corpus.len())]);
    let replacement = match rng.u8(..3) {
        0 => Vec::from_iter(range.clone().map(|_| rng.u8(..))),
        1 => Vec::from_iter(range.clone().map(|_| [rng.u8(..5), rng.u8(b'0'..b'5')][rng.usize(..2)])),
        _ => donor[choose_range(rng, donor.len())].to_vec(),
    };
    bytes.splice(range, replacement);
}

/// An accepted snapshot must survive a round trip, and run. `CORO_DECODER_ROUNDS` sets the number of inputs.
#[test]
fn mutated_snapshots_are_rejected_or_run() {
    let round_count = std::env::var("CORO_DECODER_ROUNDS").map_or(40_000, |count| count.parse().unwrap());
    let encode = |steps| [serde_json::to_vec(&steps).unwrap(), postcard::to_vec(&steps).unwrap()];
    let (corpus, mut accepted_count) = (Vec::from_iter((0..6).map(advance_steps).flat_map(encode)), 0);
    for seed in 0..round_count {
        let mut rng = fastrand::Rng::with_seed(seed);
        let index = rng.usize(..corpus.len());
        let mut bytes = corpus[index].clone();
        (0..rng.u8(1..4)).for_each(|_| mutate_bytes(&mut rng, &mut bytes, &corpus));
        record_trace(|| {
            let decoded = match index % 2 {
                0 => decode_json(advance_steps, &String::from_utf8_lossy(&bytes)).ok(),
                _ => decode_bytes(advance_steps, &bytes),
            };
            let Some(steps) = decoded else { return };
            accepted_count += 1;
            let copy = decode_json(advance_steps, &serde_json::to_string(&steps).unwrap()).unwrap();
            // A forged index may be out of bounds, which is an ordinary panic.
            let run = |steps| {
                std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| Vec::from_iter(Iterator::take(steps, 8))))
            };
            assert_eq!(run(steps).ok(), run(copy).ok(), "seed {seed}");
        });
    }
    assert!(accepted_count > round_count / 100, "only {accepted_count} inputs were accepted");
}
