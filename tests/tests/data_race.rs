//! A deliberate data race on a frame's saved local. `.ci/threads` fails unless ThreadSanitizer reports it.

use coro_runtime::{SendGenerator, coro};
use std::thread;

#[coro]
fn count_with_address() -> SendGenerator<'static, usize> {
    let mut count = 0u64;
    loop {
        count += 1;
        co_yield!((&raw mut count).expose_provenance());
    }
}

#[test]
#[ignore = "has undefined behaviour, for ThreadSanitizer to report"]
fn a_saved_local_is_written_while_another_thread_resumes_its_frame() {
    let mut generator = count_with_address();
    let address = generator.next().unwrap();
    thread::scope(|scope| {
        let resumer = scope.spawn(|| generator.next());
        // SAFETY: none. Nothing orders this write and the resumption.
        unsafe { std::ptr::with_exposed_provenance_mut::<u64>(address).write(0) };
        assert_eq!(resumer.join().unwrap(), Some(address));
    });
}
