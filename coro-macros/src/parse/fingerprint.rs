//! Identifies a function in its snapshots.
//!
//! This is part of a stored format: a fingerprint must be the same in every later release.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use std::hash::Hasher;
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Item, Pat, Stmt, Token, Type};

/// A hash of the name, the parameters and the body, without what rustfmt may change.
///
/// It has 53 bits, so that a reader whose numbers are `f64`s preserves it.
pub fn compute_fingerprint(function: &syn::ImplItemFn) -> u64 {
    let mut function = function.clone();
    Normalizer.visit_impl_item_fn_mut(&mut function);
    let (name, parameters, body) = (&function.sig.ident, &function.sig.inputs, &function.block);
    let mut words = Vec::new();
    push_words(quote!(#name(#parameters) #body), &mut words);
    let mut hasher = fnv::FnvHasher::default();
    for word in words {
        hasher.write(word.as_bytes());
        hasher.write(&[0xFF]);
    }
    hasher.finish() >> 11
}

/// Appends the text of each token and delimiter, except trailing commas and the attributes `doc` and `derive`.
fn push_words(stream: TokenStream, words: &mut Vec<String>) {
    for token in stream {
        let TokenTree::Group(group) = token else {
            push_word(&token.to_string(), words);
            continue;
        };
        let is_ignored = |name: TokenTree| matches!(&*name.to_string(), "doc" | "derive");
        if group.stream().into_iter().next().is_some_and(is_ignored) && words.pop_if(|last| last == "#").is_some() {
            continue;
        }
        let delimiters = match group.delimiter() {
            Delimiter::Parenthesis => Some(("(", ")")),
            Delimiter::Brace => Some(("{", "}")),
            Delimiter::Bracket => Some(("[", "]")),
            Delimiter::None => None,
        };
        words.extend(delimiters.map(|(open, _)| open.into()));
        push_words(group.stream(), words);
        delimiters.into_iter().for_each(|(_, close)| push_word(close, words));
    }
}

fn push_word(word: &str, words: &mut Vec<String>) {
    words.pop_if(|last| last == "," && matches!(word, ")" | "]" | "}" | ">"));
    words.push(word.into());
}

/// Rewrites each construct that has several spellings as one of them.
struct Normalizer;

impl VisitMut for Normalizer {
    /// Removes imports, empty statements, and the semicolon after a loop or a final jump.
    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        block.stmts.retain(|statement| {
            !matches!(statement, Stmt::Item(Item::Use(_))) && statement.to_token_stream().to_string() != ";"
        });
        let last_index = block.stmts.len().saturating_sub(1);
        for (index, statement) in block.stmts.iter_mut().enumerate() {
            match statement {
                Stmt::Expr(Expr::ForLoop(_) | Expr::Loop(_) | Expr::While(_), semicolon) => *semicolon = None,
                Stmt::Expr(Expr::Break(_) | Expr::Continue(_) | Expr::Return(_), semicolon) if index == last_index => {
                    *semicolon = None
                }
                _ => {}
            }
        }
        visit_mut::visit_block_mut(self, block);
    }

    fn visit_arm_mut(&mut self, arm: &mut syn::Arm) {
        visit_mut::visit_arm_mut(self, arm);
        remove_braces(&mut arm.body);
        arm.comma = Some(Default::default());
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        visit_mut::visit_expr_mut(self, expr);
        match expr {
            Expr::Closure(closure) => remove_braces(&mut closure.body),
            Expr::Paren(outer) if matches!(*outer.expr, Expr::Paren(_)) => *expr = (*outer.expr).clone(),
            Expr::Tuple(tuple) if tuple.elems.len() == 1 => *expr = Expr::Verbatim(mark_tuple(&tuple.elems[0])),
            _ => {}
        }
    }

    fn visit_pat_mut(&mut self, pattern: &mut Pat) {
        visit_mut::visit_pat_mut(self, pattern);
        match pattern {
            Pat::Or(alternatives) => alternatives.leading_vert = None,
            Pat::Tuple(tuple) if tuple.elems.len() == 1 => *pattern = Pat::Verbatim(mark_tuple(&tuple.elems[0])),
            _ => {}
        }
    }

    fn visit_type_mut(&mut self, ty: &mut Type) {
        visit_mut::visit_type_mut(self, ty);
        if let Type::Tuple(tuple) = ty
            && tuple.elems.len() == 1
        {
            *ty = Type::Verbatim(mark_tuple(&tuple.elems[0]));
        }
    }

    fn visit_where_clause_mut(&mut self, clause: &mut syn::WhereClause) {
        visit_mut::visit_where_clause_mut(self, clause);
        clause.predicates.pop_punct();
    }

    /// rustfmt formats arguments that are expressions, separated by commas or by the semicolon of `vec!`.
    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        call.delimiter = syn::MacroDelimiter::Paren(Default::default());
        if let Ok(mut arguments) = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated) {
            arguments.iter_mut().for_each(|argument| self.visit_expr_mut(argument));
            call.tokens = arguments.into_token_stream();
        } else if let Ok(mut arguments) = call.parse_body_with(Punctuated::<Expr, Token![;]>::parse_terminated) {
            arguments.iter_mut().for_each(|argument| self.visit_expr_mut(argument));
            call.tokens = arguments.into_token_stream();
        }
    }
}

