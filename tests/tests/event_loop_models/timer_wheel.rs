//! The wheel against a sorted list.

#[path = "../../../coro-runtime/src/event_loop/paged.rs"]
#[expect(dead_code, reason = "the wheel needs only some of it")]
mod paged;
#[path = "../../../coro-runtime/src/event_loop/time/wheel.rs"]
mod wheel;

use paged::Paged;
use std::collections::BTreeSet;
use wheel::{MAX_TICK, Wheel};

#[test]
fn the_wheel_matches_a_sorted_list() {
    for seed in 0..100 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut wheel, mut now) = (Wheel::new(), 0u64);
        // Each timer's value is its number. The model has the armed ones, by tick and then by number.
        let (mut model, mut timers) = (BTreeSet::new(), Vec::new());
        let widest = random.u32(1..=50);
        for number in 0..4000 {
            let bits = random.u32(0..=widest);
            let distance = random.u64(..1 << bits);
            // The wheel fills and drains twice, so that its pages are freed and used again.
            let arming = if number / 1000 % 2 == 0 { 13 } else { 1 };
            match random.u8(..20) {
                choice if choice < arming => {
                    let tick = if random.u8(..10) == 0 { now.saturating_sub(distance) } else { now + distance };
                    let entry = (tick.clamp(now, MAX_TICK), number);
                    model.insert(entry);
                    timers.push((wheel.insert(tick, number), entry));
                }
                ..15 if !timers.is_empty() => {
                    let (index, entry) = timers.swap_remove(random.usize(..timers.len()));
                    assert_eq!(wheel.armed(index).is_some(), model.remove(&entry), "seed {seed}");
                    assert_eq!(wheel.remove(index), entry.1, "seed {seed}");
                }
                15 if random.u8(..10) == 0 => {
                    while wheel.fire(MAX_TICK).is_some() {}
                    wheel.rewind();
                    (model, now) = Default::default();
                }
                _ => {
                    now =
                        if random.bool() { wheel.next_tick().unwrap_or(now) } else { MAX_TICK.min(now + distance / 8) };
                    while model.first().is_some_and(|&(tick, _)| tick <= now) {
                        assert_eq!(wheel.fire(now).copied(), model.pop_first().map(|due| due.1), "seed {seed}");
                    }
                    assert_eq!(wheel.fire(now), None, "seed {seed}");
                    assert!(wheel.next_tick().is_none_or(|next| next > now), "seed {seed}");
                }
            }
            match (wheel.next_tick(), model.first()) {
                (Some(next), Some(&(first, _))) => assert!((now..=first).contains(&next), "seed {seed}"),
                (next, first) => assert!(next.is_none() && first.is_none(), "seed {seed}"),
            }
        }
    }
}
