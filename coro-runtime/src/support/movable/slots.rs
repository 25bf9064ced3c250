//! The stored slots, as a balanced tree of pairs, and what the macro records about them.

use crate::__private::explicit::Mode;
use crate::__private::{Function, Type};
use core::mem::{MaybeUninit, needs_drop};

/// The constants that the macro generates for a movable coroutine.
pub trait SnapshotInfo {
    const FUNCTION: Function;
    const FINGERPRINT: u64;
    /// The state of the start and of each suspension, in source order.
    const STATES: &'static [u16];
    /// In the order of the tree's leaves.
    const SLOTS: &'static [SlotInfo];
    /// `[u32; N]`, with a bit for each drop flag, and at least one for each of `SLOTS`.
    type Bits: Copy + AsRef<[u32]> + AsMut<[u32]>;
    const NO_BITS: Self::Bits;
}

/// The states in which a slot holds a value (S1).
pub struct SlotInfo {
    /// Its key in a snapshot.
    pub name: &'static str,
    /// Unused unless its type needs dropping.
    pub drop_flag: usize,
    pub always: &'static [u16],
    /// If its type needs dropping.
    pub if_droppable: &'static [u16],
    /// As `if_droppable`, unless the local's last method call has taken it by value.
    pub unless_consumed: &'static [u16],
    /// If its drop flag is set.
    pub if_flagged: &'static [u16],
}

/// A leaf of the tree. A slot that is not stored has `()` in its place.
#[repr(transparent)]
pub struct Stored<T, Consume>(MaybeUninit<T>, Type<Consume>);

/// Whether a slot holds a value in some state.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    Absent,
    Required,
    Optional,
}

/// One stored slot.
pub struct Slot<T> {
    pub value: *mut T,
    pub index: usize,
    pub info: &'static SlotInfo,
    is_consumed: bool,
}

impl<T> Slot<T> {
    /// # Safety
    /// `leaf` must be leaf `index` of the tree of `I`.
    #[inline(always)]
    pub unsafe fn new<I: SnapshotInfo, Consume: Mode>(leaf: *mut Stored<T, Consume>, index: usize) -> Self {
        Self { value: leaf.cast(), index, info: &I::SLOTS[index], is_consumed: Consume::IS_MOVE }
    }

    #[inline(always)]
    pub fn get_presence(&self, state: u16) -> Presence {
        // Unlike `contains`, this is unrolled for a constant list.
        let is_listed = |states: &[u16]| states.iter().fold(false, |is_found, &listed| is_found | (listed == state));
        let is_whole = is_listed(self.info.if_droppable) || (!self.is_consumed && is_listed(self.info.unless_consumed));
        if is_listed(self.info.always) || (is_whole && needs_drop::<T>()) {
            Presence::Required
        } else if is_whole || is_listed(self.info.if_flagged) {
            Presence::Optional
        } else {
            Presence::Absent
        }
    }

    /// Whether it holds a value, if its coroutine is suspended in `state` with `drop_flags`.
    #[inline(always)]
    pub fn is_present(&self, state: u16, drop_flags: &[u32]) -> bool {
        match self.get_presence(state) {
            Presence::Optional => needs_drop::<T>() && get_bit(drop_flags, self.info.drop_flag),
            presence => presence == Presence::Required,
        }
    }

    /// Records that it holds a value (G2).
    #[inline(always)]
    pub fn set_drop_flag(&self, drop_flags: &mut [u32]) {
        if needs_drop::<T>() {
            set_bit(drop_flags, self.info.drop_flag);
        }
    }
}

#[inline(always)]
pub fn get_bit(words: &[u32], index: usize) -> bool {
    words[index / 32] & (1 << (index % 32)) != 0
}

#[inline(always)]
pub fn set_bit(words: &mut [u32], index: usize) {
    words[index / 32] |= 1 << (index % 32);
}

