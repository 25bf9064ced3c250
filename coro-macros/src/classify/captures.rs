//! Closures and `async` blocks that name a saved local.

use super::{Checked, Classifier, may_move, report_use};
use crate::resolve::hir::*;

const BIND_FIRST: &str = "bind a reference or a field in a `let`, and capture that";

impl Classifier<'_> {
    /// A closure without `move` borrows through a reference to the slot, which cannot be moved from.
    pub(super) fn check_captured_use(&self, local_use: &Use, local: &Local) -> Checked {
        match local_use.capture {
            Capture::None => Ok(()),
            Capture::ByMove if local.ident == "self" && local_use.is_in_macro && local.kind > LocalKind::Copy => {
                report_use(local_use, "a macro that names {} in a `move` closure", "write `let this = self;` first")
            }
            Capture::ByMove => Ok(()),
            Capture::ByInnerMove => {
                report_use(local_use, "a `move` closure that captures {} inside another closure", "make both `move`")
            }
            Capture::ByReference => {
                let is_assigned = local_use.mode == UseMode::Assign && local.kind == LocalKind::Owned;
                if may_move(local_use, local) || (is_assigned && local_use.path.is_empty()) {
                    return report_use(local_use, "a closure that may move or assign {}", BIND_FIRST);
                }
                // The macro's binding captures the whole local.
                let is_whole = local_use.path.is_empty() && matches!(local_use.mode, UseMode::Shared);
                let is_copied =
                    local.kind <= LocalKind::Copy && local_use.path.is_empty() && local_use.mode == UseMode::Value;
                let is_exact =
                    if local.ident == "self" { local.kind <= LocalKind::Copy } else { is_whole || is_copied };
                if local_use.is_in_macro && !is_exact {
                    return report_use(local_use, "a macro in a closure that may capture a part of {}", BIND_FIRST);
                }
                Ok(())
            }
        }
    }

    /// rustc checks a call's closure arguments after its others. A closure that captures a saved local is
    /// printed in a block, which is checked in its turn, so that turn must be the same.
    pub(super) fn check_argument_order(&self, arguments: &[Expr]) -> Checked {
        for (index, argument) in arguments.iter().enumerate() {
            if argument.is_closure()
                && (arguments[..index].iter().any(Expr::is_closure) || !arguments[index..].iter().all(Expr::is_closure))
                && let Some(capture) =
                    argument.collect_uses().into_iter().find(|found| self.machine.slots.contains(&found.local))
            {
                let construct = "a closure that captures {} before another argument";
                return report_use(capture, construct, "bind the closure in a `let` first");
            }
        }
        Ok(())
    }

    /// A `move` closure takes the whole of each saved local, so one use outside a macro must need all of it.
    pub(super) fn check_outermost_closure(&self, body: &Expr) -> Checked {
        let uses = body.collect_uses();
        let is_whole = |found: &Use| {
            found.path.is_empty() && !found.is_in_macro && !matches!(found.mode, UseMode::Scrutinee | UseMode::Inspect)
        };
        let is_owned =
            |found: &Use| self.machine.get_saved_local(found).is_some_and(|local| local.kind == LocalKind::Owned);
        for capture in uses.iter().filter(|found| found.capture == Capture::ByMove && is_owned(found)) {
            if !uses.iter().any(|found| found.local == capture.local && is_whole(found)) {
                return report_use(capture, "a `move` closure that may capture a part of {}", BIND_FIRST);
            }
        }
        Ok(())
    }
}
