//! `#[coro]` together with other attribute macros, which must see the body before it is lowered.

use crate::parse::opaque::{Kind, OpaqueCoroutine};
use crate::parse::{Options, async_trait, signature};
use crate::tokens::{contains_ident, get_last_name, have_same_syntax_context};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::{Attribute, Expr, ImplItemFn, Stmt};

const INSTRUMENTED_GENERATOR: &str = "`#[instrument]` cannot enter a span for each resumption of a generator or a \
                                      stream; instrument the function that consumes it";

/// Rejects a combination of attributes that cannot work, whether the other has been expanded or has yet to be.
pub fn validate_attributes(function: &ImplItemFn) -> syn::Result<()> {
    if function.sig.asyncness.is_some() {
        return Ok(());
    }
    let mentions = |name: &str| contains_ident(function.block.to_token_stream(), &|ident| ident == name);
    let returns_generator = match OpaqueCoroutine::recognize(&function.sig).transpose()? {
        Some(coroutine) => coroutine.kind != Kind::Future,
        None => signature::is_generator_type(&signature::get_output_type(&function.sig)),
    };
    let is_generator = || returns_generator || mentions("co_yield") || mentions("co_yield_from");
    let (span, message) = if let Some(attr) = find_instrument(function) {
        if !is_generator() {
            return Ok(());
        }
        (attr.path().span(), INSTRUMENTED_GENERATOR)
    } else if mentions("__tracing_attr_guard") {
        let message = "put `#[coro]` above `#[instrument]`, which otherwise holds its span across suspensions";
        (Span::call_site(), if is_generator() { INSTRUMENTED_GENERATOR } else { message })
    } else if is_expanded_entry_point(function) {
        (Span::call_site(), "put `#[coro]` above `#[tokio::main]` or `#[tokio::test]`, which removes the `async`")
    } else {
        return Ok(());
    };
    Err(syn::Error::new(span, message))
}

/// Whether an attribute such as `#[tokio::main]` or `#[tokio::test]` needs the function to stay an `async fn`.
pub fn is_entry_point(function: &ImplItemFn) -> bool {
    function.sig.asyncness.is_some()
        && function.attrs.iter().any(|attr| matches!(&*get_last_name(attr.path()), "main" | "test"))
}

/// `#[coro] #[other] fn` becomes `#[other] #[coro(__last)] fn`. Returns `None` if there is no other macro.
///
/// `#[instrument]` wraps the polls of an `async fn` only, so a function that returns a task becomes one meanwhile.
pub fn defer_expansion(function: &ImplItemFn, options: &Options, option_tokens: &TokenStream) -> Option<TokenStream> {
    if options.is_last || function.attrs.iter().all(is_inert) {
        return None;
    }
    let (ImplItemFn { attrs, vis, sig, block, .. }, krate) = (function, &options.krate);
    let (mut sig, mut declared_output) = (sig.clone(), None);
    if sig.asyncness.is_none() && find_instrument(function).is_some() {
        let output = signature::get_output_type(&sig);
        sig.output = match OpaqueCoroutine::recognize(&sig) {
            Some(Ok(OpaqueCoroutine { value_type, .. })) => syn::parse_quote!(-> #value_type),
            _ => syn::parse_quote_spanned!(output.span()=> -> <#output as #krate::__private::TaskOutput>::Output),
        };
        sig.asyncness = Some(Default::default());
        declared_output = Some(quote!(__output = #output,));
    }
    let attrs = attrs.iter().map(make_outer);
    Some(quote!(#(#attrs)* #[#krate::coro(__last, #declared_output #option_tokens)] #vis #sig #block))
}

/// `#![attribute]` becomes `#[attribute]`.
pub fn make_outer(attr: &Attribute) -> Attribute {
    Attribute { style: syn::AttrStyle::Outer, ..attr.clone() }
}

pub fn is_inert(attr: &Attribute) -> bool {
    const BUILT_IN: &str = "allow cfg cfg_attr clippy cold deny deprecated diagnostic doc expect forbid inline \
                            must_use rustfmt target_feature track_caller unsafe warn";
    attr.path().segments.first().is_some_and(|first| BUILT_IN.split_whitespace().any(|name| first.ident == name))
}

/// `#[instrument]` recognizes a method of `#[async_trait]` by itself, so that one does not count.
fn find_instrument(function: &ImplItemFn) -> Option<&Attribute> {
    let attr = function.attrs.iter().find(|attr| get_last_name(attr.path()) == "instrument");
    attr.filter(|_| !async_trait::is_rewritten(&function.sig))
}

/// Whether a macro has wrapped the body as `let body = async { .. }; .. block_on(body)`.
fn is_expanded_entry_point(ImplItemFn { sig, block, .. }: &ImplItemFn) -> bool {
    matches!(&block.stmts[..], [Stmt::Local(syn::Local { pat: syn::Pat::Ident(binding), init: Some(init), .. }), .., last]
        if binding.ident == "body"
            && matches!(*init.expr, Expr::Async(_))
            && !have_same_syntax_context(binding.ident.span(), sig.paren_token.span.open())
            && contains_ident(last.to_token_stream(), &|ident| ident == "block_on"))
}
