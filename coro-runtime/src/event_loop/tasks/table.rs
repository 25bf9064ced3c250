//! The table of a thread's tasks, and its ready queue.

use super::slot::Slot;
use super::watermark::Watermark;
use crate::event_loop::remote::MAX_TASKS;
use alloc::{boxed::Box, vec::Vec};
use core::cell::{Cell, UnsafeCell};
use core::ops::Deref;
use core::ptr::NonNull;

const SLOTS_PER_PAGE: usize = 128;

type Page = NonNull<[Slot; SLOTS_PER_PAGE]>;

/// Points to a slot. It may be used for as long as the slot's page is there (T2).
#[derive(Clone, Copy)]
pub struct TaskRef(NonNull<Slot>);

impl Deref for TaskRef {
    type Target = Slot;

    #[inline(always)]
    fn deref(&self) -> &Slot {
        // SAFETY: each holder keeps the slot in use, or runs nothing that could free a page (T2).
        unsafe { &*self.0.as_ptr() }
    }
}

pub struct TaskTable {
    lists: UnsafeCell<Lists>,
    /// The head of the free list. Its payload holds the next.
    first_vacant: Cell<Option<TaskRef>>,
    used_count: Cell<usize>,
}

struct Lists {
    /// The front of the ready queue, last first: the tasks that were ready when this batch began.
    batch: Vec<TaskRef>,
    /// The rest of the ready queue.
    ready: Vec<TaskRef>,
    /// How many whole batches have begun. It wraps.
    batch_count: u16,
    pages: Vec<Option<Page>>,
    /// The indices of the pages that have been freed.
    freed_pages: Vec<usize>,
    /// The removed page with the highest address. Until it is freed, an allocator such as glibc's keeps the free memory
    /// below it mapped, so a burst that follows before the loop blocks causes no page faults.
    retained_page: Option<Box<[Slot; SLOTS_PER_PAGE]>>,
    watermark: Watermark,
}

impl TaskTable {
    pub const fn new() -> Self {
        let lists = Lists {
            batch: Vec::new(),
            ready: Vec::new(),
            batch_count: 0,
            pages: Vec::new(),
            freed_pages: Vec::new(),
            retained_page: None,
            watermark: Watermark::new(),
        };
        Self { lists: UnsafeCell::new(lists), first_vacant: Cell::new(None), used_count: Cell::new(0) }
    }

    /// No `action` in this file calls this again, or runs a task's code or a waker.
    #[inline(always)]
    fn with_lists<R>(&self, action: impl FnOnce(&mut Lists) -> R) -> R {
        // SAFETY: so this is the only reference (T1).
        action(unsafe { &mut *self.lists.get() })
    }

    #[inline]
    pub fn get(&self, index: u32) -> Option<TaskRef> {
        let page = self.with_lists(|lists| *lists.pages.get(index as usize / SLOTS_PER_PAGE)?)?;
        Some(get_slot(page, index as usize))
    }

    fn iter_slots(&self) -> impl DoubleEndedIterator<Item = TaskRef> {
        (0..self.with_lists(|lists| lists.pages.len()) * SLOTS_PER_PAGE).filter_map(|index| self.get(index as u32))
    }

    /// The indices of the tasks that have yet to finish.
    pub fn list_live_tasks(&self) -> Vec<u32> {
        let used_slots = self.iter_slots().filter(|task| !task.state.is_vacant()).take(self.used_count.get());
        used_slots.filter(|task| task.state.is_live()).map(|task| task.index).collect()
    }

    /// Queues a new task, whose handle the caller must create.
    ///
    /// # Safety
    /// The task must be dropped before anything that `future` borrows.
    #[inline]
    pub(super) unsafe fn insert<F: Future>(&self, future: F) -> TaskRef {
        let task = self.first_vacant.get().unwrap_or_else(|| self.grow());
        // SAFETY: a slot in the free list holds a link, and is empty once that is taken (T3).
        unsafe {
            self.first_vacant.set(task.payload.take());
            task.store_future(future);
        }
        self.used_count.set(self.used_count.get() + 1);
        self.push_ready(task);
        task
    }

    /// Adds a page, and returns its first slot.
    #[cold]
    fn grow(&self) -> TaskRef {
        let page_index = self.with_lists(|lists| lists.freed_pages.pop().unwrap_or(lists.pages.len()));
        assert!(page_index < MAX_TASKS / SLOTS_PER_PAGE, "too many tasks on one event loop");
        let indices = page_index * SLOTS_PER_PAGE..(page_index + 1) * SLOTS_PER_PAGE;
        let slots: Box<[Slot]> = indices.map(|index| Slot::new_vacant(index as u32)).collect();
        let page = NonNull::from(Box::leak(slots)).cast();
        self.with_lists(|lists| {
            lists.watermark.record_use(self.used_count.get());
            match lists.pages.get_mut(page_index) {
                Some(freed_page) => *freed_page = Some(page),
                None => lists.pages.push(Some(page)),
            }
        });
        iter_page(page).rev().for_each(|task| self.push_vacant(task));
        get_slot(page, 0)
    }

