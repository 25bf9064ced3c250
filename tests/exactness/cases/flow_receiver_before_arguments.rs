//! A receiver is read before the arguments, and their temporaries outlive the call.

use coro_probe::*;

#[coro]
async fn order() -> u32 {
    let mut n = 1_u32;
    let item = DropTracer::new("item");
    pause().await;
    let _item = item.with(DropTracer::new("temporary").get_name_length());
    let sum = n.wrapping_add({
        n = 10;
        1
    });
    pause().await;
    sum + n
}

pub fn run() {
    drive(order);
}
