//! An import in an inner block shadows the variant name in a pattern that moves a part of a saved local.

use coro_probe::*;

enum Message {
    Text(DropTracer, u8),
    Binary(DropTracer, u8),
}

use Message::Text as Payload;

#[coro]
async fn handle_message(message: Message) {
    pause().await;
    {
        use Message::Binary as Payload;
        if let Payload(body, _) = message {
            body.show();
        }
    }
}

pub fn run() {
    drive(|| handle_message(Message::Binary(DropTracer::new("body"), 0)));
}