/// Defines the trait of a visitor that takes any slot whose type has `$bound`, and the trait of a tree of such slots.
macro_rules! define_traversal {
    ($tree:ident, $visitor:ident, $bound:path) => {
        pub trait $visitor {
            type Error;

            /// # Safety
            /// `slot` must belong to the coroutine that the visitor was created for.
            unsafe fn visit_slot<T: $bound>(&mut self, slot: Slot<T>) -> Result<(), Self::Error>;
        }

        pub trait $tree {
            const LEAF_COUNT: usize = 1;

            /// # Safety
            /// `tree` must be the subtree of the visitor's coroutine that starts at leaf `first_index`.
            #[inline(always)]
            #[allow(unused_variables)]
            unsafe fn visit_slots<I: SnapshotInfo, V: $visitor>(
                tree: *mut Self,
                first_index: usize,
                visitor: &mut V,
            ) -> Result<(), V::Error> {
                Ok(())
            }
        }

        impl $tree for () {}

        impl<T: $bound, Consume: $crate::__private::explicit::Mode> $tree for Stored<T, Consume> {
            #[inline(always)]
            unsafe fn visit_slots<I: SnapshotInfo, V: $visitor>(
                tree: *mut Self,
                first_index: usize,
                visitor: &mut V,
            ) -> Result<(), V::Error> {
                // SAFETY: the caller's condition.
                unsafe { visitor.visit_slot(Slot::new::<I, _>(tree, first_index)) }
            }
        }

        impl<Left: $tree, Right: $tree> $tree for (Left, Right) {
            const LEAF_COUNT: usize = Left::LEAF_COUNT + Right::LEAF_COUNT;

            #[inline(always)]
            unsafe fn visit_slots<I: SnapshotInfo, V: $visitor>(
                tree: *mut Self,
                first_index: usize,
                visitor: &mut V,
            ) -> Result<(), V::Error> {
                // SAFETY: the caller's condition.
                unsafe {
                    Left::visit_slots::<I, V>(&raw mut (*tree).0, first_index, visitor)?;
                    Right::visit_slots::<I, V>(&raw mut (*tree).1, first_index + Left::LEAF_COUNT, visitor)
                }
            }
        }
    };
}

#[cfg(feature = "serde")]
pub(super) use define_traversal;

define_traversal!(SlotTree, SlotVisitor, Sized);
define_traversal!(DebugTree, DebugVisitor, core::fmt::Debug);

/// A tree is cloned in two steps, so that a panic drops the values that have been cloned.
pub trait CloneTree: SlotTree {
    /// An `Option` for each stored slot.
    type Values;

    /// # Safety
    /// `tree` must be the subtree that starts at leaf `first_index`, in a coroutine that has `state` and `drop_flags`.
    unsafe fn clone_values<I: SnapshotInfo>(
        tree: *mut Self,
        first_index: usize,
        state: u16,
        drop_flags: &[u32],
    ) -> Self::Values;

    fn from_values(values: Self::Values) -> Self;
}

impl CloneTree for () {
    type Values = ();

    #[inline(always)]
    unsafe fn clone_values<I>(_: *mut (), _: usize, _: u16, _: &[u32]) {}

    #[inline(always)]
    fn from_values((): ()) {}
}

impl<T: Clone, Consume: Mode> CloneTree for Stored<T, Consume> {
    type Values = Option<T>;

    #[inline(always)]
    unsafe fn clone_values<I: SnapshotInfo>(
        leaf: *mut Self,
        index: usize,
        state: u16,
        drop_flags: &[u32],
    ) -> Option<T> {
        // SAFETY: the caller's condition. A value that is present may be shared (S1, S2).
        unsafe {
            let slot = Slot::new::<I, _>(leaf, index);
            slot.is_present(state, drop_flags).then(|| (*slot.value).clone())
        }
    }

    #[inline(always)]
    fn from_values(value: Option<T>) -> Self {
        let mut slot = MaybeUninit::uninit();
        if let Some(value) = value {
            slot.write(value);
        }
        Self(slot, Type::new())
    }
}

impl<Left: CloneTree, Right: CloneTree> CloneTree for (Left, Right) {
    type Values = (Left::Values, Right::Values);

    #[inline(always)]
    unsafe fn clone_values<I: SnapshotInfo>(
        tree: *mut Self,
        first_index: usize,
        state: u16,
        drop_flags: &[u32],
    ) -> Self::Values {
        // SAFETY: the caller's condition.
        unsafe {
            let left = Left::clone_values::<I>(&raw mut (*tree).0, first_index, state, drop_flags);
            (left, Right::clone_values::<I>(&raw mut (*tree).1, first_index + Left::LEAF_COUNT, state, drop_flags))
        }
    }

    #[inline(always)]
    fn from_values((left, right): Self::Values) -> Self {
        (Left::from_values(left), Right::from_values(right))
    }
}
