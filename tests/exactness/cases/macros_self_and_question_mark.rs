//! A macro's arguments hold `self`, `?` and a suspension, which is a `co_yield!` in a generator.

use coro_probe::*;

macro_rules! backwards {
    ($first:expr, $second:expr) => {{
        let second = $second;
        ($first, second)
    }};
}

struct Form(DropTracer);

impl Form {
    #[coro]
    async fn read(&mut self, text: &str) -> Option<usize> {
        let (n, ()) = backwards!(text.parse::<usize>().ok()?, self.0.push(later(text).await));
        backwards!(self.0.show(), pause().await);
        Some(n)
    }

    #[coro]
    async fn submit(mut self, text: &str) -> Option<usize> {
        let (length, n) = backwards!(self.0.get_name_length(), self.read(text).await?);
        Some(later(length + n).await)
    }
}

pub fn run() {
    drive(|| Form(DropTracer::new("form")).submit("4"));
    drive(|| Form(DropTracer::new("form")).submit("four"));
}
