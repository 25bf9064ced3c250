//! A `move` closure in `map` names one field of a struct that owns heap memory.

use coro_probe::*;

struct Config {
    prefix: String,
    name: String,
}
#[coro]
async fn label_items(config: Config) -> Vec<String> {
    let items = later(vec![1, 2]).await;
    items
        .into_iter()
        .map(move |item| format!("{}{item}", config.prefix))
        .collect()
}
pub fn run() {
    drive(|| {
        label_items(Config {
            prefix: "p".into(),
            name: "n".into(),
        })
    });
}
