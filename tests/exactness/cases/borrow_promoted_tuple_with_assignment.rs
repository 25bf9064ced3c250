//! A scrutinee is promoted although it names a local, because an assignment has the constant value `()`.

use coro_probe::*;

#[coro]
async fn get_limit(mut count: u32) -> &'static u64 {
    match &(count = 1, 10) {
        (_, limit) => {
            pause().await;
            limit
        }
    }
}

async fn compare_addresses() -> bool {
    let (first, second) = (get_limit(2), get_limit(3));
    std::ptr::eq(first.await, second.await)
}

pub fn run() {
    drive(compare_addresses);
}
