//! A statement macro declares one named and one hygienic local, and both live across a suspension.

use coro_probe::*;

macro_rules! open {
    ($name:ident) => {
        let guard = DropTracer::new(concat!("guard of ", stringify!($name)));
        let $name = guard.child("handle");
    };
}

#[coro]
async fn opened() -> usize {
    let guard = DropTracer::new("own guard");
    open!(file);
    pause().await;
    file.show();
    guard.get_name_length()
}

pub fn run() {
    drive(opened);
}
