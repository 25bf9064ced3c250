//! A snapshot holds no temporary besides iterators and delegates, so any other must have nothing left to save.

use super::graph::Graph;
use crate::classify::Plan;
use crate::lower::{StateMachine, Temporary};
use crate::resolve::hir::*;
use crate::resolve::queries::binds_all_fields;
use crate::tokens::get_last_name;
use proc_macro2::Span;
use syn::{Pat, Path};

/// What rustc must confirm of a temporary's slot.
#[derive(Debug)]
pub struct TemporaryCheck {
    pub slot: LocalId,
    pub span: Span,
    /// The slot is an `Option`, and the requirement is on its payload.
    pub is_item: bool,
    pub requirement: Requirement,
}

#[derive(Debug)]
pub enum Requirement {
    /// It is `Copy` or a `&mut`, or the call with this probe consumes it.
    Skipped(Option<NodeId>),
    /// Its type has no `Drop` impl, and these paths are variants or structs.
    Destructured(Vec<Path>),
}

pub fn plan_checks(machine: &StateMachine, plan: &Plan, graph: &Graph<'_>) -> Result<Vec<TemporaryCheck>, Unsupported> {
    let mut checks = Vec::new();
    for (&slot, &(temporary, span)) in &machine.temporaries {
        let requirement = match temporary {
            Temporary::Iterator(_) => continue,
            Temporary::Operand => {
                return report_unsupported(
                    span,
                    "an operand that is pending at a suspension",
                    "bind it in a `let` first",
                );
            }
            Temporary::Receiver => Requirement::Skipped(plan.move_sites.get(&slot).map(|sites| sites[0].id)),
            Temporary::Scrutinee(first_pattern) => {
                let (patterns, mut unit_paths) = (graph.suspending_patterns.get(&first_pattern), Vec::new());
                let mut consumes =
                    |pattern: &Option<&Pat>| pattern.is_some_and(|pattern| leaves_nothing(pattern, &mut unit_paths));
                match patterns {
                    Some(patterns)
                        if patterns
                            .iter()
                            .all(|pattern| matches!(pattern, Some(Pat::Ident(name)) if is_binding(name))) =>
                    {
                        continue;
                    }
                    Some(patterns) if patterns.iter().all(&mut consumes) => Requirement::Destructured(unit_paths),
                    _ => Requirement::Skipped(None),
                }
            }
        };
        let is_item = matches!(temporary, Temporary::Scrutinee(pattern) if graph.item_patterns.contains(&pattern));
        checks.push(TemporaryCheck { slot, span, is_item, requirement });
    }
    Ok(checks)
}

fn is_binding(name: &syn::PatIdent) -> bool {
    !crate::tokens::is_capitalized(&name.ident) && name.subpat.is_none()
}

/// Whether a value that `pattern` matches has no field left, if the paths that this appends are not constants.
fn leaves_nothing(pattern: &Pat, unit_paths: &mut Vec<Path>) -> bool {
    let path = match pattern {
        Pat::Or(alternatives) => return alternatives.cases.iter().all(|case| leaves_nothing(case, unit_paths)),
        _ if binds_all_fields(pattern) => return true,
        Pat::Path(syn::PatPath { qself: None, path, .. }) => path.clone(),
        Pat::Ident(name) if name.subpat.is_none() => name.ident.clone().into(),
        _ => return false,
    };
    let name = get_last_name(&path);
    unit_paths.push(path);
    name.len() == 1 || name.contains(char::is_lowercase)
}
