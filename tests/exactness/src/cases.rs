//! The written cases, in the directory `cases`.

use crate::lowering::Lowering;
use crate::oracle::Oracle;
use crate::toolchain::{Edition, Toolchain};
use crate::variant::{Form, Variant};
use crate::verdict::Verdict;
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};

/// A case with this line is not valid Rust in earlier editions.
const NEEDS_2024: &str = "//! Needs edition 2024.";

/// A case with this line is not valid Rust in edition 2024.
const NEEDS_EARLIER_EDITION: &str = "//! Needs an edition before 2024.";

/// A unit in a file.
#[derive(Debug)]
pub struct Case {
    /// The file's name, without its extension.
    pub name: String,
    /// The file's text.
    pub source: String,
}

impl Case {
    /// Reads the case at `path`.
    pub fn read_file(path: &Path) -> Result<Self> {
        let source = fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self { name: path.file_stem().unwrap_or_default().display().to_string(), source })
    }

    /// Whether it has a name that defies convention, such as its own `vec!`. Only the native lowering must accept that.
    fn is_misnamed(&self) -> bool {
        self.name.ends_with("_misnamed")
    }

    fn supports_edition(&self, edition: Edition) -> bool {
        !self.source.contains(if edition == Edition::E2024 { NEEDS_EARLIER_EDITION } else { NEEDS_2024 })
    }

    fn allows_verdict(&self, verdict: &Verdict, lowering: Lowering) -> bool {
        match verdict {
            Verdict::Same | Verdict::Native(_) => true,
            Verdict::Refused(_) => self.is_misnamed() && lowering != Lowering::Native,
            _ => false,
        }
    }
}

/// Reads every case, in the order of their names.
pub fn read_all_cases() -> Result<Vec<Case>> {
    let directory = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("cases"))?;
    let mut paths = directory.map(|entry| Ok(entry?.path())).collect::<Result<Vec<PathBuf>>>()?;
    paths.sort();
    paths.iter().map(|path| Case::read_file(path)).collect()
}

/// Reads the cases that must compile with `#[coro]` in edition 2024.
pub fn read_conventional_cases() -> Result<Vec<Case>> {
    let mut cases = read_all_cases()?;
    cases.retain(|case| !case.is_misnamed() && case.supports_edition(Edition::E2024));
    Ok(cases)
}

/// Compares `cases` with plain `async fn`, in each of `forms` and with each of `lowerings`. The error lists each failure.
pub fn check_cases(
    toolchain: &Toolchain,
    cases: &[Case],
    edition: Edition,
    forms: &[Form],
    lowerings: &[Lowering],
) -> Result<()> {
    let mut failures = Vec::new();
    // A refusal causes a second build of its group, so the cases that may be refused have their own.
    for (is_misnamed, group_name) in [(false, "cases"), (true, "misnamed cases")] {
        let group: Vec<_> =
            cases.iter().filter(|case| case.is_misnamed() == is_misnamed && case.supports_edition(edition)).collect();
        if group.is_empty() {
            continue;
        }
        let units: Vec<_> = group.iter().map(|case| case.source.clone()).collect();
        let oracle = Oracle::new(toolchain, &units, edition)?;
        for &lowering in lowerings {
            for &form in forms {
                let title = format!("{form:?}, edition {edition}, {lowering:?} lowering");
                let verdicts = oracle.compare_variant(Variant { form, lowering })?;
                let same_count = verdicts.iter().filter(|&verdict| *verdict == Verdict::Same).count();
                println!("{title}: {same_count} of {} {group_name} are the same", group.len());
                let failed =
                    group.iter().zip(verdicts).filter(|(case, verdict)| !case.allows_verdict(verdict, lowering));
                failures.extend(failed.map(|(case, verdict)| format!("{} ({title}): {verdict}", case.name)));
            }
        }
    }
    ensure!(failures.is_empty(), "{}", failures.join("\n"));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_misnamed_case_may_be_refused_and_none_may_differ() {
        let [conventional, misnamed] =
            ["vec", "vec_misnamed"].map(|name| Case { name: name.into(), source: String::new() });
        let refused = Verdict::Refused(String::new());
        assert!(misnamed.allows_verdict(&refused, Lowering::Automatic));
        assert!(!misnamed.allows_verdict(&refused, Lowering::Native));
        assert!(!misnamed.allows_verdict(&Verdict::Differs(String::new()), Lowering::Automatic));
        assert!(!conventional.allows_verdict(&refused, Lowering::Explicit));
    }
}
