//! The snapshot-check copy: the body with ordinary locals, in which rustc confirms S2 and S3. It never runs.
//!
//! Each suspension borrows the saved locals, and requires that they outlive the body's locals. It also gets
//! a *bypass*: a path from the start that evaluates none of the user's code, and so cannot end at a diverging call.

use super::{Printer, emit_locate_call, make_slot_ident};
use crate::classify::Plan;
use crate::emit::emit_suspend;
use crate::lower::{StateMachine, Temporary};
use crate::parse::macros::SuspendKind;
use crate::resolve::hir::*;
use crate::resolve::queries::is_compound_assignment;
use crate::snapshot::{Presence, SavedSlot, SnapshotPlan, Subject};
use crate::tokens::make_hygienic_ident;
use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use std::collections::BTreeSet;

/// A local that may have been moved cannot be borrowed. So a second copy checks those, with their moves simulated.
pub fn emit_check_copies(states: &Printer<'_>, snapshots: &SnapshotPlan) -> TokenStream {
    let has_flagged = snapshots.saved_slots.iter().any(is_flagged);
    let emit_copy = |simulates_moves| {
        let resolved = crate::resolve::resolve_body(states.function).expect("it has been resolved before");
        let (machine, plan) = (StateMachine::without_slots(resolved.declarations), Plan::default());
        let printer = Printer::new(states.function, &machine, &plan, None);
        let copy = CheckCopy {
            printer,
            states,
            snapshots,
            simulates_moves,
            declared_locals: BTreeSet::new(),
            suspension_count: 0,
            label_count: 0,
        };
        copy.emit_function(resolved.parameters, resolved.block)
    };
    [Some(false), has_flagged.then_some(true)].into_iter().flatten().map(emit_copy).collect()
}

fn is_flagged(saved: &SavedSlot) -> bool {
    saved.presence.values().any(|&presence| presence == Presence::IfFlagged)
}

/// A tuple of any types, even uninhabited ones.
fn emit_bypass_value() -> TokenStream {
    quote_mixed_site!(match __coro::make_bypass_value() {
        __coro::Some(value) => value,
        _ => loop {},
    })
}

