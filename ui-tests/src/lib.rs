//! What users see of `#[coro]`: its errors (`tests/ui`), its lack of warnings (`tests/pass`), and its
//! expansions (`examples`).
