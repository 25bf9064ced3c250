//! A macro names `&mut self` in an `async move` block, and its result borrows from `self`.
//! Needs `async fn`.

use coro_probe::*;

macro_rules! identity {
    ($value:expr) => {
        $value
    };
}

struct Log(DropTracer);

impl Log {
    #[coro]
    async fn wrapped(&mut self) -> usize {
        let entry = identity!(&mut self.0);
        pause().await;
        entry.push("outer");
        async move {
            identity!(self.0.push(later("inner").await));
            self.0.get_name_length()
        }
        .await
    }
}

pub fn run() {
    drive(|| async { Log(DropTracer::new("log")).wrapped().await });
}
