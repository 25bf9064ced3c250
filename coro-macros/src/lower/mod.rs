//! Pass 3: splits the HIR into states at its suspensions, and gives a slot to each local that outlives one.
//!
//! An expression that suspends is handled in the first of three ways that applies:
//!
//! 1. If it suspends before it evaluates anything else, the rest of it continues in the next state (`suspensions`).
//! 2. If it is control flow with a branch that suspends, it becomes jumps between states (`control`, `blocks`).
//! 3. Otherwise it becomes a nested `async` block, in which rustc orders the evaluation (`suspensions`).

mod blocks;
mod control;
mod machine;
mod scopes;
mod suspensions;

pub use machine::{Awaitee, State, StateMachine, Temporary};

use crate::parse::Function;
use crate::resolve::hir::*;
use crate::tokens::make_hygienic_ident;
use proc_macro2::Span;
use scopes::DropScope;
use std::collections::HashMap;

/// State numbers are `u16`s, and the runtime reserves the highest.
pub const MAX_STATES: usize = 60_000;

type Lowered<T = ()> = Result<T, Unsupported>;
type Label = usize;

/// Where the value of an expression goes.
#[derive(Clone, Debug)]
enum Destination {
    /// It is dropped at the end of the statement.
    Discard,
    /// It must be `()`.
    Unit,
    Return,
    /// The slot of a `let`, with its declared type.
    Slot(LocalId, Option<Box<syn::Type>>),
}

/// A loop or a labelled block that has been split into states.
struct SplitTarget {
    break_label: Label,
    continue_label: Label,
    destination: Destination,
}

struct Builder {
    machine: StateMachine,
    scopes: Vec<DropScope>,
    targets: HashMap<TargetId, SplitTarget>,
    is_label_used: Vec<bool>,
    /// The current state has ended with a jump or a return, so what follows is unreachable.
    is_terminated: bool,
    /// The user's edition, for the braces of generated blocks whose tails must keep their temporaries.
    edition_span: Span,
    edition: u16,
    /// As in [`Function`].
    local_macro_span: Span,
}

pub fn lower_body(function: &Function, body: Body) -> Lowered<StateMachine> {
    let Body { declarations, parameters, block } = body;
    let mut builder = Builder {
        machine: StateMachine {
            states: vec![State { number: 0, spans: vec![function.name.span()], statements: Vec::new() }],
            ..StateMachine::without_slots(declarations)
        },
        scopes: Vec::new(),
        targets: HashMap::new(),
        is_label_used: Vec::new(),
        is_terminated: false,
        edition_span: block.span,
        edition: function.edition,
        local_macro_span: function.local_macro_span,
    };
    builder.open_scope(true);
    builder.lower_function(parameters, block)?;
    builder.machine.drop_order = builder.close_scope();
    if builder.get_next_state_number() > MAX_STATES {
        return report_unsupported(function.name.span(), format!("over {MAX_STATES} states"), "split the function");
    }
    Ok(builder.machine)
}

impl Builder {
    /// Parameters are dropped after the body's temporaries, and each after the bindings of its pattern.
    fn lower_function(&mut self, parameters: Vec<(LocalId, Option<Let>)>, block: Expr) -> Lowered {
        let mut statements = Vec::new();
        for (local, destructuring) in parameters {
            // With no suspension, the body runs in one state on ordinary locals. `self` cannot be bound again.
            let is_saved = block.contains_suspension || self.machine.get_local(local).ident == "self";
            let slot = self.assign_slot(local, is_saved, &mut statements);
            self.register_slot(slot);
            self.machine.parameters.push(slot);
            match destructuring {
                Some(binding) if is_saved => statements = self.lower_let(binding, true)?,
                Some(binding) => statements.push(Statement::Let(Box::new(binding))),
                None => {}
            }
        }
        self.lower_expr(prepend_statements(statements, block), &Destination::Return)
    }

