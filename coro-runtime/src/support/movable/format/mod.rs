//! The stored format of a snapshot, which `docs/snapshots.md` specifies.

mod decode;
mod encode;

/// The version of the format. Every later release must still decode each earlier one.
const VERSION: u32 = 1;
const STRUCT_NAME: &str = "Snapshot";
const FIELDS: [&str; 4] = ["version", "fingerprint", "state", "locals"];
