//! Writes a module for each page of the manual, with the page as its documentation.
//!
//! The coroutines of the README, the guide and the examples must have explicit states, so those are
//! compiled with `lowering = "explicit"`.

use std::path::Path;
use std::{env, fs, io};

const EXPLICIT_PAGES: [&str; 2] = ["README", "guide"];

fn require_explicit_states(source: &str) -> String {
    source.replace("#[coro(", "#[coro(lowering = \"explicit\", ").replace("#[coro]", "#[coro(lowering = \"explicit\")]")
}

fn main() -> io::Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize()?;
    let mut modules = String::new();
    for directory in [root.join("docs"), root.join("examples/examples"), root] {
        for entry in fs::read_dir(directory)? {
            let path = entry?.path();
            let Some((name, extension)) = path.file_name().and_then(|name| name.to_str()?.split_once('.')) else {
                continue;
            };
            let text = match extension {
                "md" if EXPLICIT_PAGES.contains(&name) => require_explicit_states(&fs::read_to_string(&path)?),
                "md" => fs::read_to_string(&path)?,
                "rs" => format!("````no_run\n{}````", require_explicit_states(&fs::read_to_string(&path)?)),
                _ => continue,
            };
            modules += &format!("#[doc = {text:?}] mod {} {{}}\n", name.to_lowercase().replace('-', "_"));
        }
    }
    // Watching the root would watch `target` too. A new page there gets a link in the README.
    for watched in ["docs", "README.md", "examples/examples"] {
        println!("cargo::rerun-if-changed=../../{watched}");
    }
    fs::write(Path::new(&env::var_os("OUT_DIR").expect("cargo sets it")).join("pages.rs"), modules)
}
