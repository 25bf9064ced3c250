//! Assertions and `matches!` borrow locals and await operands; a message runs only on failure.

use coro_probe::*;

#[coro]
async fn verify(expected: usize) -> bool {
    let item = Some(DropTracer::new("item"));
    let name = String::from("item");
    pause().await;
    assert!(matches!(&item, Some(n) if n.name() == name));
    assert_ne!(name, later("other").await);
    assert_eq!(
        later(name.len()).await,
        expected,
        "{name} at {}",
        later(seen("message", 7)).await
    );
    matches!(later(item).await, Some(n) if n.get_name_length() == expected)
}

pub fn run() {
    drive(|| verify(4));
    drive(|| verify(5));
}
