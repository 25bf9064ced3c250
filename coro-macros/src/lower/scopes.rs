//! Drop scopes. Every exit from a scope, and a cancellation, takes its order of drops from here.

use super::{Builder, Lowered, Temporary, make_instruction};
use crate::resolve::hir::*;
use proc_macro2::Span;

pub struct DropScope {
    is_temporary_scope: bool,
    /// In declaration order.
    slots: Vec<LocalId>,
    /// The slots of the scopes that have closed inside it, in drop order.
    inner_slots: Vec<LocalId>,
}

impl Builder {
    pub(super) fn open_scope(&mut self, is_temporary_scope: bool) {
        self.scopes.push(DropScope { is_temporary_scope, slots: Vec::new(), inner_slots: Vec::new() });
    }

    /// Returns the slots that a jump out of the scope must drop, in order.
    pub(super) fn close_scope(&mut self) -> Vec<LocalId> {
        let DropScope { slots, mut inner_slots, .. } = self.scopes.pop().expect("a scope is open");
        inner_slots.extend(slots.into_iter().rev());
        if let Some(parent) = self.scopes.last_mut() {
            parent.inner_slots.extend(&inner_slots);
        }
        inner_slots
    }

    /// Runs `lower` in a new scope, and drops the scope's slots at its end. Returns as [`close_scope`](Self::close_scope).
    pub(super) fn with_scope(
        &mut self,
        is_temporary_scope: bool,
        lower: impl FnOnce(&mut Self) -> Lowered,
    ) -> Lowered<Vec<LocalId>> {
        self.open_scope(is_temporary_scope);
        lower(self)?;
        let own_slots = self.scopes.last().expect("a scope is open").slots.iter().rev().copied().collect();
        self.push_drops(own_slots);
        Ok(self.close_scope())
    }

    pub(super) fn push_drops(&mut self, mut slots: Vec<LocalId>) {
        slots.retain(|&slot| self.machine.get_local(slot).kind == LocalKind::Owned);
        if !slots.is_empty() && !self.is_terminated {
            self.push_instruction(Instruction::Drop(slots));
        }
    }

    pub(super) fn register_slot(&mut self, slot: LocalId) {
        self.scopes.last_mut().expect("a scope is open").slots.push(slot);
    }

    fn create_temporary_slot(&mut self, temporary: Temporary, span: Span) -> LocalId {
        let name = match temporary {
            Temporary::Iterator(_) => "iterator",
            Temporary::Scrutinee(_) => "scrutinee",
            Temporary::Receiver => "temporary",
            Temporary::Operand => "operand",
        };
        let slot = self.create_slot(name, LocalKind::Owned);
        self.machine.temporaries.insert(slot, (temporary, span));
        slot
    }

    /// Moves `value` to a new slot that is dropped with the enclosing temporary scope.
    pub(super) fn spill_temporary(&mut self, temporary: Temporary, mut value: Expr) -> LocalId {
        let slot = self.create_temporary_slot(temporary, value.span);
        let scope = self.scopes.iter_mut().rfind(|scope| scope.is_temporary_scope);
        scope.expect("the outermost scope is a temporary scope").slots.push(slot);
        value.is_temporary = false;
        self.push_instruction(Instruction::Initialize { slot, ty: None, value: Some(Box::new(value)) });
        slot
    }

    /// Moves a pending operand to a new slot, which is dropped before any local or temporary.
    pub(super) fn spill_operand(&mut self, value: Expr) -> LocalId {
        let slot = self.create_temporary_slot(Temporary::Operand, value.span);
        self.scopes.last_mut().expect("a scope is open").inner_slots.insert(0, slot);
        self.push_instruction(Instruction::Initialize { slot, ty: None, value: Some(Box::new(value)) });
        slot
    }

    /// Before edition 2024, the temporaries of a block's tail are dropped after the block's locals.
    ///
    /// `TAIL` becomes `{ let _guards = DROP_ON_EXIT(locals); TAIL }`, so that rustc orders both on every exit.
    pub(super) fn guard_block_locals(&mut self, tail: Expr) -> Expr {
        let blocks = self.scopes.iter().rev().take_while(|scope| !scope.is_temporary_scope);
        let mut slots: Vec<_> = blocks.flat_map(|scope| scope.slots.iter().rev()).copied().collect();
        slots.retain(|&slot| self.machine.get_local(slot).kind == LocalKind::Owned);
        if self.edition >= 2024 || slots.is_empty() || !tail.has_temporaries() {
            return tail;
        }
        let guard = Statement::Semi(make_instruction(Instruction::DropOnExit(slots)));
        Expr::make_block(vec![guard], Some(tail), self.edition_span)
    }
}
