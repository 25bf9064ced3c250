//! Two patterns move from one local, on paths that exclude each other.

use coro_probe::*;

#[coro]
async fn f(flag: bool) {
    let o = Some(DropTracer::new("a"));
    pause().await;
    if flag {
        if let Some(a) = o {
            a.show()
        }
        return;
    }
    if let Some(b) = o {
        later(b).await;
    }
    pause().await;
}

pub fn run() {
    drive(|| f(true));
    drive(|| f(false));
}
