//! Before edition 2024, a local with a destructor may borrow a temporary of the function tail.
//! Needs an edition before 2024.

use coro_probe::*;

struct Holder<'a>(Option<&'a DropTracer>);

impl<'a> Holder<'a> {
    fn set_value(&mut self, value: &'a DropTracer) {
        self.0 = Some(value);
    }
}

impl Drop for Holder<'_> {
    fn drop(&mut self) {}
}

#[coro]
async fn store_name() {
    pause().await;
    let mut holder = Holder(None);
    holder.set_value(&DropTracer::new("value"))
}

pub fn run() {
    drive(|| store_name());
}
