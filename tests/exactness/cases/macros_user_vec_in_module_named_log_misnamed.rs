//! A private `log::vec!` does not move its argument.

use coro_probe::*;

mod log {
    macro_rules! make_empty {
        ($value:expr) => {{
            let _ = $value;
            Vec::<u8>::new()
        }};
    }
    pub(crate) use make_empty as vec;
}

#[coro]
async fn record_name(name: DropTracer) {
    pause().await;
    log::vec![name];
    name.show();
}

pub fn run() {
    drive(|| record_name(DropTracer::new("name")));
}
