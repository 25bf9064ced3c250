//! Uses of an owned slot that move or borrow it depending on types: a receiver, a callee or a field's value.
//!
//! rustc answers which, and the code is printed once for each answer.

use super::macros::visit_scope;
use super::{Checked, Classifier, MoveKind, report_use};
use crate::lower::StateMachine;
use crate::resolve::hir::*;

/// The most times that probes may print one expression.
const MAX_COPIES: usize = 16;

#[derive(Debug)]
pub struct Probe<'e> {
    pub subject: &'e Use,
    /// For a receiver or a callee, the call's syntax node and its arguments.
    pub call: Option<(&'e syn::Expr, &'e [Expr])>,
    pub is_scope_root: bool,
}

impl Probe<'_> {
    pub fn get_arguments(&self) -> &[Expr] {
        self.call.map_or(&[], |(_, arguments)| arguments)
    }

    /// Branching at the call would drop its arguments' temporaries early, so their whole scope branches.
    pub fn branches_at_scope(&self) -> bool {
        self.get_arguments().iter().any(Expr::has_temporaries)
    }
}

pub fn find_probe<'e>(machine: &StateMachine, expr: &'e Expr) -> Option<Probe<'e>> {
    let is_scope_root = expr.is_scope_root;
    let probe = match &expr.kind {
        ExprKind::Use(subject @ Use { mode: UseMode::Value, path, .. }) if !path.is_empty() => {
            Probe { subject, call: None, is_scope_root }
        }
        ExprKind::Operation(syntax, operands) => {
            let subject = operands.first()?.as_use().filter(|subject| subject.mode == UseMode::Receiver)?;
            Probe { subject, call: Some((syntax, &operands[1..])), is_scope_root }
        }
        _ => return None,
    };
    let Use { local, capture, is_in_macro, .. } = *probe.subject;
    let is_owned = machine.slots.contains(&local) && machine.get_local(local).kind == LocalKind::Owned;
    (is_owned && capture == Capture::None && !is_in_macro).then_some(probe)
}

/// The probes that branch at a temporary scope.
pub fn collect_scope_probes<'e>(machine: &StateMachine, scope: &[&'e Expr]) -> Vec<Probe<'e>> {
    let mut probes = Vec::new();
    for expr in scope {
        visit_scope(expr, &mut |expr| probes.extend(find_probe(machine, expr).filter(Probe::branches_at_scope)));
    }
    probes
}

impl Classifier<'_> {
    pub(super) fn check_probe(&mut self, probe: &Probe<'_>) -> Checked {
        let kind = if probe.call.is_some() { MoveKind::Receiver } else { MoveKind::Value };
        self.record_move(probe.subject.id, probe.subject, kind)?;
        let arguments = Vec::from_iter(probe.get_arguments());
        let branching = if probe.branches_at_scope() { &[] } else { std::slice::from_ref(probe) };
        self.with_copies(branching, &arguments, |this| {
            arguments.iter().try_for_each(|argument| this.check_expr(argument))
        })
    }

    /// Runs `check` on expressions that each of `probes` prints twice.
    pub(super) fn with_copies(
        &mut self,
        probes: &[Probe<'_>],
        repeated: &[&Expr],
        check: impl FnOnce(&mut Self) -> Checked,
    ) -> Checked {
        let outer_count = self.copy_count;
        for Probe { subject, .. } in probes {
            // The copies of a closure have different types.
            if repeated.iter().any(|expr| expr.any_descendant(&Expr::is_closure)) {
                let rewrite = "call the method on a reference, or evaluate its arguments in a `let` first";
                return report_use(subject, "a closure in an expression that calls a method of {}", rewrite);
            }
            self.copy_count *= 2;
            if self.copy_count > MAX_COPIES {
                let construct = "many nested method calls on saved locals such as {}";
                return report_use(subject, construct, "evaluate some of them in a `let` first");
            }
        }
        check(self)?;
        self.copy_count = outer_count;
        Ok(())
    }
}
