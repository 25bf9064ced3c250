//! Pass 4: checks every use of a slot against the allow-list, and plans the drop flags.
//!
//! `docs/soundness.md` has the proof of each rule.

mod captures;
mod macros;
mod moves;
mod probes;

pub use macros::collect_macro_bindings;
pub use moves::{MoveKind, MoveSite, needs_extraction};
pub use probes::{Probe, collect_scope_probes, find_probe};

use crate::lower::StateMachine;
use crate::resolve::hir::*;
use std::collections::BTreeMap;

type Checked<T = ()> = Result<T, Unsupported>;

/// What `emit` needs to know of a state machine that is on the allow-list.
#[derive(Debug)]
pub struct Plan {
    /// The uses and patterns that may move from each slot, besides those that certainly move all of it.
    pub move_sites: BTreeMap<LocalId, Vec<MoveSite>>,
    pub slot_flags: BTreeMap<LocalId, usize>,
    /// By the id of a site that may move a part.
    pub move_flags: BTreeMap<NodeId, usize>,
    pub first_awaitee_flag: usize,
    pub flag_count: usize,
}

struct Classifier<'m> {
    machine: &'m StateMachine,
    move_sites: BTreeMap<LocalId, Vec<MoveSite>>,
    /// How many times the enclosing probes print the current expression.
    copy_count: usize,
    is_in_closure: bool,
}

pub fn classify_machine(machine: &StateMachine) -> Checked<Plan> {
    let mut classifier = Classifier { machine, move_sites: BTreeMap::new(), copy_count: 1, is_in_closure: false };
    for statement in machine.states.iter().flat_map(|state| &state.statements) {
        classifier.check_statement(statement)?;
    }
    classifier.check_overlapping_moves()?;

    // Flag 0 is the runtime's.
    let mut flags = 1..;
    let droppable = machine.slots.iter().filter(|&&slot| machine.get_local(slot).kind == LocalKind::Owned);
    let slot_flags = droppable.copied().zip(&mut flags).collect();
    let partial_sites = classifier.move_sites.values().flatten().filter(|site| site.is_partial());
    let move_flags = partial_sites.map(|site| site.id).zip(&mut flags).collect();
    let (first_awaitee_flag, flag_count) = (flags.start, flags.start + machine.awaitees.len());
    Ok(Plan { move_sites: classifier.move_sites, slot_flags, move_flags, first_awaitee_flag, flag_count })
}

impl Classifier<'_> {
    fn check_statement(&mut self, statement: &Statement) -> Checked {
        if let Statement::Let(binding) = statement {
            self.check_let(binding)?;
        }
        let children = statement.get_children();
        // The `else` block of a `let` is printed with each copy of its initializer.
        let probes = children.first().map_or(Vec::new(), |first| collect_scope_probes(self.machine, first));
        children.iter().take(1).try_for_each(|first| self.check_scope(first))?;
        let rest = children.get(1..).unwrap_or_default();
        self.with_copies(&probes, rest, |this| rest.iter().try_for_each(|expr| this.check_expr(expr)))
    }

    fn check_let(&mut self, binding: &Let) -> Checked {
        let Some(initializer) = &binding.initializer else { return Ok(()) };
        // What a wrapper surrounds is not in an extending position.
        let is_wrapped =
            |expr: &Expr| matches!(&expr.kind, ExprKind::Scope(inner) if is_scope_wrapped(self.machine, inner));
        if binding.may_extend_temporary()
            && (is_scope_wrapped(self.machine, initializer) || initializer.any_descendant(&is_wrapped))
        {
            let construct = "a `let` that may extend a temporary, and passes a saved local to a macro or a method";
            return report_unsupported(initializer.span, construct, "bind the borrowed value in a `let` of its own");
        }
        // A wrapper passes on only the bindings that are known.
        if binding.pattern.has_capitalized_ident && is_scope_wrapped(self.machine, initializer) {
            let construct = "a capitalized name in a `let` that passes a saved local to a macro or a method";
            return report_unsupported(initializer.span, construct, "evaluate the value in a `let` of its own");
        }
        // A coercion to the type may move from the slot, whatever the pattern binds.
        let is_matched_in_place = |found: &Use| found.mode != UseMode::Value && self.machine.is_slot_use(found);
        let is_movable = |found: &Use| self.machine.get_local(found.local).kind > LocalKind::Copy;
        if binding.ty.is_some()
            && initializer.as_use().is_some_and(|found| is_matched_in_place(found) && is_movable(found))
        {
            let construct = "a typed pattern that may move from a saved local";
            return report_unsupported(initializer.span, construct, "remove the type");
        }
        self.record_pattern_moves(initializer, &[&binding.pattern])
    }

    fn check_scope(&mut self, scope: &Expr) -> Checked {
        self.check_macro_order(scope, scope, &mut false)?;
        self.with_copies(&collect_scope_probes(self.machine, scope), &[scope], |this| this.check_expr(scope))
    }

    fn check_expr(&mut self, expr: &Expr) -> Checked {
        if let Some(probe) = find_probe(self.machine, expr) {
            return self.check_probe(&probe);
        }
        match &expr.kind {
            ExprKind::Use(local_use) => return self.check_use(local_use),
            ExprKind::Scope(inner) => return self.check_scope(inner),
            ExprKind::Block(block) => {
                block.statements.iter().try_for_each(|statement| self.check_statement(statement))?;
                return block.tail.iter().try_for_each(|tail| self.check_expr(tail));
            }
            ExprKind::Closure(_, body) if !self.is_in_closure => {
                self.check_outermost_closure(body)?;
                self.is_in_closure = true;
                self.check_expr(body)?;
                self.is_in_closure = false;
                return Ok(());
            }
            ExprKind::Operation(syntax, operands)
                if matches!(**syntax, syn::Expr::Call(_) | syn::Expr::MethodCall(_)) && !self.is_in_closure =>
            {
                self.check_argument_order(&operands[1..])?;
            }
            ExprKind::Instruction(Instruction::BeginNested { body, .. }) => self.check_nested_self(body)?,
            ExprKind::Let(pattern, scrutinee) => self.record_pattern_moves(scrutinee, &[pattern])?,
            ExprKind::Match(scrutinee, arms) => {
                let patterns: Vec<_> = arms.iter().map(|arm| &arm.pattern).collect();
                if needs_extraction(self.machine, scrutinee, &patterns)
                    && let Some(Arm { guard: Some(guard), .. }) = arms.iter().find(|arm| {
                        arm.guard.as_ref().is_some_and(Expr::is_let_chain) || arm.may_guard_borrow_variable()
                    })
                {
                    let construct =
                        "a guard that binds or borrows a name, in a `match` that may move from a saved local";
                    return report_unsupported(
                        guard.span,
                        construct,
                        "match a reference, or move the guard into the arm",
                    );
                }
                self.record_pattern_moves(scrutinee, &patterns)?;
            }
            _ => {}
        }
        expr.get_children().into_iter().try_for_each(|child| self.check_expr(child))
    }

    fn check_use(&self, local_use: &Use) -> Checked {
        let Some(local) = self.machine.get_saved_local(local_use) else { return Ok(()) };
        self.check_captured_use(local_use, local)?;
        if local_use.is_in_macro && self.machine.is_slot_use(local_use) {
            self.check_macro_use(local_use, local)?;
        }
        Ok(())
    }
}

