//! The signature survives, so the caller has no error of its own.

#[coro_runtime::coro(pool = true)]
async fn job(n: u32) -> u32 {
    n
}

async fn caller() -> u32 {
    job(1).await
}

fn main() {}
