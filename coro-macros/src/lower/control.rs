//! Control flow with a branch that suspends.

use super::suspensions::{can_hoist, can_spill_temporaries};
use super::{Builder, Destination, Label, Lowered, SplitTarget, make_instruction, make_store, prepend_statements};
use crate::resolve::hir::*;
use crate::tokens::{contains_ident, get_last_name};
use proc_macro2::Span;
use quote::{ToTokens, quote_spanned};
use syn::Pat;

/// Whether `expr`, which suspends, can become jumps between states.
pub fn can_split(expr: &Expr, destination: &Destination, declarations: &Declarations) -> bool {
    // Each branch is stored on its own, so the destination must coerce them all as rustc would.
    let accepts_branches = match destination {
        Destination::Discard => is_unit(expr, declarations),
        Destination::Unit | Destination::Return => true,
        Destination::Slot(_, ty) => {
            ty.as_ref().is_some_and(|ty| !contains_ident(ty.to_token_stream(), &|ident| ident == "_"))
        }
    };
    let does_branch_suspend = expr.get_children().iter().skip(1).any(|branch| branch.contains_suspension);
    match &expr.kind {
        ExprKind::Scope(_) => true,
        ExprKind::Return(Some(value)) => can_split(value, &Destination::Return, declarations),
        ExprKind::Block(Block { target: None, tail: Some(_), .. }) if !matches!(destination, Destination::Discard) => {
            true
        }
        ExprKind::Block(_) | ExprKind::Loop(..) => accepts_branches,
        ExprKind::If(condition, ..) => accepts_branches && does_branch_suspend && can_split_condition(condition),
        ExprKind::Match(scrutinee, arms) => {
            let is_plain = |guard: &Expr| !guard.contains_suspension && !guard.is_let_chain();
            accepts_branches
                && does_branch_suspend
                && !arms.iter().any(Arm::may_guard_borrow_variable)
                && !(may_guard_borrow(arms) && scrutinee.is_temporary && !scrutinee.is_never_promoted())
                && arms.iter().flat_map(|arm| &arm.guard).all(is_plain)
                && can_split_scrutinee(scrutinee, arms.iter().map(|arm| &arm.pattern))
        }
        ExprKind::For(_, pattern, iterator, _) => {
            does_branch_suspend && can_spill_temporaries(iterator) && !matches!(pattern.moves, PatternMoves::Irregular)
        }
        _ => false,
    }
}

/// In a guard, a binding is a place in the scrutinee, so a borrow of it may promote that or outlive the guard.
fn may_guard_borrow(arms: &[Arm]) -> bool {
    arms.iter().any(|arm| arm.guard.is_some() && !arm.pattern.bindings.is_empty())
}

/// Whether the value of `expr` is `()` whatever the types are, so that discarding it drops nothing.
fn is_unit(expr: &Expr, declarations: &Declarations) -> bool {
    let has_no_break_value = |target: TargetId| !declarations.targets[target].has_break_value;
    match &expr.kind {
        ExprKind::Scope(inner) => is_unit(inner, declarations),
        ExprKind::Block(Block { target, tail, .. }) => {
            target.is_none_or(has_no_break_value) && tail.as_ref().is_none_or(|tail| is_unit(tail, declarations))
        }
        ExprKind::If(_, first, Some(second)) => is_unit(first, declarations) && is_unit(second, declarations),
        ExprKind::Match(_, arms) => arms.iter().all(|arm| is_unit(&arm.body, declarations)),
        ExprKind::Loop(target, _) => has_no_break_value(*target),
        ExprKind::If(..) | ExprKind::While(..) | ExprKind::For(..) => true,
        ExprKind::Break(..) | ExprKind::Continue(_) | ExprKind::Return(_) => true,
        _ => false,
    }
}

fn can_split_condition(condition: &Expr) -> bool {
    match &condition.kind {
        ExprKind::Let(pattern, scrutinee) => can_split_scrutinee(scrutinee, [pattern].into_iter()),
        _ if condition.is_let_chain() => condition.get_children().into_iter().all(can_split_condition),
        _ => true,
    }
}

