//! A closure without `move` consumes a parameter through `if let`.

use coro_probe::*;

#[coro]
async fn add_label_length(label: Option<DropTracer>) -> Option<usize> {
    later(Some(1)).await.map(|mut length| {
        if let Some(label) = label {
            length += label.consume();
        }
        length
    })
}

pub fn run() {
    drive(|| add_label_length(Some(DropTracer::new("label"))));
}
