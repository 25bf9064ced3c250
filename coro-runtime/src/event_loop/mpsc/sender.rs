//! The sending end.

use super::{SendError, Shared, TrySendError, update};
use crate::budget;
use crate::event_loop::tasks::{clone_waker, drop_waker};
use crate::event_loop::wait_list::WaiterId;
use core::fmt;
use core::pin::Pin;
use core::task::{Context, Poll, Waker};

/// Puts messages in a channel. Clone it for more senders. The [module](super) has an example.
pub struct Sender<T>(pub(super) Shared<T>);

impl<T> Sender<T> {
    /// Waits for room, then sends `message`. If this is cancelled, the message was not sent and is
    /// dropped with it: use [`reserve`](Self::reserve) to keep it.
    #[inline]
    pub fn send(&self, message: T) -> impl Future<Output = Result<(), SendError<T>>> {
        let (mut reserve, mut message) = (Reserve { sender: self, waiter_id: None }, Some(message));
        core::future::poll_fn(move |context| {
            Pin::new(&mut reserve).poll(context).map(|permit| {
                let message = message.take().expect("a send was polled after it finished");
                match permit {
                    Ok(permit) => permit.send(message),
                    Err(_) => return Err(SendError(message)),
                }
                Ok(())
            })
        })
    }

    /// Waits for room for one message, and holds it. Cancelling it loses nothing but its position in the queue.
    ///
    /// ```
    /// use coro_runtime::{block_on, mpsc};
    ///
    /// let (sender, mut receiver) = mpsc::channel(1);
    /// block_on(sender.reserve()).unwrap().send("kept until there was room");
    /// assert!(receiver.try_recv().is_ok());
    /// ```
    #[inline]
    pub fn reserve(&self) -> impl Future<Output = Result<Permit<'_, T>, SendError<()>>> + Unpin {
        Reserve { sender: self, waiter_id: None }
    }

    /// Sends `message` if there is room now.
    ///
    /// ```
    /// use coro_runtime::mpsc::{TrySendError, channel};
    ///
    /// let (sender, _receiver) = channel(1);
    /// assert_eq!(sender.try_send(1), Ok(()));
    /// assert_eq!(sender.try_send(2), Err(TrySendError::Full(2)));
    /// ```
    pub fn try_send(&self, message: T) -> Result<(), TrySendError<T>> {
        match self.try_reserve() {
            Poll::Ready(Ok(permit)) => permit.send(message),
            Poll::Ready(Err(_)) => return Err(TrySendError::Closed(message)),
            Poll::Pending => return Err(TrySendError::Full(message)),
        }
        Ok(())
    }

    /// Whether the receiver has been closed or dropped.
    pub fn is_closed(&self) -> bool {
        self.0.borrow().closed
    }

    /// How many messages there is room for now.
    #[expect(clippy::misnamed_getters, reason = "tokio's name")]
    pub fn capacity(&self) -> usize {
        self.0.borrow().remaining_capacity
    }

    #[inline]
    fn try_reserve(&self) -> Reserved<'_, T> {
        let mut channel = self.0.borrow_mut();
        if channel.closed {
            return Poll::Ready(Err(SendError(())));
        }
        let Some(remaining_capacity) = channel.remaining_capacity.checked_sub(1) else { return Poll::Pending };
        channel.remaining_capacity = remaining_capacity;
        Poll::Ready(Ok(Permit(self)))
    }
}

impl<T> Clone for Sender<T> {
    fn clone(&self) -> Self {
        self.0.borrow_mut().senders += 1;
        Self(self.0.clone())
    }
}

impl<T> Drop for Sender<T> {
    fn drop(&mut self) {
        update(&self.0, |channel| {
            channel.senders -= 1;
            channel.receiver.take_if(|_| channel.senders == 0)
        });
    }
}

/// Room for one message, from [`Sender::reserve`], which has an example. Dropping it frees the room.
pub struct Permit<'s, T>(&'s Sender<T>);

impl<T> Permit<'_, T> {
    /// Sends `message`, with no wait.
    #[inline]
    pub fn send(self, message: T) {
        update(&core::mem::ManuallyDrop::new(self).0.0, |channel| {
            channel.messages.push_back(message);
            channel.receiver.take()
        });
    }
}

impl<T> Drop for Permit<'_, T> {
    fn drop(&mut self) {
        update(&self.0.0, |channel| channel.release_permit());
    }
}

type Reserved<'s, T> = Poll<Result<Permit<'s, T>, SendError<()>>>;

struct Reserve<'s, T> {
    sender: &'s Sender<T>,
    /// Set while this is in the wait list, or has been given a permit that it has yet to use.
    waiter_id: Option<WaiterId>,
}

impl<'s, T> Reserve<'s, T> {
    #[inline(never)]
    fn wait(&mut self, waker: &Waker) -> Reserved<'s, T> {
        let waker = clone_waker(waker);
        let mut channel = self.sender.0.borrow_mut();
        if channel.closed {
            drop(channel);
            self.leave();
            return Poll::Ready(Err(SendError(())));
        }
        if self.waiter_id.take_if(|waiter_id| !channel.waiting.contains(*waiter_id)).is_some() {
            return Poll::Ready(Ok(Permit(self.sender)));
        }
        let waiter_id = *self.waiter_id.get_or_insert_with(|| channel.waiter_ids.allocate());
        let replaced = channel.waiting.insert(waiter_id, waker);
        drop(channel);
        drop_waker(replaced);
        Poll::Pending
    }

    /// Leaves the wait list, or passes on the permit that this was given.
    #[cold]
    fn leave(&mut self) {
        if let Some(waiter_id) = self.waiter_id.take() {
            let waker = self.sender.0.borrow_mut().waiting.remove(waiter_id);
            if waker.is_none() {
                drop(Permit(self.sender));
            }
        }
    }
}

impl<'s, T> Future for Reserve<'s, T> {
    type Output = Result<Permit<'s, T>, SendError<()>>;

    #[inline]
    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        budget::poll(context, |context| {
            let at_once = if self.waiter_id.is_none() { self.sender.try_reserve() } else { Poll::Pending };
            if at_once.is_ready() { at_once } else { self.wait(context.waker()) }
        })
    }
}

impl<T> Drop for Reserve<'_, T> {
    #[inline]
    fn drop(&mut self) {
        if self.waiter_id.is_some() {
            self.leave();
        }
    }
}

impl<T> fmt::Debug for Sender<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sender").field("capacity", &self.capacity()).field("closed", &self.is_closed()).finish()
    }
}

impl<T> fmt::Debug for Permit<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Permit")
    }
}
