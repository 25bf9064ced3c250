//! Restores a coroutine from untrusted input. It gets a state only after all of the input has been validated.

use super::super::coroutine::{MovableCoroutine, Run};
use super::super::policy::{Checks, NeedsDeserialize};
use super::super::slots::*;
use super::{FIELDS, STRUCT_NAME, VERSION};
use crate::Promise;
use crate::frame::State;
use core::fmt::{self, Formatter};
use core::marker::PhantomData;
use serde::de::{self, Deserialize, DeserializeOwned, DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess};

define_traversal!(DeserializeTree, DeserializeVisitor, DeserializeOwned);

impl<'de, P: Promise, I: SnapshotInfo + Checks<NeedsDeserialize<()>>, S: DeserializeTree, R: Run<P, I, S>, F>
    Deserialize<'de> for MovableCoroutine<P, I, S, R, F>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        const { assert!(size_of::<R>() == 0) };
        // SAFETY: with this bound, the macro's closure captures only type witnesses.
        let coroutine = Self::new_empty(unsafe { core::mem::conjure_zst() });
        let decoder =
            Decoder { coroutine, decoded_slots: I::NO_BITS, version: VERSION, fingerprint: I::FINGERPRINT, number: 0 };
        deserializer.deserialize_struct(STRUCT_NAME, &FIELDS, decoder)
    }
}

struct Decoder<P: Promise, I: SnapshotInfo, S, R: Run<P, I, S>, F> {
    coroutine: MovableCoroutine<P, I, S, R, F>,
    decoded_slots: I::Bits,
    version: u32,
    fingerprint: u64,
    /// The number of the suspension.
    number: u32,
}

impl<'de, P: Promise, I: SnapshotInfo, S: DeserializeTree, R: Run<P, I, S>, F> de::Visitor<'de>
    for Decoder<P, I, S, R, F>
{
    type Value = MovableCoroutine<P, I, S, R, F>;

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "a snapshot of `{}`", I::FUNCTION.name)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut fields: A) -> Result<Self::Value, A::Error> {
        for name in FIELDS {
            fields.next_element_seed(Field(&mut self, name))?.ok_or_else(|| A::Error::missing_field(name))?;
        }
        self.validate_locals()
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<Self::Value, A::Error> {
        let mut is_decoded = [false; FIELDS.len()];
        while let Some(index) = fields.next_key_seed(Key { names: FIELDS.into_iter(), is_field: true })? {
            if core::mem::replace(&mut is_decoded[index], true) {
                return Err(A::Error::duplicate_field(FIELDS[index]));
            }
            fields.next_value_seed(Field(&mut self, FIELDS[index]))?;
        }
        match is_decoded.iter().position(|is_decoded| !is_decoded) {
            Some(index) => Err(A::Error::missing_field(FIELDS[index])),
            None => self.validate_locals(),
        }
    }
}

impl<P: Promise, I: SnapshotInfo, S: DeserializeTree, R: Run<P, I, S>, F> Decoder<P, I, S, R, F> {
    /// Checks the fields that have been decoded. It waits for what follows a field, which shows that it is not truncated.
    fn validate_header<E: Error>(&self) -> Result<(), E> {
        let (&Self { version, number, .. }, name, last) = (self, I::FUNCTION.name, I::STATES.len());
        if version != VERSION {
            Err(E::custom(format_args!(
                "the snapshot has format version {version}, and this release reads version {VERSION}"
            )))
        } else if self.fingerprint != I::FINGERPRINT {
            Err(E::custom(format_args!(
                "the snapshot's fingerprint is not that of `{name}`: it is of another function, or the body has changed"
            )))
        } else if number as usize > last {
            Err(E::custom(format_args!("`{name}` has no state {number}: its states are 0 to {last}")))
        } else {
            Ok(())
        }
    }

    /// Enters the decoded state, if exactly the slots that it allows hold values (S1).
    fn validate_locals<E: Error>(mut self) -> Result<MovableCoroutine<P, I, S, R, F>, E> {
        struct Validator<'d>(u16, &'d [u32]);

        impl DeserializeVisitor for Validator<'_> {
            type Error = (&'static str, &'static str);

            unsafe fn visit_slot<T>(&mut self, slot: Slot<T>) -> Result<(), Self::Error> {
                match (slot.get_presence(self.0), get_bit(self.1, slot.index)) {
                    (Presence::Required, false) => Err(("lacks the", slot.info.name)),
                    (Presence::Absent, true) => Err(("has the extra", slot.info.name)),
                    _ => Ok(()),
                }
            }
        }

        self.validate_header()?;
        let state = I::STATES.get(self.number as usize).copied().unwrap_or(State::FINISHED);
        let mut validator = Validator(state, self.decoded_slots.as_ref());
        // SAFETY: the tree is this coroutine's.
        unsafe { S::visit_slots::<I, _>(self.coroutine.get_slots(), 0, &mut validator) }.map_err(
            |(defect, name)| {
                E::custom(format_args!("the snapshot of `{}` {defect} local `{name}` for its state", I::FUNCTION.name))
            },
        )?;
        self.coroutine.state = state;
        Ok(self.coroutine)
    }
}

