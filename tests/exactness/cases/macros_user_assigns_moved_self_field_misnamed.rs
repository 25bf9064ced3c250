//! A private `info!` assigns to a field of `self` that has been moved.

use coro_probe::*;

macro_rules! info {
    ($label:literal, $field:expr) => {
        $field = DropTracer::new($label)
    };
}

struct Session {
    name: DropTracer,
}

impl Session {
    #[coro]
    async fn reset_name(mut self) {
        pause().await;
        drop(self.name);
        info!("new", self.name);
    }
}

pub fn run() {
    drive(|| Session { name: DropTracer::new("old") }.reset_name());
}
