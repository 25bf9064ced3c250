//! Blocks and `let` statements that suspend.

use super::suspensions::can_hoist;
use super::{Builder, Destination, Lowered, make_instruction};
use crate::resolve::hir::*;
use proc_macro2::Span;

impl Builder {
    /// The statements up to the last suspension are lowered one by one, and their locals get slots.
    /// The rest stay one block, with ordinary locals.
    ///
    /// `{ let a = f(); let b = g().await; h(a, b) }` becomes
    /// `write(a, f()); begin_await(g())` and `let resumed = poll_await(); { let b = resumed; h(take(a), b) }`.
    pub(super) fn lower_block(&mut self, block: Block, span: Span, destination: &Destination) -> Lowered {
        let Block { mut statements, tail, .. } = block;
        let does_tail_suspend = tail.as_ref().is_some_and(|tail| tail.contains_suspension);
        let split_count = match does_tail_suspend {
            true => statements.len(),
            false => statements.iter().rposition(Statement::contains_suspension).map_or(0, |index| index + 1),
        };
        let remaining = statements.split_off(split_count);
        let mut rest = Vec::new();
        for (index, statement) in statements.into_iter().enumerate() {
            rest = match statement {
                Statement::Let(binding) => self.lower_let(*binding, does_tail_suspend || index + 1 < split_count)?,
                Statement::Semi(expr) => self.lower_statement(expr, &Destination::Discard)?,
                Statement::Unit(expr) => self.lower_statement(expr, &Destination::Unit)?,
            };
        }
        rest.extend(remaining);
        let has_value = matches!(destination, Destination::Return | Destination::Slot(..));
        let is_reachable = !self.is_terminated || matches!(destination, Destination::Slot(..));
        let unit_value = || (has_value && is_reachable).then(|| make_instruction(Instruction::UnitValue));
        let tail = tail.map(|tail| *tail).or_else(unit_value);
        if rest.iter().any(|statement| matches!(statement, Statement::Let(_))) {
            return self.lower_expr(Expr::make_block(rest, tail, span), destination);
        }
        rest.into_iter().for_each(|statement| self.push_statement(statement));
        tail.map_or(Ok(()), |tail| self.lower_expr(tail, destination))
    }

    fn lower_statement(&mut self, expr: Expr, destination: &Destination) -> Lowered<Vec<Statement>> {
        self.with_scope(true, |this| this.lower_expr(expr, destination)).map(|_| Vec::new())
    }

    /// If the bindings do not outlive a suspension, returns the statements that declare them as ordinary locals.
    pub(super) fn lower_let(&mut self, mut binding: Let, is_saved: bool) -> Lowered<Vec<Statement>> {
        let does_else_suspend = binding.else_block.as_ref().is_some_and(|block| block.contains_suspension);
        let is_direct = !does_else_suspend
            && binding.initializer.as_ref().is_none_or(|value| !value.contains_suspension || can_hoist(value, false));
        let simple_binding = binding.pattern.get_simple_binding().filter(|_| binding.else_block.is_none());
        if is_direct && !is_saved {
            self.hoist_suspensions(binding.initializer.as_mut().expect("an unsaved `let` suspends"));
            return Ok(vec![Statement::Let(Box::new(binding))]);
        }
        check_saved_let(&binding)?;
        let (slots, loads) = self.assign_binding_slots(&binding.pattern, is_saved);
        slots.iter().for_each(|&slot| self.register_slot(slot));
        match (simple_binding, binding.initializer.take()) {
            (Some(_), Some(value)) => {
                self.lower_statement(value, &Destination::Slot(slots[0], binding.ty.map(Box::new)))?;
            }
            (_, None) if let Some(ty) = binding.ty => {
                self.push_instruction(Instruction::Initialize { slot: slots[0], ty: Some(Box::new(ty)), value: None });
            }
            (_, None) => {}
            // `let (a, b) = VALUE;` becomes `{ let (a, b) = VALUE; write(a_slot, a); write(b_slot, b); }`.
            (None, Some(mut value)) => {
                if is_direct {
                    self.hoist_suspensions(&mut value);
                }
                binding.initializer = Some(value);
                let writes = self.make_binding_writes(&binding.pattern, &slots);
                let statements = [Statement::Let(Box::new(binding))].into_iter().chain(writes).collect();
                let block = Expr::make_block(statements, None, Span::mixed_site());
                match is_direct {
                    true => self.push_statement(Statement::Unit(block)),
                    false => self.lower_nested_block(block, &Destination::Unit)?,
                }
            }
        }
        Ok(loads)
    }

    /// Returns a slot for each binding, and the statements that [`assign_slot`](Self::assign_slot) creates.
    pub(super) fn assign_binding_slots(&mut self, pattern: &Pattern, is_saved: bool) -> (Vec<LocalId>, Vec<Statement>) {
        let mut loads = Vec::new();
        let slots = pattern.bindings.iter().map(|&local| self.assign_slot(local, is_saved, &mut loads)).collect();
        (slots, loads)
    }

    /// Moves each binding of `pattern`, which has just matched, to its slot.
    pub(super) fn make_binding_writes(&self, pattern: &Pattern, slots: &[LocalId]) -> Vec<Statement> {
        let make_write = |(&binding, &slot): (&LocalId, &LocalId)| {
            let ident = &self.machine.get_local(binding).ident;
            let value = Expr::new(ExprKind::Verbatim(syn::parse_quote!(#ident)), ident.span());
            Statement::Semi(make_instruction(Instruction::Initialize { slot, ty: None, value: Some(Box::new(value)) }))
        };
        pattern.bindings.iter().zip(slots).map(make_write).collect()
    }
}

fn check_saved_let(binding: &Let) -> Lowered {
    let span = syn::spanned::Spanned::span(&binding.pattern.syntax);
    if binding.may_extend_temporary() {
        let construct = "a `let` that may keep a temporary alive across a suspension";
        return report_unsupported(span, construct, "bind the borrowed value in a `let` of its own");
    }
    if binding.pattern.has_capitalized_ident {
        return report_unsupported(span, "a capitalized name in the pattern of a saved `let`", "use `_`, or a `match`");
    }
    if binding.initializer.is_none() && binding.ty.is_some() && binding.pattern.get_simple_binding().is_none() {
        return report_unsupported(span, "a typed pattern with no initializer", "declare each local on its own");
    }
    Ok(())
}
