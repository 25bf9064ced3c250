//! A borrowed path is a `static`, a promoted constant or a temporary, whatever its spelling.

use coro_probe::*;
use std::sync::Mutex;

#[derive(Debug)]
enum Level {
    Low,
    High,
}

struct Loud(u8);

impl Drop for Loud {
    fn drop(&mut self) {
        note(format!("drop {}", self.0));
    }
}

const CONSTANT: Loud = Loud(1);
static STATIC: Loud = Loud(2);
static M: Mutex<u8> = Mutex::new(3);

fn apply(action: impl Fn(u8) -> u8, n: u8) -> u8 {
    action(n)
}

#[coro]
async fn paths(step: u8) -> &'static Level {
    let extended = &CONSTANT;
    note(later(&CONSTANT).await.0 + later(&STATIC).await.0);
    note(later(M.try_lock().is_ok()).await);
    note(apply(move |n| n.wrapping_add(step), later(extended.0).await));
    if step > 1 { later(&Level::High).await } else { &Level::Low }
}

pub fn run() {
    drive(|| paths(2));
}
