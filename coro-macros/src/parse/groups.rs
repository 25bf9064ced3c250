//! Keeps the meaning of `macro_rules!` fragments, whose invisible groups rustc ignores once a procedural macro has printed them.
//!
//! The groups of expressions and types are removed from the syntax tree, and syn's printer adds the parentheses that
//! precedence needs. syn has no node for the group of a statement or a pattern, so those are handled as tokens.
//! rustc still honors the groups in a token stream that is passed on whole, as the input of an opaque macro is.

use super::macros::{KnownMacro, parse_expression_arguments};
use crate::tokens::{is_keyword, is_punct, replace_contents};
use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Pat, Stmt, Token, Type, token};

/// Returns `statements` in a form that needs no invisible group. A syntax error is left for the caller to report.
pub fn inline_fragments(statements: TokenStream) -> TokenStream {
    if !has_fragment(statements.clone()) {
        return statements;
    }
    let tokens = delimit_fragments(statements, true);
    let Ok(mut statements) = Block::parse_within.parse2(tokens.clone()) else { return tokens };
    statements.iter_mut().for_each(|statement| GroupRemover.visit_stmt_mut(statement));
    quote!(#(#statements)*)
}

fn has_fragment(stream: TokenStream) -> bool {
    let is_or_has_fragment = |group: Group| group.delimiter() == Delimiter::None || has_fragment(group.stream());
    stream.into_iter().any(|token| matches!(token, TokenTree::Group(group) if is_or_has_fragment(group.clone())))
}

struct GroupRemover;

impl VisitMut for GroupRemover {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        visit_mut::visit_expr_mut(self, expr);
        let Expr::Group(syn::ExprGroup { attrs, group_token, expr: inner }) = expr else { return };
        let (attrs, inner) = (std::mem::take(attrs), std::mem::replace(&mut **inner, Expr::PLACEHOLDER));
        // A formatting macro would take an assignment for a named argument.
        *expr = if attrs.is_empty() && !matches!(inner, Expr::Assign(_)) {
            inner
        } else {
            Expr::Paren(syn::ExprParen { attrs, paren_token: make_parentheses(group_token.span), expr: inner.into() })
        };
    }

    /// The printer adds no parentheses to a type, which `&(dyn A + B)` needs.
    fn visit_type_mut(&mut self, ty: &mut Type) {
        visit_mut::visit_type_mut(self, ty);
        let Type::Group(syn::TypeGroup { group_token, elem, .. }) = ty else { return };
        *ty = match &**elem {
            Type::ImplTrait(syn::TypeImplTrait { bounds, .. })
            | Type::TraitObject(syn::TypeTraitObject { bounds, .. })
                if bounds.len() > 1 =>
            {
                syn::parse2(parenthesize(elem.to_token_stream(), group_token.span).into()).unwrap_or(*elem.clone())
            }
            inner => inner.clone(),
        };
    }

    /// Later passes parse and print the arguments of these macros.
    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        let is_parsed = |known: KnownMacro| known.is_co_form() || known.has_expression_arguments();
        if !KnownMacro::recognize(call).is_some_and(is_parsed) || !has_fragment(call.tokens.clone()) {
            return;
        }
        let delimited = syn::Macro { tokens: delimit_fragments(call.tokens.clone(), false), ..call.clone() };
        let Ok(arguments) = parse_expression_arguments(&delimited) else { return };
        let print_argument = |(mut argument, rest): (Expr, TokenStream)| {
            self.visit_expr_mut(&mut argument);
            let rest = inline_guarded_pattern.parse2(rest.clone()).unwrap_or(rest);
            quote!(#argument #rest)
        };
        call.tokens = arguments.into_iter().map(print_argument).collect();
    }
}

