//! Polls and cancels futures.

use crate::trace::trace;
use std::fmt::Debug;
use std::hint::black_box;
use std::panic::{self, AssertUnwindSafe};
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Wake, Waker};

/// A run that suspends more often than this is taken to be stuck.
pub(crate) const MAX_PENDINGS: usize = 200;

/// A program that uses more CPU time than this is taken to be stuck.
const MAX_SECONDS: u64 = 2;

/// A future of any type, so that the driver is compiled once.
pub(crate) type BoxedFuture<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;

/// The `main` of a program of many units: runs the one whose index is the first argument.
pub fn run_unit(units: &[fn()]) {
    let index: usize = std::env::args().nth(1).and_then(|index| index.parse().ok()).expect("the index of a unit");
    rlimit::Resource::CPU.set(MAX_SECONDS, MAX_SECONDS).expect("a limit can be lowered");
    // The message goes into the trace before unwinding starts. The location differs between builds.
    panic::set_hook(Box::new(|info| trace!("  panic: {}", info.payload_as_str().unwrap_or("?"))));
    units[index]();
}

/// Runs a future to its end, then cancels a fresh one at every suspension point.
///
/// A finished or panicked future is dropped only after its outcome is printed, so a local that
/// outlives the poll which should have dropped it changes the trace.
pub fn drive<F: IntoFuture<Output: Debug>>(mut make: impl FnMut() -> F) {
    let mut make = || -> BoxedFuture<'_, F::Output> { Box::pin(make().into_future()) };
    trace!("run");
    let pendings = run_future(&mut make, MAX_PENDINGS);
    assert!(pendings < MAX_PENDINGS, "stuck");
    for polls in 0..=pendings {
        trace!("cancel after {polls}");
        run_future(&mut make, polls);
    }
}

/// Creates a future, polls it at most `polls` times, drops it, and counts its `Pending`s.
pub(crate) fn run_future<'a, T: Debug>(make: &mut dyn FnMut() -> BoxedFuture<'a, T>, polls: usize) -> usize {
    let Some(mut future) = run_step(0, make) else { return 0 };
    trace!("made");
    let mut pendings = 0;
    let mut output = None;
    while pendings < polls {
        // Each poll has its own waker, so that waking an earlier one shows.
        let woken = Arc::new(WakeFlag(AtomicBool::new(false)));
        let waker = Waker::from(Arc::clone(&woken));
        match run_step(pendings + 1, || future.as_mut().poll(&mut Context::from_waker(&waker))) {
            Some(Poll::Pending) if woken.0.load(Ordering::Relaxed) => trace!("pending"),
            Some(Poll::Pending) => trace!("pending, not woken"),
            Some(Poll::Ready(value)) => {
                trace!("ready {value:?}");
                output = Some(value);
                break;
            }
            None => break,
        }
        pendings += 1;
    }
    run_step(pendings + 2, || drop(future));
    trace!("dropped");
    run_step(0, || drop(output));
    pendings
}

struct WakeFlag(AtomicBool);

impl Wake for WakeFlag {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// Calls `action` at a stack depth chosen by `step_index`, then overwrites the stack that it used, so that
/// a pointer into an earlier poll's stack shows. Returns `None` if it panicked.
fn run_step<T>(step_index: usize, action: impl FnOnce() -> T) -> Option<T> {
    let (mut action, mut result) = (Some(action), None);
    call_at_depth(step_index, &mut || result = action.take().map(|action| action()));
    result
}

fn call_at_depth(step_index: usize, action: &mut dyn FnMut()) {
    const DEPTHS: [usize; 7] = [3, 9, 1, 14, 5, 0, 11];
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| recurse_to_depth(DEPTHS[step_index % DEPTHS.len()], action)));
    overwrite_stack();
    if outcome.is_err() {
        trace!("caught");
    }
}

#[inline(never)]
fn recurse_to_depth(depth: usize, action: &mut dyn FnMut()) {
    let mut padding = [0x5A_u8; 200];
    black_box(&mut padding);
    match depth {
        0 => action(),
        _ => recurse_to_depth(depth - 1, action),
    }
    black_box(&mut padding);
}

#[inline(never)]
fn overwrite_stack() {
    let mut filler = [0xA5_u8; 32 * 1024];
    black_box(&mut filler);
}
