//! Scrutinee temporaries last through `match` arms and `for` bodies, but not into an `else`.

use coro_probe::*;

#[coro]
async fn scrutinees(expected: usize) {
    match DropTracer::new("match").get_name_length() {
        n if n == expected => pause().await,
        _ => note("other arm"),
    }
    if let Some(n) = DropTracer::new("if let").get_name_length().checked_sub(expected + 1) {
        note(later(n).await);
    } else {
        note("else");
        pause().await;
    }
    for c in DropTracer::new("ab").name().chars() {
        note(later(c).await);
    }
    note("end");
}

pub fn run() {
    drive(|| scrutinees(5));
    drive(|| scrutinees(9));
}