    #[inline]
    fn push_vacant(&self, task: TaskRef) {
        // SAFETY: a vacant slot holds nothing, or only a link (T3).
        unsafe { task.payload.put(self.first_vacant.replace(Some(task))) }
    }

    /// Must follow each transition that may leave the slot vacant (T2).
    #[inline]
    pub(super) fn release_if_vacant(&self, task: TaskRef) {
        if task.state.is_vacant() {
            self.used_count.set(self.used_count.get() - 1);
            self.push_vacant(task);
        }
    }

    #[inline]
    pub fn wake(&self, index: u32) {
        if let Some(task) = self.get(index) {
            self.enqueue(task);
        }
    }

    #[inline]
    pub(super) fn enqueue(&self, task: TaskRef) {
        if task.state.transition_to_queued() {
            self.push_ready(task);
        }
    }

    /// Growth is a tail call, so a caller saves no registers for it.
    #[inline(always)]
    fn push_ready(&self, task: TaskRef) {
        #[cold]
        #[inline(never)]
        fn grow_and_push(ready: &mut Vec<TaskRef>, task: TaskRef) {
            ready.push(task);
        }
        self.with_lists(
            |Lists { ready, .. }| {
                if ready.len() == ready.capacity() { grow_and_push(ready, task) } else { ready.push(task) }
            },
        );
    }

    pub fn has_ready_tasks(&self) -> bool {
        self.with_lists(|lists| !(lists.batch.is_empty() && lists.ready.is_empty()))
    }

    /// Takes the next live task of this batch out of the ready queue.
    #[inline]
    pub fn pop_from_batch(&self) -> Option<TaskRef> {
        loop {
            let task = self.with_lists(|lists| lists.batch.pop())?;
            if task.state.transition_to_dequeued() {
                return Some(task);
            }
            self.release_if_vacant(task);
        }
    }

    /// Begins a batch of all the ready tasks, and returns whether there are any. The last must have ended.
    #[inline]
    pub fn begin_batch(&self) -> bool {
        self.with_lists(|Lists { batch, ready, batch_count, .. }| {
            core::mem::swap(batch, ready);
            batch.reverse();
            *batch_count = batch_count.wrapping_add(1);
            !batch.is_empty()
        })
    }

    /// Begins a batch of one ready task. `choose_index` gets their count.
    pub fn begin_batch_of_one(&self, choose_index: impl FnOnce(usize) -> usize) {
        if let ready_count @ 1.. = self.with_lists(|lists| lists.ready.len()) {
            let index = choose_index(ready_count);
            self.with_lists(|lists| lists.batch.push(lists.ready.swap_remove(index)));
        }
    }

    /// When this has risen by two, each task that was ready has been polled.
    #[cfg(feature = "net")]
    pub fn get_batch_count(&self) -> u16 {
        self.with_lists(|lists| lists.batch_count)
    }

    /// Frees the unused pages, if a burst has ended.
    #[inline]
    pub fn shrink(&self) {
        let should_shrink = |lists: &mut Lists| {
            let capacity = (lists.pages.len() - lists.freed_pages.len()) * SLOTS_PER_PAGE;
            lists.watermark.should_shrink(self.used_count.get(), capacity)
        };
        if self.with_lists(should_shrink) {
            self.remove_unused_pages();
        }
    }

    /// Lets the allocator return the memory of the last burst to the system.
    #[inline]
    pub fn free_retained_page(&self) {
        self.with_lists(|lists| lists.retained_page = None);
    }

    #[cold]
    pub fn free_pages_if_empty(&self) {
        if self.used_count.get() == 0 {
            self.free_unused_pages();
        }
    }

    #[cold]
    pub fn free_unused_pages(&self) {
        self.remove_unused_pages();
        self.free_retained_page();
    }

    /// Frees the unused pages, except for `retained_page`.
    #[cold]
    fn remove_unused_pages(&self) {
        self.with_lists(|Lists { batch, ready, pages, freed_pages, retained_page, .. }| {
            for entry in pages.iter_mut() {
                if let Some(page) = entry.take_if(|page| iter_page(*page).all(|task| task.state.is_vacant())) {
                    // SAFETY: `grow` leaked this box, and none of its slots is in use (T2).
                    let page = unsafe { Box::from_raw(page.as_ptr()) };
                    if retained_page.as_ref().is_none_or(|retained_page| retained_page.as_ptr() < page.as_ptr()) {
                        *retained_page = Some(page);
                    }
                }
            }
            pages.truncate(pages.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
            *freed_pages = (0..pages.len()).rev().filter(|&index| pages[index].is_none()).collect();
            pages.shrink_to_fit();
            batch.shrink_to_fit();
            ready.shrink_to_fit();
        });
        self.first_vacant.set(None);
        self.iter_slots().rev().filter(|task| task.state.is_vacant()).for_each(|task| self.push_vacant(task));
    }
}

#[inline(always)]
fn get_slot(page: Page, index: usize) -> TaskRef {
    // SAFETY: the page is allocated (T2), and the offset is within it.
    TaskRef(unsafe { page.cast().add(index % SLOTS_PER_PAGE) })
}

fn iter_page(page: Page) -> impl DoubleEndedIterator<Item = TaskRef> {
    (0..SLOTS_PER_PAGE).map(move |index| get_slot(page, index))
}
