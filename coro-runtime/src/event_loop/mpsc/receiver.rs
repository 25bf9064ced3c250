//! The receiving end.

use super::{Shared, TryRecvError, update};
use crate::budget;
use crate::event_loop::tasks::{clone_waker, drop_waker, wake};
use alloc::{collections::VecDeque, vec::Vec};
use core::task::{Context, Poll, Waker};

/// An empty channel keeps a buffer for at most this many messages.
const MAX_IDLE_CAPACITY: usize = 4096;

/// Takes messages from a channel. Dropping it closes the channel and drops the messages in it.
/// The [module](super) has an example.
pub struct Receiver<T>(pub(super) Shared<T>);

impl<T> Receiver<T> {
    /// Waits for the next message. Gives `None` once the channel is empty and has no sender or is
    /// closed. Cancelling it loses nothing.
    #[inline]
    pub fn recv(&mut self) -> impl Future<Output = Option<T>> + Unpin {
        core::future::poll_fn(|context| self.poll_recv(context))
    }

    /// As [`recv`](Self::recv), for use in a `poll` method.
    #[inline]
    pub fn poll_recv(&mut self, context: &mut Context<'_>) -> Poll<Option<T>> {
        budget::poll(context, |context| match self.try_recv() {
            Err(TryRecvError::Empty) => {
                let waker = clone_waker(context.waker());
                let replaced = self.0.borrow_mut().receiver.replace(waker);
                drop_waker(replaced);
                Poll::Pending
            }
            received => Poll::Ready(received.ok()),
        })
    }

    /// Takes the next message, if there is one now.
    ///
    /// ```
    /// use coro_runtime::mpsc::{TryRecvError, channel};
    ///
    /// let (_sender, mut receiver) = channel::<u32>(1);
    /// assert_eq!(receiver.try_recv(), Err(TryRecvError::Empty));
    /// ```
    #[inline]
    pub fn try_recv(&mut self) -> Result<T, TryRecvError> {
        let mut channel = self.0.borrow_mut();
        let Some(message) = channel.messages.pop_front() else {
            if channel.messages.capacity() > MAX_IDLE_CAPACITY {
                free_buffer(&mut channel.messages);
            }
            return Err(if channel.is_disconnected() { TryRecvError::Disconnected } else { TryRecvError::Empty });
        };
        let next = channel.release_permit();
        drop(channel);
        next.into_iter().for_each(wake);
        Ok(message)
    }

    /// Makes every send fail from now on, those that wait too. The messages in the channel can still be received.
    pub fn close(&mut self) {
        update(&self.0, |channel| {
            channel.closed = true;
            channel.receiver.take()
        });
        let waiting: Vec<Waker> = self.0.borrow().waiting.wakers().cloned().collect();
        waiting.into_iter().for_each(Waker::wake);
    }

    /// How many messages are in the channel.
    pub fn len(&self) -> usize {
        self.0.borrow().messages.len()
    }

    /// Whether no message is in the channel.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

#[cold]
fn free_buffer<T>(messages: &mut VecDeque<T>) {
    messages.shrink_to_fit();
}

impl<T> Drop for Receiver<T> {
    fn drop(&mut self) {
        self.close();
        let unread = core::mem::take(&mut self.0.borrow_mut().messages);
        drop(unread);
    }
}

impl<T> core::fmt::Debug for Receiver<T> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Receiver").field("len", &self.len()).finish()
    }
}
