//! Before edition 2024, the temporary of an `if let` lives through an `else if`.
//! Needs an edition before 2024.

use coro_probe::*;

#[coro]
async fn print_branch(count: u32) {
    pause().await;
    if let 0 = DropTracer::new("scrutinee").get_name_length() {
        note("first");
    } else if count > 0 {
        note("second");
    }
}

pub fn run() {
    drive(|| print_branch(1));
}
