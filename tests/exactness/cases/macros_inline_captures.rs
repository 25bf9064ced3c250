//! Format strings capture locals by name, also as width and precision, after a suspension.

use coro_probe::*;

#[coro]
async fn report(name: DropTracer) -> String {
    let width = 8;
    let digits = 2;
    let ratio = 2.0_f64 / 3.0;
    let list = vec![1, 2];
    pause().await;
    println!("{name:>width$}|{ratio:.digits$}|{{list}}");
    let line = format!("{list:?} {name} {ratio}", ratio = "named");
    pause().await;
    println!("{line}");
    line
}

pub fn run() {
    drive(|| report(DropTracer::new("job")));
}
