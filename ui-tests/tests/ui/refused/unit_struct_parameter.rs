use coro_runtime::coro;

#[allow(non_camel_case_types)]
struct token;

#[coro(lowering = "native")]
async fn hold(token: token) {}

fn main() {}
