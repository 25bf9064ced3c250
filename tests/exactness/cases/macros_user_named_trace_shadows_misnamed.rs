//! A macro named `trace!` shadows a local with a reference to it.

use coro_probe::*;

macro_rules! trace {
    ($name:ident) => {
        let $name = &$name;
        note($name);
    };
}

fn send_record(record: impl std::fmt::Display) {
    note(record);
}

#[coro]
async fn send_twice() {
    let record = DropTracer::new("record");
    pause().await;
    trace!(record);
    send_record(record);
    send_record(record);
}

pub fn run() {
    drive(send_twice);
}
