//! Checks the loop's inner structures against models. They are private, so their files are compiled in here.

mod cross_thread;
mod timer_wheel;

// What `group.rs` expects of its crate.

mod allocator {
    pub use std::alloc::Global as DefaultAllocator;
}

mod stack {
    pub fn is_low() -> bool {
        false
    }

    pub fn grow<R>(action: impl FnOnce() -> R) -> R {
        action()
    }
}
