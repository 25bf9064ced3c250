//! Whether a coroutine may move between threads.

use core::marker::PhantomData;

/// Marks a coroutine that may hold anything, and so stays on its thread.
///
/// ```compile_fail
/// fn send(_: impl Send) {}
/// fn local(task: coro_runtime::Task<'static, ()>) { send(task) }
/// ```
#[derive(Debug)]
pub struct Local(PhantomData<*mut ()>);

/// Marks a coroutine that holds only `Send` values across its suspensions, and so is `Send`.
///
/// ```
/// fn send(_: impl Send) {}
/// fn sendable(task: coro_runtime::Task<'static, (), coro_runtime::Sendable>) { send(task) }
/// ```
#[derive(Debug)]
pub struct Sendable(());

/// Says that a coroutine with this marker may hold a `T`. [`Local`] admits everything, and
/// [`Sendable`] what is `Send`.
///
/// ```
/// use coro_runtime::{Admits, Sendable};
/// fn holds<Threads: Admits<T>, T>(_: T) {}
/// holds::<Sendable, _>(1);
/// ```
pub trait Admits<T>: sealed::Marker {}

impl<T> Admits<T> for Local {}
impl<T: Send> Admits<T> for Sendable {}

mod sealed {
    pub trait Marker {}
    impl Marker for super::Local {}
    impl Marker for super::Sendable {}
}
