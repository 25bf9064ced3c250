//! `&&` and `||` skip the suspensions of the operands they do not evaluate.

use coro_probe::*;

#[coro]
async fn ask(label: &str, answer: bool) -> bool {
    note(label);
    later(answer).await
}

#[coro]
async fn decide(a: bool, b: bool) -> bool {
    let both = ask("a", a).await && ask("b", b).await;
    both || seen("plain", b) && !ask("not a", a).await || ask("last", a).await
}

pub fn run() {
    for (a, b) in [(true, true), (true, false), (false, true), (false, false)] {
        drive(|| decide(a, b));
    }
}
