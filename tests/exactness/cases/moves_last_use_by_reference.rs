//! A local whose last use borrows it drops at the end of its scope; a consumed one drops early.

use coro_probe::*;

#[coro]
async fn last_uses() -> usize {
    let read = DropTracer::new("read");
    let mut written = DropTracer::new("written");
    let eaten = DropTracer::new("eaten");
    let compared = DropTracer::new("compared");
    pause().await;
    note(compared == read);
    let total = read.get_name_length() + eaten.consume();
    written.push(total);
    note("after the last uses");
    pause().await;
    note("end of scope");
    total
}

pub fn run() {
    drive(last_uses);
}
