//! The closures that repeat a slot's partial moves, so that rustc drops the rest of it.

use super::Printer;
use super::slots::emit_path;
use crate::classify::{MoveKind, MoveSite};
use crate::resolve::hir::*;
use crate::tokens::make_hygienic_ident;
use proc_macro2::{Ident, TokenStream};
use quote::quote;

impl Printer<'_> {
    pub(super) fn get_partial_sites(&self, slot: LocalId) -> Vec<&MoveSite> {
        self.plan.move_sites.get(&slot).into_iter().flatten().filter(|site| site.is_partial()).collect()
    }

    fn iterate_partially_moved_slots(&self) -> impl Iterator<Item = LocalId> {
        self.plan.move_sites.keys().copied().filter(|&slot| !self.get_partial_sites(slot).is_empty())
    }

    /// Declares the shared modes and the type of each closure, as one variable for a debugger to list.
    pub(super) fn emit_witnesses(&self) -> Option<TokenStream> {
        let modes = self.iterate_shared_modes().map(|_| quote!(__coro::UseMode::new()));
        let types = Vec::from_iter(self.iterate_partially_moved_slots().map(|_| quote!(__coro::Type::new())));
        (!types.is_empty()).then(|| quote_mixed_site!(let witnesses = (#(#modes,)* #(#types,)*);))
    }

    pub(super) fn emit_move_closure_type(&self, slot: LocalId) -> TokenStream {
        let earlier_slots = self.iterate_partially_moved_slots().take_while(|&other| other != slot);
        let index = syn::Index::from(self.iterate_shared_modes().count() + earlier_slots.count());
        quote_mixed_site!(witnesses.#index)
    }

    /// Defines the closures. This follows every state, from which rustc infers the slots' types.
    pub(super) fn emit_move_closures(&self) -> TokenStream {
        let emit_closure = |slot| {
            let (closure_type, sites) = (self.emit_move_closure_type(slot), self.get_partial_sites(slot));
            let (conditions, moves) =
                (sites.iter().copied().map(get_condition_name), self.emit_repeated_moves(&sites, 0));
            quote_mixed_site!(#closure_type.constrain(move |value, [#(#conditions),*]| { #moves });)
        };
        self.iterate_partially_moved_slots().map(emit_closure).collect()
    }

    /// Repeats the flagged moves of `sites`, whose paths agree up to `depth`. A move of a place excludes
    /// every other move of it or of its fields, so those are alternatives.
    ///
    /// Sites `a.f`, `a.f.g` and `a.h` become `if moved0 { FORGET(a.f) } else { if moved1 { FORGET(a.f.g) } } if moved2 { FORGET(a.h) }`.
    fn emit_repeated_moves(&self, sites: &[&MoveSite], depth: usize) -> TokenStream {
        let (here, mut deeper): (Vec<_>, Vec<_>) =
            sites.iter().copied().partition(|site| site.get_field_path().len() == depth);
        let mut fields = TokenStream::new();
        while let Some(&first) = deeper.first() {
            let group: Vec<_> = deeper.extract_if(.., |site| site.path[depth] == first.path[depth]).collect();
            fields.extend(self.emit_repeated_moves(&group, depth + 1));
        }
        here.iter().rfold(fields, |alternatives, site| {
            let (place, mode) = (emit_path(quote_mixed_site!(value), &site.path), self.emit_mode(site.id));
            let repeated = match &site.kind {
                MoveKind::Value => {
                    quote_mixed_site!(#mode.assume_move(); __coro::Field(&raw const #place).forget_field(#place);)
                }
                MoveKind::Receiver => quote_mixed_site!(#mode.assume_move(); #place.__forget_receiver();),
                MoveKind::Pattern { replay, bindings, .. } => {
                    quote_mixed_site!(if let #replay = #place { #(__coro::ManuallyDrop::new(#bindings);)* })
                }
            };
            let (condition, alternatives) =
                (get_condition_name(site), (!alternatives.is_empty()).then(|| quote!(else { #alternatives })));
            quote_mixed_site!(if #condition { #repeated } #alternatives)
        })
    }
}

fn get_condition_name(site: &MoveSite) -> Ident {
    make_hygienic_ident(&format!("is_moved{}", site.id))
}
