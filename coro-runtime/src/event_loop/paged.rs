//! A slab that frees its memory as it empties, and never copies more than a page as it grows.

use core::ops::{Index, IndexMut};
use slab::Slab;
use std::vec::Vec;

const PAGE: usize = 256;

pub struct Paged<T> {
    pages: Vec<Slab<T>>,
    /// The indices of the pages that are not full.
    open: Vec<usize>,
    /// The last page to become empty, kept so that use at a page's edge does not allocate each time.
    spare: Slab<T>,
    len: usize,
}

impl<T> Paged<T> {
    pub const fn new() -> Self {
        Self { pages: Vec::new(), open: Vec::new(), spare: Slab::new(), len: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Returns the index of `value`.
    #[inline]
    pub fn insert(&mut self, value: T) -> usize {
        let page_index = self.open.last().copied().unwrap_or_else(|| self.add_page());
        let page = &mut self.pages[page_index];
        if page.capacity() == 0 && page_index > 0 {
            allocate_page(page, &mut self.spare);
        }
        let key = page.insert(value);
        if page.len() == PAGE {
            self.open.pop();
        }
        self.len += 1;
        page_index * PAGE + key
    }

    #[cold]
    fn add_page(&mut self) -> usize {
        self.open.push(self.pages.len());
        self.pages.push(Slab::new());
        self.pages.len() - 1
    }

    #[inline(always)]
    pub fn remove(&mut self, index: usize) -> T {
        let page = &mut self.pages[index / PAGE];
        let value = page.remove(index % PAGE);
        self.len -= 1;
        if page.len() == PAGE - 1 {
            self.open.push(index / PAGE);
        } else if page.is_empty() && index >= PAGE {
            self.release_page(index / PAGE);
        }
        value
    }

    #[cold]
    fn release_page(&mut self, page_index: usize) {
        self.spare = core::mem::take(&mut self.pages[page_index]);
        self.spare.clear();
        let used_page_count = self.pages.iter().rposition(|page| !page.is_empty()).map_or(1, |last| last + 1);
        if used_page_count <= self.pages.len() / 4 {
            self.pages.truncate(used_page_count);
            self.pages.shrink_to_fit();
            self.open = (0..used_page_count).rev().filter(|&index| self.pages[index].len() < PAGE).collect();
        }
    }

    pub fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        self.pages.get_mut(index / PAGE)?.get_mut(index % PAGE)
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.pages.iter_mut().flatten().map(|(_, value)| value)
    }
}

#[cold]
fn allocate_page<T>(page: &mut Slab<T>, spare: &mut Slab<T>) {
    *page = core::mem::take(spare);
    page.reserve_exact(PAGE);
}

impl<T> Index<usize> for Paged<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        &self.pages[index / PAGE][index % PAGE]
    }
}

impl<T> IndexMut<usize> for Paged<T> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.pages[index / PAGE][index % PAGE]
    }
}
