//! A `move` closure names two fields, whose padding is as large as the third field.

use coro_probe::*;

struct Job {
    id: u128,
    offset: u64,
    payload: Box<DropTracer>,
}

#[coro]
async fn run_job(job: Job) -> usize {
    let keys: Vec<u128> = (0..2)
        .map(move |index| job.id + u128::from(job.offset + index))
        .collect();
    pause().await;
    note(format!("{keys:?}"));
    job.payload.consume()
}

pub fn run() {
    drive(|| {
        run_job(Job {
            id: 1,
            offset: 2,
            payload: Box::new(DropTracer::new("payload")),
        })
    });
}