/// The body `{ a }` of an arm or a closure becomes `a`.
fn remove_braces(body: &mut Expr) {
    while let Expr::Block(syn::ExprBlock { attrs, label: None, block }) = body
        && attrs.is_empty()
    {
        *body = match &block.stmts[..] {
            [Stmt::Expr(expr, None)] => expr.clone(),
            [Stmt::Macro(call @ syn::StmtMacro { semi_token: None, .. })] => Expr::Verbatim(call.to_token_stream()),
            _ => return,
        };
    }
}

/// `(a,)` becomes `(a;)`, since its trailing comma is not optional.
fn mark_tuple(element: &impl ToTokens) -> TokenStream {
    quote!((#element;))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hash_body(body: &str) -> u64 {
        compute_fingerprint(&syn::parse_str(&format!("fn f(a: A) -> R {{ {body} }}")).unwrap())
    }

    #[test]
    fn formatting_does_not_change_it() {
        for (first, second) in [
            ("g(a, b); /* comment */", "/// Comment.\ng(\na,\nb,\n);"),
            (
                "match a { | A => { g() } B => { return; } C => if b {} }",
                "match a { A => g(), B => return, C => if b {}, }",
            ),
            ("g(3, || { x + 1 }, ((b)));", "g(3, || x + 1, (b));"),
            ("m!(g((a),), |x| { m!() },);", "m!(g((a)), |x| m!());"),
            ("use a::{c, b}; loop { g(); break }; ;", "use a::{b, c}; loop { g(); break; }"),
            ("let b: M<A, B,> = vec!(S { a, }; 2);", "let b: M<A, B> = vec![S { a }; 2];"),
            ("#[derive(A)] #[derive(B)] struct S<T> where T: C {}", "#[derive(A, B)] struct S<T> where T: C, {}"),
        ] {
            assert_eq!(hash_body(first), hash_body(second), "{first}");
        }
    }

    #[test]
    fn any_other_edit_changes_it() {
        let calls = ["g(a, -b)", "g(a - b)", "g(a, -b);", "g(ab)", "g(a, b)", "g((a, b))", "g((a,))", "g((a))", "g(a)"];
        let others =
            ["g(\"a b\")", "g(\"a  b\")", "c || { d || c } && c", "c || d || c && c", "m!((a, a))", "m!(a, a)"];
        let hashes = std::collections::BTreeSet::from_iter(calls.into_iter().chain(others).map(hash_body));
        assert_eq!(hashes.len(), calls.len() + others.len());
    }
}
