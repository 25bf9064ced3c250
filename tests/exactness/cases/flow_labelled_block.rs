//! A labelled block is left with a value before, between and after suspensions.

use coro_probe::*;

#[coro]
async fn lookup(key: u32) -> String {
    let source = 'found: {
        if key == 0 {
            break 'found "constant";
        }
        let cache = DropTracer::new("cache");
        if later(key).await == 1 {
            break 'found "cache";
        }
        cache.show();
        later("disk").await
    };
    pause().await;
    format!("{key} from {source}")
}

pub fn run() {
    for key in 0..3 {
        drive(|| lookup(key));
    }
}
