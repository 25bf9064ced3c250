//! A bare name in a pattern is a constant or a binding by resolution, whatever its case.

use coro_probe::*;

#[allow(non_upper_case_globals)]
const zero: u32 = 0;

#[allow(non_snake_case, non_upper_case_globals)]
#[coro]
async fn resolve(state: u32) -> u32 {
    let (cx, frame, r#loop) = (1, 20, 300);
    match later(state).await {
        zero => later(zero).await + cx,
        Other => {
            pause().await;
            Other + frame + r#loop
        }
    }
}

pub fn run() {
    drive(|| resolve(0));
    drive(|| resolve(4000));
}
