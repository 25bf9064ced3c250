//! A closure with untyped parameters that moves a capture comes before an awaited argument.

use coro_probe::*;

fn apply_function(function: impl Fn(&str) -> usize, text: String) -> usize {
    function(&text)
}
#[coro]
async fn measure_text(prefix: String) -> usize {
    apply_function(
        move |text| text.len() + prefix.len(),
        later(String::from("ab")).await,
    )
}
pub fn run() {
    drive(|| measure_text("p".into()));
}
