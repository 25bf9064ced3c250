//! Before edition 2024, an `else if` may use a borrow of the temporary of its `if let`.
//! Needs an edition before 2024.

use coro_probe::*;

fn store_name<'a>(output: &mut &'a str, value: &'a DropTracer) -> Option<u32> {
    *output = value.name();
    None
}

#[coro]
async fn print_branch(count: u32) {
    let mut name = "";
    pause().await;
    if let Some(_) = store_name(&mut name, &DropTracer::new("scrutinee")) {
        note("first");
    } else if count > 0 {
        note(name);
    }
}

pub fn run() {
    drive(|| print_branch(1));
}
