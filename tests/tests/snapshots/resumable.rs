//! Coroutines that take an answer and return a value.

use coro_runtime::Resumed::{Complete, Yielded};
use coro_runtime::{Resumable, TwoWay, coro};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fmt::Debug;

#[coro]
fn ask_words(
    count: u8,
) -> impl Resumable<String, Yield = u8, Return = String> + Clone + Debug + Serialize + DeserializeOwned {
    let mut text = String::new();
    for index in 0..count {
        let word = co_yield!(index);
        text += &word;
    }
    text
}

#[coro]
fn ask_number()
-> impl Resumable<String, Yield = u8, Return = Result<u32, String>> + Clone + Debug + Serialize + DeserializeOwned {
    let prefix = co_yield!(9);
    let empty = co_yield_from!(ask_words(0));
    let digits = co_yield_from!(ask_words(2));
    let number: u32 = (prefix + &empty + &digits).parse().map_err(|_| "not a number")?;
    Ok(number)
}

fn round_trip<C: Serialize + DeserializeOwned>(coroutine: &C) -> C {
    serde_json::from_str(&serde_json::to_string(coroutine).unwrap()).unwrap()
}

#[test]
fn a_delegate_is_saved_and_cloned_with_its_parent() {
    let mut number = round_trip(&ask_number());
    assert_eq!(number.start(), Yielded(9));
    assert_eq!(number.resume("1".into()), Yielded(0));
    assert_eq!(number.resume("2".into()), Yielded(1));
    assert!(format!("{number:?}").contains(r#"yield_from@3: ask_words { state: 1, "#), "{number:?}");
    assert_eq!(round_trip(&number).resume("3".into()), Complete(Ok(123)));
    assert_eq!(number.clone().resume("x".into()), Complete(Err("not a number".into())));
    assert_eq!(number.resume("4".into()), Complete(Ok(124)));
    assert!(round_trip(&number).done());
}

#[test]
fn an_answer_may_be_an_operand() {
    #[coro]
    fn append_answers(mut text: String) -> impl Resumable<&'static str, Yield = (), Return = String> + Clone {
        text += co_yield!();
        while co_yield!() == "again" {
            text += co_yield!();
        }
        text
    }
    let mut text = append_answers("a".into());
    assert_eq!(text.start(), Yielded(()));
    assert_eq!(["b", "again", "c"].map(|answer| text.resume(answer)), [const { Yielded(()) }; 3]);
    assert_eq!(text.clone().resume("end"), Complete("abc".into()));
}

#[test]
fn a_two_way_coroutine_is_resumable() {
    #[coro]
    fn double() -> TwoWay<'static, (), u32, u32> {
        co_yield!(()) * 2
    }
    #[coro]
    fn add_one() -> impl Resumable<u32, Yield = (), Return = u32> {
        co_yield_from!(double()) + 1
    }
    let mut sum = add_one();
    assert_eq!((sum.start(), sum.resume(4)), (Yielded(()), Complete(9)));
}

#[test]
#[should_panic = "`resume` called before `start`"]
fn an_answer_before_the_start_panics() {
    let _ = ask_words(1).resume(String::new());
}

#[test]
#[should_panic = "`resume` called on a coroutine that is done"]
fn an_answer_after_the_end_panics() {
    let mut words = ask_words(0);
    let _ = words.start();
    let _ = words.resume(String::new());
}
