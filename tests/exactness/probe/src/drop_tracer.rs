//! The values that the cases move, borrow and drop.

use crate::trace::trace;
use std::fmt::{self, Debug, Display};

/// A named value that owns heap memory and prints when it is created, cloned or dropped.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct DropTracer {
    name: String,
}

impl DropTracer {
    /// Creates a value.
    pub fn new(name: impl Display) -> Self {
        let name = name.to_string();
        trace!("  new {name}");
        Self { name }
    }

    /// The name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The length of the name.
    pub fn get_name_length(&self) -> usize {
        self.name.len()
    }

    /// Prints the name.
    pub fn show(&self) {
        trace!("  show {self}");
    }

    /// Creates a second value, named `<name>.<suffix>`.
    pub fn child(&self, suffix: impl Display) -> Self {
        Self::new(format!("{self}.{suffix}"))
    }

    /// Renames this value to `<name>+<suffix>`.
    pub fn push(&mut self, suffix: impl Display) {
        trace!("  push {suffix} on {self}");
        self.name = format!("{self}+{suffix}");
    }

    /// [`DropTracer::push`], by value.
    pub fn with(mut self, suffix: impl Display) -> Self {
        self.push(suffix);
        self
    }

    /// Drops the value and returns the length of its name.
    pub fn consume(self) -> usize {
        trace!("  consume {self}");
        self.get_name_length()
    }

    /// Drops the value and returns its name.
    pub fn into_name(self) -> String {
        self.name.clone()
    }
}

impl Clone for DropTracer {
    fn clone(&self) -> Self {
        Self::new(format!("{self}'"))
    }
}

impl Drop for DropTracer {
    fn drop(&mut self) {
        trace!("  drop {self}");
    }
}

impl Display for DropTracer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

impl Debug for DropTracer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{self}>")
    }
}

/// A value whose destructor panics.
pub struct PanicOnDrop;

impl Drop for PanicOnDrop {
    fn drop(&mut self) {
        panic!("panic in a destructor");
    }
}
