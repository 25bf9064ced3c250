//! A user macro returns from the function when its awaited condition fails.

use coro_probe::*;

macro_rules! ensure {
    ($condition:expr, $error:expr) => {
        if !$condition {
            return Err($error);
        }
    };
}

#[coro]
async fn validate(n: i32) -> Result<i32, DropTracer> {
    let reason = DropTracer::new("odd");
    let _guard = DropTracer::new("guard");
    ensure!(n > 0, DropTracer::new("negative"));
    ensure!(later(n).await % 2 == 0, reason);
    Ok(later(n / 2).await)
}

pub fn run() {
    for n in [-1, 3, 8] {
        drive(|| validate(n));
    }
}
