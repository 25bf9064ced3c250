//! Calls of one user macro borrow, mutate or move a local, with nothing at the call to tell which.

use coro_probe::*;

macro_rules! act {
    (a $item:ident) => {
        $item.show()
    };
    (b $item:ident) => {
        $item = $item.child("next")
    };
    (c $item:ident) => {
        drop($item)
    };
}

#[coro]
async fn acts() {
    let kept = DropTracer::new("kept");
    let mut changed = DropTracer::new("changed");
    let gone = DropTracer::new("gone");
    pause().await;
    act!(a kept);
    act!(b changed);
    act!(c gone);
    pause().await;
    changed.show();
}

pub fn run() {
    drive(acts);
}