/// `value` must be a tuple.
fn emit_bypassed(value: TokenStream) -> TokenStream {
    let bypass_value = emit_bypass_value();
    quote_mixed_site!((if !__coro::is_bypassed() { #value } else { #bypass_value }))
}

fn make_verbatim(tokens: TokenStream, span: Span) -> Expr {
    Expr::new(ExprKind::Verbatim(Box::new(syn::Expr::Verbatim(tokens))), span)
}

struct CheckCopy<'m> {
    /// Prints the code that does not suspend.
    printer: Printer<'m>,
    states: &'m Printer<'m>,
    snapshots: &'m SnapshotPlan,
    simulates_moves: bool,
    /// The locals that have been bound again, as `mut`.
    declared_locals: BTreeSet<LocalId>,
    suspension_count: usize,
    label_count: usize,
}

impl CheckCopy<'_> {
    fn emit_function(mut self, parameters: Vec<(LocalId, Option<Let>)>, mut block: Expr) -> TokenStream {
        let (locals, destructurings): (Vec<_>, Vec<_>) = parameters.into_iter().unzip();
        let bindings = locals.iter().map(|&local| {
            let (ident, binding) = (&self.printer.machine.get_local(local).ident, self.emit_binding(local));
            quote_mixed_site!(let #binding = #ident;)
        });
        let (bindings, definitions) = (TokenStream::from_iter(bindings), self.emit_check_definitions(&locals));
        let (start_checks, span) = (self.emit_suspension_checks(0), block.span);
        let statements = destructurings.into_iter().flatten().map(|binding| Statement::Let(Box::new(binding)));
        block =
            Expr::make_block(statements.collect(), Some(Expr::new(ExprKind::Return(Some(block.into())), span)), span);
        if self.simulates_moves {
            self.simulate_moves(&mut block);
        }
        let body = self.emit_expr(block);

        let slots =
            Vec::from_iter(self.snapshots.saved_slots.iter().enumerate().filter(|(_, saved)| self.checks_slot(saved)));
        let types = slots.iter().map(|&(index, saved)| make_slot_ident("type", index, saved));
        let bounds = slots.iter().map(|&(index, saved)| {
            let witness = make_slot_ident("type", index, saved);
            emit_locate_call(index, saved, quote!(__coro::unreachable_value()), quote!(#witness.unreachable_pointer()))
        });
        quote_mixed_site! {
            if false {
                let (context, __outlives) = (promise.unreachable_context(), __coro::Outlives(__coro::Type::new()));
                let _ = async move { #(let #types = __coro::Type::new();)* #(#bounds;)* #bindings #definitions #start_checks #body };
                __coro::mark_unreachable();
            }
        }
    }

    /// `f(local)` becomes `f(simulate_move(&local))`, for each local that is saved if its drop flag is set.
    fn simulate_moves(&mut self, expr: &mut Expr) {
        let Some(local_use @ Use { id, local, capture: Capture::None, is_in_macro: false, .. }) = expr.as_use() else {
            return expr.get_children_mut().into_iter().for_each(|child| self.simulate_moves(child));
        };
        let is_move = local_use.mode == UseMode::Value || self.snapshots.destructured_uses.contains(id);
        if is_move
            && local_use.path.is_empty()
            && self.find_slot(Subject::Local(*local)).is_some_and(|(_, saved)| is_flagged(saved))
        {
            let place = self.printer.emit_place(local_use);
            *expr = make_verbatim(quote_located!(expr.span=> __coro::simulate_move(&#place)), expr.span);
        }
    }

    fn find_slot(&self, subject: Subject) -> Option<(usize, &SavedSlot)> {
        self.snapshots.saved_slots.iter().enumerate().find(|(_, saved)| saved.subject == subject)
    }

    fn emit_local_name(&self, local: LocalId) -> TokenStream {
        let ident = &self.printer.machine.get_local(local).ident;
        if ident == "self" { quote_located!(ident.span()=> this) } else { quote!(#ident) }
    }

    /// Defines `__checkN!()`, which checks `variable` even where another has its name. The assignment
    /// makes the witness's type that of the variable, and not a supertype.
    fn emit_check_definition(&self, subject: Subject, variable: TokenStream) -> Option<TokenStream> {
        let (index, saved) = self.find_slot(subject).filter(|(_, saved)| self.checks_slot(saved))?;
        let (name, witness) = (format_ident!("__check{index}"), make_slot_ident("type", index, saved));
        let (skip, borrow) = (make_slot_ident("skip", index, saved), quote::quote_spanned!(saved.span=> &#variable));
        Some(quote_located! {saved.span=>
            if false { #skip.assume_borrow(); #variable = #witness.unreachable_value(); }
            macro_rules! #name { () => { __outlives.check_saved_local(#witness, #borrow) } }
        })
    }

    fn emit_check_definitions(&mut self, locals: &[LocalId]) -> TokenStream {
        self.declared_locals.extend(locals);
        let emit_definition =
            |&local: &LocalId| self.emit_check_definition(Subject::Local(local), self.emit_local_name(local));
        locals.iter().filter_map(emit_definition).collect()
    }

    fn checks_slot(&self, saved: &SavedSlot) -> bool {
        matches!(saved.subject, Subject::Delegate(_))
            || saved.presence.values().any(|&presence| self.checks_presence(presence))
    }

    fn checks_presence(&self, presence: Presence) -> bool {
        self.simulates_moves == (presence == Presence::IfFlagged)
    }

    /// A slot that is skipped or consumed ends borrow checking of its own branch.
    fn emit_suspension_checks(&self, number: usize) -> TokenStream {
        let emit_check = |(index, saved): (usize, &SavedSlot)| {
            let presence = *saved.presence.get(&number).filter(|_| saved.subject != Subject::Delegate(number))?;
            let consume = saved.last_call.filter(|_| presence == Presence::UnlessConsumed);
            let consume = consume.map(|probe| self.states.emit_mode(probe)).into_iter();
            let (name, skip) = (format_ident!("__check{index}"), make_slot_ident("skip", index, saved));
            self.checks_presence(presence)
                .then(|| quote_mixed_site!(if false { #skip.assume_borrow(); #(#consume.assume_borrow();)* #name!(); }))
        };
        self.snapshots.saved_slots.iter().enumerate().filter_map(emit_check).collect()
    }

    /// `(a, b,)`, and the pattern `(mut a, mut b,)`.
    fn emit_tuples(&self, locals: &[LocalId]) -> (TokenStream, TokenStream) {
        let names = Vec::from_iter(locals.iter().map(|&local| self.emit_local_name(local)));
        let bindings = locals.iter().map(|&local| self.emit_binding(local));
        (quote_mixed_site!((#(#names,)*)), quote_mixed_site!((#(#bindings,)*)))
    }

    /// With the user's span on `mut`, rustc's errors name the local.
    fn emit_binding(&self, local: LocalId) -> TokenStream {
        let name = self.emit_local_name(local);
        quote::quote_spanned!(self.printer.machine.get_local(local).ident.span()=> mut #name)
    }

    fn create_label(&mut self) -> syn::Lifetime {
        self.label_count += 1;
        syn::Lifetime::new(&format!("'branch{}", self.label_count), Span::mixed_site())
    }

    fn emit_expr(&mut self, mut expr: Expr) -> TokenStream {
        self.rewrite_expr(&mut expr);
        self.printer.emit_expr(&expr)
    }

    /// Replaces each construct on the way to a suspension with its printed form.
    fn rewrite_expr(&mut self, expr: &mut Expr) {
        if !expr.contains_suspension {
            return;
        }
        let span = expr.span;
        let does_branch_suspend = expr.get_children().iter().skip(1).any(|branch| branch.contains_suspension);
        let tokens = match std::mem::replace(&mut expr.kind, ExprKind::Return(None)) {
            ExprKind::Block(block) => self.emit_block(block, span),
            ExprKind::If(condition, then_branch, else_branch) if does_branch_suspend => {
                self.emit_if(*condition, *then_branch, else_branch, span)
            }
            ExprKind::Match(mut scrutinee, arms) if does_branch_suspend => {
                self.check_scrutinee(&mut scrutinee, &arms[0].pattern);
                let scrutinee = self.emit_expr(*scrutinee);
                self.emit_match(scrutinee, arms)
            }
            ExprKind::For(target, pattern, iterator, body) if does_branch_suspend => {
                self.emit_for(target, pattern, *iterator, *body)
            }
            ExprKind::Suspend(suspend) => self.emit_suspension(suspend, span),
            // The states borrow the left operand after the suspension.
            ExprKind::Operation(syntax, mut operands)
                if let syn::Expr::Binary(syn::ExprBinary { op, .. }) = *syntax
                    && is_compound_assignment(&syntax) =>
            {
                let (value, place) = (self.emit_expr(operands.remove(1)), self.emit_expr(operands.remove(0)));
                quote_mixed_site!(match #value { value => #place #op value })
            }
            kind => {
                expr.kind = kind;
                return expr.get_children_mut().into_iter().for_each(|child| self.rewrite_expr(child));
            }
        };
        *expr = make_verbatim(quote_mixed_site!((#tokens)), span);
    }

    /// `co_yield!(VALUE)` becomes `(suspend(BYPASSED(VALUE)).await, CHECKS).0`.
    fn emit_suspension(&mut self, Suspend { kind, operand, .. }: Suspend, span: Span) -> TokenStream {
        let (operand, context) = (self.emit_expr(*operand), make_hygienic_ident("context"));
        self.suspension_count += 1;
        let subject = Subject::Delegate(self.suspension_count);
        let operand = match self.find_slot(subject) {
            Some((index, _)) if kind == SuspendKind::YieldFrom => {
                let (definition, check) =
                    (self.emit_check_definition(subject, quote_mixed_site!(value)), format_ident!("__check{index}"));
                let delegate = emit_bypassed(quote_mixed_site!((context.make_delegate(#operand),)));
                quote_mixed_site!({ let (mut value,) = #delegate; #definition #check!(); (value,) })
            }
            _ => emit_bypassed(quote_mixed_site!((context.prepare_yield(#operand),))),
        };
        let suspension = match kind {
            SuspendKind::YieldFrom => {
                emit_suspend(&context, quote!(#context), 0, kind, span, quote!((#operand).0), None)
            }
            _ => quote_mixed_site!(__coro::suspend(context, 0, #operand.0).await),
        };
        let checks = self.emit_suspension_checks(self.suspension_count);
        quote_mixed_site!((#suspension, { #checks }).0)
    }

    /// Each statement before the last suspension can be bypassed.
    fn emit_block(&mut self, Block { target, mut statements, mut tail }: Block, span: Span) -> TokenStream {
        let bypassed_count = match tail.as_ref().is_some_and(|tail| tail.contains_suspension) {
            true => statements.len(),
            false => statements.iter().rposition(Statement::contains_suspension).unwrap_or_default(),
        };
        let mut remaining = statements.split_off(bypassed_count);
        let bypassed: TokenStream =
            statements.into_iter().map(|statement| self.emit_bypassed_statement(statement)).collect();
        let children = remaining.iter_mut().flat_map(Statement::get_children_mut).chain(tail.as_deref_mut());
        children.for_each(|child| self.rewrite_expr(child));
        let rest = self.printer.emit_block(&Block { target: None, statements: remaining, tail }, span);
        let label = target.and_then(|target| self.printer.emit_label(target));
        quote::quote_spanned!(span=> #label { #bypassed #rest })
    }

    /// `let (a, _) = VALUE;` becomes `let (mut a,) = BYPASSED({ let (a, _) = VALUE; (a,) });`. The bypass of any
    /// other statement initializes the locals that it assigns.
    fn emit_bypassed_statement(&mut self, mut statement: Statement) -> TokenStream {
        let uses = Vec::from_iter(statement.get_children().into_iter().flat_map(Expr::collect_uses));
        let assigned = uses.iter().filter(|found| found.mode == UseMode::Assign && found.path.is_empty());
        let assigned = BTreeSet::from_iter(assigned.map(|found| found.local));
        let (assigned, _) = self.emit_tuples(&Vec::from_iter(&assigned & &self.declared_locals));

        statement.get_children_mut().into_iter().for_each(|child| self.rewrite_expr(child));
        let (bindings, is_initialized) = match &statement {
            Statement::Let(binding) => (binding.pattern.bindings.clone(), binding.initializer.is_some()),
            _ => (Vec::new(), true),
        };
        let ((values, pattern), definitions) = (self.emit_tuples(&bindings), self.emit_check_definitions(&bindings));
        let bypass_value = emit_bypass_value();
        if let (Statement::Let(binding), false) = (&statement, is_initialized) {
            let ty = binding.ty.iter();
            let initializer = self.simulates_moves.then(|| quote!(= #bypass_value));
            return quote_mixed_site!(let #pattern #(: (#ty,))* #initializer; #definitions);
        }
        let statement = self.printer.emit_statements(&[statement], false);
        quote_mixed_site! {
            let #pattern = if !__coro::is_bypassed() { #statement #values } else { #assigned = #bypass_value; #bypass_value };
            #definitions
        }
    }

    /// Prints a choice among `branches`, each of which is its bindings and its body. `emit_head` receives the
    /// expressions that enter them.
    ///
    /// Two branches become `'end: { let B = 'b: { let A = 'a: { BYPASSES; HEAD }; break 'end FIRST }; break 'end SECOND }`.
    fn emit_branches(
        &mut self,
        branches: Vec<(Vec<LocalId>, Expr)>,
        emit_head: impl FnOnce(&mut Self, Vec<TokenStream>) -> TokenStream,
    ) -> TokenStream {
        let (end, labels) = (self.create_label(), Vec::from_iter(branches.iter().map(|_| self.create_label())));
        let (mut entries, mut bypasses, bypass_value) = (Vec::new(), TokenStream::new(), emit_bypass_value());
        for ((bindings, body), label) in branches.iter().zip(&labels) {
            let (values, _) = self.emit_tuples(bindings);
            entries.push(quote_mixed_site!(break #label #values));
            if body.contains_suspension {
                bypasses.extend(quote_mixed_site!(if __coro::is_bypassed() { break #label (#bypass_value) }));
            }
        }
        let head = emit_head(self, entries);
        let mut tokens = quote_mixed_site!(#bypasses #head);
        for ((bindings, body), label) in branches.into_iter().zip(labels) {
            let ((_, pattern), definitions) = (self.emit_tuples(&bindings), self.emit_check_definitions(&bindings));
            let body = self.emit_expr(body);
            tokens = quote_mixed_site!(let #pattern = #label: { #tokens }; #definitions break #end (#body););
        }
        quote_mixed_site!(#end: { #tokens })
    }

    fn emit_if(
        &mut self,
        mut condition: Expr,
        then_branch: Expr,
        else_branch: Option<Box<Expr>>,
        span: Span,
    ) -> TokenStream {
        self.check_let_scrutinees(&mut condition);
        let bindings = condition.collect_let_patterns().into_iter().flat_map(|pattern| pattern.bindings.clone());
        let else_branch = else_branch.map_or_else(|| make_verbatim(quote!(()), span), |branch| *branch);
        let branches = vec![(self.remove_shadowed_locals(bindings.collect()), then_branch), (Vec::new(), else_branch)];
        self.emit_branches(branches, |this, entries| {
            let (condition, [then_entry, else_entry]) = (this.emit_expr(condition), &entries[..]) else {
                unreachable!()
            };
            quote_mixed_site!(if #condition { #then_entry } else { #else_entry })
        })
    }

    fn check_let_scrutinees(&mut self, condition: &mut Expr) {
        if let ExprKind::Let(pattern, scrutinee) = &mut condition.kind {
            self.check_scrutinee(scrutinee, pattern);
        } else if condition.is_let_chain() {
            condition.get_children_mut().into_iter().for_each(|link| self.check_let_scrutinees(link));
        }
    }

    /// This copy drops a scrutinee before its branches, and the states drop it later. Unreachable code, which only a
    /// restored coroutine runs, has no other check. So there a scrutinee that has something to drop must borrow no local.
    fn check_scrutinee(&mut self, scrutinee: &mut Expr, first_pattern: &Pattern) {
        let is_restored = self.states.function.movable.as_ref().is_some_and(|coroutine| coroutine.traits.deserialize);
        let mut temporaries = self.states.machine.temporaries.values();
        if is_restored && temporaries.any(|&(kind, _)| kind == Temporary::Scrutinee(first_pattern.id)) {
            self.rewrite_expr(scrutinee);
            let value = self.printer.emit_expr(scrutinee);
            let checked = quote_located!(scrutinee.span=> (match #value {
                mut value => {
                    if false {
                        __coro::SlotProbe(&raw mut value).__select_skip_mode(__coro::NEVER_MOVES).assume_borrow();
                        __outlives.check_saved_local(__coro::Type::new(), &value);
                    }
                    value
                }
            }));
            *scrutinee = make_verbatim(checked, scrutinee.span);
        }
    }

    /// A later condition of a `let` chain may bind the name of an earlier one's binding.
    fn remove_shadowed_locals(&self, locals: Vec<LocalId>) -> Vec<LocalId> {
        let get_name = |&local: &LocalId| crate::tokens::get_unraw_name(&self.printer.machine.get_local(local).ident);
        let is_visible = |&(index, local): &(usize, &LocalId)| {
            !locals[index + 1..].iter().any(|later| get_name(later) == get_name(local))
        };
        locals.iter().enumerate().filter(is_visible).map(|(_, &local)| local).collect()
    }

    fn emit_match(&mut self, scrutinee: TokenStream, arms: Vec<Arm>) -> TokenStream {
        let split_arm = |Arm { pattern, guard, body }| ((pattern.syntax, guard), (pattern.bindings, body));
        let (heads, branches): (Vec<_>, Vec<_>) = arms.into_iter().map(split_arm).unzip();
        self.emit_branches(branches, |this, entries| {
            let arms = heads.into_iter().zip(entries).map(|((pattern, guard), entry)| {
                let guard = guard.map(|guard| this.emit_expr(guard)).into_iter();
                quote_mixed_site!(#pattern #(if #guard)* => #entry,)
            });
            quote_mixed_site!(match #scrutinee { #(#arms)* })
        })
    }

    fn emit_for(&mut self, target: TargetId, mut pattern: Pattern, iterator: Expr, body: Expr) -> TokenStream {
        let iterator = self.emit_expr(iterator);
        let iterator = emit_bypassed(quote_mixed_site!((__coro::IntoIterator::into_iter(#iterator),)));
        let definition = self.emit_check_definition(Subject::Iterator(pattern.id), quote_mixed_site!(__iterator));
        let (syntax, label) = (&pattern.syntax, &self.printer.machine.declarations.targets[target].label);
        let exit = make_verbatim(quote_mixed_site!(break #label), body.span);
        let wildcard =
            Pattern { syntax: syn::parse_quote!(_), bindings: Vec::new(), moves: PatternMoves::Nothing, ..pattern };
        pattern.syntax = syn::parse_quote_spanned!(Span::mixed_site()=> __coro::Some(#syntax));
        let arms = vec![Arm { pattern, guard: None, body }, Arm { pattern: wildcard, guard: None, body: exit }];
        let iteration = self.emit_match(quote_mixed_site!(__coro::Iterator::next(&mut __iterator)), arms);
        quote_mixed_site!({ let (mut __iterator,) = #iterator; #definition #label: loop { #iteration } })
    }
}
