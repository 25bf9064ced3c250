//! Evaluates the `#[cfg]` attributes of a function, from the values that rustc has reported for their predicates.

use super::Function;
use proc_macro2::TokenStream;
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Expr, Stmt};

/// Each predicate takes one level of macro recursion. The attributes of any later one stay in the body.
const MAX_PREDICATES: usize = 16;

/// Removes the disabled parts of `function.parameters` and `function.configured_block`.
///
/// `cfg_values` has the value of each distinct predicate, in order. Returns the first predicate that has none yet.
pub fn configure_function(function: &mut Function, cfg_values: &[bool]) -> Option<TokenStream> {
    let mut evaluator = Evaluator { cfg_values, predicates: Vec::new() };
    function.parameters.retain_mut(|parameter| evaluator.is_enabled(&mut parameter.attrs));
    evaluator.visit_block_mut(&mut function.configured_block);
    function.first_cfg = evaluator.predicates.first().map(crate::tokens::get_start_span);
    evaluator.predicates.into_iter().nth(cfg_values.len())
}

struct Evaluator<'v> {
    cfg_values: &'v [bool],
    predicates: Vec<TokenStream>,
}

impl Evaluator<'_> {
    /// Removes the `#[cfg]` attributes among `attrs`, and returns whether all of them hold.
    fn is_enabled(&mut self, attrs: &mut Vec<Attribute>) -> bool {
        let mut is_enabled = true;
        attrs.retain(|attr| {
            let predicate = attr.meta.require_list().ok().filter(|list| is_enabled && list.path.is_ident("cfg"));
            predicate.and_then(|list| self.evaluate_predicate(&list.tokens)).map(|value| is_enabled = value).is_none()
        });
        is_enabled
    }

    fn evaluate_predicate(&mut self, predicate: &TokenStream) -> Option<bool> {
        let text = predicate.to_string();
        let index = self.predicates.iter().position(|known| known.to_string() == text).unwrap_or(self.predicates.len());
        if index == MAX_PREDICATES {
            return None;
        }
        if index == self.predicates.len() {
            self.predicates.push(predicate.clone());
        }
        Some(self.cfg_values.get(index) == Some(&true))
    }

    fn retain_enabled<T, P: Default>(
        &mut self,
        list: &mut Punctuated<T, P>,
        get_attrs: fn(&mut T) -> Option<&mut Vec<Attribute>>,
    ) {
        let mut pairs = Vec::from_iter(std::mem::take(list).into_pairs());
        pairs.retain_mut(|pair| get_attrs(pair.value_mut()).is_none_or(|attrs| self.is_enabled(attrs)));
        *list = pairs.into_iter().collect();
    }
}

impl VisitMut for Evaluator<'_> {
    fn visit_item_mut(&mut self, _: &mut syn::Item) {}

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        block.stmts.retain_mut(|statement| match statement {
            Stmt::Local(syn::Local { attrs, .. }) | Stmt::Macro(syn::StmtMacro { attrs, .. }) => self.is_enabled(attrs),
            Stmt::Expr(expr, _) => get_attributes_mut(expr).is_none_or(|attrs| self.is_enabled(attrs)),
            Stmt::Item(_) => true,
        });
        visit_mut::visit_block_mut(self, block);
    }

    fn visit_pat_struct_mut(&mut self, pattern: &mut syn::PatStruct) {
        self.retain_enabled(&mut pattern.fields, |field| Some(&mut field.attrs));
        visit_mut::visit_pat_struct_mut(self, pattern);
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Match(expr) => expr.arms.retain_mut(|arm| self.is_enabled(&mut arm.attrs)),
            Expr::Struct(expr) => self.retain_enabled(&mut expr.fields, |field| Some(&mut field.attrs)),
            Expr::Array(syn::ExprArray { elems: list, .. })
            | Expr::Call(syn::ExprCall { args: list, .. })
            | Expr::MethodCall(syn::ExprMethodCall { args: list, .. }) => self.retain_enabled(list, get_attributes_mut),
            _ => {}
        }
        visit_mut::visit_expr_mut(self, expr);
    }
}

/// The attributes of `expr`, if it is an expression that may have any on stable Rust.
pub fn get_attributes_mut(expr: &mut Expr) -> Option<&mut Vec<Attribute>> {
    macro_rules! select_attributes {
        ($($variant:ident)*) => {
            match expr {
                $(Expr::$variant(expr) => Some(&mut expr.attrs),)*
                _ => None,
            }
        };
    }
    select_attributes! {
        Array Async Await Block Break Call Closure Const Continue Field ForLoop Group If Index Lit Loop Macro Match
        MethodCall Paren Path RawAddr Reference Repeat Return Struct Try Tuple Unary Unsafe While
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn configure_source(cfg_values: &[bool]) -> (Function, Option<String>) {
        let source = "async fn f(#[cfg(a)] x: X) { #[cfg(a)] { #[cfg(b)] g(); } h(#[cfg(c)] 1, #[cfg(a)] 2) }";
        let mut function = Function::parse_for_test(source, 2024);
        let predicate = configure_function(&mut function, cfg_values);
        (function, predicate.map(|predicate| predicate.to_string()))
    }

    #[test]
    fn a_predicate_in_disabled_code_is_not_evaluated() {
        assert_eq!(configure_source(&[]).1.as_deref(), Some("a"));
        assert_eq!(configure_source(&[true]).1.as_deref(), Some("b"));
        assert_eq!(configure_source(&[false]).1.as_deref(), Some("c"));
    }

    #[test]
    fn disabled_code_is_removed() {
        let (function, predicate) = configure_source(&[false, true]);
        assert!(predicate.is_none() && function.parameters.is_empty());
        assert_eq!(function.configured_block, syn::parse_quote!({ h(1,) }));
    }
}
