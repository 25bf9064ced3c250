//! A user-defined builder is consumed by methods whose names say nothing about their receivers.

use coro_probe::*;

struct Builder(DropTracer);

impl Builder {
    fn header(self, value: u32) -> Self {
        Self(self.0.with(value))
    }

    fn finish(&self) -> usize {
        self.0.get_name_length()
    }
}

#[coro]
async fn request() -> usize {
    let base = Builder(DropTracer::new("request"));
    pause().await;
    let full = base.header(1).header(later(2).await);
    pause().await;
    let length = full.finish();
    later(length).await
}

pub fn run() {
    drive(request);
}
