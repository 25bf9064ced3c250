//! `generator!`, `stream!` and `try_stream!`: read a sensor after growing delays, until a reading is invalid.

use coro_runtime::{block_on, generator, sleep, stream, try_stream};
use futures::StreamExt;
use std::num::ParseIntError;
use std::time::Duration;

pub(crate) fn main() {
    let delays = generator! {
        let mut delay = Duration::from_millis(1);
        loop {
            yield delay;
            delay *= 2;
        }
    };
    let readings = stream! {
        for (reading, delay) in ["20", "22", "error", "21"].into_iter().zip(delays) {
            sleep(delay).await;
            yield reading;
        }
    };
    let temperatures = try_stream! {
        for await reading in readings {
            yield reading.parse()?;
        }
    };
    let temperatures: Vec<Result<u8, ParseIntError>> = block_on(temperatures.collect());
    println!("{temperatures:?}");
    assert!(matches!(temperatures[..], [Ok(20), Ok(22), Err(_)]));
}
