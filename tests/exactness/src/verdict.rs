//! The result of comparing one unit with `#[coro]` and without.

use crate::toolchain::CRASHED;
use crate::traces::SECOND_DROP;
use std::fmt;

/// How a unit with `#[coro]` compares with the same unit as plain `async fn`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Both compile, and their traces are equal.
    Same,
    /// As [`Same`](Self::Same), but where a destructor panics, rustc leaks a value that `#[coro]` drops.
    /// That is rustc's bug: <https://github.com/rust-lang/rust/issues/47949>.
    LeaksLess,
    /// Neither compiles. This is rustc's error for the plain one.
    Invalid(String),
    /// `lowering = "explicit"` reports that the body is off the allow-list, for this reason.
    Native(String),
    /// Only the plain one compiles.
    Refused(String),
    /// Only the one with `#[coro]` compiles. This is rustc's error for the plain one.
    Admitted(String),
    /// Both compile, and their traces differ or end in a crash.
    Differs(String),
}

impl Verdict {
    /// Whether this breaks the rule that every valid body compiles and has the same meaning.
    pub fn is_failure(&self) -> bool {
        matches!(self, Self::Refused(_) | Self::Admitted(_) | Self::Differs(_))
    }

    /// Returns the verdict without the details of one body, so that similar verdicts can be grouped.
    pub fn get_kind(&self) -> String {
        let summarize = |error: &str| {
            let message = error.find("error").map_or(error, |start| &error[start..]);
            let unquoted =
                message.lines().next().unwrap_or_default().split('`').step_by(2).collect::<Vec<_>>().join("_");
            unquoted.split(": ").take(2).collect::<Vec<_>>().join(": ")
        };
        match self {
            Self::Same | Self::LeaksLess => self.to_string(),
            Self::Native(_) => "off the allow-list".into(),
            Self::Invalid(error) => format!("invalid, {}", summarize(error)),
            Self::Refused(error) => format!("REFUSED, {}", summarize(error)),
            Self::Admitted(error) => format!("WRONG, compiles despite {}", summarize(error)),
            Self::Differs(text) if text.contains(CRASHED) => "WRONG, crashes".into(),
            Self::Differs(text) if text.contains(SECOND_DROP) => "WRONG, drops a value twice".into(),
            Self::Differs(text) => {
                let end = text.split([';', '\n']).next().and_then(|run| run.split_once(", ")?.1.split(':').next());
                format!("WRONG, differs {}", end.unwrap_or_default())
            }
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Same => write!(f, "same"),
            Self::LeaksLess => write!(f, "same, but drops what rustc leaks when a destructor panics"),
            Self::Native(reason) => write!(f, "off the allow-list: {reason}"),
            Self::Invalid(error) => write!(f, "not valid Rust: {error}"),
            Self::Refused(error) => write!(f, "REFUSED: {error}"),
            Self::Admitted(error) => write!(f, "WRONG: it compiles, but as `async fn`: {error}"),
            Self::Differs(difference) => write!(f, "WRONG: {difference}"),
        }
    }
}
