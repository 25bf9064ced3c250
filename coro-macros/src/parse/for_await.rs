//! Nightly's `for await`, which rustc parses and syn does not.

use crate::tokens::is_keyword;
use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};

/// If `item` is a function with a `for await`, returns it with an empty body, and the error to report.
pub fn recover_signature(item: TokenStream) -> Option<(syn::ImplItemFn, syn::Error)> {
    let span = find_for_await(item.clone())?;
    let mut tokens = Vec::from_iter(item);
    *tokens.last_mut()? = Group::new(Delimiter::Brace, TokenStream::new()).into();
    let message = "`for await` is not stable Rust; write `while let Some(item) = stream.next().await`";
    Some((syn::parse2(tokens.into_iter().collect()).ok()?, syn::Error::new(span, message)))
}

pub fn find_for_await(stream: TokenStream) -> Option<Span> {
    let tokens = Vec::from_iter(stream);
    tokens.iter().enumerate().find_map(|(index, token)| match token {
        TokenTree::Group(group) => find_for_await(group.stream()),
        _ => tokens
            .get(index + 1)
            .filter(|next| is_keyword(token, "for") && is_keyword(next, "await"))
            .map(TokenTree::span),
    })
}
