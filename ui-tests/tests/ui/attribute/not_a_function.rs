#[coro_runtime::coro]
struct Job;

fn main() {}
