//! The signature of an `async fn` in a `#[coro]` trait or its impls.

use crate::parse::lifetimes::{LifetimeNamer, OpaqueVisitor, declare_lifetime};
use crate::parse::signature;
use crate::tokens::get_last_name;
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::quote;
use syn::visit_mut::VisitMut;
use syn::{FnArg, GenericParam, Lifetime, Pat, Signature, Type, parse_quote};

/// `async fn f<T>(&self, x: X) -> R` becomes
/// `fn f<'life0: 'coro, 'coro, T: 'coro>(&'life0 self, x: X) -> TASK<'coro, R> where Self: 'coro, X: 'coro, R: 'coro`.
pub fn return_task(sig: &mut Signature, task: TokenStream) {
    let (lifetime, span) = (Lifetime::new("'coro", Span::call_site()), sig.ident.span());
    let mut bounded_types = Vec::<Type>::new();
    for input in &mut sig.inputs {
        LifetimeNamer(|span| declare_lifetime(&mut sig.generics, "'life", span)).visit_fn_arg_mut(input);
        match input {
            FnArg::Receiver(_) => bounded_types.push(parse_quote!(Self)),
            FnArg::Typed(typed) => {
                // A `where` clause cannot hold an `impl Trait`, or a type that `#[cfg]` may remove.
                if !bound_opaque_types(&mut typed.ty, &lifetime) && typed.attrs.is_empty() {
                    bounded_types.push((*typed.ty).clone());
                }
            }
        }
    }
    // An elided lifetime of the output is a parameter's, so it has its bound.
    let mut output = signature::get_output_type(sig);
    let mut named_output = output.clone();
    LifetimeNamer(|_| lifetime.clone()).visit_type_mut(&mut named_output);
    if bound_opaque_types(&mut named_output, &lifetime) {
        output = named_output;
    } else {
        bounded_types.push(named_output);
    }

    // These bounds are on the parameters themselves, so that a `#[cfg]` removes both.
    for parameter in &mut sig.generics.params {
        match parameter {
            GenericParam::Lifetime(parameter) => parameter.bounds.push(lifetime.clone()),
            GenericParam::Type(parameter) => parameter.bounds.push(parse_quote!(#lifetime)),
            GenericParam::Const(_) => {}
        }
    }
    sig.generics.params.insert(sig.generics.lifetimes().count(), parse_quote!(#lifetime));
    let predicates = bounded_types.iter().map(|ty| -> syn::WherePredicate { parse_quote!(#ty: #lifetime) });
    sig.generics.make_where_clause().predicates.extend(predicates);

    // An error about the task's type then points to the method.
    let task = task.into_iter().map(|mut token: TokenTree| {
        token.set_span(token.span().located_at(span));
        token
    });
    (sig.asyncness, sig.output) = (None, syn::parse_quote_spanned!(span=> -> #(#task)*<#lifetime, #output>));
}

/// `&impl A` becomes `&(impl A + 'lifetime)`. Returns whether `ty` has any `impl Trait`.
fn bound_opaque_types(ty: &mut Type, lifetime: &Lifetime) -> bool {
    let mut has_opaque = false;
    OpaqueVisitor(|opaque| {
        has_opaque = true;
        opaque.bounds.push(parse_quote!(#lifetime));
    })
    .visit_type_mut(ty);
    has_opaque
}

/// A default body holds its parameters, and knows nothing of `Self` but what the signature says.
pub fn require_sendable_self(sig: &mut Signature) {
    let parameters = signature::get_parameters(sig);
    let bounds = match sig.receiver() {
        Some(_) => get_self_bounds(&parameters[0].ty).or_else(|| Some(quote!(::core::marker::Send))),
        None => parameters.iter().find_map(|parameter| get_self_bounds(&parameter.ty)),
    };
    if let Some(bounds) = bounds {
        sig.generics.make_where_clause().predicates.push(parse_quote!(Self: #bounds));
    }
}

/// The bounds on `Self` that make `ty` `Send`, if that is `Self` or one of std's pointers to it.
fn get_self_bounds(ty: &Type) -> Option<TokenStream> {
    let (send, sync) = (quote!(::core::marker::Send), quote!(::core::marker::Sync));
    match ty {
        Type::Reference(reference) if reference.mutability.is_none() => get_self_bounds(&reference.elem).map(|_| sync),
        Type::Reference(reference) => get_self_bounds(&reference.elem),
        Type::Path(ty) if ty.path.is_ident("Self") => Some(send),
        Type::Path(ty) => {
            let syn::PathArguments::AngleBracketed(generics) = &ty.path.segments.last()?.arguments else { return None };
            let syn::GenericArgument::Type(pointee) = generics.args.first()? else { return None };
            match &*get_last_name(&ty.path) {
                "Arc" => get_self_bounds(pointee).map(|_| quote!(#send + #sync)),
                "Box" | "Pin" => get_self_bounds(pointee),
                _ => None,
            }
        }
        _ => None,
    }
}

/// `fn f(mut self, mut a: A, (b, c): P);` becomes `fn f(self, a: A, _: P);`, as a method without a body requires.
pub fn remove_patterns(sig: &mut Signature) {
    for input in &mut sig.inputs {
        match input {
            FnArg::Receiver(receiver) => receiver.mutability = None,
            FnArg::Typed(typed) => {
                *typed.pat = match &*typed.pat {
                    Pat::Ident(syn::PatIdent { ident, .. }) => parse_quote!(#ident),
                    _ => parse_quote!(_),
                }
            }
        }
    }
}
