//! The return types `impl Iterator`, `impl Stream` and `impl Future`.

use super::movable::MovableCoroutine;
use crate::tokens::get_last_name;
use proc_macro2::Span;
use syn::{GenericArgument, PathArguments, Type, TypeParamBound, parse_quote_spanned};

/// The trait that a coroutine implements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Iterator,
    Stream,
    Future,
}

/// Where a coroutine keeps its frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Inline,
    Pooled,
}

#[derive(Debug)]
pub struct OpaqueCoroutine {
    pub kind: Kind,
    pub storage: Storage,
    /// The type of its items, or of its result.
    pub value_type: Type,
    pub span: Span,
}

impl OpaqueCoroutine {
    pub fn new(kind: Kind, is_unpin: bool, value_type: Type, span: Span) -> Self {
        let storage = if is_unpin || kind == Kind::Iterator { Storage::Pooled } else { Storage::Inline };
        Self { kind, storage, value_type, span }
    }

    /// Returns `None` unless `sig` is not `async` and returns an `impl Trait` that is not held by value.
    pub fn recognize(sig: &syn::Signature) -> Option<syn::Result<Self>> {
        let (paths, span) = get_trait_bounds(sig).filter(|_| MovableCoroutine::recognize(sig).is_none())?;
        let Some(kind) = paths.iter().find_map(|path| get_kind(path)) else {
            let message = "the `impl Trait` that a #[coro] function returns must be `impl Iterator`, `impl Stream`, \
                           `impl Future` or `impl Resumable`; for a task with another result, write `async fn`";
            return Some(Err(syn::Error::new(span, message)));
        };
        let value_type =
            paths.iter().filter(|path| get_kind(path) == Some(kind)).find_map(|path| find_value_type(path));
        let value_type = value_type.cloned().unwrap_or_else(|| parse_quote_spanned!(span=> impl Sized));
        Some(Ok(Self::new(kind, paths.iter().any(|path| get_last_name(path) == "Unpin"), value_type, span)))
    }

    /// The built-in type that has the same promise: `impl Iterator<Item = T>` returns `Generator<'_, T>`.
    pub fn get_named_type(&self) -> Type {
        let value_type = &self.value_type;
        match self.kind {
            Kind::Iterator => parse_quote_spanned!(self.span=> __coro::Generator<'_, #value_type>),
            Kind::Stream => parse_quote_spanned!(self.span=> __coro::AsyncGenerator<'_, #value_type>),
            Kind::Future => parse_quote_spanned!(self.span=> __coro::Task<'_, #value_type>),
        }
    }
}

/// The traits of the `impl Trait` that `sig` returns and the span of its `impl`, unless `sig` is `async`.
pub fn get_trait_bounds(sig: &syn::Signature) -> Option<(Vec<&syn::Path>, Span)> {
    let (None, syn::ReturnType::Type(_, output)) = (sig.asyncness, &sig.output) else { return None };
    let mut output = &**output;
    while let Type::Group(syn::TypeGroup { elem, .. }) | Type::Paren(syn::TypeParen { elem, .. }) = output {
        output = elem;
    }
    let Type::ImplTrait(opaque) = output else { return None };
    let span = opaque.impl_token.span;
    let paths = Vec::from_iter(opaque.bounds.iter().filter_map(|bound| match bound {
        TypeParamBound::Trait(bound) => Some(&bound.path),
        _ => None,
    }));
    Some((paths, span))
}

fn get_kind(bound: &syn::Path) -> Option<Kind> {
    match &*get_last_name(bound) {
        "Iterator" | "FusedIterator" | "IntoIterator" => Some(Kind::Iterator),
        "Stream" | "FusedStream" => Some(Kind::Stream),
        "Future" | "FusedFuture" | "IntoFuture" => Some(Kind::Future),
        _ => None,
    }
}

/// The `T` of `Item = T` or `Output = T`.
fn find_value_type(bound: &syn::Path) -> Option<&Type> {
    let PathArguments::AngleBracketed(generics) = &bound.segments.last()?.arguments else { return None };
    generics.args.iter().find_map(|argument| match argument {
        GenericArgument::AssocType(binding) if binding.ident == "Item" || binding.ident == "Output" => {
            Some(&binding.ty)
        }
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn recognize_source(signature: &str) -> Option<syn::Result<OpaqueCoroutine>> {
        OpaqueCoroutine::recognize(&syn::parse_str(signature).unwrap())
    }

    #[test]
    fn the_bounds_select_the_kind_and_the_storage() {
        for (output, kind, storage) in [
            ("impl Send + std::iter::Iterator<Item = u8>", Kind::Iterator, Storage::Pooled),
            ("(impl FusedStream + Stream<Item = u8> + 'a)", Kind::Stream, Storage::Inline),
            ("impl Future<Output = u8> + Unpin", Kind::Future, Storage::Pooled),
        ] {
            let coroutine = recognize_source(&format!("fn f() -> {output}")).unwrap().unwrap();
            assert_eq!(
                (coroutine.kind, coroutine.storage, coroutine.value_type),
                (kind, storage, syn::parse_quote!(u8))
            );
        }
    }

    #[test]
    fn only_the_outermost_type_of_a_plain_function_counts() {
        assert!(recognize_source("async fn f() -> impl Iterator").is_none());
        assert!(recognize_source("fn f() -> Task<'static, impl Iterator>").is_none());
        assert!(recognize_source("fn f() -> impl Debug").unwrap().is_err());
    }
}
