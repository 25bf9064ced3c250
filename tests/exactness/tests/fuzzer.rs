//! The fuzzer's bodies cover what it claims to.

use coro_exactness::fuzz::body;
use coro_exactness::toolchain::Edition;
use coro_exactness::variant::Form;
use std::collections::BTreeSet;

#[test]
fn bodies_use_every_construct() {
    let used: BTreeSet<_> =
        (0..2000).flat_map(|seed| body::write_body(seed, Edition::E2024, Form::Task, &[]).constructs).collect();
    assert_eq!(used, body::list_constructs().collect());
}

#[test]
fn a_seed_determines_its_body() {
    let source = |seed| body::write_body(seed, Edition::E2024, Form::Task, &[]).source;
    assert_eq!(source(7), source(7));
    assert_ne!(source(7), source(8));
}
