//! `Script`: the context of each resume, delegation, cancellation and misuse.

use crate::support::{Guard, in_both_lowerings, log, logged, on_small_stack, panic_of, raise};
use coro_runtime::Resumed::{Complete, Yielded};
use coro_runtime::{Coroutine, Handle, Script, SendScript, coro};
use std::fmt::Write;
use std::rc::Rc;

type Values = Vec<u32>;

/// Writes to the context when it is dropped.
struct PushOnDrop<'c>(&'c mut Values, u32);

impl Drop for PushOnDrop<'_> {
    fn drop(&mut self) {
        self.0.push(self.1);
    }
}

type UnitPromise = <Script<'static, usize, Values> as Coroutine<'static>>::Promise;

/// Exposes the handle of a frame that has the built-in promise.
struct RawScript(Handle<'static, UnitPromise>);

impl Coroutine<'static> for RawScript {
    type Promise = UnitPromise;

    fn get_return_object(handle: Handle<'static, UnitPromise>) -> Self {
        Self(handle)
    }
}

macro_rules! define_tests {
    ($lowering:tt) => {
        /// Pushes `1..=count`, one at each resume, and yields the context's length. Panics if the context starts with 0.
        #[coro(lowering = $lowering)]
        fn push_numbers(count: u32) -> SendScript<'static, usize, Values, u32> {
            let _guard = Guard("inner");
            for number in 1..=count {
                let values = co_context!();
                if values.first() == Some(&0) {
                    let _push = PushOnDrop(values, 9);
                    raise(7);
                }
                values.push(number);
                co_yield!(values.len());
            }
            co_context!().iter().sum()
        }

        #[coro(lowering = $lowering)]
        fn wrap_delegate(inner: SendScript<'static, usize, Values, u32>) -> SendScript<'static, usize, Values, u32> {
            let _guard = Guard("outer");
            let sum = co_yield_from!(inner);
            co_context!().push(sum);
            sum + 1
        }

        #[test]
        fn each_resume_has_its_own_context() {
            let mut script = push_numbers(2);
            for (mut values, step, expected) in
                [(vec![], Yielded(1), vec![1]), (vec![5], Yielded(2), vec![5, 2]), (vec![8], Complete(8), vec![8])]
                    .map(|(values, step, expected)| (Box::new(values), step, expected))
            {
                assert!(!script.done());
                assert_eq!((script.resume(&mut values), *values), (step, expected));
            }
            assert!(script.done());
        }

        #[test]
        fn a_place_in_the_context_is_evaluated_after_its_assigned_value() {
            #[coro(lowering = $lowering)]
            fn assign_sum() -> Script<'static, usize, Values> {
                co_context!()[0] = co_yield_from!(push_numbers(1));
                *co_context!() = vec![co_context!()[0], co_yield_from!(push_numbers(1))];
            }
            let (mut script, mut contexts) = (assign_sum(), [vec![], vec![2, 3], vec![4]]);
            assert_eq!(contexts.each_mut().map(|values| script.resume(values)), [Yielded(1), Yielded(3), Complete(())]);
            assert_eq!(contexts, [vec![1], vec![5, 3, 1], vec![5, 4]]);
        }

        #[test]
        fn one_local_holds_the_context_of_each_resume_in_turn() {
            #[coro(lowering = $lowering)]
            fn write_letters() -> Script<'static, u8, dyn Write, std::fmt::Result> {
                let mut output = co_context!();
                write!(output, "a")?;
                co_yield_from!(1..3);
                output = co_context!();
                write!(output, "b")
            }
            let (mut script, mut texts) = (write_letters(), [const { String::new() }; 3]);
            assert_eq!(texts.each_mut().map(|text| script.resume(text)), [Yielded(1), Yielded(2), Complete(Ok(()))]);
            assert_eq!(texts, ["a", "", "b"]);
        }

        #[test]
        fn a_started_chain_becomes_a_delegate() {
            let (mut inner, mut first, mut second) = (wrap_delegate(push_numbers(2)), vec![], vec![]);
            assert_eq!(inner.resume(&mut first), Yielded(1));
            let mut outer = wrap_delegate(inner);
            assert_eq!([outer.resume(&mut second), outer.resume(&mut second)], [Yielded(1), Complete(4)]);
            assert_eq!((first, second), (vec![1], vec![2, 2, 3]));
        }

        #[test]
        fn a_script_resumes_another_with_a_part_of_its_context() {
            #[coro(lowering = $lowering)]
            fn push_to_second() -> Script<'static, usize, (u8, Values)> {
                let mut inner = push_numbers(1);
                while let Yielded(length) = inner.resume(&mut co_context!().1) {
                    co_yield!(length);
                }
            }
            let (mut script, mut pair) = (push_to_second(), (0, vec![]));
            assert_eq!([script.resume(&mut pair), script.resume(&mut pair)], [Yielded(1), Complete(())]);
            assert_eq!(pair.1, [1]);
        }

        #[test]
        fn deep_delegation_runs_on_a_small_stack() {
            #[coro(lowering = $lowering)]
            fn add_counts(count: u64) -> Script<'static, (), u64> {
                if count > 0 {
                    co_yield!();
                    *co_context!() += count;
                    co_yield_from!(add_counts(count - 1));
                }
            }
            let run_script = || {
                let (mut script, mut sum) = (add_counts(200_000), 0);
                while script.resume(&mut sum) == Yielded(()) {}
                sum
            };
            assert_eq!(on_small_stack(run_script), 100_000 * 200_001);
        }

        #[test]
        fn cancellation_needs_no_context() {
            let mut script = wrap_delegate(push_numbers(2));
            assert_eq!(script.resume(&mut Box::new(vec![])), Yielded(1));
            drop(script);
            assert_eq!(logged(), "drop inner, drop outer");
        }

        #[test]
        fn a_panic_drops_each_local_before_resume_unwinds() {
            let (mut script, mut values) = (wrap_delegate(push_numbers(2)), vec![0]);
            assert_eq!(script.resume(&mut vec![]), Yielded(1));
            assert_eq!(panic_of::<u32, _>(|| script.resume(&mut values)), 7);
            assert_eq!((logged().as_str(), values, script.done()), ("unwind inner, unwind outer", vec![0, 9], true));
        }

        #[test]
        fn a_send_script_takes_a_context_that_is_not_send() {
            #[coro(lowering = $lowering)]
            fn read_twice() -> SendScript<'static, u32, Rc<u32>, u32> {
                let shared = co_context!();
                let value = **shared;
                co_yield!(value);
                **co_context!()
            }
            let mut script = read_twice();
            assert_eq!(script.resume(&mut Rc::new(1)), Yielded(1));
            assert_eq!(std::thread::spawn(move || script.resume(&mut Rc::new(2))).join().unwrap(), Complete(2));
        }

        #[test]
        fn a_script_that_is_done_cannot_be_resumed_or_delegated_to() {
            let mut script = push_numbers(0);
            assert_eq!(script.resume(&mut vec![]), Complete(0));
            assert!(panic_of::<String, _>(|| script.resume(&mut vec![])).starts_with("`resume` called on"));
            assert!(
                panic_of::<String, _>(|| wrap_delegate(script).resume(&mut vec![])).starts_with("`co_yield_from!`")
            );
        }

        #[test]
        fn a_handle_does_not_expose_the_context_of_an_earlier_resume() {
            #[coro(lowering = $lowering)]
            fn delegate_under_handle(inner: SendScript<'static, usize, Values, u32>) -> RawScript {
                co_yield_from!(inner);
            }
            let mut inner = push_numbers(2);
            assert_eq!(inner.resume(&mut Box::new(vec![])), Yielded(1));
            let RawScript(mut handle) = delegate_under_handle(inner);
            assert!(panic_of::<String, _>(|| handle.resume()).contains("outside `Script::resume`"));
        }
    };
}

