//! Builds and runs the `no_std` example, which cannot be a member of this workspace.

#![cfg(target_os = "linux")]

use std::process::Command;

#[test]
fn coroutines_run_with_no_std_and_no_heap() {
    let manifest = concat!(env!("CARGO_MANIFEST_DIR"), "/../no_std/Cargo.toml");
    let target = concat!(env!("CARGO_TARGET_TMPDIR"), "/no_std");
    let arguments = ["run", "--quiet", "--manifest-path", manifest, "--target-dir", target];
    let output = Command::new(env!("CARGO")).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(output.stdout, b"the samples add up to 10\n");
}
