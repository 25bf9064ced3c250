//! Coroutines that hold their saved locals by value, and so can be cloned, printed, saved and restored.
//!
//! Only the slots that hold a value at some suspension are stored. The header, the promise and every
//! other slot are on the stack, for the duration of one resumption.
//!
//! # Invariants
//!
//! Generated code maintains these, for the reasons in `docs/soundness.md`.
//!
//! - **S1, presence.** In each suspended state, [`SlotInfo`] says which stored slots hold a value. The
//!   body reads no other slot before it writes it.
//! - **S2, independence.** Such a value is whole, is not borrowed, and borrows no local.
//! - **S3, entry points.** rustc has checked the code after each suspension, whether or not it is reachable.

mod activation;
mod coroutine;
#[cfg(feature = "serde")]
mod format;
mod policy;
mod promise;
mod slots;

pub use coroutine::MovableReturnType;
pub use policy::*;
pub use promise::{MovableGenerator, MovableTwoWay, MovableYields, locate_delegate};
pub use slots::{SlotInfo, SnapshotInfo};

/// Reports a serde bound in a build without the `serde` feature.
#[doc(hidden)]
#[macro_export]
#[cfg(not(feature = "serde"))]
macro_rules! __require_serde {
    () => {
        ::core::compile_error!(
            "a coroutine that is `Serialize` or `Deserialize` needs the `serde` feature of coro-runtime"
        )
    };
}

#[doc(hidden)]
#[macro_export]
#[cfg(feature = "serde")]
macro_rules! __require_serde {
    () => {};
}

pub use crate::__require_serde as require_serde;
