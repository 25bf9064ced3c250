//! The `lowering` argument of `#[coro]`, and the reasons that it reports for native bodies.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

/// How many reasons a [`NativeReasons`] prints.
const MAX_REASONS: usize = 25;

/// How many examples it prints for each reason.
const MAX_EXAMPLES: usize = 4;

/// The lowering that `#[coro]` is asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lowering {
    /// The macro selects one.
    #[default]
    Automatic,
    /// Explicit states, or a compile error that has the reason.
    Explicit,
    /// rustc's lowering.
    Native,
}

impl Lowering {
    /// Returns the attribute that requests this lowering.
    pub fn get_attribute(self) -> &'static str {
        match self {
            Self::Automatic => "#[::coro_runtime::coro]",
            Self::Explicit => r#"#[::coro_runtime::coro(lowering = "explicit")]"#,
            Self::Native => r#"#[::coro_runtime::coro(lowering = "native")]"#,
        }
    }
}

impl FromStr for Lowering {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name {
            "explicit" => Ok(Self::Explicit),
            "native" => Ok(Self::Native),
            _ => Err("expected `explicit` or `native`"),
        }
    }
}

/// Returns the reason in `error`, if that is the error of `lowering = "explicit"` for a body that is off the allow-list.
pub fn parse_native_reason(error: &str) -> Option<&str> {
    let (_, message) = error.split_once("#[coro] cannot build explicit states for ")?;
    Some(message.split_once(';')?.0)
}

/// The locations of native bodies, grouped by reason. It prints the most frequent reasons.
#[derive(Debug, Default)]
pub struct NativeReasons(BTreeMap<String, Vec<String>>);

impl NativeReasons {
    /// Records a native body. Reasons that differ only in the names of locals are one group.
    pub fn add_body(&mut self, reason: &str, location: String) {
        let is_local = |text: &str| text == "self" || syn::parse_str::<syn::Ident>(text).is_ok();
        let segments = reason.split('`').enumerate();
        let anonymized: Vec<_> =
            segments.map(|(index, text)| if index % 2 == 1 && is_local(text) { "_" } else { text }).collect();
        self.0.entry(anonymized.join("`")).or_default().push(location);
    }

    /// Returns the number of recorded bodies.
    pub fn count_bodies(&self) -> usize {
        self.0.values().map(Vec::len).sum()
    }
}

impl fmt::Display for NativeReasons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut groups: Vec<_> = self.0.iter().collect();
        groups.sort_by_key(|(_, locations)| Reverse(locations.len()));
        writeln!(f, "| Native bodies | Reason | Examples |\n|---|---|---|")?;
        for (reason, locations) in groups.into_iter().take(MAX_REASONS) {
            let examples: Vec<_> = locations.iter().step_by(locations.len().div_ceil(MAX_EXAMPLES)).cloned().collect();
            writeln!(f, "| {} | {} | {} |", locations.len(), reason.replace('|', "\\|"), examples.join(", "))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parses_the_reason_of_a_native_body() {
        let error = "3:9: error: #[coro] cannot build explicit states for an `unsafe` block; move it to a function";
        assert_eq!(parse_native_reason(error), Some("an `unsafe` block"));
        assert_eq!(parse_native_reason("3:9: error: expected `;`"), None);
    }

    #[test]
    fn groups_reasons_that_differ_in_a_local() {
        let mut reasons = NativeReasons::default();
        for (location, reason) in ["an `unsafe` block", "a capture of `x`", "a capture of `self`"].iter().enumerate() {
            reasons.add_body(reason, location.to_string());
        }
        assert!(reasons.to_string().ends_with("| 2 | a capture of `_` | 1, 2 |\n| 1 | an `unsafe` block | 0 |\n"));
    }
}
