//! Coroutines on `futures::executor`, with that crate's channels and stream combinators.

use coro_runtime::{AsyncGenerator, coro};
use futures::channel::mpsc;
use futures::executor::LocalPool;
use futures::task::LocalSpawnExt;
use futures::{SinkExt, Stream, StreamExt};

#[coro]
async fn produce(mut numbers: mpsc::Sender<u32>) {
    for number in 1..=6 {
        numbers.send(number).await.expect("the consumer reads to the end");
    }
}

#[coro]
fn running_totals<'a>(mut numbers: impl Stream<Item = u32> + Unpin + 'a) -> AsyncGenerator<'a, u32> {
    let mut total = 0;
    while let Some(number) = numbers.next().await {
        total += number;
        co_yield!(total);
    }
}

fn main() {
    let (mut pool, (sender, receiver)) = (LocalPool::new(), mpsc::channel(1));
    pool.spawner().spawn_local(produce(sender)).unwrap();
    let totals: Vec<_> = pool.run_until(running_totals(receiver).skip(1).collect());
    println!("{totals:?}");
    assert_eq!(totals, [3, 6, 10, 15, 21]);
}

#[test]
fn runs() {
    main();
}
