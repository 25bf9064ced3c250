//! An async closure given to `map` borrows a saved local.

use coro_probe::*;

#[coro]
async fn fetch_rows(ids: Vec<usize>) -> usize {
    let client = DropTracer::new("client");
    let mut total = 0;
    for request in ids.iter().map(async |id| later(client.get_name_length() + id).await) {
        total += request.await;
    }
    total
}

pub fn run() {
    drive(|| fetch_rows(vec![1, 2]));
}
