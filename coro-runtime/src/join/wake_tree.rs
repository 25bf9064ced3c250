//! Finds the children that have been woken, in logarithmic time for each.

use super::group::{Group, WIDTH};
use alloc::{boxed::Box, vec::Vec};
use core::task::Waker;

/// One word, since most trees have none and the root is in the parent's frame.
type Branches = Option<Box<Vec<WakeTree>>>;

/// Which children a visit polls.
#[derive(Clone, Copy)]
pub enum Selection {
    /// All the children of a new tree, which has no wakes to consume.
    Initial,
    Woken,
    All,
}

/// A group whose members are children or, when there are more than 16 of those, smaller trees.
pub struct WakeTree {
    group: Group,
    branches: Branches,
    /// A bit for each member.
    all_members: u16,
    /// The member at which each visit starts.
    first_member: u8,
    /// Each member covers 2 to this power of children.
    span_bits: u8,
}

impl WakeTree {
    /// `rotation` selects the child at which each visit starts. Zero selects the first.
    #[inline(always)]
    pub fn new(child_count: usize, rotation: u32, parent: &Waker) -> Self {
        let group = Group::new(parent.clone());
        let (span_bits, branches) =
            if child_count > WIDTH { Self::make_branches(&group, child_count, rotation) } else { (0, None) };
        let member_count = branches.as_ref().map_or(child_count, |branches| branches.len()) as u32;
        let first_member = rotation.checked_rem(member_count).unwrap_or(0) as u8;
        Self { group, branches, all_members: ((1u32 << member_count) - 1) as u16, first_member, span_bits }
    }

    /// Returns the `span_bits` and the `branches` of a tree whose group is `group`.
    #[inline(never)]
    fn make_branches(group: &Group, child_count: usize, rotation: u32) -> (u8, Branches) {
        let span_bits = (child_count - 1).ilog(WIDTH) * WIDTH.ilog2();
        let span = 1 << span_bits;
        let make_branch = |member| {
            let child_count = span.min(child_count - member * span);
            Self::new(child_count, rotation / WIDTH as u32, &group.borrow_waker(member))
        };
        (span_bits as u8, Some(Box::new((0..child_count.div_ceil(span)).map(make_branch).collect())))
    }

    #[inline]
    pub fn set_parent(&mut self, parent: &Waker) {
        self.group.set_parent(parent);
    }

    /// Calls `poll` with the index and the waker of each selected child, until it returns `false`.
    #[inline(always)]
    pub fn visit(&self, selection: Selection, mut poll: impl FnMut(usize, &Waker) -> bool) {
        self.visit_from(0, selection, &mut poll);
    }

    /// Returns `false` if `poll` has. The children's indices start at `first_index`.
    #[inline(always)]
    fn visit_from(
        &self,
        first_index: usize,
        selection: Selection,
        poll: &mut impl FnMut(usize, &Waker) -> bool,
    ) -> bool {
        if let Some(branches) = &self.branches {
            return self.visit_branches(branches, first_index, selection, poll);
        }
        for member in self.select_members(selection) {
            if !poll(first_index + member, &self.group.borrow_waker(member)) {
                return false;
            }
        }
        true
    }

    /// Keeps the recursion out of `visit_from`, so that the root's can be inlined.
    #[inline(never)]
    fn visit_branches(
        &self,
        branches: &[Self],
        first_index: usize,
        selection: Selection,
        poll: &mut impl FnMut(usize, &Waker) -> bool,
    ) -> bool {
        self.select_members(selection)
            .all(|member| branches[member].visit_from(first_index + (member << self.span_bits), selection, poll))
    }

    #[inline(always)]
    fn select_members(&self, selection: Selection) -> Members {
        let members = match selection {
            Selection::Initial => self.all_members,
            Selection::Woken => self.group.take_woken(),
            Selection::All => self.group.take_woken() | self.all_members,
        };
        // The members before the first get the high bits, so they come last.
        let (members, from_first) = (u32::from(members), u32::MAX << self.first_member);
        Members(members & from_first | (members & !from_first) << WIDTH)
    }
}

/// Yields the number of each set bit, modulo `WIDTH`.
struct Members(u32);

impl Iterator for Members {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let member = self.0.trailing_zeros() as usize % WIDTH;
        self.0 &= self.0 - 1;
        Some(member)
    }
}
