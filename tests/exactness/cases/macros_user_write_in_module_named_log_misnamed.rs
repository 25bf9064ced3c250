//! A private `log::write!` adds a prefix.

use coro_probe::*;

use std::fmt::Write;

mod log {
    macro_rules! write_with_prefix {
        ($destination:expr, $text:literal) => {
            $destination.write_fmt(format_args!("[log] {}", $text))
        };
    }
    pub(crate) use write_with_prefix as write;
}

#[coro]
async fn format_entry(mut text: String) -> String {
    pause().await;
    log::write!(text, "started").unwrap();
    text
}

pub fn run() {
    drive(|| format_entry(String::new()));
}
