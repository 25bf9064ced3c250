//! A loop, and a borrow across a suspension.

#[coro_runtime::coro]
async fn total(words: Vec<String>) -> usize {
    let mut sum = 0;
    for word in &words {
        coro_runtime::yield_now().await;
        sum += word.len();
    }
    sum
}

fn main() {
    drop(total(Vec::new()));
}
