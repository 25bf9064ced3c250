//! Arguments before an await get closure signatures, reborrows and coercions from the callee.

use coro_probe::*;

fn apply(measure: impl Fn(&str) -> &str, out: &mut String, parts: &[&str], n: usize) {
    out.push_str(measure(parts[n]));
}

#[coro]
async fn fill(out: &mut String) {
    apply(|s| s.trim(), out, &[" a ", " b "], later(1).await);
    apply(|s| &s[1..], out, &["xy"], later(0).await);
    out.push(later(b'!').await.into());
}

#[coro]
async fn text() -> String {
    let mut out = String::new();
    fill(&mut out).await;
    out
}

pub fn run() {
    drive(text);
}
