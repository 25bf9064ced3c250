//! Finds the `async fn`s of a file by their tokens, so those in macro calls too, and edits them.

use anyhow::{Result, anyhow};
use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use std::ops::{Range, RangeInclusive};

/// An `async fn` with a body.
pub struct Function {
    pub name: String,
    /// From its first attribute, to which an attribute macro may assign its tokens, to its end.
    pub lines: RangeInclusive<usize>,
    /// It has an attribute such as `#[tokio::test]` or `#[tokio::main]`, which leaves no `async fn` for `#[coro]`.
    pub is_entry_point: bool,
    /// Where it starts, after its attributes.
    start: usize,
    /// From its name to its body.
    signature: Range<usize>,
    parameter_names: Vec<String>,
    /// What is between its braces.
    body: Range<usize>,
}

/// Text to insert at a byte offset. No insertion has a line break, so the lines keep their numbers.
pub type Insertion = (usize, String);

impl Function {
    /// Adds `attribute`. An entry point's body moves into a nested function that has it.
    pub fn insert_attribute(&self, attribute: &str, source: &str) -> Vec<Insertion> {
        if !self.is_entry_point {
            return vec![(self.start, format!("{attribute} "))];
        }
        let signature = source[self.signature.clone()].trim_end().replace('\n', " ");
        vec![
            (self.body.start, format!("{attribute} async fn entry{signature} {{")),
            (self.body.end, format!("}} entry({}).await", self.parameter_names.join(", "))),
        ]
    }

    /// Makes rustc list `variable` among the dependencies of the build, if it compiles this function.
    pub fn insert_marker(&self, variable: &str) -> Vec<Insertion> {
        vec![(self.body.start, format!("let _ = option_env!({variable:?});"))]
    }
}

pub fn find_functions(source: &str) -> Result<Vec<Function>> {
    let mut found = Vec::new();
    search_tokens(source.parse().map_err(|error| anyhow!("{error}"))?, &mut found);
    Ok(found)
}

fn search_tokens(stream: TokenStream, found: &mut Vec<Function>) {
    let tokens: Vec<_> = stream.into_iter().collect();
    for (index, token) in tokens.iter().enumerate() {
        match token {
            TokenTree::Group(group) => search_tokens(group.stream(), found),
            TokenTree::Ident(keyword) if keyword == "async" => {
                found.extend(parse_function(&tokens[..index], &tokens[index..]))
            }
            _ => {}
        }
    }
}

fn parse_function(before: &[TokenTree], from_async: &[TokenTree]) -> Option<Function> {
    let is_group =
        |token: &TokenTree, delimiter| matches!(token, TokenTree::Group(group) if group.delimiter() == delimiter);
    let has_text = |token: &TokenTree, text: &str| !matches!(token, TokenTree::Group(_)) && token.to_string() == text;
    let name = &from_async[from_async.iter().take(3).position(|token| has_text(token, "fn"))? + 1];
    let body = from_async
        .iter()
        .find(|token| is_group(token, Delimiter::Brace) || has_text(token, ";"))
        .filter(|end| !has_text(end, ";"))?;
    let visibility = before
        .iter()
        .rev()
        .take_while(|token| has_text(token, "pub") || is_group(token, Delimiter::Parenthesis))
        .count();
    let (attributes, visibility) = before.split_at(before.len() - visibility);
    let mut attributes =
        attributes.iter().rev().take_while(|token| has_text(token, "#") || is_group(token, Delimiter::Bracket));
    let (start, braces) = (visibility.first().unwrap_or(&from_async[0]).span(), body.span().byte_range());
    Some(Function {
        name: name.to_string(),
        lines: attributes.clone().last().map_or(start, TokenTree::span).start().line..=body.span().end().line,
        is_entry_point: attributes.any(is_entry_point_attribute),
        start: start.byte_range().start,
        signature: name.span().byte_range().end..braces.start,
        parameter_names: from_async.iter().find_map(list_parameter_names).unwrap_or_default(),
        body: braces.start + 1..braces.end - 1,
    })
}

/// Returns the identifiers that are followed by a type, if `token` is in parentheses.
fn list_parameter_names(token: &TokenTree) -> Option<Vec<String>> {
    let TokenTree::Group(group) = token else { return None };
    let tokens: Vec<_> = group.stream().into_iter().collect();
    let names = tokens.windows(2).filter_map(|pair| match pair {
        [TokenTree::Ident(name), TokenTree::Punct(colon)]
            if colon.as_char() == ':' && colon.spacing() == Spacing::Alone =>
        {
            Some(name.to_string())
        }
        _ => None,
    });
    (group.delimiter() == Delimiter::Parenthesis).then(|| names.collect())
}

/// Whether `token` is the brackets of an attribute such as `[tokio::main]` or `[cfg_attr(unix, tokio::test)]`.
fn is_entry_point_attribute(token: &TokenTree) -> bool {
    let text = token.to_string().replace(' ', "");
    !text.starts_with("[doc") && ["::main", "::test", "tokio_test"].iter().any(|path| text.contains(path))
}

pub fn apply_insertions(source: &str, mut insertions: Vec<Insertion>) -> String {
    insertions.sort();
    let mut edited = source.to_owned();
    for (offset, text) in insertions.into_iter().rev() {
        edited.insert_str(offset, &text);
    }
    edited
}

#[cfg(test)]
mod tests {
    use super::*;

    fn add_attributes(source: &str) -> String {
        let functions = find_functions(source).expect("the source has valid tokens");
        apply_insertions(
            source,
            functions.iter().flat_map(|function| function.insert_attribute("#[coro]", source)).collect(),
        )
    }

    #[test]
    fn the_attribute_follows_the_others() {
        let source = "/// See `tokio::main`.\npub(crate) async fn f() {} async fn declared();";
        assert_eq!(add_attributes(source), source.replace("pub", "#[coro] pub"));
    }

    #[test]
    fn an_entry_point_gets_a_nested_function() {
        assert_eq!(
            add_attributes("#[cfg_attr(unix, tokio::test)] async fn f(a: b::C) -> u8 { 1 }"),
            "#[cfg_attr(unix, tokio::test)] async fn f(a: b::C) -> u8 {#[coro] async fn entry(a: b::C) -> u8 { 1 } entry(a).await}"
        );
    }
}
