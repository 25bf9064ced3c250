//! Visitors that write out the lifetimes of a signature.

use proc_macro2::Span;
use syn::visit_mut::{self, VisitMut};
use syn::{Lifetime, Type};

/// Replaces each elided lifetime with the one that its closure returns: `&Split<'_>` becomes `&'a Split<'b>`.
pub struct LifetimeNamer<F: FnMut(Span) -> Lifetime>(pub F);

impl<F: FnMut(Span) -> Lifetime> VisitMut for LifetimeNamer<F> {
    fn visit_receiver_mut(&mut self, receiver: &mut syn::Receiver) {
        if let syn::ReceiverKind::Reference(and, lifetime @ None, _) = &mut receiver.kind {
            *lifetime = Some((self.0)(and.span));
        }
        visit_mut::visit_receiver_mut(self, receiver);
    }

    fn visit_type_reference_mut(&mut self, reference: &mut syn::TypeReference) {
        reference.lifetime.get_or_insert_with(|| (self.0)(reference.and_token.span));
        visit_mut::visit_type_reference_mut(self, reference);
    }

    fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
        if lifetime.ident == "_" {
            *lifetime = (self.0)(lifetime.span());
        }
    }

    // In these, an elided lifetime is not the function's.
    fn visit_type_fn_ptr_mut(&mut self, _: &mut syn::TypeFnPtr) {}
    fn visit_parenthesized_generic_arguments_mut(&mut self, _: &mut syn::ParenthesizedGenericArguments) {}
    fn visit_expr_mut(&mut self, _: &mut syn::Expr) {}
}

/// Calls its closure on each `impl Trait`, innermost first.
pub struct OpaqueVisitor<F: FnMut(&mut syn::TypeImplTrait)>(pub F);

impl<F: FnMut(&mut syn::TypeImplTrait)> VisitMut for OpaqueVisitor<F> {
    fn visit_type_impl_trait_mut(&mut self, opaque: &mut syn::TypeImplTrait) {
        visit_mut::visit_type_impl_trait_mut(self, opaque);
        (self.0)(opaque);
    }

    fn visit_type_mut(&mut self, ty: &mut Type) {
        visit_mut::visit_type_mut(self, ty);
        // If the closure has added a bound, `&impl A + 'b` would not parse.
        if let Type::Reference(syn::TypeReference { elem, .. }) | Type::Ptr(syn::TypePtr { elem, .. }) = ty
            && let Type::ImplTrait(opaque) = &**elem
            && opaque.bounds.len() > 1
        {
            **elem = syn::parse_quote!((#opaque));
        }
    }

    fn visit_expr_mut(&mut self, _: &mut syn::Expr) {}
}

/// Adds a lifetime parameter after the others, named `prefix` and its index, and returns it.
pub fn declare_lifetime(generics: &mut syn::Generics, prefix: &str, span: Span) -> Lifetime {
    let index = generics.lifetimes().count();
    let lifetime = Lifetime::new(&format!("{prefix}{index}"), span);
    generics.params.insert(index, syn::parse_quote!(#lifetime));
    lifetime
}
