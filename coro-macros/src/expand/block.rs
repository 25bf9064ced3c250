//! `generator!`, `stream!` and `try_stream!`.
//!
//! The types of a block's captures are unknown, so its body is always native.

use crate::emit;
use crate::parse::block_syntax::KeywordRewriter;
use crate::parse::{self, BlockForm, Function, Options, groups};
use crate::tokens::get_start_span;
use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::parse::{ParseStream, Parser};

/// The input is `NAME CRATE { BODY }`.
pub fn expand_block(input: TokenStream) -> TokenStream {
    let expanded = parse::check_depth(input.clone(), 0)
        .and_then(|()| parse_block.parse2(input))
        .and_then(|function| emit::emit_native(&function, "it is an expression"))
        .unwrap_or_else(syn::Error::into_compile_error);
    quote_mixed_site!({ #expanded })
}

/// `stream! { BODY }` is parsed as `fn stream() -> impl Stream<Item = _> { BODY }`.
fn parse_block(input: ParseStream<'_>) -> syn::Result<Function> {
    let (mut name, krate, body) =
        (input.parse::<Ident>()?, input.call(syn::Path::parse_mod_style)?, input.parse::<proc_macro2::Group>()?);
    let (form, bound) = match &*name.to_string() {
        "generator" => (BlockForm::Items, quote!(Iterator<Item = _>)),
        "stream" => (BlockForm::Items, quote!(Stream<Item = _>)),
        _ => (BlockForm::OkItems, quote!(Stream<Item = ::core::result::Result<_, _>>)),
    };
    // The braces come from a `macro_rules!`. The first token has the user's edition and line.
    let span = get_start_span(&body.stream());
    name.set_span(span);
    let mut rewriter = KeywordRewriter::default();
    let body =
        groups::inline_fragments(rewriter.rewrite_tokens(groups::delimit_fragments(body.stream(), true), false)?);
    // An item type that nothing determines falls back to `!`.
    let fallback = (!rewriter.has_yield).then(|| {
        quote_mixed_site!(
            #[allow(unreachable_code)]
            #[cfg_attr(clippy, allow(clippy::diverging_sub_expression))]
            if false {
                co_yield!(__coro::mark_unreachable());
            }
        )
    });
    let function = syn::parse2(quote_spanned!(span=> fn #name() -> impl #bound { #fallback #body }))?;
    // Only explicit states depend on the edition's number.
    Ok(Function { block_form: Some(form), ..Function::new(function, Options { krate, ..Options::default() }, 2024) })
}
