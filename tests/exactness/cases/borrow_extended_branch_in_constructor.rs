//! A tuple struct constructor in a `let` extends a temporary in a branch of its argument.

use coro_probe::*;

struct Label<'a>(&'a str);

#[coro]
async fn print_label(count: u32) {
    pause().await;
    let label = Label(if count > 1 { &count.to_string() } else { "one" });
    note(label.0);
}

pub fn run() {
    drive(|| print_label(2));
}
