//! `#[coro]` on a trait or an impl: its `async fn`s return a type that `dyn` can name.
//!
//! The attribute only marks each `async fn`, behind its other attributes, so that those still see
//! an `async fn`. The mark then rewrites the signature, and leaves the body to the usual `#[coro]`.

use super::{attributes, method_signature};
use crate::parse::Options;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, ImplItem, Item, Signature, Token, TraitItem, parse_quote};

/// Expands a trait, an impl or a marked method. Returns `None` for anything else.
pub fn expand_trait_item(options: &TokenStream, item: &TokenStream) -> Option<TokenStream> {
    let expanded = if let Ok(Mark { task, options }) = syn::parse2(options.clone()) {
        expand_method(&task, options, item.clone())
    } else if syn::parse2::<syn::ImplItemFn>(item.clone()).is_err() {
        let container = syn::parse2(item.clone()).ok().filter(|item| matches!(item, Item::Trait(_) | Item::Impl(_)))?;
        syn::parse2(options.clone()).and_then(|options| mark_methods(container, &options))
    } else {
        return None;
    };
    Some(expanded.unwrap_or_else(|error| TokenStream::from_iter([error.into_compile_error(), item.clone()])))
}

/// `[?Send,] OPTIONS`
struct ContainerOptions {
    local: Option<Token![?]>,
    /// What each method gets, unless it has a `#[coro(...)]` of its own.
    options: TokenStream,
    krate: syn::Path,
}

impl Parse for ContainerOptions {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        syn::custom_keyword!(Send);
        let (mut local, mut options) = (None, TokenStream::new());
        let mut starts_option = true;
        while !input.is_empty() {
            if starts_option && input.peek(Token![?]) {
                local = input.parse()?;
                input.parse::<Send>()?;
                input.parse::<Option<Token![,]>>()?;
            } else {
                starts_option = input.peek(Token![,]);
                options.extend([input.parse::<proc_macro2::TokenTree>()?]);
            }
        }
        let krate = syn::parse2::<Options>(options.clone())?.krate;
        Ok(Self { local, options, krate })
    }
}

/// `__returns TASK, OPTIONS`
struct Mark {
    task: syn::Ident,
    options: TokenStream,
}

impl Parse for Mark {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        syn::custom_keyword!(__returns);
        let (_, task, _) = (input.parse::<__returns>()?, input.parse()?, input.parse::<Token![,]>()?);
        Ok(Self { task, options: input.parse()? })
    }
}

fn mark_methods(mut container: Item, given: &ContainerOptions) -> syn::Result<TokenStream> {
    let task = if given.local.is_some() { quote!(Task) } else { quote!(SendTask) };
    let returns = quote!(__returns #task,);
    match &mut container {
        Item::Trait(definition) => {
            for item in &mut definition.items {
                let TraitItem::Fn(method) = item else { continue };
                if method.default.is_some() && method.sig.asyncness.is_some() && given.local.is_none() {
                    method_signature::require_sendable_self(&mut method.sig);
                }
                mark_method(&mut method.attrs, &method.sig, &returns, given);
            }
        }
        Item::Impl(block) => {
            let returns = match (&block.trait_, given.local) {
                (Some(_), _) => returns,
                (None, None) => quote!(),
                (None, Some(local)) => {
                    return Err(syn::Error::new(local.span, "`?Send` goes on a trait and its impls"));
                }
            };
            for item in &mut block.items {
                let ImplItem::Fn(method) = item else { continue };
                mark_method(&mut method.attrs, &method.sig, &returns, given);
            }
        }
        _ => unreachable!("`expand_trait_item` has matched it"),
    }
    Ok(container.into_token_stream())
}

/// Puts `#[coro(RETURNS OPTIONS)]` last on an `async fn`, in place of any `#[coro]` that it has.
fn mark_method(attrs: &mut Vec<Attribute>, sig: &Signature, returns: &TokenStream, given: &ContainerOptions) {
    if sig.asyncness.is_none() {
        return;
    }
    let ContainerOptions { options, krate, .. } = given;
    let own = attrs.extract_if(.., |attr| crate::tokens::get_last_name(attr.path()) == "coro").last();
    let (path, options) = match own.map(|attr| attr.meta) {
        Some(syn::Meta::List(own)) => (own.path, own.tokens),
        Some(own) => (own.path().clone(), options.clone()),
        None => (parse_quote!(#krate::coro), options.clone()),
    };
    attrs.push(parse_quote!(#[#path(#returns #options)]));
}

/// Rewrites a marked method's signature, and expands its body if it has one.
fn expand_method(task: &syn::Ident, options: TokenStream, item: TokenStream) -> syn::Result<TokenStream> {
    let krate = syn::parse2::<Options>(options.clone())?.krate;
    let syn::TraitItemFn { attrs, mut sig, default, .. } = syn::parse2(item)?;
    // An attribute that has gone before may have made it a plain function.
    if sig.asyncness.is_none() {
        return Err(syn::Error::new(sig.ident.span(), "#[coro] needs this method to stay an `async fn`"));
    }
    method_signature::return_task(&mut sig, quote!(#krate::#task));
    let lints = quote! {
        mismatched_lifetime_syntaxes, clippy::multiple_bound_locations, clippy::type_complexity,
        clippy::type_repetition_in_bounds
    };
    let attrs = attrs.iter().map(attributes::make_outer);
    let attrs = quote!(#(#attrs)* #[allow(#lints)]);
    Ok(match default {
        Some(body) => super::expand_attribute(options, quote!(#attrs #sig #body)),
        None => {
            method_signature::remove_patterns(&mut sig);
            quote!(#attrs #sig;)
        }
    })
}
