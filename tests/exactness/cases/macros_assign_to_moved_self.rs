//! A macro assigns to a `self` that has been moved.

use coro_probe::*;

struct Session(DropTracer);

macro_rules! reconnect {
    ($session:expr) => {
        $session = Session(DropTracer::new("second"))
    };
}

impl Session {
    fn close_session(self) {}

    #[coro]
    async fn restart_session(mut self) {
        pause().await;
        let close = move || self.close_session();
        close();
        reconnect!(self);
    }
}

pub fn run() {
    drive(|| Session(DropTracer::new("first")).restart_session());
}
