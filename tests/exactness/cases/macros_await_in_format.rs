//! `println!` and `format!` borrow earlier arguments while a later one suspends.

use coro_probe::*;

#[coro]
async fn greet() -> String {
    let who = DropTracer::new("who");
    println!("{} {} {}", who, later(1).await, DropTracer::new("temporary"));
    let text = format!(
        "{1}-{0}-{who}-{n}",
        DropTracer::new("held"),
        later("second").await,
        n = later(3).await
    );
    who.show();
    text
}

pub fn run() {
    drive(greet);
}
