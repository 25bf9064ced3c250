//! Suspensions inside expressions.

use super::{Awaitee, Builder, Destination, Lowered, make_instruction};
use crate::parse::macros::SuspendKind;
use crate::resolve::hir::*;
use crate::resolve::queries::{OperatorKind, get_operator_kind, is_borrow, is_compound_assignment};
use proc_macro2::Span;

/// The index of the child of `expr` that is evaluated before anything with an effect.
fn get_first_evaluated_child(expr: &Expr) -> Option<usize> {
    match &expr.kind {
        ExprKind::Operation(syntax, operands) => match &**syntax {
            syn::Expr::Assign(_) => Some(1),
            // Whether rustc evaluates the left operand first depends on the types, and a bare local has no effect.
            _ if is_compound_assignment(syntax) => {
                operands[0].as_use().is_some_and(|target| target.path.is_empty()).then_some(1)
            }
            _ => Some(0),
        },
        ExprKind::Scope(_) | ExprKind::If(..) | ExprKind::Let(..) | ExprKind::Match(..) | ExprKind::For(..) => Some(0),
        ExprKind::Break(..) | ExprKind::Return(_) | ExprKind::Try(_) | ExprKind::Suspend(_) => Some(0),
        _ => None,
    }
}

/// The operands of `a + b` or the like, if `b` suspends. No coercion reaches `a`, so it can wait in a slot.
fn get_spillable_operands(expr: &Expr) -> Option<(&Expr, &Expr)> {
    let ExprKind::Operation(syntax, operands) = &expr.kind else { return None };
    let syn::Expr::Binary(binary) = &**syntax else { return None };
    let is_arithmetic = get_operator_kind(&binary.op) == OperatorKind::Arithmetic;
    (is_arithmetic && operands[1].contains_suspension).then(|| (&operands[0], &operands[1]))
}

/// Whether a slot for a temporary of `expr` would be dropped when the temporary is, at the end of the statement.
fn is_statement_level(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Operation(..) | ExprKind::Return(_) | ExprKind::Try(_) | ExprKind::Suspend(_))
}

/// Whether nothing is pending at any suspension of `expr`: no operand has been evaluated, and no temporary is alive.
/// With `may_spill`, the temporaries of a yielded value may get slots.
pub fn can_hoist(expr: &Expr, may_spill: bool) -> bool {
    if !expr.contains_suspension {
        return true;
    }
    if let Some((left, right)) = get_spillable_operands(expr) {
        return can_hoist(left, false) && !left.has_temporaries() && can_hoist(right, false);
    }
    let (may_spill, children) = (may_spill && is_statement_level(expr), expr.get_children());
    if let ExprKind::Suspend(Suspend { kind, operand, .. }) = &expr.kind
        && operand.has_temporaries()
    {
        return may_spill
            && *kind != SuspendKind::Await
            && can_spill_temporaries(operand)
            && !operand.any_descendant(&is_borrowed_temporary);
    }
    get_first_evaluated_child(expr).is_some_and(|first| {
        let mut children = children.iter().enumerate();
        children
            .all(|(index, child)| if index == first { can_hoist(child, may_spill) } else { !child.contains_suspension })
    })
}

/// Whether `expr` is `&VALUE`. Its expected type may coerce the parts of `VALUE`, which a slot's would not.
fn is_borrowed_temporary(expr: &Expr) -> bool {
    matches!(&expr.kind, ExprKind::Operation(syntax, operands) if is_borrow(syntax) && operands[0].is_temporary)
}

/// Whether the suspensions of `expr` can be hoisted, and then each of its inner temporaries is a
/// call's result that is evaluated first, as in `a.b().c()`.
pub fn can_spill_temporaries(expr: &Expr) -> bool {
    can_hoist(expr, false) && has_only_leading_temporaries(expr)
}

fn has_only_leading_temporaries(expr: &Expr) -> bool {
    if !expr.has_inner_temporaries() {
        return true;
    }
    let children = expr.get_children();
    let is_leading = is_statement_level(expr) && get_first_evaluated_child(expr) == Some(0);
    let can_spill = |operand: &Expr| operand.is_never_promoted() && !operand.any_descendant(&is_control_flow);
    is_leading
        && children[1..].iter().all(|child| !child.has_temporaries())
        && (!children[0].is_temporary || (can_spill(children[0]) && get_temporary_mode(expr).is_some()))
        && has_only_leading_temporaries(children[0])
}

fn is_control_flow(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Block(_) | ExprKind::If(..) | ExprKind::Match(..))
}

/// How `parent` uses its first operand, if that is the whole of a temporary.
fn get_temporary_mode(parent: &Expr) -> Option<UseMode> {
    let ExprKind::Operation(syntax, _) = &parent.kind else { return None };
    match **syntax {
        syn::Expr::MethodCall(_) => Some(UseMode::Receiver),
        syn::Expr::Index(_) => Some(UseMode::Place),
        _ => is_borrow(syntax).then_some(UseMode::Place),
    }
}

