//! A `&mut self` method and a by-value `self` are named in macros.

use coro_probe::*;

struct Counter(u32, DropTracer);
impl Counter {
    fn next_value(&mut self) -> u32 { self.0 += 1; self.0 }
    #[coro]
    async fn run_steps(&mut self) -> u32 {
        println!("{}", self.next_value());
        pause().await;
        let total = [1, 2].iter().map(|x| x + self.0).sum::<u32>();
        println!("{}", self.next_value());
        total
    }
    #[coro]
    async fn finish(self) -> DropTracer {
        println!("{}", self.0);
        pause().await;
        let name = self.1;
        println!("{}", self.0);
        name
    }
}

pub fn run() {
    drive(|| async { let mut c = Counter(0, DropTracer::new("a")); c.run_steps().await; c.finish().await });
}
