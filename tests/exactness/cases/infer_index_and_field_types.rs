//! Expected types reach through stores.

use coro_probe::*;

#[coro]
async fn run_steps(items: Vec<u32>, text: String) -> Option<Box<dyn std::fmt::Debug>> {
    let mut best = None;
    let mut list: Vec<Box<dyn std::fmt::Debug>> = Vec::new();
    for item in &items {
        pause().await;
        best = Some(*item);
        list.push(Box::new(*item));
    }
    let name = text.strip_prefix("a").unwrap_or(&text);
    let function = if best.is_some() { u32::min } else { u32::max };
    pause().await;
    note(function(1, 2));
    note(name);
    list.pop()
}

pub fn run() {
    drive(|| run_steps(vec![1], "ab".into()));
}