/// The value of one of `FIELDS`.
struct Field<'d, D>(&'d mut D, &'static str);

impl<'de, P: Promise, I: SnapshotInfo, S: DeserializeTree, R: Run<P, I, S>, F> DeserializeSeed<'de>
    for Field<'_, Decoder<P, I, S, R, F>>
{
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.0.validate_header()?;
        match self.1 {
            "version" => self.0.version = u32::deserialize(deserializer)?,
            "fingerprint" => self.0.fingerprint = u64::deserialize(deserializer)?,
            "state" => self.0.number = u32::deserialize(deserializer)?,
            _ => deserializer.deserialize_map(self)?,
        }
        Ok(())
    }
}

impl<'de, P: Promise, I: SnapshotInfo, S: DeserializeTree, R: Run<P, I, S>, F> de::Visitor<'de>
    for Field<'_, Decoder<P, I, S, R, F>>
{
    type Value = ();

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "a map of the locals of `{}`", I::FUNCTION.name)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        let Decoder { coroutine, decoded_slots, .. } = self.0;
        let names = I::SLOTS.iter().map(|slot| slot.name);
        while let Some(index) = entries.next_key_seed(Key { names: names.clone(), is_field: false })? {
            let name = I::SLOTS[index].name;
            if get_bit(decoded_slots.as_ref(), index) {
                return Err(A::Error::custom(format_args!("the snapshot has the local `{name}` twice")));
            }
            let slots = coroutine.get_slots_mut();
            let (drop_flags, decoded) = (coroutine.drop_flags.as_mut(), decoded_slots.as_mut());
            let mut reader = Reader { index, entries: &mut entries, drop_flags, decoded, input: PhantomData };
            // SAFETY: the tree is this coroutine's, and the slot at `index` holds no value yet.
            unsafe { S::visit_slots::<I, _>(slots, 0, &mut reader) }?;
            if !get_bit(decoded_slots.as_ref(), index) {
                return Err(report_extra_local(name));
            }
        }
        Ok(())
    }
}

fn report_extra_local<E: Error>(name: &str) -> E {
    E::custom(format_args!("the snapshot has the extra local `{name}`"))
}

/// Decodes the next value of `entries` into the slot at `index`, if that is stored.
struct Reader<'r, 'de, A> {
    index: usize,
    entries: &'r mut A,
    drop_flags: &'r mut [u32],
    decoded: &'r mut [u32],
    input: PhantomData<&'de ()>,
}

impl<'de, A: MapAccess<'de>> DeserializeVisitor for Reader<'_, 'de, A> {
    type Error = A::Error;

    unsafe fn visit_slot<T: DeserializeOwned>(&mut self, slot: Slot<T>) -> Result<(), A::Error> {
        if slot.index == self.index {
            let value = self.entries.next_value()?;
            // SAFETY: the slot is writable, and its drop flag is set next (G2).
            unsafe { slot.value.write(value) };
            slot.set_drop_flag(self.drop_flags);
            set_bit(self.decoded, slot.index);
        }
        Ok(())
    }
}

/// The name of a field or of a local, as its index in `names`.
struct Key<N> {
    names: N,
    is_field: bool,
}

impl<'de, N: Iterator<Item = &'static str>> DeserializeSeed<'de> for Key<N> {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<usize, D::Error> {
        if self.is_field { deserializer.deserialize_identifier(self) } else { deserializer.deserialize_str(self) }
    }
}

impl<N: Iterator<Item = &'static str>> de::Visitor<'_> for Key<N> {
    type Value = usize;

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_field { "the name of a field" } else { "the name of a local" })
    }

    /// A compact format may identify a field by its index.
    fn visit_u64<E: Error>(self, index: u64) -> Result<usize, E> {
        let is_valid = self.is_field && index < FIELDS.len() as u64;
        is_valid.then_some(index as usize).ok_or_else(|| E::invalid_value(de::Unexpected::Unsigned(index), &self))
    }

    fn visit_str<E: Error>(mut self, name: &str) -> Result<usize, E> {
        let report_error = || if self.is_field { E::unknown_field(name, &FIELDS) } else { report_extra_local(name) };
        self.names.position(|known| known == name).ok_or_else(report_error)
    }

    fn visit_bytes<E: Error>(self, name: &[u8]) -> Result<usize, E> {
        let name = str::from_utf8(name).map_err(|_| E::invalid_value(de::Unexpected::Bytes(name), &self))?;
        self.visit_str(name)
    }
}