    fn lower_expr(&mut self, mut expr: Expr, destination: &Destination) -> Lowered {
        let is_split = expr.contains_suspension && control::can_split(&expr, destination, &self.machine.declarations);
        if is_split {
            return self.split_control_flow(expr, destination);
        }
        if expr.contains_suspension && !self.hoist_suspensions(&mut expr) {
            return self.lower_nested_block(expr, destination);
        }
        let statement = self.store_to_destination(expr, destination);
        self.push_statement(statement);
        Ok(())
    }

    /// The statement that evaluates `expr`, which is not split any further, into `destination`.
    fn store_to_destination(&mut self, expr: Expr, destination: &Destination) -> Statement {
        let expr = if expr.is_scope_root { expr.into_scope() } else { self.guard_block_locals(expr) };
        make_store(expr, destination)
    }

    fn push_statement(&mut self, mut statement: Statement) {
        statement.get_children_mut().into_iter().for_each(|expr| self.rewrite_jumps(expr));
        let statements = &mut self.machine.states.last_mut().expect("state 0 always exists").statements;
        if let Statement::Semi(Expr { kind: ExprKind::Instruction(Instruction::Resumed), .. }) = statement
            && let Some(Statement::Semi(Expr { kind: ExprKind::Instruction(previous), .. })) = statements.last_mut()
            && let Instruction::PollAwait { is_discarded, .. } = previous
        {
            *is_discarded = true;
            return;
        }
        self.is_terminated |= matches!(
            statement,
            Statement::Semi(Expr { kind: ExprKind::Return(_) | ExprKind::Instruction(Instruction::Goto { .. }), .. })
        );
        statements.push(statement);
    }

    fn push_instruction(&mut self, instruction: Instruction) {
        self.push_statement(Statement::Semi(make_instruction(instruction)));
    }

    fn get_next_state_number(&self) -> usize {
        self.machine.states.last().map_or(0, |state| state.number + state.spans.len())
    }

    fn begin_state(&mut self, spans: Vec<Span>) {
        self.machine.states.push(State { number: self.get_next_state_number(), spans, statements: Vec::new() });
        self.is_terminated = false;
    }

    fn create_label(&mut self) -> Label {
        self.machine.labels.push(0);
        self.is_label_used.push(false);
        self.machine.labels.len() - 1
    }

    fn make_goto(&mut self, label: Label) -> Expr {
        self.is_label_used[label] = true;
        make_instruction(Instruction::Goto { label })
    }

    fn push_goto(&mut self, label: Label) {
        if !self.is_terminated {
            let goto = self.make_goto(label);
            self.push_statement(Statement::Semi(goto));
        }
    }

    /// Continues in the state of `label`.
    fn enter_label(&mut self, label: Label, span: Span) {
        let current = self.machine.states.last().expect("state 0 always exists");
        if current.number == 0 || !current.statements.is_empty() {
            self.push_goto(label);
            self.begin_state(vec![span]);
        }
        self.machine.labels[label] = self.get_next_state_number() - 1;
    }

    /// Returns whether any jump goes to `label`.
    fn enter_label_if_used(&mut self, label: Label, span: Span) -> bool {
        if self.is_label_used[label] {
            self.enter_label(label, span);
        }
        self.is_label_used[label]
    }

    /// A slot for a value that has no name in the source.
    fn create_slot(&mut self, name: &str, kind: LocalKind) -> LocalId {
        let locals = &mut self.machine.declarations.locals;
        locals.push(Local { ident: make_hygienic_ident(name), is_mutable: true, kind });
        self.machine.slots.insert(locals.len() - 1);
        locals.len() - 1
    }

