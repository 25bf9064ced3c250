//! The output of `lower`.

use crate::resolve::hir::*;
use proc_macro2::{Ident, Span};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Debug, Default)]
pub struct StateMachine {
    /// Includes the locals that `lower` adds for temporaries, iterators and bindings in transit.
    pub declarations: Declarations,
    /// How many of those locals are the source's.
    pub source_local_count: usize,
    /// The locals that are stored in the frame.
    pub slots: BTreeSet<LocalId>,
    /// The slots that hold temporaries, and where each is in the source.
    pub temporaries: BTreeMap<LocalId, (Temporary, Span)>,
    /// Each parameter's slot, in order.
    pub parameters: Vec<LocalId>,
    /// Every slot, in the order in which a cancellation drops them.
    pub drop_order: Vec<LocalId>,
    /// In source order, which is the order in which rustc infers their types.
    pub states: Vec<State>,
    /// The state number of each label.
    pub labels: Vec<usize>,
    pub awaitees: Vec<Awaitee>,
}

/// Why a temporary has a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Temporary {
    /// The iterator of the `for` with this pattern.
    Iterator(NodeId),
    /// The scrutinee whose first pattern this is.
    Scrutinee(NodeId),
    /// A receiver, or another operand that is borrowed.
    Receiver,
    /// A left operand that is passed by value.
    Operand,
}

#[derive(Debug)]
pub struct State {
    pub number: usize,
    /// Where it resumes. A nested `async` block has one number and one span for each of its suspensions.
    pub spans: Vec<Span>,
    pub statements: Vec<Statement>,
}

/// What the frame stores while it is suspended.
#[derive(Debug)]
pub struct Awaitee {
    /// The state that polls it.
    pub state: usize,
    pub is_nested_block: bool,
}

impl StateMachine {
    pub fn without_slots(declarations: Declarations) -> Self {
        Self { source_local_count: declarations.locals.len(), declarations, ..Self::default() }
    }

    /// The location of each state number.
    pub fn collect_state_spans(&self) -> Vec<Span> {
        self.states.iter().flat_map(|state| &state.spans).copied().collect()
    }

    pub fn get_local(&self, id: LocalId) -> &Local {
        &self.declarations.locals[id]
    }

    /// Whether a use reaches its local through the frame. A `move` closure has its own copy.
    pub fn is_slot_use(&self, local_use: &Use) -> bool {
        self.slots.contains(&local_use.local) && local_use.capture != Capture::ByMove
    }

    /// The local of a use, if that is a slot or a `move` closure's capture of one.
    pub fn get_saved_local(&self, local_use: &Use) -> Option<&Local> {
        self.slots.contains(&local_use.local).then(|| self.get_local(local_use.local))
    }

    /// The slot of `self`, if a macro names it. `self` cannot be bound again, so the states' closure holds it.
    pub fn find_captured_self(&self) -> Option<(LocalId, &Ident)> {
        let receiver = self.parameters.first().copied().filter(|&slot| self.get_local(slot).ident == "self")?;
        let is_named = |expr: &Expr| expr.as_use().is_some_and(|found| found.local == receiver && found.is_in_macro);
        self.get_expressions()
            .any(|expr| expr.any_descendant(&is_named))
            .then(|| (receiver, &self.get_local(receiver).ident))
    }

    /// The outermost expressions of every state.
    pub fn get_expressions(&self) -> impl Iterator<Item = &Expr> {
        self.states.iter().flat_map(|state| &state.statements).flat_map(Statement::get_children)
    }
}
