//! A macro reads a field of a `mut self: &Self` that its statement block has reassigned.

use coro_probe::*;

struct Node { value: u32, next: Option<Box<Node>> }
impl Node {
    #[coro]
    async fn print_values(mut self: &Self) {
        for _ in (0..2).rev() {
            println!("{}", self.value);
            pause().await;
            if let Some(next) = &self.next { self = next; }
        }
    }
}
pub fn run() {
    let node = Node { value: 1, next: Some(Box::new(Node { value: 2, next: None })) };
    drive(|| node.print_values());
}
