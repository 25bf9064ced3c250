//! Each snapshot trait works alone.

use crate::support::{DropTracer, record_trace};
use coro_runtime::coro;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};

#[test]
fn a_clone_may_borrow_what_the_caller_owns() {
    #[coro]
    fn split_words<'t, T: Clone>(
        text: &'t str,
        tags: &'t [T],
    ) -> impl Iterator<Item = (&'t str, T)> + Clone + use<'t, T> {
        let get_tag = move |index: usize| tags[index].clone();
        for (index, word) in text.split(' ').enumerate() {
            let tag = get_tag(index);
            co_yield!((word, tag));
        }
    }
    let text = String::from("a b c");
    let mut words = split_words(&text, &[1, 2, 3]);
    words.next();
    let moved = Box::new(words.clone());
    assert!(words.eq([("b", 2), ("c", 3)]) && moved.eq([("b", 2), ("c", 3)]));
}

#[test]
fn a_method_may_name_self_in_a_macro() {
    struct Label(&'static str);

    impl Label {
        #[coro]
        fn number_lines(&self, count: u8) -> impl Iterator<Item = String> + Clone + Send {
            for line in 0..count {
                co_yield!(format!("{} {line}", self.0));
            }
        }
    }
    let mut lines = Label("line").number_lines(2);
    lines.next();
    assert!(lines.clone().eq(["line 1"]));
}

#[test]
fn debug_shows_the_state_the_line_and_the_live_locals() {
    const FIRST_LINE: u32 = line!() + 2;
    #[coro]
    fn add_up(totals: &mut Vec<u32>, count: u32) -> impl Iterator<Item = ()> + Debug {
        for step in 0..count {
            co_yield!();
            totals.push(step);
        }
    }
    let mut totals = Vec::new();
    let mut steps = add_up(&mut totals, 2);
    assert_eq!(
        format!("{steps:?}"),
        format!("add_up {{ state: 0, line: {FIRST_LINE}, locals: {{totals: [], count: 2}} }}")
    );
    steps.nth(1);
    let locals = "{totals: [0], step: 1, for@1: 2..2}";
    assert_eq!(format!("{steps:?}"), format!("add_up {{ state: 1, line: {}, locals: {locals} }}", FIRST_LINE + 2));
    assert_eq!((steps.next(), steps.next(), steps.size_hint()), (None, None, (0, Some(0))));
    assert_eq!(format!("{steps:?}"), "add_up { done: true }");
}

#[test]
fn the_fingerprint_does_not_depend_on_the_bounds() {
    mod writer {
        #[super::coro]
        pub fn count_to(limit: u8) -> impl Iterator<Item = u8> + serde::Serialize {
            co_yield_from!(0..limit);
        }
    }
    #[coro]
    fn count_to(limit: u8) -> impl Iterator<Item = u8> + DeserializeOwned {
        co_yield_from!(0..limit);
    }
    fn restore<C: DeserializeOwned>(_: fn(u8) -> C, saved: impl Serialize) -> C {
        serde_json::from_value(serde_json::to_value(saved).unwrap()).unwrap()
    }
    let mut numbers = writer::count_to(3);
    numbers.next();
    assert!(restore(count_to, numbers).eq([1, 2]));
}

#[test]
fn a_panic_drops_the_locals_and_finishes_the_coroutine() {
    #[coro]
    fn fail(_first: DropTracer) -> impl Iterator<Item = ()> + Clone {
        let _second = DropTracer::new("second");
        co_yield!();
        panic!("in the body");
    }
    let mut failing = fail(DropTracer::new("first"));
    failing.next();
    let trace = record_trace(|| assert!(catch_unwind(AssertUnwindSafe(|| failing.next())).is_err()));
    assert_eq!(trace, ["drop second", "drop first"]);
    assert!(record_trace(|| assert!(failing.clone().chain(failing).next().is_none())).is_empty());
}

#[test]
fn a_panic_in_clone_drops_the_values_that_were_cloned() {
    struct PanicOnClone(#[expect(dead_code)] String);

    impl Clone for PanicOnClone {
        fn clone(&self) -> Self {
            panic!("in `clone`")
        }
    }
    #[coro]
    fn hold(_first: DropTracer, _second: PanicOnClone, _third: DropTracer) -> impl Iterator<Item = ()> + Clone {
        co_yield!();
    }
    let original = hold(DropTracer::new("first"), PanicOnClone(String::new()), DropTracer::new("third"));
    assert_eq!(record_trace(|| assert!(catch_unwind(|| original.clone()).is_err())), ["drop first"]);
    assert_eq!(record_trace(|| drop(original)), ["drop first", "drop third"]);
}
