//! What the workloads ask of Linux and glibc.

use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};
use rustix::time::{ClockId, clock_gettime};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;

/// The CPUs that the program was started with.
static ALLOWED: LazyLock<CpuSet> = LazyLock::new(|| sched_getaffinity(None).unwrap());

/// Keeps this thread, and the threads that it starts, on the CPU where it is.
pub fn pin() {
    LazyLock::force(&ALLOWED);
    let mut here = CpuSet::new();
    here.set(sched_getcpu());
    sched_setaffinity(None, &here).unwrap();
}

/// Undoes [`pin`], for a workload with several threads.
pub fn unpin() {
    sched_setaffinity(None, &ALLOWED).unwrap();
}

/// Starts this program again on the other CPUs, with its input and output piped.
pub fn start_elsewhere(args: &[&str]) -> Child {
    let (here, mut others) = (sched_getaffinity(None).unwrap(), *ALLOWED);
    others.unset(sched_getcpu());
    sched_setaffinity(None, &others).expect("this workload needs two CPUs");
    let mut command = Command::new(std::env::current_exe().unwrap());
    let child = command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    sched_setaffinity(None, &here).unwrap();
    child
}

/// The CPU time of this process so far, user and kernel.
pub fn cpu_ns() -> f64 {
    let now = clock_gettime(ClockId::ProcessCPUTime);
    now.tv_sec as f64 * 1e9 + now.tv_nsec as f64
}

/// Keeps freed memory mapped, so that a round does not fault in again what the last one freed.
pub fn disable_heap_trimming() {
    // Setting one threshold stops glibc from adapting the other, so the second gets the maximum that it could reach.
    for (parameter, bytes) in [(libc::M_TRIM_THRESHOLD, i32::MAX), (libc::M_MMAP_THRESHOLD, 32 << 20)] {
        // SAFETY: `mallopt` has no preconditions.
        assert_eq!(unsafe { libc::mallopt(parameter, bytes) }, 1, "mallopt rejected parameter {parameter}");
    }
}

/// Bytes that malloc has handed out, its own headers and padding included.
pub fn heap_bytes() -> f64 {
    // SAFETY: `mallinfo2` has no preconditions.
    let info = unsafe { libc::mallinfo2() };
    (info.uordblks + info.hblkhd) as f64
}
