//! A queue of wakers, from which any may leave.

use alloc::{boxed::Box, collections::BTreeMap};
use core::num::NonZeroU64;
use core::task::Waker;

/// Names a waiter in a [`WaitList`]. Lower ids are served first.
pub(super) type WaiterId = NonZeroU64;

/// It allocates nothing for one waiter. Wakers that leave it are returned, to be woken or dropped
/// once the list is no longer borrowed.
#[derive(Default)]
pub(super) struct WaitList {
    first: Option<(WaiterId, Waker)>,
    #[expect(clippy::box_collection, reason = "most lists have one waiter, and each socket has two lists")]
    rest: Option<Box<BTreeMap<WaiterId, Waker>>>,
}

impl WaitList {
    /// Makes `waker` the one for `id`, and returns the one that it replaces.
    #[inline]
    pub fn insert(&mut self, id: WaiterId, waker: Waker) -> Option<Waker> {
        let (first, waiting) = match &mut self.first {
            None => return self.first.replace((id, waker)).map(|(_, waker)| waker),
            Some((first, waiting)) if *first == id => return Some(core::mem::replace(waiting, waker)),
            Some(first) if id < first.0 => core::mem::replace(first, (id, waker)),
            Some(_) => (id, waker),
        };
        self.rest.get_or_insert_default().insert(first, waiting)
    }

    #[inline]
    pub fn remove(&mut self, id: WaiterId) -> Option<Waker> {
        if self.first.as_ref()?.0 == id { self.pop() } else { self.rest.as_mut()?.remove(&id) }
    }

    /// Takes the waker with the lowest id.
    #[inline]
    pub fn pop(&mut self) -> Option<Waker> {
        self.first.as_ref()?;
        let next = self.rest.as_deref_mut().and_then(pop_first);
        core::mem::replace(&mut self.first, next).map(|(_, waker)| waker)
    }

    /// Takes each waker, lowest id first.
    #[cfg(feature = "net")]
    #[inline]
    pub fn drain(&mut self) -> impl Iterator<Item = Waker> {
        core::iter::from_fn(|| self.pop())
    }

    #[cfg(feature = "net")]
    pub fn len(&self) -> usize {
        usize::from(self.first.is_some()) + self.rest.as_ref().map_or(0, |rest| rest.len())
    }

    pub fn contains(&self, id: WaiterId) -> bool {
        self.first.as_ref().is_some_and(|(first, _)| *first == id)
            || self.rest.as_ref().is_some_and(|rest| rest.contains_key(&id))
    }

    pub fn wakers(&self) -> impl Iterator<Item = &Waker> {
        self.first.iter().map(|(_, waker)| waker).chain(self.rest.iter().flat_map(|rest| rest.values()))
    }
}

/// Keeps the tree's code out of the callers of [`WaitList::pop`].
#[inline(never)]
fn pop_first(waiters: &mut BTreeMap<WaiterId, Waker>) -> Option<(WaiterId, Waker)> {
    waiters.pop_first()
}

/// Creates ids in ascending order.
#[derive(Default)]
pub(super) struct WaiterIds(u64);

impl WaiterIds {
    #[inline]
    pub fn allocate(&mut self) -> WaiterId {
        self.0 += 1;
        WaiterId::MIN.saturating_add(self.0)
    }
}
