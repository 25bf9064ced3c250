//! `cfg_select!` declares a local that is used after a suspension.

use coro_probe::*;

#[coro]
async fn select_separator() -> char {
    cfg_select! {
        windows => { let separator = '\\'; }
        _ => { let separator = '/'; }
    }
    pause().await;
    separator
}

pub fn run() {
    drive(select_separator);
}