fn can_split_scrutinee<'p>(scrutinee: &Expr, mut patterns: impl Iterator<Item = &'p Pattern>) -> bool {
    let is_storable = match &scrutinee.kind {
        ExprKind::Use(_) => return true,
        // A path may be a `static`, which is matched in place, or a constant, which is not.
        ExprKind::Verbatim(_) => false,
        ExprKind::Operation(syntax, _)
            if matches!(**syntax, syn::Expr::Paren(_)) && scrutinee.collect_uses().is_empty() =>
        {
            false
        }
        // A field of a temporary may be moved out of it.
        _ if scrutinee.is_place() => !scrutinee.get_children()[0].has_temporaries(),
        // A `ref` binding of a promoted constant is `'static`.
        _ => patterns
            .all(|pattern| pattern.ref_mutability.is_none() && !matches!(pattern.moves, PatternMoves::Irregular)),
    };
    is_storable && can_spill_temporaries(scrutinee)
}

/// Whether `pattern` always matches, and leaves nothing to drop in a value that it matches.
fn binds_everything(pattern: &Pat) -> bool {
    match pattern {
        Pat::Tuple(tuple) => tuple.elems.iter().all(binds_everything),
        Pat::Reference(reference) => binds_everything(&reference.pat),
        _ => crate::parse::signature::get_simple_binding(pattern).is_some(),
    }
}

/// The name of `None`, or of a variant whose payload `binds_everything`.
fn get_total_variant(pattern: &Pat) -> Option<String> {
    match pattern {
        Pat::Ident(variant) if variant.ident == "None" => Some(variant.ident.to_string()),
        Pat::TupleStruct(variant) if variant.path.segments.len() == 1 && variant.elems.iter().all(binds_everything) => {
            Some(get_last_name(&variant.path))
        }
        _ => None,
    }
}

