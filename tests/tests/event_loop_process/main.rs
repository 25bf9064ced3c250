//! Tests that count or change what the whole process has: descriptors, memory and frames.

#![cfg(target_os = "linux")]

mod child_process;
mod descriptors;
mod lifecycle;
mod memory;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Keeps the other tests waiting.
fn alone() -> MutexGuard<'static, ()> {
    static LOCK: Mutex<()> = Mutex::new(());
    LOCK.lock().unwrap_or_else(PoisonError::into_inner)
}

fn open_descriptors() -> usize {
    std::fs::read_dir("/proc/self/fd").unwrap().count()
}
