//! Cooperative scheduling: a limit on the operations that one poll of a task may complete.
//!
//! An executor opts in with [`Budget::set_enforced`], and resets the count before each poll. On any other executor
//! there is no limit.

use crate::thread_state::with_state;
use core::cell::Cell;
use core::mem::{DropGuard, ManuallyDrop};
use core::task::{Context, Poll};

const OPERATIONS_PER_POLL: u16 = 128;

pub(crate) struct Budget {
    /// Up to `OPERATIONS_PER_POLL`, the operations completed. Above it, the operations refused. It wraps, so that an
    /// executor nested in a task, which never resets it, still makes progress.
    count: Cell<u16>,
    is_enforced: Cell<bool>,
    has_forced_yield: Cell<bool>,
}

std::thread_local! {
    static BUDGET: ManuallyDrop<Budget> = const {
        ManuallyDrop::new(Budget { count: Cell::new(0), is_enforced: Cell::new(false), has_forced_yield: Cell::new(false) })
    };
}

impl Budget {
    #[inline(always)]
    pub fn with<R>(action: impl FnOnce(&Self) -> R) -> R {
        with_state(&BUDGET, action)
    }

    pub fn set_enforced(&self, is_enforced: bool) {
        self.is_enforced.set(is_enforced);
    }

    #[inline(always)]
    pub fn reset(&self) {
        self.count.set(0);
    }

    /// Whether any task has been made to yield since the last call.
    #[inline]
    pub fn take_forced_yield(&self) -> bool {
        self.has_forced_yield.replace(false)
    }

    /// Whether an operation has been refused in this poll.
    #[inline]
    pub fn has_refused(&self) -> bool {
        self.count.get() > OPERATIONS_PER_POLL
    }

    /// Whether an operation may start. If not, the task has been woken, and the caller must return `Pending`.
    #[inline]
    pub fn try_proceed(&self, context: &Context<'_>) -> bool {
        self.count.get() < OPERATIONS_PER_POLL || self.handle_exhausted_budget(context)
    }

    #[cold]
    fn handle_exhausted_budget(&self, context: &Context<'_>) -> bool {
        if !self.is_enforced.get() {
            self.reset();
            return true;
        }
        self.count.update(|count| count.wrapping_add(1));
        self.has_forced_yield.set(true);
        context.waker().wake_by_ref();
        false
    }

    /// Counts one completed operation.
    #[inline]
    pub fn spend(&self) {
        if self.count.get() < OPERATIONS_PER_POLL {
            self.count.set(self.count.get() + 1);
        }
    }
}

/// The budget of concurrent children, which do not compete for it. Each gets what its parent had left, and the parent
/// is charged for the child that spent the most.
pub(crate) struct Fork {
    initial_count: u16,
}

impl Fork {
    #[inline]
    pub fn new() -> Self {
        Self { initial_count: Budget::with(|budget| budget.count.get()) }
    }

    /// The child has the budget until the result is dropped.
    #[inline]
    pub fn enter_child(&self) -> impl Sized + use<> {
        let highest_count = Budget::with(|budget| budget.count.replace(self.initial_count));
        DropGuard::new(highest_count, |highest_count| {
            Budget::with(|budget| budget.count.set(budget.count.get().max(highest_count)));
        })
    }
}

/// Polls `operation` if the budget allows it, and charges for it if it completes.
#[inline]
pub(crate) fn poll<T>(context: &mut Context<'_>, operation: impl FnOnce(&mut Context<'_>) -> Poll<T>) -> Poll<T> {
    if !Budget::with(|budget| budget.try_proceed(context)) {
        return Poll::Pending;
    }
    let result = operation(context);
    if result.is_ready() {
        Budget::with(Budget::spend);
    }
    result
}

/// Charges for an operation that never waits.
#[cfg(feature = "net")]
pub(crate) fn charge(context: &mut Context<'_>) -> Poll<()> {
    poll(context, |_| Poll::Ready(()))
}
