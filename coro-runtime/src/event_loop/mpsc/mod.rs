//! A bounded channel between the tasks of one loop, with many senders and one receiver.
//!
//! Senders get room in the order in which they began to wait. A cancelled waiter loses no message
//! that was sent, and no room.
//!
//! ```
//! use coro_runtime::{block_on, coro, mpsc, spawn};
//!
//! #[coro]
//! async fn count(numbers: mpsc::Sender<u32>) {
//!     for n in 1..=3 {
//!         numbers.send(n).await.unwrap();
//!     }
//! }
//!
//! #[coro]
//! async fn sum() -> u32 {
//!     let (sender, mut receiver) = mpsc::channel(1);
//!     spawn(count(sender));
//!     let mut total = 0;
//!     while let Some(n) = receiver.recv().await {
//!         total += n;
//!     }
//!     total
//! }
//!
//! assert_eq!(block_on(sum()), 6);
//! ```

mod error;
mod receiver;
mod sender;

use super::wait_list::{WaitList, WaiterIds};
use alloc::{collections::VecDeque, rc::Rc};
use core::cell::RefCell;
use core::task::Waker;
pub use error::{SendError, TryRecvError, TrySendError};
pub use receiver::Receiver;
pub use sender::{Permit, Sender};

/// Makes a channel that holds up to `capacity` messages. The [module](self) has an example.
///
/// # Panics
/// If `capacity` is zero.
#[track_caller]
pub fn channel<T>(capacity: usize) -> (Sender<T>, Receiver<T>) {
    assert!(capacity > 0, "a channel needs room for at least one message");
    let shared = Rc::new(RefCell::new(Channel {
        messages: VecDeque::new(),
        capacity,
        remaining_capacity: capacity,
        closed: false,
        senders: 1,
        receiver: None,
        waiting: WaitList::default(),
        waiter_ids: WaiterIds::default(),
    }));
    (Sender(shared.clone()), Receiver(shared))
}

type Shared<T> = Rc<RefCell<Channel<T>>>;

struct Channel<T> {
    messages: VecDeque<T>,
    capacity: usize,
    /// The capacity that holds no message and is not reserved. It is zero while senders wait.
    remaining_capacity: usize,
    closed: bool,
    senders: usize,
    receiver: Option<Waker>,
    /// The senders that wait for room. One that is taken off this list has been given a permit.
    waiting: WaitList,
    waiter_ids: WaiterIds,
}

impl<T> Channel<T> {
    /// Frees the capacity for one message, and returns the waker of whoever must know.
    #[inline]
    fn release_permit(&mut self) -> Option<Waker> {
        if self.closed {
            self.remaining_capacity += 1;
            return self.receiver.take();
        }
        let next = self.waiting.pop();
        self.remaining_capacity += usize::from(next.is_none());
        next
    }

    /// Whether no message will ever come, if there is none now.
    #[inline]
    fn is_disconnected(&self) -> bool {
        self.senders == 0 || self.closed && self.remaining_capacity == self.capacity
    }
}

/// Changes the channel, then wakes the waker that the change gives.
#[inline]
fn update<T>(shared: &Shared<T>, change: impl FnOnce(&mut Channel<T>) -> Option<Waker>) {
    let waker = change(&mut shared.borrow_mut());
    if let Some(waker) = waker {
        super::tasks::wake(waker);
    }
}
