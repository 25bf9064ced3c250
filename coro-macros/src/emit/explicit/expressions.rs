//! Expressions. Each keeps its shape, and its saved locals become slots.

use super::Printer;
use super::patterns::Matcher;
use crate::classify::find_probe;
use crate::emit::{emit_suspend, emit_try};
use crate::resolve::hir::*;
use crate::resolve::queries::{get_operands_mut, is_borrow};
use crate::tokens::{get_start_span, have_same_syntax_context, make_hygienic_ident};
use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use std::collections::BTreeMap;

/// Puts printed operands back into an operation's syntax node.
pub fn fill_operands(syntax: &syn::Expr, operands: impl IntoIterator<Item = TokenStream>) -> TokenStream {
    let mut syntax = syntax.clone();
    let is_call = matches!(syntax, syn::Expr::Call(_));
    for (index, (hole, operand)) in get_operands_mut(&mut syntax).into_iter().flatten().zip(operands).enumerate() {
        // `a.f(..)` would be a method call.
        let is_field =
            is_call && index == 0 && operand.clone().into_iter().any(|token| crate::tokens::is_punct(&token, '.'));
        *hole = syn::Expr::Verbatim(if is_field { quote!((#operand)) } else { operand });
    }
    syntax.into_token_stream()
}

/// An expression that ends in a generated token has this crate's edition, which decides when an `if let` drops its
/// temporaries. This makes its `last_branch` end in a token with the user's `span`.
fn keep_edition(last_branch: &mut TokenStream, span: Span) {
    if !last_branch.clone().into_iter().last().is_some_and(|token| have_same_syntax_context(token.span(), span)) {
        *last_branch = quote_spanned!(span=> { #last_branch });
    }
}

impl Printer<'_> {
    pub(super) fn emit_expr(&mut self, expr: &Expr) -> TokenStream {
        if let Some(probe) = find_probe(self.machine, expr) {
            return self.emit_probed_use(&probe);
        }
        let span = expr.span;
        match &expr.kind {
            ExprKind::Use(local_use) => self.emit_use(local_use),
            ExprKind::Verbatim(syntax) => syntax.to_token_stream(),
            ExprKind::Operation(syntax, operands) => self.emit_operation(syntax, operands),
            ExprKind::Scope(inner) => self.emit_scope_expr(inner).0,
            ExprKind::Block(block) => self.emit_block(block, span),
            ExprKind::If(condition, then_branch, else_branch) => {
                let depends_on_edition = condition.is_let_chain() && self.function.edition < 2024;
                let (condition, mut then_branch) = (self.emit_expr(condition), self.emit_as_block(then_branch));
                let mut else_branch = else_branch.as_deref().map(|branch| self.emit_as_block(branch));
                if depends_on_edition {
                    keep_edition(else_branch.as_mut().unwrap_or(&mut then_branch), span);
                }
                let else_branch = else_branch.into_iter();
                quote_spanned!(span=> if #condition #then_branch #(else #else_branch)*)
            }
            ExprKind::Let(pattern, scrutinee) => {
                let Matcher { scrutinee, arms, .. } = self.emit_matcher(scrutinee, &[(pattern, None)]);
                quote_spanned!(span=> let #(#arms)* = #scrutinee)
            }
            ExprKind::Match(scrutinee, arms) => self.emit_match(scrutinee, arms, span),
            ExprKind::Loop(target, body) => {
                let (label, body) = (self.emit_label(*target), self.emit_as_block(body));
                quote_spanned!(span=> #label loop #body)
            }
            ExprKind::While(target, condition, body) => {
                let (label, condition, body) =
                    (self.emit_label(*target), self.emit_expr(condition), self.emit_as_block(body));
                quote_spanned!(span=> #label while #condition #body)
            }
            ExprKind::For(target, Pattern { syntax, .. }, iterator, body) => {
                let (label, iterator, body) =
                    (self.emit_label(*target), self.emit_expr(iterator), self.emit_as_block(body));
                quote_spanned!(span=> #label for #syntax in #iterator #body)
            }
            ExprKind::Break(target, value) => {
                let (label, value) = (
                    &self.machine.declarations.targets[*target].label,
                    value.as_deref().map(|value| self.emit_expr(value)),
                );
                quote_spanned!(span=> break #label #value)
            }
            ExprKind::Continue(target) => {
                let label = &self.machine.declarations.targets[*target].label;
                quote_spanned!(span=> continue #label)
            }
            ExprKind::Return(value) => {
                let value = value.as_deref().map_or_else(|| quote_spanned!(span=> ()), |value| self.emit_expr(value));
                self.emit_exit(quote_as_source!(get_start_span(&value)=> context.return_value(#value)))
            }
            ExprKind::Try(operand) => {
                let operand = self.emit_expr(operand);
                let emit_return = |value| self.emit_exit(quote_located!(span=> context.return_value(#value)));
                let branch = emit_try(&make_hygienic_ident("context"), span, operand, emit_return);
                // With the user's span on its parentheses, an expression that starts with it has coverage regions.
                quote_spanned!(span=> (#branch))
            }
            ExprKind::Suspend(Suspend { kind, operand, state }) => {
                let context = make_hygienic_ident("context");
                emit_suspend(
                    &context,
                    quote_located!(span=> context),
                    *state,
                    *kind,
                    span,
                    self.emit_expr(operand),
                    None,
                )
            }
            ExprKind::ScriptContext => {
                let context = quote_located!(span=> context);
                quote_spanned!(span=> __coro::get_script_context(#context))
            }
            ExprKind::Closure(header, body) => self.emit_closure(header, body),
            ExprKind::Vec { arguments, is_repeat } => {
                let arguments = arguments.iter().map(|argument| self.emit_expr(argument));
                if *is_repeat {
                    quote_spanned!(span=> vec![#(#arguments);*])
                } else {
                    quote_spanned!(span=> vec![#(#arguments),*])
                }
            }
            ExprKind::Macro(MacroCall { syntax, result, .. }) => match result {
                MacroResult::Static => quote_spanned!(span=> __coro::assert_static(#syntax)),
                MacroResult::Never => quote_located!(span=> __coro::assert_never(#syntax)),
                MacroResult::FormatArguments => syntax.to_token_stream(),
            },
            ExprKind::Instruction(instruction) => self.emit_instruction(instruction, span),
        }
    }

    pub(super) fn emit_as_block(&mut self, expr: &Expr) -> TokenStream {
        let printed = self.emit_expr(expr);
        match &Vec::from_iter(printed.clone())[..] {
            [TokenTree::Group(group)] if group.delimiter() == Delimiter::Brace => printed,
            _ => quote_mixed_site!({ #printed }),
        }
    }

    /// A jump always has a label, since it may be printed inside a labelled block.
    pub(super) fn emit_label(&self, target: TargetId) -> Option<TokenStream> {
        let JumpTarget { label, is_used, .. } = &self.machine.declarations.targets[target];
        is_used.then(|| quote!(#label:))
    }

    fn emit_operation(&mut self, syntax: &syn::Expr, operands: &[Expr]) -> TokenStream {
        if let syn::Expr::Assign(_) = syntax
            && let Some(target) = operands[0].as_use()
            && target.path.is_empty()
            && self.machine.is_slot_use(target)
            && !self.is_in_closure
        {
            let value = self.emit_expr(&operands[1]);
            return self.emit_assignment(target, value);
        }
        let passes_hint = is_borrow(syntax) || matches!(syntax, syn::Expr::Unary(_));
        let emit_operand = |operand: &Expr| match &operand.kind {
            ExprKind::Scope(inner) => match self.emit_scope_expr(inner) {
                (block, true) => quote!((#block)),
                (printed, false) => printed,
            },
            // The expected type is only a hint to this operand, and the branches of a probe would coerce to it.
            _ if passes_hint && self.has_probe_branches(operand) => {
                let printed = self.emit_expr(operand);
                quote_mixed_site!((#printed,).0)
            }
            _ => self.emit_expr(operand),
        };
        fill_operands(syntax, operands.iter().map(emit_operand).collect::<Vec<_>>())
    }

    fn has_probe_branches(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Operation(syntax, operands) if let syn::Expr::Paren(_) = **syntax => {
                self.has_probe_branches(&operands[0])
            }
            _ => find_probe(self.machine, expr).is_some(),
        }
    }

    fn emit_match(&mut self, scrutinee: &Expr, arms: &[Arm], span: Span) -> TokenStream {
        let heads: Vec<_> = arms.iter().map(|arm| (&arm.pattern, arm.guard.as_ref())).collect();
        let is_extracted = crate::classify::needs_extraction(
            self.machine,
            scrutinee,
            &Vec::from_iter(heads.iter().map(|head| head.0)),
        );
        let Matcher { scrutinee, arms: heads, needs_fallback } = self.emit_matcher(scrutinee, &heads);
        let bodies: Vec<_> = arms.iter().map(|arm| self.emit_expr(&arm.body)).collect();
        let checks = (!is_extracted).then(|| self.emit_binding_checks(arms.iter().map(|arm| &arm.pattern)));
        let fallback = needs_fallback.then(|| quote_mixed_site!(_ => __coro::mark_unreachable(),));
        quote_spanned!(span=> match #scrutinee { #(#heads => #bodies,)* #checks #fallback })
    }

    /// A closure never captures a slot's pointer. `move || slot` becomes `{ let slot = TAKE(slot); move || slot }`,
    /// and `|| &slot` becomes `{ let slot = borrow_slot(slot); || &slot.value }`.
    fn emit_closure(&mut self, header: &TokenStream, body: &Expr) -> TokenStream {
        let uses = if self.is_in_closure { Vec::new() } else { body.collect_uses() };
        let is_bound =
            |found: &&Use| self.machine.slots.contains(&found.local) && !(found.is_in_macro && found.ident == "self");
        let captures = BTreeMap::from_iter(uses.into_iter().filter(is_bound).map(|found| (found.local, found)));
        let mut bindings = TokenStream::new();
        for (slot, Use { ident, capture, .. }) in captures {
            bindings.extend(if *capture == Capture::ByMove {
                let name = if ident == "self" { quote_mixed_site!(this) } else { quote!(#ident) };
                let value = self.emit_take(slot, ident.span());
                quote_mixed_site!(let mut #name = #value;)
            } else {
                let (pointer, name) = (self.get_pointer(slot, ident.span()), &self.slot_names[&slot]);
                quote_mixed_site!(let #name = __coro::borrow_slot(#pointer);)
            });
        }
        let was_in_closure = std::mem::replace(&mut self.is_in_closure, true);
        let is_block = matches!(&body.kind, ExprKind::Scope(inner) if matches!(inner.kind, ExprKind::Block(_)));
        let body = if is_block { self.emit_as_block(body) } else { self.emit_expr(body) };
        self.is_in_closure = was_in_closure;
        if bindings.is_empty() { quote!(#header #body) } else { quote_mixed_site!(({ #bindings #header #body })) }
    }
}
