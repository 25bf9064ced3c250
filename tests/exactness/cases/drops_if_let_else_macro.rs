//! Before edition 2024, the temporary of an `if let` lives through an `else` whose tail is a macro that names a saved local.
//! Needs an edition before 2024.

use coro_probe::*;

#[coro]
async fn print_branch(count: u32) {
    pause().await;
    if let 0 = DropTracer::new("scrutinee").get_name_length() {
        note("first");
    } else {
        let total = 1;
        println!("{count} {total}")
    }
}

pub fn run() {
    drive(|| print_branch(1));
}
