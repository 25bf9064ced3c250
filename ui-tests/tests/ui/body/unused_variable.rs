#![deny(unused_variables, unused_mut)]

#[coro_runtime::coro]
async fn job(ignored: u32) {
    let mut kept = 1;
    let spare = 2;
    coro_runtime::yield_now().await;
    println!("{kept}");
}

fn main() {}
