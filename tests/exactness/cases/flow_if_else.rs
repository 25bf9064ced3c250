//! An `if`/`else if` chain suspends in conditions and in some branches, and has a value.

use coro_probe::*;

#[coro]
async fn classify(n: i32) -> &'static str {
    let label = if later(n).await < 0 {
        pause().await;
        "negative"
    } else if n == 0 {
        "zero"
    } else if later(n % 2 == 0).await {
        "even"
    } else {
        later("odd").await
    };
    note(label);
    label
}

pub fn run() {
    for n in [-3, 0, 4, 7] {
        drive(|| classify(n));
    }
}
