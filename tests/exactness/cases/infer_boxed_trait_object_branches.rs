//! Branches that suspend are coerced to a parameter's trait object.

use coro_probe::*;

fn show_value(value: Box<dyn std::fmt::Display>) {
    note(value)
}
#[coro]
async fn pick_value(is_text: bool) {
    show_value(if is_text {
        Box::new(later("a").await)
    } else {
        Box::new(later(1).await)
    });
}
pub fn run() {
    drive(|| pick_value(true));
}
