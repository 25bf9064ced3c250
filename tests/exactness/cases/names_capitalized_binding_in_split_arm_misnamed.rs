//! A capitalized binding has the name of an `unsafe fn`.

use coro_probe::*;

unsafe fn Callback() -> u8 {
    note("the unsafe function ran");
    1
}
fn get_two() -> u8 {
    2
}

#[coro]
async fn subject() -> u8 {
    let callback = Some(get_two);
    match &callback {
        Some(Callback) => {
            pause().await;
            Callback()
        }
        None => 0,
    }
}

pub fn run() {
    drive(subject);
}
