//! A pattern that moves a part of a saved local names a variant that an inner block imports.

use coro_probe::*;

enum Message {
    Text(DropTracer, DropTracer),
    Empty,
}

#[coro]
async fn handle_message(message: Message, is_enabled: bool) {
    pause().await;
    if is_enabled {
        use Message::{Empty, Text};
        match message {
            Text(body, _) => body.show(),
            Empty => {}
        }
    }
}

pub fn run() {
    drive(|| handle_message(Message::Text(DropTracer::new("body"), DropTracer::new("sender")), true));
}
