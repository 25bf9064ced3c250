//! E0597: a destructor would read a local that is declared later and so dropped earlier.

use coro_probe::*;

struct Watcher<'a>(Option<&'a DropTracer>);

impl Drop for Watcher<'_> {
    fn drop(&mut self) {
        note(format!("{:?}", self.0));
    }
}

#[coro_runtime::coro]
async fn subject() {
    let mut watcher = Watcher(None);
    let watched = DropTracer::new("watched");
    pause().await;
    watcher.0 = Some(&watched);
    pause().await;
}

fn main() {
    drive(subject);
}
