//! Arms that suspend inside `Ok(..)` are coerced to the result's trait object.

use coro_probe::*;

#[coro]
async fn open_source(kind: u32) -> Result<Box<dyn std::fmt::Debug>, String> {
    Ok(match kind {
        0 => Box::new(later("file").await),
        _ => Box::new(later(1).await),
    })
}
pub fn run() {
    drive(|| open_source(0));
}