/// The `, PATTERN if GUARD` of a `matches!`.
fn inline_guarded_pattern(input: ParseStream<'_>) -> syn::Result<TokenStream> {
    let (comma, mut pattern) = (input.parse::<Token![,]>()?, Pat::parse_multi_with_leading_vert(input)?);
    let keyword = input.parse::<Option<Token![if]>>()?;
    let mut guard = keyword.map(|_| input.parse::<Expr>()).transpose()?;
    input.parse::<Option<Token![,]>>()?;
    GroupRemover.visit_pat_mut(&mut pattern);
    guard.iter_mut().for_each(|guard| GroupRemover.visit_expr_mut(guard));
    Ok(quote!(#comma #pattern #keyword #guard))
}

/// Lets syn find the end of each statement fragment and pattern fragment that is outside the input of a macro.
pub fn delimit_fragments(stream: TokenStream, is_braced: bool) -> TokenStream {
    let mut tokens = Vec::from_iter(stream);
    for index in 0..tokens.len() {
        if let TokenTree::Group(group) = &tokens[index]
            && !is_macro_name(&tokens[..index])
        {
            let is_braced = matches!(group.delimiter(), Delimiter::Brace | Delimiter::None);
            tokens[index] = replace_contents(group, delimit_fragments(group.stream(), is_braced));
        }
    }
    delimit_outer_fragments(&tokens, is_braced)
}

/// Prepares the contents of one group of an opaque macro's input for being printed token by token. The grammar is
/// unknown, so each fragment that could be split by an operator gets parentheses.
pub fn parenthesize_outer_fragments(group: &Group) -> TokenStream {
    let delimited = delimit_outer_fragments(&Vec::from_iter(group.stream()), group.delimiter() == Delimiter::Brace);
    let tokens = Vec::from_iter(delimited);
    let rewrite_token = |(index, token): (usize, &TokenTree)| {
        use Expr::*;
        let Some(fragment) = as_fragment(token) else { return token.clone() };
        let needs_parentheses = match syn::parse2(fragment.stream()) {
            Err(_) | Ok(Block(_) | Infer(_) | Lit(_) | Macro(_) | Path(_)) => false,
            // A negative literal may be a bound of a range pattern, which cannot have parentheses.
            Ok(Unary(unary)) if matches!(*unary.expr, Lit(_)) => {
                matches!(&tokens[index + 1..], [dot, TokenTree::Ident(_), ..] if is_punct(dot, '.'))
            }
            Ok(_) => true,
        };
        if needs_parentheses { parenthesize(fragment.stream(), fragment.span()) } else { token.clone() }
    };
    tokens.iter().enumerate().map(rewrite_token).collect()
}

fn delimit_outer_fragments(tokens: &[TokenTree], is_braced: bool) -> TokenStream {
    let is_block = is_braced && !(0..tokens.len()).any(|end| ends_with_arrow(&tokens[..=end]));
    let (mut delimited, mut starts_statement) = (TokenStream::new(), is_block);
    let mut remaining = tokens.iter().enumerate().peekable();
    while let Some((index, token)) = remaining.next() {
        let (previous, next) = (&tokens[..index], tokens.get(index + 1));
        let Some(fragment) = as_fragment(token) else {
            starts_statement = match token {
                TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => is_block,
                // An attribute.
                TokenTree::Group(_) => starts_statement && previous.last().is_some_and(|last| is_punct(last, '#')),
                _ => is_block && is_punct(token, ';') || starts_statement && is_punct(token, '#'),
            };
            delimited.extend([token.clone()]);
            continue;
        };
        if is_ambiguous_pattern(fragment, previous.last()) {
            delimited.extend([parenthesize(fragment.stream(), fragment.span())]);
        } else if syn::parse2(fragment.stream()).is_ok_and(|expr| is_block_like(&expr))
            && (starts_statement || ends_with_arrow(previous))
        {
            // rustc ends a statement or an arm there, and syn would require a separator after the group.
            delimited.extend(fragment.stream());
        } else if starts_statement && let Some(statement) = complete_let_statement(fragment) {
            delimited.extend(statement);
            remaining.next_if(|(_, next)| is_punct(next, ';'));
        } else if starts_statement {
            delimited.extend(delimit_statement(fragment, next));
        } else {
            delimited.extend([token.clone()]);
        }
    }
    delimited
}

/// Its semicolon has the span of its last token. Clippy panics on some statements whose ends have different syntax contexts.
fn complete_let_statement(fragment: &Group) -> Option<TokenStream> {
    let (contents, semicolon) = (fragment.stream(), Token![;](fragment.stream().into_iter().last()?.span()));
    let statements = Block::parse_within.parse2(quote!(#contents #semicolon)).ok()?;
    statements.first().filter(|first| matches!(first, Stmt::Local(_))).map(ToTokens::to_token_stream)
}

/// `fragment` starts a statement, and is neither block-like nor a `let`.
fn delimit_statement(fragment: &Group, next: Option<&TokenTree>) -> TokenStream {
    let contents = fragment.stream();
    let tokens = Vec::from_iter(contents.clone());
    let Ok(expr) = syn::parse2::<Expr>(contents.clone()) else { return fragment.to_token_stream() };
    let is_followed_by_statement = next.is_some_and(|next| match next {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => !matches!(expr, Expr::Path(_)),
        TokenTree::Group(group) => group.delimiter() == Delimiter::None,
        TokenTree::Punct(punct) => "#'".contains(punct.as_char()),
        _ => !is_keyword(next, "as"),
    });
    let has_braced_macro = tokens.iter().enumerate().any(|(index, token)| {
        matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
            && is_macro_name(&tokens[..index])
    });
    let ends_statement = is_followed_by_statement || next.is_none_or(|next| is_punct(next, ';'));
    let semicolon = is_followed_by_statement.then(|| quote!(;));
    match expr {
        Expr::Macro(_) if has_braced_macro && ends_statement => contents,
        // syn would end the statement after a leading braced macro.
        _ if has_braced_macro => {
            TokenStream::from_iter([parenthesize(contents, fragment.span()).into(), quote!(#semicolon)])
        }
        _ => quote!(#fragment #semicolon),
    }
}

fn is_block_like(expr: &Expr) -> bool {
    use Expr::*;
    matches!(expr, Block(_) | Const(_) | ForLoop(_) | If(_) | Loop(_) | Match(_) | Unsafe(_) | While(_))
}

/// If such a fragment is an expression instead, parentheses do not change it.
fn is_ambiguous_pattern(fragment: &Group, previous: Option<&TokenTree>) -> bool {
    let is_after_reference = previous.is_some_and(|token| is_punct(token, '&') || is_keyword(token, "mut"));
    match Pat::parse_multi_with_leading_vert.parse2(fragment.stream()) {
        Ok(Pat::Or(_)) => true,
        Ok(Pat::Range(_) | Pat::Ident(syn::PatIdent { mutability: Some(_), .. })) => is_after_reference,
        _ => false,
    }
}

fn as_fragment(token: &TokenTree) -> Option<&Group> {
    match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => Some(group),
        _ => None,
    }
}

fn ends_with_arrow(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [.., equals, greater] if is_punct(equals, '=') && is_punct(greater, '>'))
}

/// Whether a group that follows `tokens` is the input of a macro.
pub fn is_macro_name(tokens: &[TokenTree]) -> bool {
    match tokens {
        [.., keyword, bang, _] if is_keyword(keyword, "macro_rules") => is_punct(bang, '!'),
        [.., name, bang] => is_punct(bang, '!') && syn::Path::parse_mod_style.parse2(name.clone().into()).is_ok(),
        _ => false,
    }
}

/// rustc does not lint parentheses that have a macro's span.
fn make_parentheses(span: Span) -> token::Paren {
    token::Paren(Span::mixed_site().located_at(span))
}

fn parenthesize(contents: TokenStream, span: Span) -> TokenTree {
    let mut group = Group::new(Delimiter::Parenthesis, contents);
    group.set_span(make_parentheses(span).span.join());
    group.into()
}
