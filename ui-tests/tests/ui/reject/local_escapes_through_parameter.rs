//! E0597: a borrow of a local is stored in the caller's vector.

use coro_probe::*;

#[coro_runtime::coro]
async fn subject(out: &mut Vec<&str>) {
    let text = String::from("text");
    pause().await;
    out.push(&text);
}

fn main() {
    drive(|| async {
        let mut out = Vec::new();
        subject(&mut out).await;
        out.concat()
    });
}
