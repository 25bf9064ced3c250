//! A struct update that overrides every field is promoted although its base names a local.

use coro_probe::*;

thread_local!(static LIMIT: std::cell::Cell<&'static u64> = const { std::cell::Cell::new(&0) });

struct Limits {
    limit: u64,
}

impl Limits {
    fn get_limit(&self) -> Option<&u64> {
        Some(&self.limit)
    }
}

#[coro]
async fn print_limit(base: &Limits) {
    if let Some(limit) = (Limits { limit: 7, ..*base }).get_limit() {
        pause().await;
        LIMIT.set(limit);
    }
}

pub fn run() {
    drive(|| print_limit(&Limits { limit: 1 }));
    note(*LIMIT.get());
}
