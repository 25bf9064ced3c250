//! Mutation testing: the fuzzer must detect each fault that is inserted into a copy of the sources.

use crate::fuzz::{Settings, run_seeds};
use crate::toolchain::{Options, Toolchain, get_workspace_root};
use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

/// Each mutation must be detected within this many seeds.
const SEED_COUNT: u64 = 100;

struct Mutation {
    name: &'static str,
    file: &'static str,
    original: &'static str,
    mutated: &'static str,
}

const MUTATIONS: [Mutation; 2] = [
    Mutation {
        name: "a jump or a cancellation drops a scope's locals in declaration order",
        file: "coro-macros/src/lower/scopes.rs",
        original: "inner_slots.extend(slots.into_iter().rev())",
        mutated: "inner_slots.extend(slots)",
    },
    Mutation {
        name: "the move of a field does not set its drop flag",
        file: "coro-runtime/src/support/explicit/slot.rs",
        original: "self.set_flag(move_flag, true)",
        mutated: "self.set_flag(move_flag, false)",
    },
];

/// Fails unless the seeds pass without a mutation, and some fail with each.
pub fn check_mutations() -> Result<()> {
    let (shell, workspace) = (Shell::new()?, get_workspace_root());
    let copy = shell.create_temp_dir()?;
    let root = copy.path();
    cmd!(shell, "tar -C {workspace} --exclude=target --exclude=.git -cf {root}/sources.tar .").quiet().run()?;
    shell.change_dir(root);
    cmd!(shell, "tar -xf sources.tar").quiet().run()?;
    let count_failures = || -> Result<usize> {
        Ok(run_seeds(&Toolchain::new(root, Options::default())?, 0..SEED_COUNT, &Settings::default())?.failure_count)
    };
    ensure!(count_failures()? == 0, "some seeds fail without a mutation");
    for Mutation { name, file, original, mutated } in MUTATIONS {
        let source = shell.read_file(file)?;
        ensure!(source.matches(original).count() == 1, "`{original}` must be in {file} once: update the mutation");
        shell.write_file(file, source.replace(original, mutated))?;
        let failure_count = count_failures()?;
        println!("{failure_count} of {SEED_COUNT} bodies fail when {name}");
        ensure!(failure_count > 0, "the fuzzer missed the mutation in {file}");
        shell.write_file(file, source)?;
    }
    Ok(())
}
