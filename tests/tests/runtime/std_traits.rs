//! The traits of std and futures that the coroutine types implement.

use crate::support::{Manual, in_both_lowerings, poll};
use coro_runtime::{AsyncGenerator, Generator, SendAsyncGenerator, SendGenerator, SendTask, SendTwoWay};
use coro_runtime::{SuspendAlways, block_on, coro};
use futures::{Stream, future::FusedFuture};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::task::{Poll, Waker};

const _: () = {
    const fn require_unwind_safe<T: UnwindSafe + RefUnwindSafe>() {}
    require_unwind_safe::<(SendTask<u8>, SendGenerator<u8>, SendAsyncGenerator<u8>, SendTwoWay<u8, u8>)>();
    require_unwind_safe::<(coro_runtime::Task<u8>, Generator<u8>, AsyncGenerator<u8>)>();
};

macro_rules! tests {
    ($lowering:tt) => {
        #[coro(lowering = $lowering)]
        async fn pause_once() {
            SuspendAlways.await;
        }

        #[coro(lowering = $lowering)]
        fn yield_once() -> Generator<'static, u8> {
            co_yield!(1);
        }

        #[coro(lowering = $lowering)]
        fn stream_once() -> AsyncGenerator<'static, u8> {
            co_yield!(1);
        }

        #[test]
        fn a_task_is_terminated_once_it_has_returned() {
            let mut task = pause_once();
            assert!(poll(&mut task, Waker::noop()).is_pending() && !task.is_terminated());
            assert!(matches!(poll(&mut task, Waker::noop()), Poll::Ready(())) && task.is_terminated());
        }

        #[test]
        fn a_finished_generator_has_an_exact_size_hint() {
            let (mut generator, mut stream) = (yield_once(), stream_once());
            assert_eq!((generator.next(), block_on(stream.next())), (Some(1), Some(1)));
            assert_eq!([generator.size_hint(), stream.size_hint()], [(0, None); 2]);
            assert_eq!((generator.next(), block_on(stream.next())), (None, None));
            assert_eq!([generator.size_hint(), stream.size_hint()], [(0, Some(0)); 2]);
        }

        #[coro(lowering = $lowering)]
        fn pause_manually() -> Manual<'static> {
            SuspendAlways.await;
            0
        }

        #[test]
        fn debug_shows_the_state_and_the_line() {
            let format_location = |text| {
                let line = include_str!("std_traits.rs").lines().position(|line| line.contains(text)).unwrap() + 2;
                format!("state: 1, location: {}:{line}, done: false }}", file!())
            };
            let mut task = pause_once();
            assert!(poll(&mut task, Waker::noop()).is_pending());
            assert_eq!(
                format!("{task:?}"),
                format!(r#"Task {{ function: "pause_once", {}"#, format_location("fn pause_once"))
            );
            block_on(&mut task);
            assert_eq!(format!("{task:?}"), r#"Task { function: "pause_once", done: true }"#);

            let (mut generator, Manual(mut handle)) = (yield_once(), pause_manually());
            generator.next();
            handle.resume();
            assert!(format!("{generator:?}").ends_with(&format_location("fn yield_once")), "{generator:?}");
            assert!(format!("{handle:?}").ends_with(&format_location("fn pause_manually")), "{handle:?}");
        }
    };
}

in_both_lowerings!(tests);
