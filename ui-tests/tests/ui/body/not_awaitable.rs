#[coro_runtime::coro]
async fn job() {
    "text".await;
}

fn main() {}
