//! Rewrites each `#[coro] async fn` to return `impl Iterator` or `impl Stream`, with a wrapper that awaits that.
//!
//! Such a body has no result, so each `return` and `?` becomes a `break`. If a macro hides one, or the function
//! cannot have a wrapper, it returns an `impl Future` with the same storage instead.

use crate::generator_form::{Suspensions, is_coro, name_lifetimes};
use crate::syntax::edit_arguments;
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, FnArg, GenericParam, ImplItem, ImplItemFn, Item, parse_quote};

const FIXTURE_MACROS: &str = include_str!("../probe/src/fixtures/macros.rs");

/// Text that does not parse is left for rustc to report.
pub fn rewrite_unit(source: &str, is_stream: bool) -> String {
    let Ok(mut file) = syn::parse_file(source) else { return source.to_owned() };
    let mut unsupported_tokens = Vec::from(["return", "?", "bail", "ensure"].map(String::from));
    if !is_stream {
        unsupported_tokens.extend(["await", "select", "join", "try_join"].map(String::from));
    }
    let mut rewriter = Rewriter { is_stream, unsupported_tokens };
    rewriter.add_unsupported_macros(FIXTURE_MACROS.parse().expect("the fixtures are Rust"));
    rewriter.add_unsupported_macros(file.to_token_stream());
    rewriter.visit_file_mut(&mut file);
    file.into_token_stream().to_string()
}

struct Rewriter {
    is_stream: bool,
    /// The tokens that the rewritten body must not contain.
    unsupported_tokens: Vec<String>,
}

fn contains_token(tokens: TokenStream, texts: &[String]) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Group(group) => contains_token(group.stream(), texts),
        token => texts.contains(&token.to_string()),
    })
}

impl Rewriter {
    /// Adds the name of each `macro_rules!` that expands to an unsupported token.
    fn add_unsupported_macros(&mut self, tokens: TokenStream) {
        let tokens = Vec::from_iter(tokens);
        for (index, token) in tokens.iter().enumerate() {
            let TokenTree::Group(group) = token else { continue };
            match &tokens[..index] {
                [.., TokenTree::Ident(keyword), _, name] if keyword == "macro_rules" => {
                    if contains_token(group.stream(), &self.unsupported_tokens) {
                        self.unsupported_tokens.push(name.to_string());
                    }
                }
                _ => self.add_unsupported_macros(group.stream()),
            }
        }
    }