impl Builder {
    /// Moves each suspension out of `expr` if nothing is pending at any, and returns whether it did.
    ///
    /// `total += f().await?` becomes `begin_await(f())`, then `let resumed = poll_await();` in a new
    /// state, and leaves `total += resumed?`.
    pub(super) fn hoist_suspensions(&mut self, expr: &mut Expr) -> bool {
        let is_hoistable = can_hoist(expr, true);
        if is_hoistable {
            self.hoist_checked_suspensions(expr);
        }
        is_hoistable
    }

    fn hoist_checked_suspensions(&mut self, expr: &mut Expr) {
        if !expr.contains_suspension {
            return;
        }
        if get_spillable_operands(expr).is_some() {
            let left = expr.get_children_mut().swap_remove(0);
            self.hoist_checked_suspensions(left);
            if !self.is_invariant(left) {
                let (span, value) = (left.span, std::mem::replace(left, make_instruction(Instruction::UnitValue)));
                let slot = self.spill_operand(value);
                *left = self.make_slot_use(slot, UseMode::Value, span);
            }
        }
        expr.get_children_mut().into_iter().for_each(|child| self.hoist_checked_suspensions(child));
        if let ExprKind::Suspend(_) = expr.kind
            && let ExprKind::Suspend(mut suspend) =
                std::mem::replace(&mut expr.kind, ExprKind::Instruction(Instruction::Resumed))
        {
            self.spill_temporaries(&mut suspend.operand);
            let awaitee = self.create_awaitee(false);
            suspend.state = self.get_next_state_number();
            self.push_statement(Statement::Semi(Expr::new(
                ExprKind::Instruction(Instruction::BeginAwait { awaitee, suspend }),
                expr.span,
            )));
            self.begin_state(vec![expr.span]);
            let poll = Instruction::PollAwait { awaitee, is_discarded: false };
            self.push_statement(Statement::Semi(Expr::new(ExprKind::Instruction(poll), expr.span)));
        }
        expr.contains_suspension = false;
    }

    /// Whether evaluating `expr` has no effect, and has the same result after a suspension.
    fn is_invariant(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Verbatim(syntax) => matches!(**syntax, syn::Expr::Lit(_)),
            ExprKind::Use(Use { local, path, .. }) => {
                let local = self.machine.get_local(*local);
                path.is_empty() && !local.is_mutable && local.kind <= LocalKind::Copy
            }
            _ => false,
        }
    }

    /// `a.b().c()` becomes `write(temporary, a.b())`, and leaves `temporary.c()`.
    pub(super) fn spill_temporaries(&mut self, expr: &mut Expr) {
        if !expr.has_inner_temporaries() {
            return;
        }
        let mode = get_temporary_mode(expr);
        let first = expr.get_children_mut().swap_remove(0);
        self.spill_temporaries(first);
        if first.is_temporary {
            self.replace_with_slot("temporary", first, mode.expect("`can_spill_temporaries` has checked the parent"));
        }
    }

    pub(super) fn replace_with_slot(&mut self, name: &str, expr: &mut Expr, mode: UseMode) {
        let span = expr.span;
        let slot = self.spill_temporary(name, std::mem::replace(expr, make_instruction(Instruction::UnitValue)));
        *expr = self.make_slot_use(slot, mode, span);
    }

    /// `list.push(f().await);` becomes `begin_nested(async { list.push(f().await); goto(next) })`, and a
    /// state that polls the block. Its locals and temporaries are rustc's, and slots stay slots.
    pub(super) fn lower_nested_block(&mut self, expr: Expr, destination: &Destination) -> Lowered {
        let (span, next) = (expr.span, self.create_label());
        let mut statements = vec![self.store_to_destination(expr, destination)];
        if !matches!(statements[0], Statement::Semi(Expr { kind: ExprKind::Return(_), .. })) {
            statements.push(Statement::Semi(self.make_goto(next)));
        }
        // The span of the function's body gives the block its coverage regions.
        let mut body = Box::new(Expr::make_block(statements, None, self.edition_span));
        let mut spans = Vec::new();
        number_suspensions(&mut body, self.get_next_state_number(), &mut spans);
        let awaitee = self.create_awaitee(true);
        self.push_instruction(Instruction::BeginNested { awaitee, body });
        self.begin_state(spans);
        self.push_instruction(Instruction::PollNested { awaitee });
        self.is_terminated = true;
        self.enter_label_if_used(next, span);
        Ok(())
    }

    fn create_awaitee(&mut self, is_nested_block: bool) -> usize {
        self.machine.awaitees.push(Awaitee { state: self.get_next_state_number(), is_nested_block });
        self.machine.awaitees.len() - 1
    }
}

fn number_suspensions(expr: &mut Expr, first_state: usize, spans: &mut Vec<Span>) {
    expr.get_children_mut().into_iter().for_each(|child| number_suspensions(child, first_state, spans));
    if let ExprKind::Suspend(suspend) = &mut expr.kind {
        suspend.state = first_state + spans.len();
        spans.push(expr.span);
    }
}
