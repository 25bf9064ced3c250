//! Prints a use that may move or borrow a slot once for each case. Only the branch that applies is borrow checked.
//!
//! `slot.m()` becomes:
//!
//! ```text
//! if false { let placeholder = make_placeholder(slot); mode.infer_from(|| placeholder.value.m()) }
//! else if mode.is_move() { mode.assume_move(); TAKE(slot).m() }
//! else { mode.assume_borrow(); (*slot).m() }
//! ```
//!
//! Arguments are not repeated in the probe. A `signature` of type witnesses ties its arguments and its
//! result to those of the moving branch, so that they are inferred.

use super::Printer;
use super::expressions::fill_operands;
use super::slots::emit_path;
use crate::classify::{MoveKind, Probe};
use crate::resolve::hir::*;
use crate::tokens::make_hygienic_ident;
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::Index;

fn get_mode_name(site: NodeId) -> Ident {
    make_hygienic_ident(&format!("mode{site}"))
}

fn get_signature_name(probe: &Probe<'_>) -> Ident {
    make_hygienic_ident(&format!("signature{}", probe.subject.id))
}

/// The witness of the type of an argument, or of the result at the index after the last argument.
fn emit_type_witness(probe: &Probe<'_>, index: usize) -> TokenStream {
    let (signature, index) = (get_signature_name(probe), Index::from(index));
    quote!(#signature.#index)
}

/// A call whose types are tied to the probe's, so that the probe's are inferred.
fn emit_tied_call(
    probe: &Probe<'_>,
    syntax: &syn::Expr,
    subject: TokenStream,
    arguments: Vec<TokenStream>,
) -> TokenStream {
    let result_type = emit_type_witness(probe, arguments.len());
    let call = fill_operands(syntax, [subject].into_iter().chain(arguments));
    if probe.get_arguments().is_empty() {
        call
    } else if probe.is_scope_root && probe.branches_at_scope() {
        quote_mixed_site!(#result_type.constrain({ #call }))
    } else {
        quote_mixed_site!(#result_type.constrain(#call))
    }
}

impl Printer<'_> {
    /// The mode of a probe.
    pub(super) fn emit_mode(&self, site: NodeId) -> TokenStream {
        match self.iterate_shared_modes().position(|shared| shared == site).map(Index::from) {
            Some(index) => quote_mixed_site!(witnesses.#index),
            None => get_mode_name(site).into_token_stream(),
        }
    }

    /// The probes whose modes a drop needs too. Those are the first of `witnesses`, and each other probe declares its own.
    pub(super) fn iterate_shared_modes(&self) -> impl Iterator<Item = NodeId> {
        let sites = self.plan.move_sites.values().flatten();
        sites.filter(|site| site.is_partial() && !matches!(site.kind, MoveKind::Pattern { .. })).map(|site| site.id)
    }

    /// Prints `emit_branch` for each answer of each of `probes`.
    pub(super) fn emit_probe_branches(
        &mut self,
        probes: &[Probe<'_>],
        emit_branch: &mut dyn FnMut(&mut Self) -> TokenStream,
    ) -> TokenStream {
        let Some((probe, remaining)) = probes.split_first() else { return emit_branch(self) };
        let (id, mode, inference) = (probe.subject.id, self.emit_mode(probe.subject.id), self.emit_probe(probe));
        let [moving, borrowing] = [true, false].map(|is_move| {
            self.probe_answers.insert(id, is_move);
            self.emit_probe_branches(remaining, emit_branch)
        });
        self.probe_answers.remove(&id);
        let is_shared = self.iterate_shared_modes().any(|site| site == id);
        let declaration = (!is_shared).then(|| quote_mixed_site!(let #mode = __coro::UseMode::new();));
        // gdb sets a breakpoint on the first instruction of a line, which must not be in the branch that never runs.
        let span = self.function.local_macro_span.located_at(probe.subject.ident.span());
        let is_move = quote_spanned!(span=> #mode.is_move());
        let moving = quote_mixed_site!(if #is_move { #mode.assume_move(); #moving });
        let borrowing = quote_mixed_site!({ #mode.assume_borrow(); #borrowing });
        if probe.get_arguments().is_empty() {
            return quote_mixed_site!({ #declaration if false { #inference } else #moving else #borrowing });
        }
        // The probe comes last, so that it takes the types to which the real call has coerced its arguments and result.
        let types = (0..=probe.get_arguments().len()).map(|_| quote!(__coro::Type::new()));
        let signature = get_signature_name(probe);
        quote_mixed_site!({
            #declaration
            let #signature = (#(#types),*);
            #moving else if true #borrowing else { #inference; __coro::mark_unreachable() }
        })
    }

    /// The unreachable statements that determine the mode.
    fn emit_probe(&mut self, probe: &Probe<'_>) -> TokenStream {
        let Use { id, local, ident, path, .. } = probe.subject;
        let (mode, pointer) = (self.emit_mode(*id), self.get_pointer(*local, ident.span()));
        let place = emit_path(quote_located!(ident.span()=> __slot.value), path);
        let repeated_use = match probe.call {
            None => place,
            Some((syntax, arguments)) => {
                let witnesses = (0..arguments.len()).map(|index| emit_type_witness(probe, index));
                let arguments = witnesses.map(|witness| quote_mixed_site!(#witness.unreachable_value())).collect();
                emit_tied_call(probe, syntax, place, arguments)
            }
        };
        quote_mixed_site! {
            let __slot = __coro::make_placeholder(#pointer);
            #mode.infer_from(|| (__slot.__capture(), #repeated_use).1)
        }
    }

    /// Prints a probed use, with its branches unless its temporary scope has printed those.
    pub(super) fn emit_probed_use(&mut self, probe: &Probe<'_>) -> TokenStream {
        let Some(&is_move) = self.probe_answers.get(&probe.subject.id) else {
            let branches =
                self.emit_probe_branches(std::slice::from_ref(probe), &mut |this| this.emit_probed_use(probe));
            return quote!((#branches));
        };
        let subject = if is_move { self.emit_probed_move(probe) } else { self.emit_place(probe.subject) };
        let Some((syntax, arguments)) = probe.call else { return subject };
        let emit_argument = |(index, argument): (usize, &Expr)| {
            let (witness, value) = (emit_type_witness(probe, index), self.emit_expr(argument));
            if is_move { quote_mixed_site!(#witness.constrain(#value)) } else { value }
        };
        let arguments: Vec<_> = arguments.iter().enumerate().map(emit_argument).collect();
        match is_move {
            true => emit_tied_call(probe, syntax, subject, arguments),
            false => fill_operands(syntax, [subject].into_iter().chain(arguments)),
        }
    }

    fn emit_probed_move(&mut self, Probe { subject, call, .. }: &Probe<'_>) -> TokenStream {
        let span = subject.ident.span();
        let Some(flag) = self.get_move_flag(subject.id) else { return self.emit_take(subject.local, span) };
        let place = self.emit_place(subject);
        match call {
            Some(_) => quote_located!(span=> __coro::Field(&raw const #place).take_receiver(context, #flag).0),
            None => quote_located!(span=> context.take_field(&raw const #place, #flag).read()),
        }
    }
}
