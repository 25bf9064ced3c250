//! `#[coro]` on a trait and its impls makes their `async fn`s callable through `dyn`.

use coro_runtime::{block_on, coro, sleep};
use std::collections::HashMap;
use std::time::Duration;

#[coro]
trait Settings: Send + Sync {
    async fn get(&self, key: &str) -> Option<&str>;

    async fn flag(&self, key: &str) -> bool {
        self.get(key).await == Some("on")
    }
}

struct Remote(HashMap<&'static str, &'static str>);

#[coro]
impl Settings for Remote {
    async fn get(&self, key: &str) -> Option<&str> {
        sleep(Duration::from_millis(1)).await;
        self.0.get(key).copied()
    }
}

/// The first layer that has a key wins.
struct Layers(Vec<Box<dyn Settings>>);

#[coro]
impl Settings for Layers {
    async fn get(&self, key: &str) -> Option<&str> {
        for layer in &self.0 {
            if let Some(value) = layer.get(key).await {
                return Some(value);
            }
        }
        None
    }
}

pub(crate) fn main() {
    let (user, system) = (Remote([("colour", "on")].into()), Remote([("colour", "off"), ("pager", "less")].into()));
    let settings: Box<dyn Settings> = Box::new(Layers(vec![Box::new(user), Box::new(system)]));
    let (colour, pager) = (block_on(settings.flag("colour")), block_on(settings.get("pager")));
    println!("colour: {colour}, pager: {pager:?}");
    assert_eq!((colour, pager), (true, Some("less")));
}
