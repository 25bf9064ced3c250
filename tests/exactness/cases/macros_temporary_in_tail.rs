//! The temporaries among a macro's arguments in a function's tail drop as the edition says.

use coro_probe::*;

macro_rules! wait {
    ($value:expr) => {
        later($value).await
    };
}

#[coro]
async fn f() -> usize {
    let _local = DropTracer::new("local");
    wait!(DropTracer::new("temporary").get_name_length())
}

pub fn run() {
    drive(f);
}
