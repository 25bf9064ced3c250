//! Awaiting several things at once, within one task.
//!
//! The children are a tuple of up to 12 futures or [awaiters](Awaitable), or any `IntoIterator` of them. They may borrow from
//! the parent, and are dropped when the join finishes or is dropped. A wake polls only the child
//! that was woken. A join works on any executor, and is `Send` if its children are.
//!
//! ```
//! use coro_runtime::{block_on, coro, when_all};
//!
//! #[coro]
//! async fn length(word: &str) -> usize { word.len() }
//!
//! let words = ["to", "be", "or", "not"];
//! assert_eq!(block_on(when_all(words.map(length))), [2, 2, 2, 3]);
//! ```

mod children;
mod group;
mod poll_order;
mod rules;
mod wake_tree;

pub use crate::awaitable::Awaitable;
use crate::budget::{Budget, Fork};
use crate::recorder;
use crate::stack::{self, Nested};
pub use children::{Children, IntoChildren};
use core::marker::PhantomData;
use core::ops::ControlFlow;
use core::pin::Pin;
use core::task::{Context, Poll, Waker};
pub(crate) use poll_order::reset_poll_order;
use rules::{All, Any, Combine, TryAll};
use std::sync;
use wake_tree::{Selection, WakeTree};

/// Awaits all the children, and returns their results in order: a tuple for a tuple, and otherwise a `Vec`.
///
/// ```
/// use coro_runtime::{block_on, when_all};
///
/// assert_eq!(block_on(when_all((async { 1 }, async { "two" }))), (1, "two"));
/// ```
#[inline]
pub fn when_all<C: IntoChildren<All, Shape>, Shape>(children: C) -> Join<C::Children, All> {
    Join::new(children.into_children())
}

/// As [`when_all`] for children that return a `Result`. The first error drops the others.
///
/// ```
/// use coro_runtime::{block_on, try_when_all};
/// use std::future::{pending, ready};
///
/// let children = (pending::<Result<u32, _>>(), ready(Err::<u32, _>("no")));
/// assert_eq!(block_on(try_when_all(children)), Err("no"));
/// ```
#[inline]
pub fn try_when_all<C: IntoChildren<TryAll, Shape>, Shape>(children: C) -> Join<C::Children, TryAll> {
    Join::new(children.into_children())
}

/// Awaits the first child to finish, drops the others, and returns its index and its result.
///
/// The children must return one type. An iterator may be empty, so its result is an `Option`.
///
/// If several children are ready, the lowest index wins in the first 32 calls of a `block_on`, or of a thread on
/// another executor. Later calls start at a pseudo-random child, so that a loop starves none.
///
/// ```
/// use coro_runtime::{block_on, when_any};
/// use std::future::{pending, ready};
///
/// assert_eq!(block_on(when_any((pending(), ready("second")))), (1, "second"));
/// assert_eq!(block_on(when_any([ready('a'), ready('b')])), Some((0, 'a')));
/// ```
#[inline]
pub fn when_any<C: IntoChildren<Any, Shape>, Shape>(children: C) -> Join<C::Children, Any> {
    Join::new(children.into_children())
}

pin_project_lite::pin_project! {
    /// The future of [`when_all`], [`try_when_all`] and [`when_any`], which have examples.
    #[must_use = "the children do nothing unless the join is awaited"]
    pub struct Join<C, R> {
        // Cleared when the join finishes.
        #[pin]
        children: Nested<C>,
        // Created by the first poll.
        wake_tree: Option<WakeTree>,
        unfinished_count: usize,
        rule: PhantomData<R>,
    }
}

impl<C: Children<R>, R> Join<C, R> {
    #[inline]
    fn new(children: C) -> Self {
        Self { unfinished_count: children.count(), children: Nested::new(children), wake_tree: None, rule: PhantomData }
    }
}

impl<C: Children<R>, R: Combine<C>> Join<C, R> {
    #[inline(always)]
    fn poll_children(self: Pin<&mut Self>, waker: &Waker, mut selection: Selection) -> Poll<R::Output> {
        let mut this = self.project();
        let mut children = this.children.as_mut().get().expect("a join was polled after it finished");
        let wake_tree = match this.wake_tree {
            Some(wake_tree) => {
                wake_tree.set_parent(waker);
                wake_tree
            }
            None => {
                selection = Selection::Initial;
                let rotation = if R::IS_RACE { poll_order::next_rotation() } else { 0 };
                this.wake_tree.insert(WakeTree::new(*this.unfinished_count, rotation, waker))
            }
        };
        let (fork, mut stop) = (Fork::new(), None);
        wake_tree.visit(
            selection,
            #[inline(always)]
            |index, waker| {
                let _child_budget = fork.enter_child();
                match children.as_mut().poll_child(index, &mut Context::from_waker(waker)) {
                    Poll::Pending => {}
                    Poll::Ready(ControlFlow::Continue(())) => *this.unfinished_count -= 1,
                    Poll::Ready(ControlFlow::Break(reason)) => stop = Some(reason),
                }
                stop.is_none()
            },
        );
        let outcome = match stop {
            Some(reason) => ControlFlow::Break(reason),
            None if *this.unfinished_count == 0 => ControlFlow::Continue(children.take_results()),
            None => return Poll::Pending,
        };
        *this.unfinished_count = 0;
        this.children.clear();
        if R::IS_RACE {
            // A loop of races must yield now and then, or the losers' timers and sockets would never become ready.
            Budget::with(Budget::spend);
        }
        Poll::Ready(R::combine(outcome))
    }
}

impl<C: Children<R>, R: Combine<C>> Future for Join<C, R> {
    type Output = R::Output;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<R::Output> {
        if stack::is_low() {
            return stack::grow(|| self.poll(context));
        }
        let is_recording = recorder::is_recording();
        if !(is_recording || Budget::with(|budget| budget.try_proceed(context))) {
            return Poll::Pending;
        }
        self.poll_children(context.waker(), if is_recording { Selection::All } else { Selection::Woken })
    }
}

impl<C, R> core::fmt::Debug for Join<C, R> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Join").field("unfinished", &self.unfinished_count).finish()
    }
}
