//! Frames on tokio's work-stealing scheduler.

use crate::tree::{LEAF_COUNT, count_leaves, walk_tree};
use coro_runtime::coro;
use futures::StreamExt;

#[test]
fn tokio_steals_tasks_and_streams() {
    #[coro]
    async fn count_in_two_tasks() -> u32 {
        let (mut tree, mut count) = (walk_tree(LEAF_COUNT.ilog2()), count_leaves().await);
        for _ in 0..LEAF_COUNT / 2 {
            count += *tree.next().await.unwrap();
        }
        // Another task finishes what this one began.
        count + tokio::spawn(tree.count()).await.unwrap() as u32
    }
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(4).build().unwrap();
    let spawn_tasks = || [(); 32].map(|()| runtime.spawn(count_in_two_tasks()));
    for (task, cancelled) in spawn_tasks().into_iter().zip(spawn_tasks()) {
        cancelled.abort();
        assert_eq!(runtime.block_on(task).unwrap(), 3 * LEAF_COUNT);
    }
}