in_both_lowerings!(define_tests);

#[test]
fn macros_take_and_expand_to_the_context() {
    macro_rules! push_and_yield {
        ($value:expr) => {{
            let value = $value;
            co_context!().push(value);
            co_yield!(co_context!().len());
        }};
    }
    #[coro]
    fn push_hidden() -> Script<'static, usize, Values> {
        push_and_yield!(4);
    }
    #[coro]
    fn yield_length() -> Script<'static, usize, Values, usize> {
        vec![co_yield!(co_context!().len() + 1); 2].len()
    }
    #[coro]
    fn push_visible() -> Script<'static, usize, Values, String> {
        co_yield_from!(push_hidden());
        push_and_yield!(co_context!()[0] + 1);
        assert_eq!(co_yield_from!(yield_length()), 2);
        format!("{:?}", co_context!())
    }
    let (mut script, mut values) = (push_visible(), vec![]);
    let steps = [(); 4].map(|()| script.resume(&mut values));
    assert_eq!(steps, [Yielded(1), Yielded(2), Yielded(3), Complete("[4, 5]".into())]);
}

#[test]
fn a_pending_await_in_a_macro_cancels_the_chain_while_the_context_is_borrowed() {
    macro_rules! await_future {
        ($future:expr) => {
            $future.await
        };
    }
    #[coro]
    fn hold_context() -> Script<'static, usize, Values> {
        let _push = PushOnDrop(co_context!(), 1);
        log(await_future!(std::future::ready("ready")));
        await_future!(std::future::pending::<()>());
    }
    #[coro]
    fn wrap_holder() -> Script<'static, usize, Values> {
        let _guard = Guard("outer");
        co_yield_from!(hold_context());
    }
    let (mut script, mut values) = (wrap_holder(), vec![]);
    assert!(panic_of::<&str, _>(|| script.resume(&mut values)).contains("awaited a pending future"));
    assert_eq!((logged().as_str(), values, script.done()), ("ready, drop outer", vec![1], true));
    assert_eq!(format!("{script:?}"), "Script { done: true }");
}
