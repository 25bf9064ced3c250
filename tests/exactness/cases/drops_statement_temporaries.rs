//! Temporaries last across the awaits of their statement; a condition's end before the branch.

use coro_probe::*;

#[coro]
async fn temporaries() -> usize {
    let a = later(DropTracer::new("borrowed").name()).await.len();
    note("next statement");
    let b = DropTracer::new("left").get_name_length() + later(DropTracer::new("right")).await.get_name_length();
    if DropTracer::new("condition").get_name_length() > later(0).await {
        note("branch");
        pause().await;
    }
    a + b
}

pub fn run() {
    drive(temporaries);
}
