//! A by-value `self` is named in a macro in an `async move` block.

use coro_probe::*;

macro_rules! log_value {
    ($value:expr) => {
        note($value)
    };
}
struct Worker {
    name: DropTracer,
}
impl Worker {
    #[coro]
    async fn start_work(self) {
        async move {
            log_value!(&self.name);
            pause().await
        }
        .await
    }
}
pub fn run() {
    drive(|| {
        Worker {
            name: DropTracer::new("w"),
        }
        .start_work()
    });
}
