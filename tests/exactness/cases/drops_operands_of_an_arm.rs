//! An arm drops its operands before their temporaries, and a `return` in a tail drops its own as the edition says.

use coro_probe::*;

#[coro]
async fn arms(leave: bool) -> usize {
    if leave {
        let _local = DropTracer::new("local");
        return later(DropTracer::new("returned")).await.get_name_length()
    }
    let pair = match leave {
        true => unreachable!(),
        false => (DropTracer::new("operand"), later(DropTracer::new("temporary").get_name_length()).await),
    };
    pair.1
}

pub fn run() {
    drive(|| arms(true));
    drive(|| arms(false));
}
