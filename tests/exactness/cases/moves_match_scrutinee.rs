//! `match` and `if let` move out of a local in some arms and leave it whole in others.

use coro_probe::*;

#[coro]
async fn unpack(ok: bool) -> usize {
    let item = DropTracer::new("item");
    let outcome = if ok { Ok(item) } else { Err(item) };
    let spare = Some(DropTracer::new("spare"));
    pause().await;
    let length = match outcome {
        Ok(item) => later(item.get_name_length()).await,
        Err(ref item) => later(item.get_name_length() * 10).await,
    };
    if length < 10 {
        if let Some(spare) = spare {
            pause().await;
            spare.show();
        }
    }
    later(length).await
}

pub fn run() {
    drive(|| unpack(true));
    drive(|| unpack(false));
}
