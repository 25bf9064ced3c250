//! Macros that name a saved local.
//!
//! The macro's tokens are left as they are, and the name is bound around its temporary scope. The
//! binding is read-only, so a macro with another meaning than its name suggests does not compile.

use super::{Checked, Classifier, may_move, report_use};
use crate::lower::StateMachine;
use crate::resolve::hir::*;
use crate::resolve::queries::{is_borrow, is_compound_assignment};
use std::collections::BTreeSet;

const EVALUATE_MACRO: &str = "evaluate the macro in a `let` first";

/// The uses of slots among the arguments of `expr`, if it is a macro. `self` needs no binding, and is left out.
fn collect_bound_uses<'e>(machine: &StateMachine, expr: &'e Expr) -> Vec<&'e Use> {
    let mut uses = if let ExprKind::Macro(_) = expr.kind { expr.collect_uses() } else { Vec::new() };
    uses.retain(|found| machine.is_slot_use(found) && found.ident != "self");
    uses
}

/// The slots that the macros of one temporary scope name.
pub fn collect_macro_bindings(machine: &StateMachine, scope: &Expr) -> BTreeSet<LocalId> {
    let mut slots = BTreeSet::new();
    scope.visit_scope(&mut |expr| slots.extend(collect_bound_uses(machine, expr).iter().map(|found| found.local)));
    slots
}

impl Classifier<'_> {
    pub(super) fn check_macro_use(&self, local_use: &Use, local: &Local) -> Checked {
        let is_allowed = match local_use.mode {
            // The states' closure holds `self`, and cannot move it.
            _ if local.ident == "self" => !local.is_mutable && !may_move(local_use, local),
            UseMode::Shared | UseMode::Inspect => true,
            UseMode::Assign => false,
            UseMode::Value => local.kind <= LocalKind::Copy,
            UseMode::Place | UseMode::Receiver | UseMode::Scrutinee => {
                local.kind <= LocalKind::Copy && !local.is_mutable
            }
        };
        if !is_allowed {
            let rewrite = "evaluate that argument in a `let` first";
            return report_use(local_use, "a macro argument that may move or change {}", rewrite);
        }
        Ok(())
    }

    /// A nested `async` block captures the `self` that a macro names by value, which only a shared reference allows.
    pub(super) fn check_nested_self(&self, block: &Expr) -> Checked {
        let is_copy = |found: &Use| self.machine.get_local(found.local).kind <= LocalKind::Copy;
        match block
            .collect_uses()
            .into_iter()
            .find(|found| found.is_in_macro && found.ident == "self" && !is_copy(found))
        {
            Some(found) => report_use(found, "a macro that names {} in a statement that suspends", EVALUATE_MACRO),
            None => Ok(()),
        }
    }

    /// The binding borrows the slot from the start of the scope, so nothing before the macro may write to the slot.
    pub(super) fn check_macro_order(&self, scope: &Expr, expr: &Expr, has_effect: &mut bool) -> Checked {
        *has_effect |= matches!(&expr.kind, ExprKind::Block(block) if !block.statements.is_empty());
        // The right operand of an assignment may be evaluated first.
        *has_effect |= matches!(&expr.kind, ExprKind::Operation(syntax, operands)
            if (matches!(**syntax, syn::Expr::Assign(_)) || is_compound_assignment(syntax))
                && operands[0].any_descendant(&|expr| matches!(expr.kind, ExprKind::Macro(_))));
        for child in expr.get_children_in_scope() {
            self.check_macro_order(scope, child, has_effect)?;
        }
        let is_assigned =
            |local| scope.collect_uses().iter().any(|found| found.local == local && found.mode == UseMode::Assign);
        let is_mutable = |found: &&Use| self.machine.get_local(found.local).is_mutable || is_assigned(found.local);
        if *has_effect && let Some(found) = collect_bound_uses(self.machine, expr).into_iter().find(is_mutable) {
            let construct = "a macro that reads {} after other code in its statement may have changed it";
            return report_use(found, construct, EVALUATE_MACRO);
        }
        *has_effect |= match &expr.kind {
            ExprKind::Use(_) | ExprKind::Verbatim(_) | ExprKind::Macro(_) => false,
            ExprKind::Operation(syntax, _) => !is_borrow(syntax) && !expr.is_place(),
            _ => true,
        };
        Ok(())
    }
}
