//! A static in parentheses is matched in place.

use coro_probe::*;

static NAME: Option<String> = None;

#[coro]
async fn check_name() {
    if let None = (NAME) {
        pause().await;
    }
}

pub fn run() {
    drive(check_name);
}
