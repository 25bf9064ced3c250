//! Saves a coroutine.

use super::super::coroutine::{MovableCoroutine, Run};
use super::super::policy::{Checks, NeedsSerialize};
use super::super::slots::*;
use super::{FIELDS, STRUCT_NAME, VERSION};
use crate::Promise;
use core::cell::Cell;
use core::ops::RangeInclusive;
use serde::ser::{Error, Serialize, SerializeMap, SerializeStruct, Serializer};

define_traversal!(SerializeTree, SerializeVisitor, Serialize);

impl<P: Promise, I: SnapshotInfo + Checks<NeedsSerialize<()>>, S: SerializeTree, R: Run<P, I, S>, F> Serialize
    for MovableCoroutine<P, I, S, R, F>
{
    #[inline]
    fn serialize<Z: Serializer>(&self, serializer: Z) -> Result<Z::Ok, Z::Error> {
        let [version, fingerprint, state, locals] = FIELDS;
        let mut fields = serializer.serialize_struct(STRUCT_NAME, FIELDS.len())?;
        fields.serialize_field(version, &VERSION)?;
        fields.serialize_field(fingerprint, &I::FINGERPRINT)?;
        fields.serialize_field(state, &(self.get_suspension_number() as u32))?;
        fields.serialize_field(locals, &Locals(self))?;
        fields.end()
    }
}

struct Locals<'c, C>(&'c C);

impl<P: Promise, I: SnapshotInfo, S: SerializeTree, R: Run<P, I, S>, F> Serialize
    for Locals<'_, MovableCoroutine<P, I, S, R, F>>
{
    #[inline]
    fn serialize<Z: Serializer>(&self, serializer: Z) -> Result<Z::Ok, Z::Error> {
        let (slots, state, drop_flags) = (self.0.get_slots(), self.0.state, self.0.drop_flags.as_ref());
        let mut counter = Counter { state, drop_flags, count: 0 };
        // SAFETY: the tree is this coroutine's.
        let Ok(()) = unsafe { S::visit_slots::<I, _>(slots, 0, &mut counter) };
        let mut writer = Writer { state, drop_flags, entries: serializer.serialize_map(Some(counter.count))? };
        // SAFETY: as above.
        unsafe { S::visit_slots::<I, _>(slots, 0, &mut writer) }?;
        writer.entries.end()
    }
}

struct Counter<'c> {
    state: u16,
    drop_flags: &'c [u32],
    count: usize,
}

impl SerializeVisitor for Counter<'_> {
    type Error = !;

    #[inline(always)]
    unsafe fn visit_slot<T>(&mut self, slot: Slot<T>) -> Result<(), !> {
        self.count += usize::from(slot.is_present(self.state, self.drop_flags));
        Ok(())
    }
}

struct Writer<'c, M> {
    state: u16,
    drop_flags: &'c [u32],
    entries: M,
}

impl<M: SerializeMap> SerializeVisitor for Writer<'_, M> {
    type Error = M::Error;

    #[inline(always)]
    unsafe fn visit_slot<T: Serialize>(&mut self, slot: Slot<T>) -> Result<(), M::Error> {
        if !slot.is_present(self.state, self.drop_flags) {
            return Ok(());
        }
        // SAFETY: the value may be shared (S1, S2).
        let value = unsafe { &*slot.value };
        // serde omits that a `RangeInclusive` is exhausted, so a restored loop would repeat its last iteration.
        macro_rules! write_exhausted_range {
            ($($element:ty)*) => {$(
                if is_exhausted_range::<T, $element>(value) {
                    let empty = RangeInclusive::new(1_u8 as $element, 0_u8 as $element);
                    return self.entries.serialize_entry(slot.info.name, &empty);
                }
            )*};
        }
        write_exhausted_range!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize char);
        // A format with no null, such as TOML, discards the error for a `None` and omits the entry.
        let value = ObservedValue { value, has_failed: Cell::new(false) };
        self.entries.serialize_entry(slot.info.name, &value)?;
        if value.has_failed.get() {
            return Err(Error::custom(format_args!("this format cannot hold the value of `{}`", slot.info.name)));
        }
        Ok(())
    }
}

/// Serializes as `value` does, and records whether the last attempt failed. A format may probe a value with one that fails.
struct ObservedValue<'v, T> {
    value: &'v T,
    has_failed: Cell<bool>,
}

impl<T: Serialize> Serialize for ObservedValue<'_, T> {
    #[inline(always)]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let result = self.value.serialize(serializer);
        self.has_failed.set(result.is_err());
        result
    }
}

/// Whether `value` is a `RangeInclusive<E>` that is empty although its bounds are in order. `E` must have no lifetime.
#[inline(always)]
fn is_exhausted_range<T, E: PartialOrd>(value: &T) -> bool {
    typeid::of::<T>() == typeid::of::<RangeInclusive<E>>() && {
        // SAFETY: `typeid` ignores only lifetimes, so the types are the same.
        let range = unsafe { &*core::ptr::from_ref(value).cast::<RangeInclusive<E>>() };
        range.is_empty() && range.start() <= range.end()
    }
}
