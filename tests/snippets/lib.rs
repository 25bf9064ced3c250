//! Makes each Rust snippet of the manual a doctest.

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/pages.rs"));
