//! A `Send` future dereferences a `!Sync` value before it suspends, and so on the thread that owns it.
//! Needs `async fn`.

use coro_probe::*;

use std::cell::LazyCell;
use std::task::{Context, Waker};
use std::thread;

fn get_thread_name() -> String {
    thread::current().name().unwrap_or("worker").to_string()
}

thread_local! {
    static THREAD_NAME: &'static LazyCell<String> = Box::leak(Box::new(LazyCell::new(get_thread_name as fn() -> String)));
}

fn format_label(name: &str, count: u32) -> String {
    format!("{name} {count}")
}

#[coro]
async fn make_label() -> String {
    format_label(THREAD_NAME.with(|name| *name), later(1).await)
}

pub fn run() {
    let mut future = Box::pin(make_label());
    note(format!(
        "{:?}",
        future
            .as_mut()
            .poll(&mut Context::from_waker(Waker::noop()))
    ));
    let poll_again = move || {
        note(format!(
            "{:?}",
            future
                .as_mut()
                .poll(&mut Context::from_waker(Waker::noop()))
        ))
    };
    thread::spawn(poll_again).join().unwrap();
    note(format!(
        "the main thread's cell holds {}",
        THREAD_NAME.with(|name| name.as_str())
    ));
}
