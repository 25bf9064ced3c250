//! E0502: a vector grows inside a suspending loop over its elements.

use coro_probe::*;

#[coro_runtime::coro]
async fn subject() -> Vec<u32> {
    let mut list = vec![1, 2, 3];
    for n in list.iter() {
        pause().await;
        if *n == 1 {
            list.extend(10..1000);
        }
    }
    list
}

fn main() {
    drive(subject);
}
