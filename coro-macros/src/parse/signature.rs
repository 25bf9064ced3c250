//! The parts of a signature, and the signature that callers see.

use super::lifetimes::{LifetimeNamer, OpaqueVisitor, declare_lifetime};
use super::movable::MovableCoroutine;
use super::opaque::{OpaqueCoroutine, Storage};
use super::{Lowering, Options};
use crate::tokens::{get_last_name, is_capitalized};
use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use syn::visit_mut::VisitMut;
use syn::{FnArg, Ident, Pat, ReturnType, Signature, Type, parse_quote};

#[derive(Debug)]
pub struct Parameter {
    /// Its name in the rewritten signature.
    pub name: Ident,
    /// As written. For a receiver, this is `self` or `mut self`.
    pub pattern: Pat,
    pub ty: Type,
    pub attrs: Vec<syn::Attribute>,
}

/// The binding of a pattern that is just `name` or `mut name`.
pub fn get_simple_binding(pattern: &Pat) -> Option<&syn::PatIdent> {
    match pattern {
        Pat::Ident(binding @ syn::PatIdent { by_ref: None, subpat: None, .. }) if !is_capitalized(&binding.ident) => {
            Some(binding)
        }
        _ => None,
    }
}

pub fn validate_signature(sig: &Signature, options: &Options) -> syn::Result<()> {
    if let Some(constness) = sig.constness {
        return Err(syn::Error::new(constness.span, "a coroutine cannot be `const`"));
    }
    if sig.asyncness.is_none() && matches!(sig.output, ReturnType::Default) {
        let message = "a #[coro] function must be `async`, or return a coroutine type such as `Task` or `Generator`";
        return Err(syn::Error::new(sig.ident.span(), message));
    }
    if let Some(OpaqueCoroutine { storage: Storage::Inline, span, .. }) = OpaqueCoroutine::recognize(sig).transpose()?
        && options.allocator.is_some()
    {
        let message = "this type holds its frame by value, so `alloc` has no effect; remove it, or add `+ Unpin`";
        return Err(syn::Error::new(span, message));
    }
    if let Some(MovableCoroutine { span, .. }) = MovableCoroutine::recognize(sig).transpose()?
        && (options.allocator.is_some() || options.lowering == Some(Lowering::Native))
    {
        let message =
            "this type holds explicit states by value, so it takes neither `alloc` nor `lowering = \"native\"`";
        return Err(syn::Error::new(span, message));
    }
    Ok(())
}

pub fn get_output_type(sig: &Signature) -> Type {
    match &sig.output {
        ReturnType::Default => parse_quote!(()),
        ReturnType::Type(_, ty) => (**ty).clone(),
    }
}

/// Whether `ty` is named as the built-in generator types are.
pub fn is_generator_type(ty: &Type) -> bool {
    matches!(ty, Type::Path(ty) if get_last_name(&ty.path).ends_with("Generator"))
}

pub fn get_parameters(sig: &Signature) -> Vec<Parameter> {
    sig.inputs.iter().enumerate().map(|(index, input)| get_parameter(index, input, sig.ident.span())).collect()
}

fn get_parameter(index: usize, input: &FnArg, span: Span) -> Parameter {
    match input {
        FnArg::Receiver(receiver) => {
            let name = Ident::from(receiver.self_token);
            let ty = match &receiver.kind {
                syn::ReceiverKind::Reference(_, _, mutability) => parse_quote!(&#mutability Self),
                syn::ReceiverKind::Typed(_, ty) => (**ty).clone(),
                _ => parse_quote!(Self),
            };
            let (ident, mutability) = (name.clone(), receiver.mutability);
            let pattern = Pat::Ident(syn::PatIdent { attrs: vec![], by_ref: None, mutability, ident, subpat: None });
            Parameter { name, pattern, ty, attrs: receiver.attrs.clone() }
        }
        FnArg::Typed(typed) => {
            let name = get_simple_binding(&typed.pat)
                .map_or_else(|| format_ident!("__parameter{index}", span = span), |binding| binding.ident.clone());
            Parameter { name, pattern: (*typed.pat).clone(), ty: (*typed.ty).clone(), attrs: typed.attrs.clone() }
        }
    }
}

/// `fn f((a, b): P, mut c: C)` becomes `fn f(__parameter0: P, c: C)`. The body binds the patterns.
pub fn name_parameters(sig: &Signature) -> Signature {
    let mut rewritten = sig.clone();
    for (input, Parameter { name, .. }) in rewritten.inputs.iter_mut().zip(get_parameters(sig)) {
        if let FnArg::Typed(typed) = input {
            *typed.pat = parse_quote!(#name);
            typed.attrs.retain(|attr| attr.path().is_ident("cfg"));
        }
    }
    rewritten
}

/// Returns the lints to allow, and the signature that callers see.
///
/// `async fn f((a, b): P) -> T` becomes `fn f(__parameter0: P) -> Task<'static, T, impl Sized>`.
pub fn rewrite_signature(sig: &Signature, krate: &syn::Path) -> (TokenStream, Signature) {
    let mut rewritten = name_parameters(sig);
    if rewritten.asyncness.take().is_none() {
        return (quote!(), rewritten);
    }
    // Only an `async fn` may elide a lifetime in `impl Iterator<Item = &str>`.
    let mut namer = LifetimeNamer(|_| declare_lifetime(&mut rewritten.generics, "'opaque", Span::call_site()));
    let mut visitor = OpaqueVisitor(|opaque| namer.visit_type_impl_trait_mut(opaque));
    rewritten.inputs.iter_mut().for_each(|input| visitor.visit_fn_arg_mut(input));
    let output = get_output_type(sig);
    rewritten.output = parse_quote!(-> #krate::Task<'static, #output, impl ::core::marker::Sized>);
    (quote!(#[allow(refining_impl_trait, clippy::type_complexity)]), rewritten)
}
