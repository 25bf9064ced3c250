//! A match arm that suspends imports a trait and declares a struct.

use coro_probe::*;

#[coro]
async fn render_text(kind: u32) -> String {
    match kind {
        0 => {
            use std::fmt::Write;
            #[derive(Debug)]
            struct Row(u32);
            let mut text = String::new();
            write!(text, "{:?}", Row(later(1).await)).unwrap();
            text
        }
        _ => {
            #[derive(Debug)]
            struct Row(u8);
            format!("{:?}", Row(later(2).await))
        }
    }
}
pub fn run() {
    drive(|| render_text(0));
}
