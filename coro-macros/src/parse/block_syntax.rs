//! `yield` and `for await` in the body of `generator!`, `stream!` or `try_stream!`.
//!
//! They are rewritten as tokens, since syn does not parse `for await`, and either may be among a macro's arguments.

use super::for_await::find_for_await;
use super::groups::{is_macro_name, parenthesize_outer_fragments};
use crate::tokens::{contains_ident, get_unraw_name, is_punct, replace_contents};
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote_spanned};
use syn::parse::discouraged::Speculative;
use syn::parse::{ParseStream, Parser};
use syn::{Expr, Token};

/// Whether a macro called `name` has a body of its own, as an `async` block does.
pub fn is_block_macro(name: &str) -> bool {
    matches!(name, "generator" | "stream" | "try_stream")
}

#[derive(Default)]
pub struct KeywordRewriter {
    /// The body has a `yield`, a `co_yield!` or a `co_yield_from!` of its own.
    pub has_yield: bool,
}

impl KeywordRewriter {
    pub fn rewrite_tokens(&mut self, stream: TokenStream, is_in_macro: bool) -> syn::Result<TokenStream> {
        let mut tokens = Vec::from_iter(stream);
        for index in 0..tokens.len() {
            match &tokens[..=index] {
                [.., TokenTree::Ident(name), bang, _]
                    if is_punct(bang, '!') && is_block_macro(&get_unraw_name(name)) => {}
                [previous @ .., TokenTree::Group(group)] if contains_keyword(group.stream()) => {
                    let is_in_macro = is_in_macro || is_macro_name(previous);
                    let contents = if is_in_macro { parenthesize_outer_fragments(group) } else { group.stream() };
                    tokens[index] = replace_contents(group, self.rewrite_tokens(contents, is_in_macro)?);
                }
                [.., TokenTree::Ident(name)] => self.has_yield |= is_yield(name),
                _ => {}
            }
        }
        rewrite_keywords.parse2(tokens.into_iter().collect())
    }
}

fn is_yield(name: &Ident) -> bool {
    name == "yield" || name == "co_yield" || name == "co_yield_from"
}

/// A group that has no yield and no `for await` is passed on whole, which keeps its fragments.
fn contains_keyword(stream: TokenStream) -> bool {
    contains_ident(stream.clone(), &is_yield) || find_for_await(stream).is_some()
}

/// Rewrites the keywords that are outside all groups.
fn rewrite_keywords(input: ParseStream<'_>) -> syn::Result<TokenStream> {
    let mut output = TokenStream::new();
    while !input.is_empty() {
        let after_label = input.fork();
        let label = after_label.parse::<syn::Label>().ok();
        let loop_start = if label.is_some() { after_label } else { input.fork() };
        // `peek` looks into a group with no delimiter, which has been rewritten.
        if input.cursor().any_group().is_some() {
            output.extend([input.parse::<TokenTree>()?]);
        } else if input.peek(Token![yield]) {
            output.extend(rewrite_yield(input)?);
        } else if loop_start.peek(Token![for]) && loop_start.peek2(Token![await]) {
            input.advance_to(&loop_start);
            output.extend(rewrite_for_await(input, label)?);
        } else {
            output.extend([input.parse::<TokenTree>()?]);
        }
    }
    Ok(output)
}

/// `yield VALUE` becomes `co_yield!(VALUE)`.
fn rewrite_yield(input: ParseStream<'_>) -> syn::Result<TokenStream> {
    let syn::ExprYield { yield_token, expr: value, .. } = input.parse()?;
    let (name, value) = (Ident::new("co_yield", yield_token.span), rewrite_keywords.parse2(value.into_token_stream())?);
    Ok(quote_spanned!(yield_token.span=> #name!(#value)))
}

/// `for await PATTERN in STREAM BODY` becomes
/// `match pin!(STREAM) { mut stream => while let Some(item) = next_item(&mut stream).await { match item { PATTERN => BODY } } }`.
fn rewrite_for_await(input: ParseStream<'_>, label: Option<syn::Label>) -> syn::Result<TokenStream> {
    let (_, keyword) = (input.parse::<Token![for]>()?, input.parse::<Token![await]>()?);
    let (pattern, _) = (syn::Pat::parse_multi_with_leading_vert(input)?, input.parse::<Token![in]>()?);
    let stream = rewrite_keywords.parse2(Expr::parse_without_eager_brace(input)?.into_token_stream())?;
    let body = input.parse::<syn::Block>()?;
    Ok(quote_located! {keyword.span=>
        match ::core::pin::pin!(#stream) {
            mut stream => #label while let __coro::Some(item) = __coro::next_item(&mut stream).#keyword {
                match item { #pattern => #body }
            }
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rewrite_source(source: &str) -> (String, bool) {
        let mut rewriter = KeywordRewriter::default();
        (
            rewriter.rewrite_tokens(source.parse().unwrap(), false).unwrap().to_string().replace(' ', ""),
            rewriter.has_yield,
        )
    }

    #[test]
    fn a_yield_takes_the_whole_expression_after_it() {
        assert_eq!(
            rewrite_source("m!(a => yield, b => yield 1 + 2,)"),
            ("m!(a=>co_yield!(),b=>co_yield!(1+2),)".into(), true)
        );
        assert_eq!(rewrite_source("yield yield f(yield);").0, "co_yield!(co_yield!(f(co_yield!())));");
    }

    #[test]
    fn a_nested_block_keeps_its_keywords() {
        assert_eq!(rewrite_source("a::stream! { yield 1 }"), ("a::stream!{yield1}".into(), false));
    }
}
