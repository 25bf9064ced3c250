//! `#[coro]` with the attribute macros of tokio and tracing.

use crate::support::{in_both_lowerings, poll};
use coro_runtime::{SendTask, SuspendAlways, Task, block_on, coro, yield_now};
use std::error::Error;
use std::task::Waker;

fn get_span_name() -> Option<&'static str> {
    Some(tracing::Span::current().metadata()?.name())
}

type Job<'a, T> = Task<'a, T>;

macro_rules! tests {
    ($lowering:tt) => {
        #[coro(lowering = $lowering)]
        #[tokio::main(flavor = "current_thread")]
        async fn parse_on_tokio((text, offset): (&str, u32)) -> Result<u32, Box<dyn Error>> {
            // Only a coroutine can await an awaiter.
            SuspendAlways.await;
            let number: u32 = text.parse()?;
            Ok(tokio::spawn(std::future::ready(number)).await? + offset)
        }

        #[test]
        fn tokio_main_runs_the_coroutine() {
            assert_eq!(parse_on_tokio(("4", 1)).unwrap(), 5);
            assert!(parse_on_tokio(("four", 1)).is_err());
        }

        #[coro(lowering = $lowering)]
        #[tokio::test]
        #[should_panic = "joined 7"]
        async fn tokio_test_runs_the_coroutine() {
            SuspendAlways.await;
            let number = tokio::spawn(std::future::ready(7)).await.unwrap();
            std::panic::panic_any(format!("joined {number}"));
        }
    };
}

in_both_lowerings!(tests);

// The expansion of `#[instrument]` has the native lowering.
#[coro]
#[tracing::instrument(err)]
fn parse_traced(text: &str) -> SendTask<'_, Result<String, Box<dyn Error>>> {
    yield_now().await;
    Ok(format!("{} in {:?}", text.parse::<u32>()?, get_span_name()))
}

#[coro]
#[tracing::instrument(name = "renamed")]
fn trace_job() -> Job<'static, Option<&'static str>> {
    yield_now().await;
    get_span_name()
}

#[test]
fn a_named_task_is_in_its_span_only_while_it_runs() {
    let _subscriber = tracing::subscriber::set_default(tracing_subscriber::registry());
    let mut task = parse_traced("7");
    assert!(poll(&mut task, Waker::noop()).is_pending());
    assert_eq!(get_span_name(), None);
    assert_eq!(block_on(task).unwrap(), r#"7 in Some("parse_traced")"#);
    assert_eq!(block_on(trace_job()), Some("renamed"));
}
