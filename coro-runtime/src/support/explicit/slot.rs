//! Reads, writes and drops of slots. A slot is a raw pointer into the frame, and the index of its drop flag.

use crate::__private::{ResumeContext, Type};
use core::marker::PhantomPinned;
use core::mem::{DropGuard, conjure_zst, needs_drop};
use core::ptr;

impl<P> ResumeContext<P> {
    #[inline(always)]
    pub(in crate::__private) fn get_flag_word(self, flag: usize) -> *mut u32 {
        match flag / 32 {
            0 => self.frame.flags.as_ptr(),
            // The first extra word, which is two of these, is an `async` block's.
            index => self.get_extra_words().cast::<u32>().wrapping_add(index + 1),
        }
    }

    /// # Safety
    /// `flag` must be one of the frame's drop flags, and the change must maintain G2.
    #[inline(always)]
    pub unsafe fn set_flag(self, flag: usize, is_set: bool) {
        let (word, mask) = (self.get_flag_word(flag), 1 << (flag % 32));
        // SAFETY: the word is in the frame, which is running or being dropped (G3). A plain write would be
        // narrowed to a byte, and the next read of the word would stall on it.
        unsafe { ptr::write_volatile(word, if is_set { *word | mask } else { *word & !mask }) }
    }

    /// Clears a flag, and returns whether it was set.
    ///
    /// # Safety
    /// As for [`set_flag`](Self::set_flag).
    #[inline(always)]
    unsafe fn take_flag(self, flag: usize) -> bool {
        // SAFETY: the caller's conditions.
        unsafe {
            let was_set = *self.get_flag_word(flag) & (1 << (flag % 32)) != 0;
            if was_set {
                self.set_flag(flag, false);
            }
            was_set
        }
    }

    /// Initializes a slot.
    ///
    /// # Safety
    /// `slot` must hold no value, and `flag` must be its drop flag (G2).
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn write_value<T>(self, slot: *mut T, flag: usize, value: T) {
        // SAFETY: the caller's conditions.
        unsafe {
            ptr::write(slot, value);
            if const { needs_drop::<T>() } {
                self.set_flag(flag, true);
            }
        }
    }

    /// Records that a slot no longer holds a value.
    ///
    /// # Safety
    /// `flag` must be the drop flag of the slot, which must not be read before it is written again.
    #[inline(always)]
    pub(in crate::__private) unsafe fn mark_moved<T>(self, _slot: *const T, flag: usize) {
        if const { needs_drop::<T>() } {
            // SAFETY: the caller's conditions.
            unsafe { self.set_flag(flag, false) }
        }
    }

    /// Starts to move or copy a value out of a slot.
    ///
    /// # Safety
    /// `value` must be the slot's value, or a part of it that leaves nothing to drop. `flag` must be
    /// the slot's drop flag (G2), and the result must be read at once.
    #[inline(always)]
    pub unsafe fn take_value<T>(self, value: *const T, flag: usize) -> Source<T> {
        // SAFETY: the caller's conditions.
        unsafe { self.mark_moved(value, flag) };
        Source(value)
    }

    /// Starts to move or copy a field out of a slot, and sets `move_flag` if the field needs dropping.
    ///
    /// # Safety
    /// The result must be read at once, and [`drop_remaining_fields`](Self::drop_remaining_fields) must
    /// repeat the move if `move_flag` is set.
    #[inline(always)]
    pub unsafe fn take_field<T>(self, field: *const T, move_flag: usize) -> Source<T> {
        if const { needs_drop::<T>() } {
            // SAFETY: the caller's conditions.
            unsafe { self.set_flag(move_flag, true) }
        }
        Source(field)
    }

    /// Drops the value of a slot in place, if it has one.
    ///
    /// # Safety
    /// `flag` must be the drop flag of `slot` (G2), and nothing may borrow the value any longer (G1).
    #[inline(always)]
    pub unsafe fn drop_value<T>(self, slot: *mut T, flag: usize) {
        // SAFETY: the caller's conditions.
        unsafe {
            if const { needs_drop::<T>() } && self.take_flag(flag) {
                ptr::drop_in_place(slot);
            }
        }
    }

    /// As [`drop_value`](Self::drop_value), for a slot that may be partially moved. The closure `F`
    /// repeats the flagged moves on a bitwise copy and forgets their results, so rustc drops the rest.
    ///
    /// # Safety
    /// As for `drop_value`, and `move_flags` must be those of every partial move from `slot`.
    /// `F` must capture only [`UseMode`](super::UseMode)s.
    #[inline(always)]
    pub unsafe fn drop_remaining_fields<T, const N: usize, F: FnOnce(T, [bool; N])>(
        self,
        slot: *mut T,
        flag: usize,
        move_flags: [usize; N],
        _: Type<F>,
    ) {
        // SAFETY: the caller's conditions.
        unsafe {
            let is_moved = move_flags.map(|move_flag| self.take_flag(move_flag));
            if !is_moved.contains(&true) {
                self.drop_value(slot, flag);
            } else if const { needs_drop::<T>() } && self.take_flag(flag) {
                conjure_zst::<F>()(ptr::read(slot), is_moved);
            }
        }
    }

    /// Assigns to a slot. As in rustc's lowering, `value` is written even if `drop_old_value` panics.
    ///
    /// # Safety
    /// `drop_old_value` must leave `slot` with no value, and `flag` must be its drop flag (G2).
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn assign_value<T>(self, slot: *mut T, flag: usize, value: T, drop_old_value: impl FnOnce()) {
        // SAFETY: the caller's conditions.
        let _write = DropGuard::new(value, |value| unsafe { self.write_value(slot, flag, value) });
        drop_old_value();
    }
}

/// A value that is being moved. As a receiver it fixes `T` before the expected type of the read can.
pub struct Source<T>(*const T);

impl<T> Source<T> {
    /// # Safety
    /// The move must be checked (G1).
    #[inline(always)]
    pub unsafe fn read(self) -> T {
        // SAFETY: the caller's condition. A field may be in a packed struct.
        unsafe { ptr::read_unaligned(self.0) }
    }
}

/// Writes a slot that has no drop flag. The bound confirms what the macro concluded from the local's declaration.
///
/// # Safety
/// `slot` must point into the running frame, and the write must be checked (G1).
#[cfg_attr(not(debug_assertions), inline(always))]
pub unsafe fn write_copy<T: Copy>(slot: *mut T, value: T) {
    // SAFETY: the caller's conditions.
    unsafe { *slot = value }
}

/// Generated code makes `U` the same type as `T`, apart from its lifetimes.
#[inline(always)]
pub fn erase_lifetimes<T, U>(slot: *mut T) -> *mut U {
    slot as *mut U
}

/// A slot, as a closure borrows it. It is not `Unpin`, so a `&mut` to it does not claim to be unique.
#[repr(C)]
pub struct SlotPlace<T> {
    pub value: T,
    _pinned: PhantomPinned,
}

/// Lets a closure capture `value`, or a path in it, in the mode that rustc infers.
///
/// # Safety
/// The borrow-check copy must capture the slot's local in the same way (G1).
#[inline(always)]
pub unsafe fn borrow_slot<'a, T>(slot: *mut T) -> &'a mut SlotPlace<T> {
    // SAFETY: `SlotPlace<T>` has the layout of `T`.
    unsafe { &mut *slot.cast() }
}
