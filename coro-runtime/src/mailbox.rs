//! Where a coroutine and those that it delegates to leave values for their consumer.
//!
//! The leaf of a chain may be an awaited task, so the consumer cannot read the leaf's promise.
//! Instead each delegate writes to the promise of the outermost coroutine, which the consumer owns.
//!
//! **M1.** `outer` points into the frame of a coroutine that owns this one, directly or not. That
//! frame outlives this one's turns (F4), and moves between threads with it.

use core::cell::Cell;
use core::ptr::NonNull;

/// Part of a promise. It holds a `Contents`, which is used only while the coroutine is no delegate.
#[derive(Default)]
pub(crate) struct Mailbox<Contents> {
    contents: Contents,
    outer: Cell<Option<NonNull<Self>>>,
}

// SAFETY: the mailbox that `outer` points to moves with this one (M1).
unsafe impl<Contents: Send> Send for Mailbox<Contents> {}

impl<Contents> Mailbox<Contents> {
    /// The contents, for a consumer, whose coroutine is no delegate.
    #[inline]
    pub fn own(&self) -> &Contents {
        &self.contents
    }

    /// The contents that the consumer sees.
    #[inline]
    pub fn shared(&self) -> &Contents {
        &self.outermost().contents
    }

    /// Makes this mailbox use the contents of `outer`.
    ///
    /// # Safety
    /// The coroutine of `outer` must own that of `self` from now until it drops it (M1).
    #[inline]
    pub unsafe fn forward_to(&self, outer: &Self) {
        self.outer.set(Some(outer.outermost().into()));
    }

    #[inline]
    fn outermost(&self) -> &Self {
        let Some(outer) = self.outer() else { return self };
        if outer.outer().is_none() { outer } else { self.find_outermost() }
    }

    /// A path has several hops once a coroutine with delegates becomes one itself. Each walk halves it.
    #[cold]
    fn find_outermost(&self) -> &Self {
        let mut this = self;
        while let Some(outer) = this.outer() {
            let Some(further) = outer.outer() else { return outer };
            this.outer.set(Some(further.into()));
            this = further;
        }
        this
    }

    #[inline]
    fn outer(&self) -> Option<&Self> {
        // SAFETY: M1 keeps it alive, and a promise is only ever shared (F6).
        self.outer.get().map(|outer| unsafe { outer.as_ref() })
    }
}
