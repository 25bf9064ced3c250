//! Helpers that create and inspect tokens.

use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};

/// `quote!` whose variables and labels are hygienic.
macro_rules! quote_mixed_site {
    ($($tokens:tt)*) => { quote::quote_spanned!(proc_macro2::Span::mixed_site()=> $($tokens)*) };
}

/// As [`quote_mixed_site`], with errors and panics located at `span`.
macro_rules! quote_located {
    ($span:expr => $($tokens:tt)*) => {
        quote::quote_spanned!(proc_macro2::Span::mixed_site().located_at($span)=> $($tokens)*)
    };
}

/// A method call on a hygienic variable, which coverage and debuggers take for the user's code at `span`.
/// They ignore the location of a hygienic token, and of an expression that starts with one.
macro_rules! quote_as_source {
    ($span:expr => $variable:ident . $($call:tt)*) => {{
        let span = $span;
        let variable = quote_located!(span=> $variable);
        quote::quote_spanned!(span=> (#variable).$($call)*)
    }};
}

/// A variable that the user's code cannot name.
pub fn make_hygienic_ident(name: &str) -> Ident {
    // `gen` is a keyword in this crate's edition, and may not be in the user's.
    match name.strip_prefix("r#").or((name == "gen").then_some(name)) {
        Some(raw_name) => Ident::new_raw(raw_name, Span::mixed_site()),
        None => Ident::new(name, Span::mixed_site()),
    }
}

/// An identifier's name, without `r#`.
pub fn get_unraw_name(ident: &Ident) -> String {
    syn::ext::IdentExt::unraw(ident).to_string()
}

/// The name of a path's last segment.
pub fn get_last_name(path: &syn::Path) -> String {
    path.segments.last().map(|segment| get_unraw_name(&segment.ident)).unwrap_or_default()
}

/// Whether `ident` follows the naming convention of a constant, a variant or a unit struct.
pub fn is_capitalized(ident: &Ident) -> bool {
    get_unraw_name(ident).trim_start_matches('_').starts_with(char::is_uppercase)
}

/// Whether any identifier in `tokens`, at any depth, satisfies `predicate`.
pub fn contains_ident(tokens: TokenStream, predicate: &impl Fn(&Ident) -> bool) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(ident) => predicate(&ident),
        TokenTree::Group(group) => contains_ident(group.stream(), predicate),
        _ => false,
    })
}

/// A group with the delimiter and the span of `group`.
pub fn replace_contents(group: &Group, contents: TokenStream) -> TokenTree {
    let mut replaced = Group::new(group.delimiter(), contents);
    replaced.set_span(group.span());
    replaced.into()
}

pub fn is_punct(token: &TokenTree, character: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == character)
}

pub fn is_keyword(token: &TokenTree, keyword: &str) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident == keyword)
}

/// The span of the first token.
pub fn get_start_span(tokens: &TokenStream) -> Span {
    tokens.clone().into_iter().next().map_or_else(Span::mixed_site, |token| token.span())
}

/// The 1-based source line of `span`.
pub fn get_line(span: Span) -> u32 {
    if proc_macro::is_available() { span.unwrap().line() as u32 } else { 0 }
}

/// Whether two tokens have the same hygiene and edition. Only a span's `Debug` form shows its syntax context.
pub fn have_same_syntax_context(first: Span, second: Span) -> bool {
    let describe = |span| format!("{:?}", Span::call_site().resolved_at(span));
    describe(first) == describe(second)
}
