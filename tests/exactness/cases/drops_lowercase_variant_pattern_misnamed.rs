//! A lowercase unit variant in a pattern binds nothing, so the scrutinee lives to the end of the match.

use coro_probe::*;

#[allow(non_camel_case_types)]
enum State {
    idle,
    busy,
}
use State::*;

impl Drop for State {
    fn drop(&mut self) {
        note("drop state");
    }
}

#[coro]
async fn check_state() {
    match seen("state", State::idle) {
        idle => pause().await,
        busy => note("busy"),
    }
    note("end");
}

pub fn run() {
    drive(check_state);
}
