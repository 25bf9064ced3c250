//! What each construct saves.

use crate::support::{DropTracer, check_snapshots};
use coro_runtime::coro;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Defines a function that returns an iterator with every snapshot trait.
macro_rules! define_coroutine {
    (fn $name:ident $parameters:tt -> $item:ty $body:block) => {
        #[coro]
        fn $name $parameters -> impl Iterator<Item = $item> + Clone + Serialize + DeserializeOwned $body
    };
}

/// It has none of the snapshot traits.
struct Connection(DropTracer);

impl Connection {
    fn close(self) -> usize {
        self.0.get_length()
    }
}

#[derive(Clone, Serialize, Deserialize)]
enum Phase {
    Counting(usize),
    Holding(DropTracer),
    Done,
}

#[test]
fn loops_save_their_iterators() {
    define_coroutine!(
        fn run(count: u8) -> String {
            let mut total = 0;
            for row in 1..count {
                for column in 254..=255_u8 {
                    total += row;
                    co_yield!(format!("{column}:{total}"));
                }
            }
        }
    );
    check_snapshots(|| run(3), r#""254:1", "255:2", "254:4", "255:6""#);
}

#[test]
fn an_exhausted_inclusive_range_stays_exhausted() {
    #[coro]
    fn run<I>(items: I) -> impl Iterator<Item = I::Item> + Clone + Serialize + DeserializeOwned
    where
        I: Iterator + Clone + Serialize + DeserializeOwned,
    {
        co_yield_from!(items);
    }
    check_snapshots(|| run(u8::MAX..=u8::MAX), "255");
    check_snapshots(|| run('a'..='b'), "'a', 'b'");
}

#[test]
fn a_local_that_is_never_read_is_still_dropped() {
    define_coroutine!(
        fn run(_first: DropTracer, _: DropTracer) -> u8 {
            let _held = DropTracer::new("outer");
            {
                let _held = DropTracer::new("inner");
                co_yield!(1);
            }
            co_yield!(2);
        }
    );
    check_snapshots(|| run(DropTracer::new("a"), DropTracer::new("b")), "1, drop inner, 2, drop outer, drop b, drop a");
}

#[test]
fn a_conditional_move_is_saved() {
    define_coroutine!(
        fn run(moves: bool) -> usize {
            let (held, _late);
            held = DropTracer::new("held");
            co_yield!(held.get_length());
            if moves {
                drop(held);
                _late = DropTracer::new("late");
            }
            co_yield!(0);
        }
    );
    check_snapshots(|| run(true), "4, drop held, 0, drop late");
    check_snapshots(|| run(false), "4, 0, drop held");
}

#[test]
fn a_local_that_is_moved_or_out_of_scope_needs_no_bound() {
    define_coroutine!(
        fn run() -> usize {
            let first = Connection(DropTracer::new("first"));
            drop(first);
            let second = Connection(DropTracer::new("second"));
            co_yield!(second.close());
            {
                let _third = Connection(DropTracer::new("third"));
            }
            co_yield!(0);
        }
    );
    check_snapshots(run, "drop first, drop second, 6, drop third, 0");
}

#[test]
fn a_borrow_may_end_before_the_suspension() {
    define_coroutine!(
        fn run(mut stack: Vec<String>) -> usize {
            while !stack.is_empty() {
                let top = stack.last_mut().unwrap();
                top.push('!');
                let text = top.trim();
                co_yield!(text.trim_start().len());
                stack.pop();
            }
        }
    );
    check_snapshots(|| run(vec!["a".into(), " bc".into()]), "3, 2");
}

#[test]
fn a_pattern_may_consume_a_local() {
    define_coroutine!(
        fn run((mut phase, extra): (Phase, Result<usize, DropTracer>), is_matched: bool) -> usize {
            if is_matched && let Ok(number) = extra {
                co_yield!(number);
            }
            loop {
                match phase {
                    Phase::Counting(count) => {
                        co_yield!(count);
                        phase = Phase::Holding(DropTracer::new("held"));
                    }
                    Phase::Holding(held) => {
                        co_yield!(held.get_length());
                        phase = Phase::Done;
                    }
                    Phase::Done => break,
                }
            }
            co_yield!(0);
        }
    );
    check_snapshots(|| run((Phase::Counting(7), Ok(1)), true), "1, 7, 4, drop held, 0");
    check_snapshots(|| run((Phase::Done, Err(DropTracer::new("error"))), true), "0, drop error");
}

#[test]
fn a_pattern_may_consume_a_temporary() {
    fn get_phase(index: usize) -> Phase {
        [Phase::Counting(7), Phase::Holding(DropTracer::new("held")), Phase::Done].into_iter().nth(index).unwrap()
    }
    define_coroutine!(
        fn run() -> usize {
            let mut phases = vec![Phase::Done, get_phase(1), Phase::Counting(7)];
            while !phases.is_empty() {
                match phases.pop().unwrap() {
                    Phase::Counting(count) => co_yield!(count),
                    Phase::Holding(held) => co_yield!(held.into_length()),
                    Phase::Done => co_yield!(0),
                }
            }
        }
    );
    check_snapshots(run, "7, drop held, 4, 0");
}

#[test]
fn format_drops_its_temporaries_before_the_suspension() {
    #[coro]
    fn run_pooled() -> impl Iterator<Item = String> {
        co_yield!(format!("{}", DropTracer::new("temporary").get_length()));
    }
    define_coroutine!(
        fn run() -> String {
            co_yield!(format!("{}", DropTracer::new("temporary").get_length()));
        }
    );
    check_snapshots(run, r#"drop temporary, "9""#);
    let mut pooled = run_pooled();
    assert_eq!(crate::support::record_trace(|| drop(pooled.next())), ["drop temporary"]);
}

#[test]
fn a_delegate_is_saved_with_its_parent() {
    define_coroutine!(
        fn count_down(from: u8) -> u8 {
            let _held = DropTracer::new("child");
            for step in 0..from {
                co_yield!(from - step);
            }
        }
    );
    define_coroutine!(
        fn run() -> u8 {
            let _held = DropTracer::new("parent");
            co_yield_from!(count_down(2));
            co_yield_from!(8..=9);
        }
    );
    check_snapshots(run, "2, 1, drop child, 8, 9, drop parent");
}

#[test]
fn a_question_mark_yields_the_last_item() {
    define_coroutine!(
        fn run(words: Vec<String>) -> Result<u8, String> {
            for index in 0..words.len() {
                let number = words[index].parse::<u8>().map_err(|_| format!("word {index}"))?;
                co_yield!(Ok(number));
            }
        }
    );
    check_snapshots(|| run(["1", "x", "3"].map(String::from).into()), r#"Ok(1), Err("word 1")"#);
}

#[test]
fn a_body_need_not_suspend() {
    define_coroutine!(
        fn run(held: DropTracer) -> u8 {
            held.get_length();
        }
    );
    check_snapshots(|| run(DropTracer::new("held")), "drop held");
}

#[test]
fn drop_flags_may_fill_several_words() {
    macro_rules! define_run {
        ($($name:ident)*) => {
            define_coroutine!(fn run() -> usize {
                $(let $name = String::from(stringify!($name));)*
                let _last = DropTracer::new("last");
                co_yield!(0);
                co_yield!(0 $(+ $name.len())*);
            });
        };
    }
    define_run!(a0 a1 a2 a3 a4 a5 a6 a7 a8 a9 b0 b1 b2 b3 b4 b5 b6 b7 b8 b9 c0 c1 c2 c3 c4 c5 c6 c7 c8 c9 d0 d1 d2 d3);
    check_snapshots(run, "0, 68, drop last");
}

#[test]
fn a_yielded_value_may_have_temporaries_with_nothing_to_drop() {
    #[derive(Debug)]
    #[expect(dead_code, reason = "the trace prints the fields")]
    enum Event {
        Text(String),
        N(u32),
    }
    define_coroutine!(
        fn run(numbers: Vec<u32>, mut names: Vec<String>) -> Event {
            co_yield!(Event::Text("literal".to_string()));
            co_yield!(Event::N(1 + numbers.iter().sum::<u32>()));
            co_yield!(Event::N(*numbers.last().unwrap()));
            co_yield!(names.pop().map(Event::Text).unwrap());
        }
    );
    check_snapshots(|| run(vec![2, 3], vec!["name".into()]), r#"Text("literal"), N(6), N(3), Text("name")"#);
}

#[test]
fn a_loop_may_destructure_its_items() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Entry {
        name: DropTracer,
        count: usize,
    }
    #[derive(Clone, Serialize, Deserialize)]
    struct Entries(Vec<Entry>);

    impl Iterator for Entries {
        type Item = Entry;

        fn next(&mut self) -> Option<Entry> {
            self.0.pop()
        }
    }
    define_coroutine!(
        fn run() -> usize {
            let entries = Entries(vec![Entry { name: DropTracer::new("name"), count: 2 }]);
            for Entry { name, count } in entries {
                co_yield!(count);
                co_yield!(name.get_length());
            }
        }
    );
    check_snapshots(run, "2, 4, drop name");
}

#[test]
fn no_local_has_the_key_of_an_iterator_or_a_delegate() {
    define_coroutine!(
        fn run(yield_from: u8, parameter: u8, (r#for, _last): (u8, u8)) -> u8 {
            let (parameter, yield_from) = (parameter + 1, yield_from + 1);
            for _ in 0..1 {
                co_yield!(0);
                co_yield_from!(0..1);
            }
            co_yield!(parameter + yield_from + r#for);
        }
    );
    check_snapshots(|| run(1, 2, (3, 4)), "0, 0, 8");
}

#[test]
fn a_value_that_is_neither_read_nor_dropped_is_not_saved() {
    define_coroutine!(
        fn run() -> u8 {
            let (typed, inferred) = (1_u8, u8::default());
            co_yield!(0);
            co_yield!(typed + inferred);
        }
    );
    let mut numbers = run();
    numbers.nth(1);
    assert_eq!(serde_json::to_value(numbers).unwrap()["locals"], serde_json::json!({}));
}