    /// Returns the wrapper, if `function` has become an iterator or a stream. `prefix` is the path of its container.
    fn rewrite_function(&self, function: &mut ImplItemFn, prefix: Option<TokenStream>) -> Option<ImplItemFn> {
        function.sig.asyncness.take_if(|_| function.attrs.iter().any(is_coro))?;
        let output = name_lifetimes(&mut function.sig);
        let lifetimes = function.sig.generics.lifetimes().map(|parameter| &parameter.lifetime);
        let self_type = prefix.as_ref().is_none_or(|prefix| !prefix.is_empty()).then(|| quote!(*const Self));
        let captures = quote!(coro_probe::opaque::Captures<(#(&#lifetimes (),)* #self_type)>);

        let (mut body, mut exits) =
            (function.block.clone(), Exits { unsupported_tokens: &self.unsupported_tokens, is_complete: true });
        Suspensions { item: quote!(::core::option::Option::None), can_await: self.is_stream }
            .visit_block_mut(&mut body);
        exits.visit_block_mut(&mut body);
        let has_opaque_output = contains_token(output.to_token_stream(), &["impl".into()]);
        let Some(prefix) = prefix.filter(|_| exits.is_complete && !has_opaque_output) else {
            let unpin = (!self.is_stream).then(|| quote!(+ ::core::marker::Unpin));
            function.sig.output = parse_quote!(-> impl ::core::future::Future<Output = #output> + #captures #unpin);
            return None;
        };

        let mut wrapper = function.clone();
        function.sig.ident = format_ident!("{}_items", function.sig.ident);
        let (bound, adapter) = match self.is_stream {
            true => (quote!(coro_probe::opaque::Stream), quote!(await_stream)),
            false => (quote!(::core::iter::Iterator), quote!(await_iterator)),
        };
        function.sig.output = parse_quote!(-> impl #bound<Item = ::core::option::Option<#output>> + #captures);
        function.block = parse_quote!({
            let function_result: #output = 'function: #body;
            co_yield!(::core::option::Option::Some(function_result));
        });

        wrapper.attrs.retain(|attribute| !is_coro(attribute));
        wrapper.sig.output = parse_quote!(-> impl ::core::future::Future<Output = #output> + #captures);
        let call = forward_parameters(&mut wrapper.sig, &function.sig.ident);
        wrapper.block = parse_quote!({ coro_probe::opaque::#adapter(#prefix #call) });
        Some(wrapper)
    }
}

/// Gives each parameter a plain name, and returns the call that passes them all to `callee`.
fn forward_parameters(signature: &mut syn::Signature, callee: &Ident) -> TokenStream {
    let arguments = signature.inputs.iter_mut().enumerate().map(|(index, input)| match input {
        FnArg::Receiver(receiver) => receiver.self_token.to_token_stream(),
        FnArg::Typed(syn::PatType { attrs, pat, .. }) => {
            let name = format_ident!("argument{index}");
            **pat = parse_quote!(#name);
            quote!(#(#attrs)* #name)
        }
    });
    let generics = signature.generics.params.iter().filter_map(|parameter| match parameter {
        GenericParam::Type(syn::TypeParam { ident, .. }) | GenericParam::Const(syn::ConstParam { ident, .. }) => {
            Some(ident)
        }
        GenericParam::Lifetime(_) => None,
    });
    quote!(#callee::<#(#generics),*>(#(#arguments),*))
}

impl VisitMut for Rewriter {
    fn visit_item_mut(&mut self, item: &mut Item) {
        match item {
            Item::Fn(function) if function.attrs.iter().any(is_coro) => {
                let mut function = parse_quote!(#function);
                let wrapper = self.rewrite_function(&mut function, Some(quote!()));
                *item = Item::Verbatim(quote!(#function #wrapper));
            }
            Item::Impl(block) => {
                let prefix = block.trait_.is_none().then(|| quote!(Self::));
                let wrappers = Vec::from_iter(block.items.iter_mut().filter_map(|item| match item {
                    ImplItem::Fn(function) => self.rewrite_function(function, prefix.clone()).map(ImplItem::Fn),
                    _ => None,
                }));
                block.items.extend(wrappers);
            }
            _ => visit_mut::visit_item_mut(self, item),
        }
    }
}

/// Writes each `return` and `?` as a `break 'function`.
struct Exits<'t> {
    unsupported_tokens: &'t [String],
    /// No macro may hide one.
    is_complete: bool,
}

impl VisitMut for Exits<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if matches!(expr, Expr::Async(_) | Expr::Closure(_)) {
            return;
        }
        visit_mut::visit_expr_mut(self, expr);
        match expr {
            Expr::Return(syn::ExprReturn { attrs, expr: value, .. }) => {
                *expr = parse_quote!(#(#attrs)* break 'function #value)
            }
            Expr::Try(syn::ExprTry { attrs, expr: operand, .. }) => {
                *expr = parse_quote!(#(#attrs)* (match coro_runtime::__private::Try::branch(#operand) {
                    ::core::ops::ControlFlow::Continue(branch_value) => branch_value,
                    ::core::ops::ControlFlow::Break(branch_residual) => {
                        break 'function coro_probe::opaque::FromResidual::from_residual(branch_residual)
                    }
                }));
            }
            _ => {}
        }
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        edit_arguments(call, |argument| self.visit_expr_mut(argument));
        self.is_complete &= !contains_token(call.to_token_stream(), self.unsupported_tokens);
    }

    fn visit_item_mut(&mut self, _: &mut Item) {}
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn most_cases_become_iterators() {
        let cases = crate::cases::read_all_cases().unwrap();
        let iterator_count =
            cases.iter().filter(|case| rewrite_unit(&case.source, false).contains("await_iterator")).count();
        println!("{iterator_count} of {}", cases.len());
        assert!(5 * iterator_count > 4 * cases.len());
    }

    #[test]
    fn only_a_hidden_exit_or_await_makes_a_body_a_future() {
        let is_future = |body, is_stream| {
            !rewrite_unit(&format!("#[coro] async fn f() -> Option<u8> {{ {body} }}"), is_stream).contains("f_items")
        };
        assert!(!is_future("if a { return None; } println!(\"{}\", b.await?); None", false));
        assert!(is_future("return_if!(a, None); None", true));
        assert!(is_future("await_later!(None)", false) && !is_future("await_later!(None)", true));
    }
}
