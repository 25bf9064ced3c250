//! Before edition 2024, the temporary of an `if let` in a tail outlives the locals of its block, although its branch ends in a macro.
//! Needs an edition before 2024.

use coro_probe::*;

#[coro]
async fn print_branch(count: u32) {
    pause().await;
    let _local = DropTracer::new("local");
    if let 9 = DropTracer::new("scrutinee").get_name_length() {
        let total = 1;
        println!("{count} {total}")
    }
}

pub fn run() {
    drive(|| print_branch(1));
}