/// Whether `arms` leave nothing to drop in a temporary scrutinee, which then needs no slot. If so, their
/// variants are replaced by std's, so that another `Some` or `Ok` does not compile.
fn confirm_total_arms(arms: &mut [Arm]) -> bool {
    if arms.iter().any(|arm| arm.guard.is_some()) {
        return false;
    }
    let is_wildcard = |arm: &Arm| matches!(*arm.pattern.syntax, Pat::Wild(_));
    let get_name =
        |arm: &Arm| if is_wildcard(arm) { Some("None".into()) } else { get_total_variant(&arm.pattern.syntax) };
    let names: Vec<_> = arms.iter().map(get_name).collect();
    let is_total = match names.iter().map(Option::as_deref).collect::<Vec<_>>()[..] {
        [Some("Some"), Some("None")] | [Some("Ok"), Some("Err")] | [Some("Err"), Some("Ok")] => true,
        [Some("None"), Some("Some")] => !is_wildcard(&arms[0]),
        _ => false,
    };
    for arm in arms.iter_mut().filter(|_| is_total) {
        if let Pat::TupleStruct(syn::PatTupleStruct { path, .. }) = &mut *arm.pattern.syntax {
            let name = path.segments[0].ident.clone();
            *path = syn::parse_quote_spanned!(Span::mixed_site()=> __coro::#name);
        }
    }
    is_total
}

impl Builder {
    pub(super) fn split_control_flow(&mut self, expr: Expr, destination: &Destination) -> Lowered {
        let span = expr.span;
        match expr.kind {
            ExprKind::Scope(inner) => self.with_scope(true, |this| this.lower_expr(*inner, destination)).map(drop),
            ExprKind::Return(Some(value)) => self.lower_expr(*value, &Destination::Return),
            ExprKind::Block(block) => {
                let exit = self.create_label();
                if let Some(target) = block.target {
                    let destination = destination.clone();
                    self.targets.insert(target, SplitTarget { break_label: exit, continue_label: exit, destination });
                }
                let slots = self.with_scope(false, |this| this.lower_block(block, span, destination))?;
                self.enter_jump_target(exit, slots, span);
                Ok(())
            }
            ExprKind::If(condition, then_branch, else_branch) => {
                self.lower_if(*condition, *then_branch, else_branch.map(|branch| *branch), destination)
            }
            ExprKind::Match(scrutinee, arms) => self.lower_match(*scrutinee, arms, destination),
            ExprKind::Loop(target, body) => {
                self.lower_loop(target, span, destination, |this| this.lower_expr(*body, &Destination::Unit))
            }
            ExprKind::For(target, pattern, iterator, body) => {
                self.with_scope(true, |this| this.lower_for(target, pattern, *iterator, *body, span))?;
                self.store_unit_value(destination)
            }
            _ => unreachable!("`can_split` accepts no other expression"),
        }
    }

    /// Continues at `label` if any jump goes there, and drops the slots of the scopes that such a jump leaves.
    fn enter_jump_target(&mut self, label: Label, exited_slots: Vec<LocalId>, span: Span) {
        if self.enter_label_if_used(label, span) {
            self.push_drops(exited_slots);
        }
    }

    fn store_unit_value(&mut self, destination: &Destination) -> Lowered {
        match destination {
            Destination::Discard | Destination::Unit => Ok(()),
            _ => self.lower_expr(make_instruction(Instruction::UnitValue), destination),
        }
    }

    /// `break VALUE` to a split target becomes `match STORE(VALUE) { () => goto(exit) }`, and `continue` becomes a `goto`.
    pub(super) fn rewrite_jumps(&mut self, expr: &mut Expr) {
        expr.get_children_mut().into_iter().for_each(|child| self.rewrite_jumps(child));
        let (label, store) = match &mut expr.kind {
            ExprKind::Continue(target) if let Some(target) = self.targets.get(target) => (target.continue_label, None),
            ExprKind::Break(target, value) if let Some(target) = self.targets.get(target) => {
                let has_value = matches!(target.destination, Destination::Return | Destination::Slot(..));
                let unit_value = || has_value.then(|| make_instruction(Instruction::UnitValue));
                (target.break_label, value.take().map(|value| *value).or_else(unit_value).map(|value| (value, target)))
            }
            _ => return,
        };
        expr.kind = match store {
            None => self.make_goto(label).kind,
            Some((value, SplitTarget { destination: Destination::Return, .. })) => {
                ExprKind::Return(Some(Box::new(value)))
            }
            // As a scrutinee, the value keeps its temporaries until rustc would drop them.
            Some((value, target)) => {
                let (Statement::Semi(store) | Statement::Unit(store)) = make_store(value, &target.destination) else {
                    unreachable!("a store is an expression")
                };
                let pattern = self.make_pattern(syn::parse_quote!(()), Vec::new());
                ExprKind::Match(Box::new(store), vec![Arm { pattern, guard: None, body: self.make_goto(label) }])
            }
        };
    }

    /// `loop { BODY }` becomes `head: BODY; continue: DROPS; goto(head); exit: DROPS`.
    fn lower_loop(
        &mut self,
        target: TargetId,
        span: Span,
        destination: &Destination,
        lower_iteration: impl FnOnce(&mut Self) -> Lowered,
    ) -> Lowered {
        let [head, continue_label, break_label] = [(); 3].map(|()| self.create_label());
        self.targets.insert(target, SplitTarget { break_label, continue_label, destination: destination.clone() });
        self.enter_label(head, span);
        let slots = self.with_scope(true, lower_iteration)?;
        self.enter_jump_target(continue_label, slots.clone(), span);
        self.push_goto(head);
        self.enter_jump_target(break_label, slots, span);
        Ok(())
    }

    /// `for PATTERN in VALUE { BODY }` becomes `write(iterator, into_iter(VALUE))`, then
    /// `loop { match next(&mut iterator) { Some(PATTERN) => BODY, _ => break } }`.
    fn lower_for(
        &mut self,
        target: TargetId,
        mut pattern: Pattern,
        mut value: Expr,
        body: Expr,
        span: Span,
    ) -> Lowered {
        let make_call = |function, argument, span| {
            let callee = Expr::new(ExprKind::Verbatim(Box::new(syn::Expr::Verbatim(function))), span);
            Expr::new(ExprKind::Operation(syn::parse_quote_spanned!(span=> f(_)), vec![callee, argument]), span)
        };
        let is_range = matches!(&value.kind, ExprKind::Operation(syntax, _) if matches!(**syntax, syn::Expr::Range(_)));
        self.hoist_suspensions(&mut value);
        self.spill_temporaries(&mut value);
        let into_iter = quote_spanned!(span=> __coro::IntoIterator::into_iter);
        let iterator = self.spill_temporary("iterator", make_call(into_iter, value, span));

        // Coverage counts the line of a `for` once, and a debugger stops there in each iteration.
        let span = self.local_macro_span.located_at(span);
        self.lower_loop(target, span, &Destination::Unit, |this| {
            let iterator = this.make_slot_use(iterator, UseMode::Place, span);
            let borrow = Expr::new(ExprKind::Operation(syn::parse_quote_spanned!(span=> &mut _), vec![iterator]), span);
            let mut next = make_call(quote_spanned!(span=> __coro::Iterator::next), borrow, span);
            // An item that the pattern does not consume is dropped at the end of the iteration.
            next.is_temporary = !(binds_everything(&pattern.syntax) || is_range && pattern.bindings.is_empty());
            for syntax in [&mut pattern.syntax].into_iter().chain(match &mut pattern.moves {
                PatternMoves::Fields { replay, .. } => Some(replay),
                _ => None,
            }) {
                *syntax = syn::parse_quote_spanned!(Span::mixed_site()=> __coro::Some(#syntax));
            }
            let exit = Expr::new(ExprKind::Break(target, None), span);
            let exit = Arm { pattern: this.make_pattern(syn::parse_quote!(_), Vec::new()), guard: None, body: exit };
            this.lower_match(next, vec![Arm { pattern, guard: None, body }, exit], &Destination::Unit)
        })
    }

    /// `if CONDITION { A } else { B }` becomes `if !CONDITION { goto(else) } A; goto(end); else: B; end:`.
    fn lower_if(&mut self, condition: Expr, then: Expr, otherwise: Option<Expr>, destination: &Destination) -> Lowered {
        let (span, else_label, end) = (condition.span, self.create_label(), self.create_label());
        if !condition.is_let_chain() && !then.contains_suspension {
            // Only the `else` branch suspends, so it continues in this state.
            let (condition, then) =
                (self.prepare_condition(condition)?, self.make_inline_branch(then, destination, end));
            self.push_statement(Statement::Unit(Expr::new(
                ExprKind::If(Box::new(condition), Box::new(then), None),
                span,
            )));
            otherwise.map_or(Ok(()), |branch| self.lower_expr(branch, destination))?;
            self.enter_label_if_used(end, span);
            return Ok(());
        }
        // From edition 2024 on, the temporaries of a `let` condition are dropped before the `else` branch.
        let slots = self.with_scope(self.edition >= 2024, |this| {
            let is_saved = then.contains_suspension || !matches!(condition.kind, ExprKind::Let(..));
            let loads = this.lower_condition(condition, is_saved, else_label)?;
            this.lower_expr(prepend_statements(loads, then), destination)
        })?;
        if otherwise.is_some() {
            self.push_goto(end);
        }
        self.enter_jump_target(else_label, slots, span);
        match otherwise {
            Some(branch) => self.lower_expr(branch, destination)?,
            None if matches!(destination, Destination::Return | Destination::Slot(..)) => {
                self.store_unit_value(destination)?;
            }
            None => {}
        }
        self.enter_label_if_used(end, span);
        Ok(())
    }

    /// Jumps to `else_label` unless `condition` holds. Returns the statements that declare its unsaved bindings.
    fn lower_condition(&mut self, condition: Expr, is_saved: bool, else_label: Label) -> Lowered<Vec<Statement>> {
        let (span, is_let_chain) = (condition.span, condition.is_let_chain());
        let exit = self.make_goto(else_label);
        match condition.kind {
            ExprKind::Let(pattern, mut scrutinee) => {
                let (slots, loads) = self.assign_binding_slots(&pattern, is_saved);
                let body = Expr::make_block(self.make_binding_writes(&pattern, &slots), None, Span::mixed_site());
                let exit =
                    Arm { pattern: self.make_pattern(syn::parse_quote!(_), Vec::new()), guard: None, body: exit };
                let mut arms = vec![Arm { pattern, guard: None, body }, exit];
                self.prepare_scrutinee(&mut scrutinee, &mut arms);
                slots.into_iter().for_each(|slot| self.register_slot(slot));
                self.push_statement(Statement::Unit(Expr::new(ExprKind::Match(scrutinee, arms), span)));
                return Ok(loads);
            }
            ExprKind::Operation(_, operands) if is_let_chain => {
                for operand in operands {
                    self.lower_condition(operand, is_saved, else_label)?;
                }
            }
            kind => {
                let condition = self.prepare_condition(Expr { kind, ..condition })?;
                let proceed = Box::new(Expr::make_block(Vec::new(), None, Span::mixed_site()));
                let branch = ExprKind::If(Box::new(condition), proceed, Some(Box::new(exit)));
                self.push_statement(Statement::Unit(Expr::new(branch, span)));
            }
        }
        Ok(Vec::new())
    }

    /// Returns a condition that has no `let`, with its suspensions evaluated.
    fn prepare_condition(&mut self, mut condition: Expr) -> Lowered<Expr> {
        if can_hoist(&condition, false) {
            self.hoist_suspensions(&mut condition);
            return Ok(condition);
        }
        let (span, slot) = (condition.span, self.create_slot("condition", LocalKind::Scalar));
        self.lower_expr(condition, &Destination::Slot(slot, Some(syn::parse_quote!(::core::primitive::bool))))?;
        Ok(self.make_slot_use(slot, UseMode::Value, span))
    }

    /// A branch that does not suspend becomes `{ STORE(BRANCH); goto(end) }`.
    fn make_inline_branch(&mut self, branch: Expr, destination: &Destination, end: Label) -> Expr {
        let mut statements = vec![make_store(branch, destination)];
        if !matches!(destination, Destination::Return) {
            statements.push(Statement::Semi(self.make_goto(end)));
        }
        Expr::make_block(statements, None, Span::mixed_site())
    }

    /// Gives slots to the temporaries of a scrutinee, which live as long as its arms run.
    fn prepare_scrutinee(&mut self, scrutinee: &mut Expr, arms: &mut [Arm]) {
        self.hoist_suspensions(scrutinee);
        self.spill_temporaries(scrutinee);
        let is_reference =
            matches!(&scrutinee.kind, ExprKind::Operation(syntax, _) if matches!(**syntax, syn::Expr::Reference(_)));
        if scrutinee.is_temporary && (!is_reference || may_guard_borrow(arms)) && !confirm_total_arms(arms) {
            self.replace_with_slot("scrutinee", scrutinee, UseMode::Scrutinee);
        }
    }

    /// A guard runs before the bindings of its pattern move to their slots, so it uses them as ordinary locals. So do
    /// the writes, whose lifetimes are then erased: a slot's would keep the scrutinee borrowed where the guard fails.
    fn make_guarded_writes(&mut self, guard: &mut Expr, pattern: &Pattern, slots: &[LocalId]) -> Vec<Statement> {
        fn replace_local(expr: &mut Expr, saved: LocalId, unsaved: LocalId) {
            match &mut expr.kind {
                ExprKind::Use(Use { local, .. }) if *local == saved => *local = unsaved,
                _ => expr.get_children_mut().into_iter().for_each(|child| replace_local(child, saved, unsaved)),
            }
        }
        let make_write = |(&binding, &slot): (&LocalId, &LocalId)| {
            let locals = &mut self.machine.declarations.locals;
            let (unsaved, span) = (locals.len(), locals[binding].ident.span());
            locals.push(locals[binding].clone());
            replace_local(guard, binding, unsaved);
            make_store(self.make_slot_use(unsaved, UseMode::Value, span), &Destination::Slot(slot, None))
        };
        pattern.bindings.iter().zip(slots).map(make_write).collect()
    }

    /// The first arm that suspends continues after the `match`. Each later arm jumps to a state of its
    /// own, so that rustc still infers the arms in source order.
    ///
    /// `match VALUE { A(a) => FIRST, B(b) => SECOND }` becomes
    /// `match VALUE { A(a) => write(a), B(b) => { write(b); goto(second) } } FIRST; goto(end); second: SECOND; end:`.
    fn lower_match(&mut self, mut scrutinee: Expr, mut arms: Vec<Arm>, destination: &Destination) -> Lowered {
        let (span, end) = (scrutinee.span, self.create_label());
        self.prepare_scrutinee(&mut scrutinee, &mut arms);
        let mut deferred_arms = Vec::new();
        for arm in &mut arms {
            let body = std::mem::replace(&mut arm.body, make_instruction(Instruction::UnitValue));
            let is_inline = !body.contains_suspension && (deferred_arms.is_empty() || body.collect_uses().is_empty());
            arm.body = if matches!(body.kind, ExprKind::Break(..)) {
                body
            } else if is_inline {
                self.make_inline_branch(body, destination, end)
            } else {
                let (slots, loads) = self.assign_binding_slots(&arm.pattern, body.contains_suspension);
                let mut statements = match &mut arm.guard {
                    Some(guard) => self.make_guarded_writes(guard, &arm.pattern, &slots),
                    None => self.make_binding_writes(&arm.pattern, &slots),
                };
                let label = self.create_label();
                if !deferred_arms.is_empty() {
                    statements.push(Statement::Semi(self.make_goto(label)));
                }
                deferred_arms.push((label, slots, prepend_statements(loads, body)));
                Expr::make_block(statements, None, Span::mixed_site())
            };
        }
        self.push_statement(Statement::Unit(Expr::new(ExprKind::Match(Box::new(scrutinee), arms), span)));
        for (index, (label, slots, body)) in deferred_arms.into_iter().enumerate() {
            if index > 0 {
                self.push_goto(end);
                self.enter_label(label, body.span);
            }
            self.with_scope(false, |this| {
                slots.into_iter().for_each(|slot| this.register_slot(slot));
                this.lower_expr(body, destination)
            })?;
        }
        self.enter_label_if_used(end, span);
        Ok(())
    }
}
