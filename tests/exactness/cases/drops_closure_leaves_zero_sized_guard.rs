//! A zero-sized guard that a `move` closure does not name is dropped with its owner.

use coro_probe::*;

struct Permit;

impl Drop for Permit {
    fn drop(&mut self) {
        note("permit released");
    }
}

struct Job {
    offset: u32,
    _permit: Permit,
}

#[coro]
async fn run_job(job: Job) -> u32 {
    let total = (0..3).map(move |index| index + job.offset).sum();
    pause().await;
    note("job finished");
    total
}

pub fn run() {
    drive(|| {
        run_job(Job {
            offset: 1,
            _permit: Permit,
        })
    });
}
