//! `TwoWay`: answers, results, delegation and misuse.

use crate::support::{Guard, logged, on_small_stack, panic_of, raise};
use coro_runtime::Resumed::{Complete, Yielded};
use coro_runtime::{SendTwoWay, TwoWay, coro};

/// Yields the text so far, until it is answered with nothing. Panics at "!".
#[coro]
fn concatenate() -> SendTwoWay<'static, String, String, usize> {
    let (mut text, _guard) = (String::new(), Guard("inner"));
    loop {
        match co_yield!(text.clone()).as_str() {
            "" => return text.len(),
            "!" => raise(7),
            more => text += more,
        }
    }
}

#[coro]
fn twice() -> TwoWay<'static, String, String, [usize; 2]> {
    let _guard = Guard("outer");
    [co_yield_from!(concatenate()), co_yield_from!(concatenate())]
}

#[test]
fn each_yield_gets_its_answer() {
    let mut joiner = concatenate();
    assert!(!joiner.started());
    assert_eq!(joiner.start(), Yielded("".into()));
    assert_eq!(joiner.resume("ab".into()), Yielded("ab".into()));
    assert_eq!(joiner.resume("c".into()), Yielded("abc".into()));
    assert!(joiner.started() && !joiner.done());
    assert_eq!(joiner.resume("".into()), Complete(3));
    assert!(joiner.done());
}

#[test]
fn a_delegate_talks_to_the_resumer_and_gives_its_result() {
    let mut both = twice();
    assert_eq!(both.start(), Yielded("".into()));
    let steps = ["ab", "", "c", ""].map(|answer| both.resume(answer.into()));
    assert_eq!(steps, [Yielded("ab".into()), Yielded("".into()), Yielded("c".into()), Complete([2, 1])]);
}

#[test]
fn cancelling_and_panicking_go_leaf_first() {
    let (mut cancelled, mut panicking) = (twice(), twice());
    let _ = (cancelled.start(), panicking.start());
    drop(cancelled);
    assert_eq!(logged(), "drop inner, drop outer");
    assert_eq!(panic_of::<u32, _>(|| panicking.resume("!".into())), 7);
    assert_eq!(logged(), "unwind inner, unwind outer");
    assert!(panicking.done());
}

#[test]
fn deep_delegation_runs_on_a_small_stack() {
    #[coro]
    fn sum(count: u64) -> TwoWay<'static, u64, u64, u64> {
        if count == 0 { 0 } else { co_yield!(count) + co_yield_from!(sum(count - 1)) }
    }
    let run = || {
        let mut sum = sum(200_000);
        let mut step = sum.start();
        while let Yielded(count) = step {
            step = sum.resume(2 * count);
        }
        step
    };
    assert_eq!(on_small_stack(run), Complete(200_000 * 200_001));
}

#[test]
fn misuse_panics_with_what_to_do() {
    #[coro]
    fn delegate(inner: SendTwoWay<'static, String, String, usize>) -> TwoWay<'static, String, String, usize> {
        co_yield_from!(inner)
    }
    let mut joiner = concatenate();
    assert!(panic_of::<&str, _>(|| joiner.resume("a".into())).contains("called before `start`"));
    assert_eq!(joiner.start(), Yielded("".into()));
    assert!(panic_of::<&str, _>(|| joiner.start()).contains("call `resume`"));
    assert_eq!(joiner.resume("".into()), Complete(0));
    assert!(panic_of::<&str, _>(|| joiner.resume("a".into())).contains("is done"));
    assert!(panic_of::<&str, _>(|| delegate(joiner).start()).contains("has not started"));
}
