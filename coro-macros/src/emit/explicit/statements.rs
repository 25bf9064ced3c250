//! Blocks, statements and temporary scopes.

use super::Printer;
use super::patterns::Matcher;
use crate::classify::{collect_macro_bindings, collect_scope_probes, is_scope_wrapped};
use crate::resolve::hir::*;
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};

/// Whether `expr` prints as an expression that may be a statement with no semicolon.
fn is_block_like(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Scope(inner) => is_block_like(inner),
        ExprKind::Block(_) | ExprKind::If(..) | ExprKind::Match(..) => true,
        kind => matches!(kind, ExprKind::Loop(..) | ExprKind::While(..) | ExprKind::For(..)),
    }
}

impl Printer<'_> {
    pub(super) fn emit_block(&mut self, block: &Block, span: Span) -> TokenStream {
        let (label, statements) = (
            block.target.and_then(|target| self.emit_label(target)),
            self.emit_statements(&block.statements, block.tail.is_some()),
        );
        let tail = block.tail.as_deref().map(|tail| {
            self.with_erased_lifetimes(self.may_borrow_stack(tail), |this| match &tail.kind {
                ExprKind::Scope(inner) if !is_scope_wrapped(this.machine, inner) => this.emit_expr(inner),
                _ => this.emit_expr(tail),
            })
        });
        quote_spanned!(span=> #label { #statements #tail })
    }

    pub(super) fn emit_statements(&mut self, statements: &[Statement], has_tail: bool) -> TokenStream {
        // An empty statement keeps the last statement from becoming the tail.
        let end = (!has_tail && matches!(statements.last(), Some(Statement::Unit(_)))).then(|| quote!(;));
        statements.iter().map(|statement| self.emit_statement(statement)).chain(end).collect()
    }

    fn emit_statement(&mut self, statement: &Statement) -> TokenStream {
        let may_borrow_stack = matches!(statement, Statement::Let(_))
            || statement.get_children().into_iter().any(|expr| self.may_borrow_stack(expr));
        self.with_erased_lifetimes(may_borrow_stack, |this| match statement {
            Statement::Let(binding) => this.emit_let(binding),
            Statement::Semi(expr) => this.emit_scope(expr, |this| {
                let expr = this.emit_expr(expr);
                quote!(#expr;)
            }),
            Statement::Unit(expr) => this.emit_scope(expr, |this| {
                let printed = this.emit_expr(expr);
                if is_block_like(expr) { quote!(#printed) } else { quote_mixed_site!(let () = #printed;) }
            }),
        })
    }

    /// Whether evaluating `expr` may borrow a value that is on the stack.
    fn may_borrow_stack(&self, expr: &Expr) -> bool {
        expr.any_descendant(&|expr| match &expr.kind {
            ExprKind::Use(local_use) => {
                !self.machine.is_slot_use(local_use) || local_use.is_in_macro && local_use.ident == "self"
            }
            ExprKind::Closure(..) => true,
            _ => expr.is_temporary,
        })
    }

    /// A slot has the same lifetimes in every state, where a local's vary. So a statement that may relate them to
    /// the stack uses pointers with fresh ones. The unreachable tail gives each the type of the original.
    fn with_erased_lifetimes(&mut self, is_needed: bool, emit: impl FnOnce(&mut Self) -> TokenStream) -> TokenStream {
        let outer = std::mem::replace(&mut self.erased_slots, is_needed.then(Default::default));
        let printed = emit(self);
        let slots = std::mem::replace(&mut self.erased_slots, outer).unwrap_or_default();
        if slots.is_empty() {
            return printed;
        }
        let erased = slots.iter().map(|&slot| self.get_erased_name(slot));
        let originals: Vec<_> = slots.iter().map(|slot| &self.slot_names[slot]).collect();
        quote_mixed_site! {
            let (#(#erased),*) = 'erase: { break 'erase (#(__coro::erase_lifetimes(#originals)),*); (#(#originals),*) };
            #printed
        }
    }

    /// Surrounds what `emit` prints of a temporary scope with the branches of its probes and the bindings of its macros.
    ///
    /// `println!("{slot}")` becomes `'bind: { match (&*slot,) { (&slot,) if break 'bind { println!("{slot}") } => .. } }`.
    /// In a guard, a binding is the matched place itself, and can be neither moved nor changed.
    pub(super) fn emit_scope(&mut self, scope: &Expr, mut emit: impl FnMut(&mut Self) -> TokenStream) -> TokenStream {
        let printed = self.emit_probe_branches(&collect_scope_probes(self.machine, scope), &mut emit);
        let slots = collect_macro_bindings(self.machine, scope);
        if slots.is_empty() {
            return printed;
        }
        let location = Span::mixed_site().located_at(scope.span);
        let names = slots.iter().map(|&slot| {
            let mut name = self.machine.get_local(slot).ident.clone();
            name.set_span(name.span().located_at(location));
            name
        });
        let places = slots.iter().map(|&slot| self.emit_slot_place(slot, location));
        quote_mixed_site!('bind: {
            match (#(&#places,)*) { (#(&#names,)*) if break 'bind { #printed } => __coro::mark_unreachable(), _ => __coro::mark_unreachable() }
        })
    }

    /// An [`ExprKind::Scope`] in any position. Returns whether it was printed in braces.
    pub(super) fn emit_scope_expr(&mut self, inner: &Expr) -> (TokenStream, bool) {
        let is_order_sensitive = inner.has_operand_before_temporary();
        let is_braced = is_scope_wrapped(self.machine, inner) || (is_order_sensitive && inner.is_scope_root);
        let printed = self.emit_scope(inner, |this| match this.emit_expr(inner) {
            // The tail of a generated block is a root, so a call takes that position.
            value if is_braced && is_order_sensitive && !inner.is_scope_root => {
                quote_mixed_site!(__coro::identity(#value))
            }
            // A leading block would be a statement.
            value if is_braced && matches!(inner.kind, ExprKind::Operation(..)) => quote!((#value)),
            value => value,
        });
        (if is_braced { quote_mixed_site!({ #printed }) } else { printed }, is_braced)
    }

    /// If its scope is wrapped, `let (a, _) = VALUE;` becomes `let (a,) = WRAPPER({ let (a, _) = VALUE; (a,) });`.
    fn emit_let(&mut self, binding: &Let) -> TokenStream {
        let Some(initializer) = binding.initializer.as_ref().filter(|value| is_scope_wrapped(self.machine, value))
        else {
            return self.emit_plain_let(binding);
        };
        let (pattern, values) =
            (self.emit_binding_tuple(&binding.pattern, true), self.emit_binding_tuple(&binding.pattern, false));
        let wrapped = self.emit_scope(initializer, |this| {
            let statement = this.emit_plain_let(binding);
            quote!(#statement #values)
        });
        quote_mixed_site!(let #pattern = #wrapped;)
    }

    fn emit_plain_let(&mut self, Let { pattern, ty, initializer, else_block }: &Let) -> TokenStream {
        let ty = ty.as_ref().map(|ty| quote!(: #ty));
        let Some(initializer) = initializer else {
            let syntax = &pattern.syntax;
            return quote_mixed_site!(let #syntax #ty;);
        };
        let Matcher { scrutinee, arms, needs_fallback } = self.emit_matcher(initializer, &[(pattern, None)]);
        let is_refutable =
            needs_fallback && pattern.get_simple_binding().is_none() && !matches!(*pattern.syntax, syn::Pat::Wild(_));
        let else_block = match else_block {
            Some(block) => Some(self.emit_as_block(block)),
            None => is_refutable.then(|| quote_mixed_site!({ __coro::mark_unreachable() })),
        };
        let else_block = else_block.into_iter();
        quote_mixed_site!(let #(#arms)* #ty = #scrutinee #(else #else_block)*;)
    }
}
