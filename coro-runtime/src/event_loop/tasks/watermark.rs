//! Decides when a table is worth shrinking.

/// A table of this many entries is always kept.
const MIN_CAPACITY: usize = 4096;

/// Follows a table's use, so that it shrinks a logarithmic number of times after each burst.
pub(super) struct Watermark {
    /// The table shrinks when fewer entries than this are in use.
    threshold: usize,
}

impl Watermark {
    pub const fn new() -> Self {
        Self { threshold: 0 }
    }

    /// The table must call this whenever it grows, since a whole burst may pass between two other calls.
    #[inline]
    pub fn record_use(&mut self, used_count: usize) {
        self.threshold = self.threshold.max(used_count.div_ceil(4));
    }

    /// Whether three quarters of the entries have been released since the peak, or half since the last shrink.
    #[inline]
    pub fn should_shrink(&mut self, used_count: usize, capacity: usize) -> bool {
        self.record_use(used_count);
        let should_shrink = capacity > MIN_CAPACITY && used_count < self.threshold;
        if should_shrink {
            self.threshold = used_count.div_ceil(2);
        }
        should_shrink
    }
}
