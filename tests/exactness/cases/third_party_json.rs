//! `json!` borrows locals, and has `?` and awaits among tokens that are not expressions.

use coro_probe::*;
use serde_json::{Value, json};

#[coro]
async fn describe(name: DropTracer, port: &str) -> Option<Value> {
    let tags = vec!["a", "b"];
    let first = &tags[0];
    pause().await;
    let value = json!({
        "name": name.name(),
        "tags": tags,
        (*first): [null, later(1).await, { "port": port.parse::<u16>().ok()? }],
        "child": name.child("temporary").get_name_length(),
    });
    pause().await;
    note(tags.len());
    Some(value)
}

pub fn run() {
    drive(|| describe(DropTracer::new("server"), "80"));
    drive(|| describe(DropTracer::new("server"), "http"));
}
