//! Prints the frame's struct, and the closure that runs one state.

mod expressions;
mod frame;
mod instructions;
mod movable;
mod partial_moves;
mod patterns;
mod probes;
mod slots;
mod statements;

use crate::classify::Plan;
use crate::lower::{State, StateMachine};
use crate::parse::Function;
use crate::resolve::hir::*;
use crate::snapshot::SnapshotPlan;
use crate::tokens::get_line;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{quote, quote_spanned};
use std::collections::{BTreeMap, BTreeSet};

struct Printer<'m> {
    function: &'m Function,
    machine: &'m StateMachine,
    plan: &'m Plan,
    /// `None` unless the coroutine is held by value.
    snapshots: Option<&'m SnapshotPlan>,
    /// The name of each slot's field, and of the variable that points to it.
    slot_names: BTreeMap<LocalId, Ident>,
    /// The slots that the current statement uses, if it erases their lifetimes.
    erased_slots: Option<BTreeSet<LocalId>>,
    /// In each branch of a probe, whether its use moves.
    probe_answers: BTreeMap<NodeId, bool>,
    is_in_closure: bool,
}

/// The expression that creates the frame and returns the coroutine.
pub fn emit_start(
    function: &Function,
    machine: &StateMachine,
    plan: &Plan,
    snapshots: Option<&SnapshotPlan>,
) -> TokenStream {
    let mut printer = Printer::new(function, machine, plan, snapshots);
    let (slots, name_checks) = (printer.emit_struct(), printer.emit_name_checks());
    let start = match function.movable.as_ref().zip(snapshots) {
        Some((coroutine, snapshots)) => printer.emit_movable_start(coroutine, snapshots),
        None => printer.emit_frame_start(),
    };
    let allowed_lints = &machine.declarations.allowed_lints;
    let allow_semicolon = printer.has_macros().then(|| quote!(#[allow(semicolon_in_expressions_from_macros)]));
    // The borrow-check copy reports every lint.
    quote_mixed_site! {
        #[allow(warnings, unused, nonstandard_style, dangerous_implicit_autorefs)]
        #[cfg_attr(clippy, allow(clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction))]
        #allow_semicolon
        #(#[allow(#allowed_lints)])*
        unsafe {
            #name_checks
            #slots
            #start
        }
    }
}

impl<'m> Printer<'m> {
    fn new(
        function: &'m Function,
        machine: &'m StateMachine,
        plan: &'m Plan,
        snapshots: Option<&'m SnapshotPlan>,
    ) -> Self {
        let (slot_names, probe_answers) = (frame::name_slots(machine), BTreeMap::new());
        Self { function, machine, plan, snapshots, slot_names, erased_slots: None, probe_answers, is_in_closure: false }
    }

    fn emit_frame_start(&mut self) -> TokenStream {
        let (parameters, states) = (self.emit_parameter_writes(), self.emit_states());
        let placement = super::emit_placement(self.function);
        let wrap_frame = self.function.storage.is_none().then(|| quote_mixed_site!(.into_return_object(return_type)));
        quote_mixed_site!(promise.write_parameters(#parameters).start_explicit(#placement, #states) #wrap_frame)
    }

    /// Makes rustc confirm what the body's names were assumed to mean.
    fn emit_name_checks(&self) -> TokenStream {
        let Declarations { locals, std_macro_calls, function_names, .. } = &self.machine.declarations;
        let bindings = locals[..self.machine.source_local_count].iter().map(|local| &local.ident);
        let names = super::emit_name_check(bindings.filter(|ident| *ident != "self").chain(function_names));
        // A glob import that hides a different macro is an ambiguity error.
        let macros = std_macro_calls.iter().map(|call| {
            let name = &call.path;
            let source = if name.is_ident("vec") || name.is_ident("format") { quote!(alloc) } else { quote!(core) };
            quote_mixed_site!(if false { mod std_macro { extern crate #source; pub use self::#source::#name; } use std_macro::*; let _ = #call; })
        });
        quote!(#names #(#macros)*)
    }

    /// The closure that moves the parameters into their slots.
    fn emit_parameter_writes(&self) -> TokenStream {
        let captured_self = self.machine.find_captured_self().map(|(slot, _)| slot);
        let writes = self.machine.parameters.iter().zip(&self.function.parameters).map(|(&slot, parameter)| {
            let name = &parameter.name;
            if Some(slot) != captured_self {
                return Some(self.emit_write(slot, self.emit_slot_address(slot), None, quote!(#name)));
            }
            self.get_flag(slot).map(|flag| quote_mixed_site!(context.set_flag(#flag, true)))
        });
        let writes: Vec<_> = writes.flatten().collect();
        let body = if let [write] = &writes[..] { write.clone() } else { quote_mixed_site!({ #(#writes;)* }) };
        let (frame_type, storage) = (self.emit_frame_type(), self.emit_storage_parameter());
        quote_mixed_site!(|context, frame: *mut #frame_type #storage| #body)
    }

    fn emit_states(&mut self) -> TokenStream {
        let machine = self.machine;
        let pointers = self.emit_slot_pointers();
        let arms: Vec<_> = machine.states.iter().map(|state| self.emit_state(state)).collect();

        let finish = self.wrap_state_result(quote_mixed_site!(context.finish_drop_state()));
        // A hidden `return Err(..)` needs the expected type.
        let declare_output =
            machine.declarations.has_error_return.then(|| quote_mixed_site!(if false { return #finish; }));
        let drop_awaitees = (0..machine.awaitees.len()).map(|awaitee| {
            let arguments = self.emit_awaitee_arguments(awaitee);
            quote_mixed_site!(context.drop_awaitee(#arguments);)
        });
        let drop_awaitees: TokenStream = drop_awaitees.collect();
        let (drop_parameters, drop_locals) =
            (self.emit_drops(&machine.parameters), self.emit_drops(&machine.drop_order));
        let has_own_order = machine.parameters.iter().filter(|&&slot| self.get_flag(slot).is_some()).count() > 1;
        let drop_parameters =
            has_own_order.then(|| quote_mixed_site!(__coro::DROP_PARAMETERS => { #drop_parameters #finish }));
        let (witnesses, move_closures) = (self.emit_witnesses(), self.emit_move_closures());
        let policy_arm = self.emit_policy_arm();
        let statements = quote_mixed_site! {
            #declare_output
            #pointers
            #witnesses
            match state {
                #(#arms)*
                #policy_arm
                #drop_parameters
                _ => { #drop_awaitees #drop_locals #move_closures #finish }
            }
        };
        // The user's span gives the closure its coverage regions.
        let block = quote_spanned!(self.function.block.brace_token.span.join()=> { #statements });
        // gdb lists the variables of every state at once in an inlined closure.
        let inline = quote!(#[cfg_attr(not(debug_assertions), inline(always))]);
        let closure = quote_mixed_site!(#inline move |context, poll, frame, state| #block);
        if !self.has_macros() {
            return closure;
        }
        // A macro that names a parameter in a way that was not seen must not capture it.
        let names = self.function.parameters.iter().map(|parameter| &parameter.name).filter(|name| *name != "self");
        let pinned = machine.find_captured_self().map(|_| quote_mixed_site!(let pinned = __coro::PhantomPinned;));
        quote_mixed_site!({ #(let #names: ();)* #pinned #closure })
    }

    fn has_macros(&self) -> bool {
        self.machine.get_expressions().any(|expr| expr.any_descendant(&|expr| matches!(expr.kind, ExprKind::Macro(_))))
    }

    fn emit_state(&mut self, State { number, spans, statements }: &State) -> TokenStream {
        let line = (*number > 0).then(|| format!(" line {}", get_line(spans[0]))).into_iter();
        let numbers = (*number..number + spans.len()).map(Literal::usize_unsuffixed);
        let statements = self.emit_statements(statements, false);
        quote_mixed_site!(#(#[doc = #line])* #(#numbers)|* => { #statements })
    }

    /// In a body with `bail!` or `ensure!`, a state returns a `Result`, so that those can return their errors.
    fn wrap_state_result(&self, result: TokenStream) -> TokenStream {
        if self.machine.declarations.has_error_return { quote_mixed_site!(__coro::Ok(#result)) } else { result }
    }

    /// Ends the state, or the nested `async` block, with `result`.
    fn emit_exit(&self, result: TokenStream) -> TokenStream {
        let result = self.wrap_state_result(result);
        quote_mixed_site!(return #result)
    }
}
