//! With `lowering = "explicit"`, a construct that is off the allow-list is one error, with its rewrite.

use coro_runtime::coro;

#[coro(lowering = "explicit")]
async fn call_opaque_macro(value: u32) -> u32 {
    dbg!(value)
}

#[coro(lowering = "explicit")]
async fn extend_temporary() -> usize {
    let text = &String::new();
    async {}.await;
    text.len()
}

#[coro(lowering = "explicit")]
async fn capture_field(pair: (String, String)) -> usize {
    async {}.await;
    std::thread::spawn(move || pair.0.len()).join().unwrap()
}

#[coro(lowering = "explicit")]
async fn call_method_in_macro(text: String) {
    async {}.await;
    println!("{}", text.len());
}

#[coro(lowering = "manual")]
async fn name_unknown_lowering() {}

fn main() {}