/// Whether `emit` surrounds a temporary scope with a probe's branches or a macro's bindings.
pub fn is_scope_wrapped(machine: &StateMachine, scope: &Expr) -> bool {
    !collect_scope_probes(machine, scope).is_empty() || !collect_macro_bindings(machine, scope).is_empty()
}

/// Whether a use may move a value out of its local, as far as the local's declaration shows.
fn may_move(local_use: &Use, local: &Local) -> bool {
    match (local.kind, local_use.mode) {
        (LocalKind::Owned, UseMode::Value | UseMode::Receiver | UseMode::Scrutinee) => true,
        (LocalKind::Reborrowed, UseMode::Value | UseMode::Scrutinee) => local_use.path.is_empty(),
        _ => false,
    }
}

fn report_use<T>(local_use: &Use, construct: &str, rewrite: &'static str) -> Checked<T> {
    report_unsupported(local_use.ident.span(), construct.replace("{}", &format!("`{}`", local_use.ident)), rewrite)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse::Function;

    /// The reason for which `statements` are native, when they follow a suspension.
    fn find_native_reason(statements: &str) -> Option<String> {
        let source = format!("async fn f(mut a: A, b: &B, c: &mut C) {{ g().await; {statements} }}");
        let function = Function::parse_for_test(&source, 2024);
        let machine =
            crate::resolve::resolve_body(&function).and_then(|body| crate::lower::lower_body(&function, body));
        machine.and_then(|machine| classify_machine(&machine)).err().map(|reason| reason.construct)
    }

    #[test]
    fn each_rule_has_a_boundary() {
        for (explicit, native, reason) in [
            ("g(|| &a)", "g(|| a.m())", "a closure that may move or assign `a`"),
            ("g(|| b.m())", "g(|| move || b.m())", "a `move` closure that captures `b` inside another closure"),
            ("g(move || a.m())", "g(move || a.f)", "a `move` closure that may capture a part of `a`"),
            (r#"print!("{} {a}", b.m())"#, r#"print!("{}", a.m())"#, "a macro argument that may move or change `a`"),
            ("a.f = 1; g(a.f)", "g(a.f); a.f = 1", "an assignment to a part of `a` that may have been moved"),
            ("let (d, _) = a;", "let [d, _] = a;", "this pattern, which may move from `a`"),
            ("let (d, _) = a; a.m()", "let (d, _) = a; g(a.1)", "several moves from parts of `a`"),
            ("a.m(1).n(|| 1)", "a.m(|| 1)", "a closure in an expression that calls a method of `a`"),
            ("g(*a.f)", "g((*a).f)", "a move from behind an explicit dereference of `a`"),
            (
                "let d = &a; g().await",
                "let d = &h(); g().await",
                "a `let` that may keep a temporary alive across a suspension",
            ),
        ] {
            assert_eq!(find_native_reason(explicit), None, "{explicit}");
            assert_eq!(find_native_reason(native).as_deref(), Some(reason), "{native}");
        }
    }
}
