//! A branch of a `let` extends the value of a macro that names a saved local.

use coro_probe::*;

#[coro]
async fn print_label(count: u32) {
    pause().await;
    let label = if count > 1 { &format!("{count} rows") } else { "one row" };
    note(label);
}

pub fn run() {
    drive(|| print_label(2));
}
