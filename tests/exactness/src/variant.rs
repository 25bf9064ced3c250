//! The ways to build a unit, whose coroutines are marked `#[coro]`.

use crate::lowering::Lowering;
use crate::{generator_form, opaque_form, snapshot_form};

const MARKER: &str = "#[coro]";

/// A unit with this line depends on being an `async fn`, so it is a task in every variant.
const NEEDS_ASYNC: &str = "//! Needs `async fn`.";

/// The kind of coroutine that each marked `async fn` becomes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    /// A `#[coro] async fn`.
    #[default]
    Task,
    /// A `#[coro] fn` that yields where the original suspends.
    Generator,
    /// As `Generator`, behind `impl Iterator`.
    Iterator,
    /// An `impl Stream` that yields where the original pauses, and keeps its other awaits.
    Stream,
    /// An `impl Resumable` that is replaced by a copy at each suspension. Only the fuzzer writes bodies for it.
    Snapshot,
}

impl Form {
    /// Every form that accepts any body.
    pub const ALL: [Self; 4] = [Self::Task, Self::Generator, Self::Iterator, Self::Stream];
}

impl std::str::FromStr for Form {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let form =
            Self::ALL.into_iter().chain([Self::Snapshot]).find(|form| format!("{form:?}").to_lowercase() == name);
        form.ok_or("the form must be task, generator, iterator, stream or snapshot")
    }
}

/// One build of a unit with `#[coro]`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Variant {
    /// The kind of coroutine.
    pub form: Form,
    /// The attribute's argument.
    pub lowering: Lowering,
}

impl Variant {
    /// Returns the source of this variant of `unit`.
    pub fn rewrite_unit(self, unit: &str) -> String {
        let task = unit.replace(MARKER, self.lowering.get_attribute());
        match self.form {
            _ if unit.contains(NEEDS_ASYNC) => task,
            Form::Task => task,
            Form::Snapshot => snapshot_form::rewrite_unit(&task),
            Form::Generator => generator_form::rewrite_unit(&task),
            Form::Iterator | Form::Stream => opaque_form::rewrite_unit(&task, self.form == Form::Stream),
        }
    }
}

/// Returns `unit` with plain `async fn`s.
pub fn remove_markers(unit: &str) -> String {
    unit.replace(MARKER, "")
}
