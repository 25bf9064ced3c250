//! A match arm of a `let` extends a temporary whose argument is a macro that names a saved local.

use coro_probe::*;

#[coro]
async fn hold_guard(count: u32) {
    pause().await;
    let _address = match count {
        0 => std::ptr::null(),
        _ => &DropTracer::new(format!("guard {count}")) as *const DropTracer,
    };
    note("end of the body");
}

pub fn run() {
    drive(|| hold_guard(2));
}
