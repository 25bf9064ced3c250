//! A blanket trait has by-value methods with the names that generated code calls.

use coro_probe::*;

trait Probe: Sized {
    fn is_move(self) -> bool {
        true
    }
    fn assume_move(self) {}
}
impl<T> Probe for T {}
#[coro]
async fn subject() {
    let held = DropTracer::new("held");
    pause().await;
    held.show();
    held.show();
}
pub fn run() {
    drive(subject);
}
