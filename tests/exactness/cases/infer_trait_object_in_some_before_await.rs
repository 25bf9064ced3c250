//! `Some(Box::new(..))` before an awaited field is coerced to the field's trait object.

use coro_probe::*;

#[derive(Debug)]
struct User {
    extra: Option<Box<dyn std::fmt::Debug>>,
    id: u32,
}
#[coro]
async fn load_user() -> User {
    User {
        extra: Some(Box::new(1)),
        id: later(1).await,
    }
}
pub fn run() {
    drive(load_user);
}
