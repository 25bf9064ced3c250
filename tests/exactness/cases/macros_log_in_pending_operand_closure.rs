//! A closure with a macro names `&self` in a statement block.

use coro_probe::*;

struct Client(u32);
impl Client {
    #[coro]
    async fn request(&self, items: Vec<u32>) -> Vec<String> {
        let mut list = Vec::new();
        list.push(later(format!("{} {items:?}", self.0)).await);
        list.extend(items.iter().map(|item| format!("{item} {}", self.0)).collect::<Vec<_>>());
        pause().await;
        list
    }
}
pub fn run() {
    drive(|| Client(1).request(vec![1]));
}
