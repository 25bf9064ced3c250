//! A let chain stops at its first failing link, with earlier bindings held across suspensions.
//! Needs edition 2024.

use coro_probe::*;

#[coro]
async fn admit(name: Option<&str>, age: &str) -> usize {
    if let Some(user) = later(name.map(DropTracer::new)).await
        && user.get_name_length() > 2
        && let Ok(age) = later(age.parse::<usize>()).await
    {
        pause().await;
        user.get_name_length() + age
    } else {
        note("refused");
        later(0).await
    }
}

pub fn run() {
    drive(|| admit(Some("ada"), "36"));
    drive(|| admit(Some("ada"), "old"));
    drive(|| admit(Some("al"), "36"));
    drive(|| admit(None, "36"));
}
