//! Reads, writes and drops of slots.

use super::Printer;
use crate::resolve::hir::*;
use crate::tokens::{get_start_span, get_unraw_name, make_hygienic_ident};
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{quote, quote_spanned};

/// `root.a.b`, or `(*root.a)`.
pub fn emit_path(root: TokenStream, path: &[Projection]) -> TokenStream {
    path.iter().fold(root, |base, projection| match projection {
        Projection::Field(member) => quote!(#base.#member),
        Projection::Deref => quote_spanned!(get_start_span(&base)=> (*#base)),
    })
}

/// The inner parentheses give the dereference the user's span. rustc then merges most errors about it with the
/// borrow-check copy's, and locates the rest at the user's token.
fn emit_dereference(pointer: &Ident, span: Span) -> TokenStream {
    quote_spanned!(span=> (*(#pointer)))
}

impl Printer<'_> {
    pub(super) fn get_flag(&self, slot: LocalId) -> Option<Literal> {
        self.plan.slot_flags.get(&slot).copied().map(Literal::usize_unsuffixed)
    }

    pub(super) fn get_move_flag(&self, site: NodeId) -> Option<Literal> {
        self.plan.move_flags.get(&site).copied().map(Literal::usize_unsuffixed)
    }

    pub(super) fn get_erased_name(&self, slot: LocalId) -> Ident {
        make_hygienic_ident(&format!("{}_", get_unraw_name(&self.slot_names[&slot])))
    }

    /// The variable that points to `slot` in the current statement.
    pub(super) fn get_pointer(&mut self, slot: LocalId, span: Span) -> Ident {
        let has_lifetimes = self.machine.get_local(slot).kind != LocalKind::Scalar;
        let mut name = match &mut self.erased_slots {
            Some(erased) if has_lifetimes => {
                erased.insert(slot);
                self.get_erased_name(slot)
            }
            _ => self.slot_names[&slot].clone(),
        };
        name.set_span(name.span().located_at(span));
        name
    }

    /// The place of a whole slot. In a closure, its name is bound to a `&mut SlotPlace`.
    pub(super) fn emit_slot_place(&mut self, slot: LocalId, span: Span) -> TokenStream {
        if self.is_in_closure {
            let name = &self.slot_names[&slot];
            return quote_located!(span=> #name.value);
        }
        let pointer = self.get_pointer(slot, span);
        emit_dereference(&pointer, span)
    }

    pub(super) fn emit_place(&mut self, local_use: &Use) -> TokenStream {
        let Use { local, ident, path, .. } = local_use;
        let root = if self.machine.is_slot_use(local_use) {
            self.emit_slot_place(*local, ident.span())
        } else if ident == "self" {
            // A `move` closure's capture of `self` has another name.
            quote_located!(ident.span()=> this)
        } else {
            quote!(#ident)
        };
        emit_path(root, path)
    }

    /// A use that needs no probe.
    pub(super) fn emit_use(&mut self, local_use: &Use) -> TokenStream {
        let is_whole_value = local_use.mode == UseMode::Value && local_use.path.is_empty();
        if is_whole_value && self.machine.is_slot_use(local_use) && !self.is_in_closure {
            return self.emit_take(local_use.local, local_use.ident.span());
        }
        self.emit_place(local_use)
    }

    /// Moves or copies the whole value out of `slot`.
    pub(super) fn emit_take(&mut self, slot: LocalId, span: Span) -> TokenStream {
        let (pointer, flag) = (self.get_pointer(slot, span), self.get_flag(slot));
        match self.machine.get_local(slot).kind {
            LocalKind::Scalar | LocalKind::Copy => emit_dereference(&pointer, span),
            LocalKind::Reborrowed => quote_spanned!(span=> (#pointer).read()),
            LocalKind::Owned => quote_as_source!(span=> context.take_value(#pointer, #flag).read()),
        }
    }

    pub(super) fn emit_write(
        &self,
        slot: LocalId,
        pointer: TokenStream,
        ty: Option<&syn::Type>,
        value: TokenStream,
    ) -> TokenStream {
        let (flag, ty, span) = (self.get_flag(slot), ty.map(|ty| quote!(::<#ty>)), get_start_span(&value));
        match self.machine.get_local(slot).kind {
            LocalKind::Scalar | LocalKind::Copy => quote_spanned!(span=> __coro::write_copy #ty(#pointer, #value)),
            LocalKind::Reborrowed => quote_spanned!(span=> __coro::write #ty(#pointer, #value)),
            LocalKind::Owned => quote_as_source!(span=> context.write_value #ty(#pointer, #flag, #value)),
        }
    }

    /// `slot = VALUE` becomes `context.assign_value(slot, FLAG, VALUE, || DROP(slot))`.
    pub(super) fn emit_assignment(&mut self, target: &Use, value: TokenStream) -> TokenStream {
        let (slot, span) = (target.local, target.ident.span());
        let pointer = self.get_pointer(slot, span);
        let Some(flag) = self.get_flag(slot) else { return self.emit_write(slot, quote!(#pointer), None, value) };
        let drop = self.emit_drops(&[slot]);
        let drop = quote_mixed_site!(move || { #drop });
        quote_as_source!(span=> context.assign_value(#pointer, #flag, #value, #drop))
    }

    pub(super) fn emit_drops(&self, slots: &[LocalId]) -> TokenStream {
        slots.iter().filter_map(|&slot| self.emit_drop(slot)).collect()
    }

    fn emit_drop(&self, slot: LocalId) -> Option<TokenStream> {
        let (pointer, flag) = (&self.slot_names[&slot], self.get_flag(slot)?);
        let flags = Vec::from_iter(self.get_partial_sites(slot).iter().map(|site| self.get_move_flag(site.id)));
        if flags.is_empty() {
            return Some(quote_mixed_site!(context.drop_value(#pointer, #flag);));
        }
        let moves = self.emit_move_closure_type(slot);
        Some(quote_mixed_site!(context.drop_remaining_fields(#pointer, #flag, [#(#flags),*], #moves);))
    }
}