    /// Returns the slot that receives a local's initial value. If the local does not outlive a
    /// suspension, the slot only carries it to the next state, and `loads` gets `let local = slot;`.
    fn assign_slot(&mut self, local: LocalId, is_saved: bool, loads: &mut Vec<Statement>) -> LocalId {
        if is_saved {
            self.machine.slots.insert(local);
            return local;
        }
        let Local { ident, is_mutable, kind } = self.machine.get_local(local).clone();
        let slot = self.create_slot(&ident.to_string(), kind);
        let mutability = is_mutable.then(<syn::Token![mut]>::default);
        let pattern = self.make_pattern(syn::parse_quote!(#mutability #ident), vec![local]);
        let initializer = Some(self.make_slot_use(slot, UseMode::Value, ident.span()));
        loads.push(Statement::Let(Box::new(Let { pattern, ty: None, initializer, else_block: None })));
        slot
    }

    fn make_slot_use(&mut self, slot: LocalId, mode: UseMode, span: Span) -> Expr {
        let (id, mut ident) =
            (self.machine.declarations.allocate_node_id(), self.machine.get_local(slot).ident.clone());
        ident.set_span(ident.span().located_at(span));
        let (path, capture) = (Vec::new(), Capture::None);
        let slot_use = Use { id, local: slot, ident, path, mode, capture, is_in_macro: false, is_repeated: false };
        Expr::new(ExprKind::Use(slot_use), span)
    }

    /// A pattern that is matched against a value, or that moves nothing.
    fn make_pattern(&mut self, syntax: syn::Pat, bindings: Vec<LocalId>) -> Pattern {
        let (id, syntax, moves) =
            (self.machine.declarations.allocate_node_id(), Box::new(syntax), PatternMoves::Nothing);
        Pattern { id, syntax, bindings, ref_mutability: None, has_capitalized_ident: false, moves }
    }
}

fn make_instruction(instruction: Instruction) -> Expr {
    Expr::new(ExprKind::Instruction(instruction), Span::mixed_site())
}

fn make_store(expr: Expr, destination: &Destination) -> Statement {
    let span = expr.span;
    match (destination, &expr.kind) {
        (Destination::Discard, _) | (_, ExprKind::Return(_)) => Statement::Semi(expr),
        (Destination::Unit, _) => Statement::Unit(expr),
        (Destination::Return, _) => Statement::Semi(Expr::new(ExprKind::Return(Some(Box::new(expr))), span)),
        (&Destination::Slot(slot, ref ty), _) => Statement::Semi(make_instruction(Instruction::Initialize {
            slot,
            ty: ty.clone(),
            value: Some(Box::new(expr)),
        })),
    }
}

/// `{ STATEMENTS TAIL }`, where `tail` is a temporary scope.
fn prepend_statements(statements: Vec<Statement>, tail: Expr) -> Expr {
    if statements.is_empty() { tail } else { Expr::make_block(statements, Some(tail), Span::mixed_site()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lower_source(source: &str, edition: u16) -> StateMachine {
        let function = Function::parse_for_test(source, edition);
        lower_body(&function, crate::resolve::resolve_body(&function).unwrap()).unwrap()
    }

    fn get_drop_order(machine: &StateMachine) -> Vec<String> {
        machine.drop_order.iter().map(|&slot| machine.get_local(slot).ident.to_string()).collect()
    }

    #[test]
    fn only_a_local_that_outlives_a_suspension_has_a_slot() {
        let machine = lower_source("async fn f(a: A) { let b = g(); { let c = g(); } let d = h().await; }", 2024);
        assert_eq!(get_drop_order(&machine), ["b", "a"]);
    }

    #[test]
    fn a_pending_operand_needs_a_nested_block() {
        let is_nested = |statement| {
            let machine = lower_source(&format!("async fn f(mut a: A) {{ {statement}; }}"), 2024);
            machine.awaitees.iter().any(|awaitee| awaitee.is_nested_block)
        };
        assert!(!is_nested("a += g(&a).await?") && !is_nested("g().await + g().await.h()"));
        assert!(is_nested("a.push(g().await)") && is_nested("g(&h()).await"));
        assert!(!is_nested("co_yield!(a.g().h())") && is_nested("co_yield!(&a.g())"));
    }

    #[test]
    fn the_scrutinee_of_a_tail_outlives_the_locals_before_edition_2024() {
        let source = "async fn f() { let a = g(); match g() { A(_) => h().await } }";
        assert_eq!(get_drop_order(&lower_source(source, 2024)), ["scrutinee", "a"]);
        assert_eq!(get_drop_order(&lower_source(source, 2021)), ["a", "scrutinee"]);
    }
}
