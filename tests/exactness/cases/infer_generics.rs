//! Type, lifetime and const parameters and a `where` clause are usable throughout the body.

use coro_probe::*;

#[coro]
async fn convert<'a, T, U, F, const N: usize>(items: &'a [T; N], mut map: F) -> Vec<U>
where
    U: Default,
    F: FnMut(&'a T) -> U,
{
    let mut done = [false; N];
    let mut out = Vec::<U>::with_capacity(N + 1);
    for i in 0..N {
        let item: &'a T = later(&items[i]).await;
        out.push(map(item));
        done[i] = true;
    }
    out.push(U::default());
    note(later(done).await.len());
    out
}

pub fn run() {
    drive(|| convert(&[1, 2, 3], |n| n * 2));
    drive(|| convert(&["a"], |s| s.to_uppercase()));
}
