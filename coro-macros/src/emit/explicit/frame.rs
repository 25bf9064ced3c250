//! The struct of a function's slots, and the pointers to its fields.

use super::Printer;
use crate::emit::emit_function_info;
use crate::lower::StateMachine;
use crate::resolve::hir::LocalId;
use crate::tokens::{get_unraw_name, make_hygienic_ident};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::format_ident;
use std::collections::{BTreeMap, HashSet};

/// The generated variables that a pointer's name must not shadow.
const RESERVED_NAMES: [&str; 13] = [
    "__guards",
    "awaitee",
    "context",
    "frame",
    "pinned",
    "poll",
    "residual",
    "resumed",
    "state",
    "step",
    "this",
    "value",
    "witnesses",
];
/// Generated variables with a number start with one of these.
const RESERVED_PREFIXES: [&str; 4] = ["__", "is_moved", "mode", "signature"];

/// Names each slot after its local, with a suffix where that name is taken.
pub fn name_slots(machine: &StateMachine) -> BTreeMap<LocalId, Ident> {
    let mut taken = HashSet::from(RESERVED_NAMES.map(String::from));
    let name_slot = |&slot: &LocalId| {
        let ident = &machine.get_local(slot).ident;
        let name = get_unraw_name(ident);
        let is_numbered =
            |prefix| name.strip_prefix(prefix).is_some_and(|rest| rest.ends_with(|last: char| last.is_ascii_digit()));
        if name == "self" {
            return (slot, make_hygienic_ident("this"));
        }
        // A name that ends in `_` is that of a pointer with erased lifetimes.
        if !name.ends_with('_') && !RESERVED_PREFIXES.into_iter().any(is_numbered) && taken.insert(name.clone()) {
            return (slot, make_hygienic_ident(&ident.to_string()));
        }
        let name = (1..=usize::MAX).map(|suffix| format!("{name}_{suffix}")).find(|name| taken.insert(name.clone()));
        (slot, make_hygienic_ident(&name.expect("some suffix is free")))
    };
    machine.slots.iter().map(name_slot).collect()
}

impl Printer<'_> {
    /// The slots that are fields of the struct.
    fn get_fields(&self) -> Vec<&Ident> {
        let captured_self = self.machine.find_captured_self().map(|(slot, _)| slot);
        self.slot_names.iter().filter(|(slot, _)| Some(**slot) != captured_self).map(|(_, name)| name).collect()
    }

    pub(super) fn get_awaitee_name(&self, awaitee: usize) -> Ident {
        make_hygienic_ident(&format!("at{}", self.machine.awaitees[awaitee].state))
    }

    fn get_struct_name(&self) -> Ident {
        format_ident!("__{}_", get_unraw_name(&self.function.name))
    }

    /// The struct's type, whose arguments rustc infers.
    pub(super) fn emit_frame_type(&self) -> TokenStream {
        let (name, count) = (self.get_struct_name(), self.get_fields().len() + self.machine.awaitees.len());
        let arguments = std::iter::repeat_n(quote_mixed_site!(_), count);
        quote_mixed_site!(#name<#(#arguments),*>)
    }

    pub(super) fn emit_struct(&self) -> TokenStream {
        let (machine, fields) = (self.machine, self.get_fields());
        let name = self.get_struct_name();
        let field_types: Vec<_> = (0..fields.len()).map(|index| format_ident!("T{index}")).collect();
        let awaitees: Vec<_> = (0..machine.awaitees.len()).map(|awaitee| self.get_awaitee_name(awaitee)).collect();
        let awaitee_types: Vec<_> =
            machine.awaitees.iter().map(|awaitee| format_ident!("A{}", awaitee.state)).collect();
        let types: Vec<_> = field_types.iter().chain(&awaitee_types).collect();
        let (union, union_field) = match awaitees.is_empty() {
            true => (None, None),
            false => (
                Some(
                    quote_mixed_site!(union __Awaitee<#(#awaitee_types),*> { #(#awaitees: __coro::ManuallyDrop<#awaitee_types>),* }),
                ),
                Some(quote_mixed_site!(awaitee: __Awaitee<#(#awaitee_types),*>)),
            ),
        };

        let spans: Vec<_> = machine.states.iter().flat_map(|state| &state.spans).copied().collect();
        let function_info = emit_function_info(self.function, &spans);
        let emit_state_list = |name, is_nested_block| {
            let is_listed = |number| {
                machine
                    .awaitees
                    .iter()
                    .any(|awaitee| (awaitee.state, awaitee.is_nested_block) == (number, is_nested_block))
            };
            let states = machine.states.iter().filter(|state| is_listed(state.number));
            let numbers: Vec<_> = states
                .flat_map(|state| state.number..state.number + state.spans.len())
                .map(Literal::usize_unsuffixed)
                .collect();
            (!numbers.is_empty()).then(|| quote_mixed_site!(const #name: &[u16] = &[#(#numbers),*];))
        };
        let await_states = emit_state_list(format_ident!("AWAIT_STATES"), false);
        let nested_states = emit_state_list(format_ident!("NESTED_STATES"), true);
        let flag_word_count = self.plan.flag_count.saturating_sub(32).div_ceil(64);
        let word_count =
            Literal::usize_unsuffixed(usize::from(nested_states.is_some() || flag_word_count > 0) + flag_word_count);
        quote_mixed_site! {
            struct #name<#(#types),*> { #(#fields: #field_types,)* #union_field }
            #union
            impl<#(#types),*> __coro::FrameInfo for #name<#(#types),*> {
                #function_info
                #await_states
                #nested_states
                type ExtraWords = [u64; #word_count];
            }
        }
    }

    /// Binds each slot's name to a pointer to it.
    pub(super) fn emit_slot_pointers(&self) -> TokenStream {
        let fields = self.get_fields();
        let captured_self = self
            .machine
            .find_captured_self()
            .map(|(_, receiver)| quote_mixed_site!(let (this, _) = ((&raw const #receiver).cast_mut(), &pinned);));
        let has_awaitee = !self.machine.awaitees.is_empty();
        let awaitee = has_awaitee.then(|| quote_mixed_site!(let awaitee = &raw mut (*frame).awaitee;));
        quote_mixed_site! {
            #captured_self
            #(let #fields = &raw mut (*frame).#fields;)*
            #awaitee
        }
    }
}
