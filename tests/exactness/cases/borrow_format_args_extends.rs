//! `format_args!` in a `let` extends the temporaries that it borrows.

use coro_probe::*;

#[coro]
async fn extended() {
    let numbers = [1, 2];
    let text = format_args!("{} {}", DropTracer::new("borrowed"), numbers[later(1).await]);
    note(text);
}

pub fn run() {
    drive(extended);
}
