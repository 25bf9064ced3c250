//! The lines that two builds are compared by.

use std::cell::RefCell;
use std::fmt::{Arguments, Display, Write};

thread_local! {
    static BUFFER: RefCell<Option<String>> = const { RefCell::new(None) };
}

macro_rules! trace {
    ($($text:tt)*) => { $crate::trace::write_line(format_args!($($text)*)) };
}
pub(crate) use trace;

pub(crate) fn write_line(text: Arguments<'_>) {
    let text = text.to_string();
    BUFFER.with_borrow_mut(|buffer| match buffer {
        Some(buffer) => writeln!(buffer, "{text}").expect("a string takes any text"),
        None => println!("{text}"),
    });
}

/// Prints the trace of `action` in one write. The action must not use `println!`.
pub(crate) fn buffer_trace(action: impl FnOnce()) {
    BUFFER.set(Some(String::new()));
    action();
    print!("{}", BUFFER.take().unwrap_or_default());
}

/// Prints one line of the trace.
pub fn note(message: impl Display) {
    trace!("  {message}");
}

/// Prints `label` and returns `value`, to show when an operand is evaluated.
pub fn seen<T>(label: &str, value: T) -> T {
    trace!("  eval {label}");
    value
}
