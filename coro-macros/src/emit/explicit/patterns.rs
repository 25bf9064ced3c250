//! Patterns whose scrutinee is a slot.

use super::Printer;
use crate::classify::needs_extraction;
use crate::resolve::hir::*;
use crate::tokens::is_capitalized;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::visit_mut::{self, VisitMut};

/// A scrutinee, and for each arm the pattern and guard to match it with.
pub struct Matcher {
    pub scrutinee: TokenStream,
    pub arms: Vec<TokenStream>,
    /// rustc cannot see that the arms are exhaustive: an uninhabited variant counts behind a pointer.
    pub needs_fallback: bool,
}

/// `Name` becomes `(Name | _)`, which is an error if `Name` is a binding.
struct BindingCheck;

impl VisitMut for BindingCheck {
    fn visit_pat_mut(&mut self, pattern: &mut syn::Pat) {
        match pattern {
            syn::Pat::Ident(name) if is_capitalized(&name.ident) => *pattern = syn::parse_quote!((#name | _)),
            _ => visit_mut::visit_pat_mut(self, pattern),
        }
    }

    fn visit_field_pat_mut(&mut self, field: &mut syn::FieldPat) {
        field.colon_token = Some(Default::default());
        visit_mut::visit_field_pat_mut(self, field);
    }
}

impl Printer<'_> {
    pub(super) fn emit_matcher(&mut self, scrutinee: &Expr, arms: &[(&Pattern, Option<&Expr>)]) -> Matcher {
        let patterns: Vec<_> = arms.iter().map(|&(pattern, _)| pattern).collect();
        let slot_use = scrutinee.as_use().filter(|local_use| self.machine.is_slot_use(local_use));
        if let Some(local_use) = slot_use.filter(|_| needs_extraction(self.machine, scrutinee, &patterns)) {
            return self.emit_extraction(local_use, arms);
        }
        let (needs_fallback, scrutinee) = (self.is_in_slot(scrutinee), self.emit_expr(scrutinee));
        let emit_arm = |&(Pattern { syntax, .. }, guard): &(&Pattern, Option<&Expr>)| match guard
            .map(|guard| self.emit_expr(guard))
        {
            Some(guard) => quote!(#syntax if #guard),
            None => syntax.to_token_stream(),
        };
        Matcher { scrutinee, arms: arms.iter().map(emit_arm).collect(), needs_fallback }
    }

    fn is_in_slot(&self, place: &Expr) -> bool {
        place.as_use().is_some_and(|found| self.machine.is_slot_use(found))
            || place.get_place_base().is_some_and(|base| self.is_in_slot(base))
    }

    /// Unreachable arms that confirm that the capitalized identifiers of `patterns` bind nothing.
    pub(super) fn emit_binding_checks<'p>(&self, patterns: impl Iterator<Item = &'p Pattern>) -> TokenStream {
        let emit_check = |pattern: &Pattern| {
            let mut syntax = (*pattern.syntax).clone();
            BindingCheck.visit_pat_mut(&mut syntax);
            quote_mixed_site!(#syntax if __coro::mark_unreachable() => __coro::mark_unreachable(),)
        };
        patterns.filter(|pattern| pattern.has_capitalized_ident).map(emit_check).collect()
    }

    /// A binding moves only after its arm's guard, and in the guard it is a place in the scrutinee. So
    /// a guard that diverges can copy it out. Arm `n` is then matched as `Ok` inside `n` `Err`s.
    ///
    /// `match slot { A(a) => X, _ => Y }` becomes
    /// `match 'extract: { match *slot { A(a) if break 'extract Ok((TAKE(a),)) => .., _ if .. } } { Ok((a,)) => X, Err(Ok(())) => Y }`.
    fn emit_extraction(&mut self, local_use: &Use, arms: &[(&Pattern, Option<&Expr>)]) -> Matcher {
        let select_arm = |index, inner| (0..index).fold(inner, |inner, _| quote_mixed_site!(__coro::Err(#inner)));
        let (mut selecting_arms, mut selected_arms) = (TokenStream::new(), Vec::new());
        for (index, &(pattern, guard)) in arms.iter().enumerate() {
            let values =
                pattern.bindings.iter().map(|&binding| self.emit_binding_copy(local_use.local, pattern, binding));
            let selection = select_arm(index, quote_mixed_site!(__coro::Ok((#(#values,)*))));
            let selection = match self.get_flag(local_use.local).filter(|_| self.is_consuming(pattern)) {
                Some(flag) => quote_mixed_site!((#selection, context.set_flag(#flag, false)).0),
                None => selection,
            };
            let (syntax, guard) = (&pattern.syntax, guard.map(|guard| self.emit_expr(guard)).into_iter());
            selecting_arms.extend(quote_mixed_site! {
                #syntax if #((#guard) &&)* break 'extract #selection => __coro::mark_unreachable(),
            });
            let bindings = self.emit_binding_tuple(pattern, true);
            selected_arms.push(select_arm(index, quote_mixed_site!(__coro::Ok(#bindings))));
        }
        let (place, no_match) = (self.emit_place(local_use), select_arm(arms.len(), quote!(())));
        let checks = self.emit_binding_checks(arms.iter().map(|&(pattern, _)| pattern));
        let scrutinee = quote_mixed_site!(('extract: { match #place { #selecting_arms _ => #no_match, #checks } }));
        Matcher { scrutinee, arms: selected_arms, needs_fallback: true }
    }

    /// Whether what `pattern` leaves of its scrutinee must not be saved, although it may have moved nothing to drop.
    fn is_consuming(&self, pattern: &Pattern) -> bool {
        self.snapshots.is_some_and(|snapshots| snapshots.consuming_patterns.contains_key(&pattern.id))
    }

    fn emit_binding_copy(&self, slot: LocalId, pattern: &Pattern, binding: LocalId) -> TokenStream {
        let ident = &self.machine.get_local(binding).ident;
        match (self.get_move_flag(pattern.id), self.get_flag(slot)) {
            (Some(flag), _) => quote_mixed_site!(context.take_field(&raw const #ident, #flag).read()),
            (None, Some(flag)) if pattern.may_move() => {
                quote_mixed_site!(context.take_value(&raw const #ident, #flag).read())
            }
            _ => quote_mixed_site!((&raw const #ident).read()),
        }
    }

    /// The bindings of `pattern` as a tuple pattern, or as a tuple expression.
    pub(super) fn emit_binding_tuple(&self, pattern: &Pattern, is_pattern: bool) -> TokenStream {
        let elements = pattern.bindings.iter().map(|&binding| {
            let Local { ident, is_mutable, .. } = self.machine.get_local(binding);
            let mutability = (is_pattern && *is_mutable).then(|| quote!(mut));
            quote!(#mutability #ident)
        });
        quote!((#(#elements,)*))
    }
}
