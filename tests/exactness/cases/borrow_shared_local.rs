//! Shared references to plain locals and to a field stay valid across suspensions.

use coro_probe::*;

#[coro]
async fn observe(seed: u64) -> u64 {
    let table = [seed, seed * 2, seed * 3];
    let pair = (DropTracer::new("pair"), seed + 7);
    let whole = &table;
    let field = &pair.1;
    let parameter = &seed;
    pause().await;
    let larger = if later(*field).await > whole[1] {
        field
    } else {
        &whole[1]
    };
    pause().await;
    pair.0.show();
    larger + parameter + table[2]
}

pub fn run() {
    drive(|| observe(2));
    drive(|| observe(20));
}
