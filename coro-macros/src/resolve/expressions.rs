//! Control flow, suspensions and closures.

use super::hir::*;
use super::local_kinds::get_item_kind;
use super::operations::{clone_without_attributes, confirm_constructors, confirm_trivial_temporaries};
use super::patterns::split_guard;
use super::promotion::{check_promotion, is_literal};
use super::{Resolved, Resolver, VisibleTarget};
use crate::parse::MAX_DEPTH;
use crate::parse::macros::SuspendKind;
use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::Expr as Syntax;
use syn::spanned::Spanned;

impl Resolver<'_> {
    pub(super) fn resolve_value(&mut self, syntax: &Syntax) -> Resolved<Expr> {
        self.resolve_expr(syntax, UseMode::Value)
    }

    fn resolve_boxed_value(&mut self, syntax: &Syntax) -> Resolved<Box<Expr>> {
        self.resolve_value(syntax).map(Box::new)
    }

    /// An expression that is a temporary scope. The temporaries of a `let` condition belong to its `if`.
    pub(super) fn resolve_scoped_expr(&mut self, syntax: &Syntax) -> Resolved<Expr> {
        if let Syntax::Block(syn::ExprBlock { label: None, block, .. }) = syntax {
            return self.resolve_scoped_block(block);
        }
        let expr = self.resolve_value(syntax)?;
        Ok(if expr.is_let_chain() { expr } else { expr.into_root_scope() })
    }

    pub(super) fn resolve_expr(&mut self, syntax: &Syntax, mode: UseMode) -> Resolved<Expr> {
        let expr = self.resolve_unborrowed_expr(syntax, mode)?;
        check_promotion(&expr).map(|()| expr)
    }

    /// An expression whose promotion to a constant could not be observed.
    pub(super) fn resolve_unborrowed_expr(&mut self, syntax: &Syntax, mode: UseMode) -> Resolved<Expr> {
        if self.expression_depth == MAX_DEPTH {
            let construct = format!("expressions nested over {MAX_DEPTH} deep");
            return report_unsupported(self.function.name.span(), construct, "move a part to a function or a `let`");
        }
        self.expression_depth += 1;
        let mut expr = self.resolve_unmarked_expr(syntax, mode)?;
        self.expression_depth -= 1;
        let is_promoted = matches!(mode, UseMode::Shared | UseMode::Inspect) && is_literal(syntax);
        expr.is_temporary = mode != UseMode::Value && !expr.is_place() && !is_promoted;
        Ok(expr)
    }

    fn resolve_unmarked_expr(&mut self, syntax: &Syntax, mode: UseMode) -> Resolved<Expr> {
        if let Some(local_use) = self.resolve_local_place(syntax, mode)? {
            return Ok(local_use);
        }
        let is_in_closure = !self.closures.is_empty();
        let (kind, span) = match syntax {
            Syntax::Lit(_) | Syntax::Path(_) | Syntax::Const(_) => {
                let syntax = clone_without_attributes(syntax);
                let span = syntax.span();
                (ExprKind::Verbatim(Box::new(syntax)), span)
            }
            Syntax::Block(syn::ExprBlock { label: None, block, .. }) => return self.resolve_block(block, None),
            Syntax::Block(syn::ExprBlock { label, block, .. }) => {
                return self.with_jump_target(label, false, |this, target| this.resolve_block(block, Some(target)));
            }
            Syntax::If(conditional) => (self.resolve_if(conditional)?, conditional.if_token.span),
            Syntax::Let(condition) => {
                let scrutinee = self.resolve_scrutinee(&condition.expr, &[&condition.pat])?;
                let pattern = self.resolve_pattern(&condition.pat, self.get_value_kind(&scrutinee))?;
                (ExprKind::Let(pattern, Box::new(scrutinee)), condition.let_token.span)
            }
            Syntax::Match(syn::ExprMatch { match_token, expr, arms, .. }) => {
                (self.resolve_match(expr, arms)?, match_token.span)
            }
            Syntax::Loop(syn::ExprLoop { label, loop_token, body, .. }) => {
                let resolve =
                    |this: &mut Self, target| Ok(ExprKind::Loop(target, this.resolve_scoped_block(body)?.into()));
                (self.with_jump_target(label, true, resolve)?, loop_token.span)
            }
            Syntax::While(repetition) => {
                let resolve = |this: &mut Self, target| this.resolve_while(repetition, target);
                (self.with_jump_target(&repetition.label, true, resolve)?, repetition.while_token.span)
            }
            Syntax::ForLoop(syn::ExprForLoop { label, for_token, pat, expr, body, .. }) => {
                let iterator = self.resolve_boxed_value(expr)?;
                let resolve = |this: &mut Self, target| {
                    let pattern = this.resolve_pattern(pat, get_item_kind(expr))?;
                    Ok(ExprKind::For(target, pattern, iterator, this.resolve_scoped_block(body)?.into()))
                };
                (self.with_jump_target(label, true, resolve)?, for_token.span)
            }
            Syntax::Break(syn::ExprBreak { break_token, label, expr: value, .. }) => {
                let target = self.find_jump_target(label.as_ref(), break_token.span)?;
                self.declarations.targets[target].has_break_value |= value.is_some();
                let value = value.as_deref().map(|value| self.resolve_boxed_value(value)).transpose()?;
                (ExprKind::Break(target, value), break_token.span)
            }
            Syntax::Continue(syn::ExprContinue { continue_token, label, .. }) => {
                (ExprKind::Continue(self.find_jump_target(label.as_ref(), continue_token.span)?), continue_token.span)
            }
            Syntax::Return(syn::ExprReturn { return_token, expr: value, .. }) if !is_in_closure => {
                return self.resolve_return(value.as_deref(), return_token.span);
            }
            Syntax::Try(syn::ExprTry { expr: operand, question_token, .. }) if !is_in_closure => {
                self.check_outside_macro(question_token.span)?;
                (ExprKind::Try(self.resolve_boxed_value(operand)?), question_token.span)
            }
            Syntax::Await(syn::ExprAwait { base, await_token, .. }) if !is_in_closure => {
                return self.resolve_suspension(SuspendKind::Await, base, await_token.span);
            }
            Syntax::Closure(closure) => {
                let syn::ExprClosure { lifetimes, constness, asyncness, capture, inputs, output, .. } = closure;
                let (begin, end) = (closure.inputs_begin, closure.inputs_end);
                let header = quote!(#lifetimes #constness #asyncness #capture #begin #inputs #end #output);
                let resolve = |this: &mut Self| {
                    inputs.iter().try_for_each(|input| this.resolve_pattern(input, LocalKind::Owned).map(drop))?;
                    this.resolve_scoped_expr(&closure.body)
                };
                return self.resolve_closure(header, capture.is_some(), begin.span, resolve);
            }
            Syntax::Async(syn::ExprAsync { async_token, capture, block, .. }) => {
                let resolve = |this: &mut Self| this.resolve_scoped_block(block);
                return self.resolve_closure(
                    quote!(#async_token #capture),
                    capture.is_some(),
                    async_token.span,
                    resolve,
                );
            }
            Syntax::Macro(call) => return self.resolve_macro(&call.mac),
            Syntax::Unsafe(block) => {
                return report_unsupported(block.unsafe_token.span, "an `unsafe` block", "move it to a function");
            }
            _ => return self.resolve_operation(syntax, mode),
        };
        Ok(Expr::new(kind, span))
    }

    pub(super) fn resolve_suspension(&mut self, kind: SuspendKind, operand: &Syntax, span: Span) -> Resolved<Expr> {
        self.check_outside_macro(span)?;
        let mut operand = self.resolve_boxed_value(operand)?;
        confirm_constructors(&mut operand);
        if self.function.movable.is_some() {
            confirm_trivial_temporaries(&mut operand, true);
        }
        let suspend = Suspend { kind, operand, state: 0 };
        Ok(Expr::new(ExprKind::Suspend(suspend), span))
    }

    pub(super) fn resolve_return(&mut self, value: Option<&Syntax>, span: Span) -> Resolved<Expr> {
        self.check_outside_macro(span)?;
        Ok(Expr::new(ExprKind::Return(value.map(|value| self.resolve_boxed_value(value)).transpose()?), span))
    }

    /// A macro is printed as written, so control flow among its arguments cannot be rewritten.
    fn check_outside_macro(&self, span: Span) -> Resolved<()> {
        if self.is_in_macro {
            let construct = "a suspension, `?` or jump among a macro's arguments";
            return report_unsupported(span, construct, "evaluate that argument in a `let` first");
        }
        Ok(())
    }

    fn resolve_if(&mut self, syntax: &syn::ExprIf) -> Resolved<ExprKind> {
        self.check_edition(syntax.if_token.span)?;
        let (condition, then_branch) = self.resolve_guarded_block(&syntax.cond, &syntax.then_branch)?;
        let else_branch =
            syntax.else_branch.as_ref().map(|(_, branch)| self.resolve_scoped_expr(branch)).transpose()?;
        Ok(ExprKind::If(condition, then_branch, else_branch.map(Box::new)))
    }

    fn resolve_guarded_block(&mut self, condition: &Syntax, block: &syn::Block) -> Resolved<(Box<Expr>, Box<Expr>)> {
        self.with_local_scope(|this| {
            Ok((this.resolve_scoped_expr(condition)?.into(), this.resolve_scoped_block(block)?.into()))
        })
    }

    /// `while CONDITION { BODY }` becomes `loop { if CONDITION { BODY } else { break } }` if it binds or suspends.
    fn resolve_while(&mut self, syntax: &syn::ExprWhile, target: TargetId) -> Resolved<ExprKind> {
        let (condition, body) = self.resolve_guarded_block(&syntax.cond, &syntax.body)?;
        if !condition.is_let_chain() && !condition.contains_suspension && !body.contains_suspension {
            return Ok(ExprKind::While(target, condition, body));
        }
        let span = syntax.while_token.span;
        self.check_edition(span)?;
        self.declarations.targets[target].is_used = true;
        let exit = Expr::new(ExprKind::Break(target, None), span).into_scope();
        let iteration = Expr::new(ExprKind::If(condition, body, Some(Box::new(exit))), span);
        Ok(ExprKind::Loop(target, Box::new(iteration.into_scope())))
    }

    fn resolve_match(&mut self, scrutinee: &Syntax, arms: &[syn::Arm]) -> Resolved<ExprKind> {
        let scrutinee = self.resolve_scrutinee(scrutinee, &Vec::from_iter(arms.iter().map(|arm| &arm.pat)))?;
        let kind = self.get_value_kind(&scrutinee);
        let arms = arms.iter().map(|arm| {
            self.with_local_scope(|this| {
                let (pattern, guard) = split_guard(&arm.pat);
                Ok(Arm {
                    pattern: this.resolve_pattern(pattern, kind)?,
                    guard: guard.map(|guard| this.resolve_guard(guard)).transpose()?,
                    body: match &*arm.body {
                        Syntax::Block(_) => this.resolve_scoped_expr(&arm.body)?,
                        // The arm is the scope, and not its body.
                        body => this.resolve_value(body)?.into_scope(),
                    },
                })
            })
        });
        let arms = arms.collect::<Resolved<_>>()?;
        Ok(ExprKind::Match(Box::new(scrutinee), arms))
    }

    /// A guard may run once for each alternative of its pattern.
    fn resolve_guard(&mut self, guard: &Syntax) -> Resolved<Expr> {
        self.loop_depth += 1;
        let guard = self.resolve_scoped_expr(guard);
        self.loop_depth -= 1;
        guard
    }

    fn resolve_closure(
        &mut self,
        header: TokenStream,
        is_move: bool,
        span: Span,
        resolve_body: impl FnOnce(&mut Self) -> Resolved<Expr>,
    ) -> Resolved<Expr> {
        self.check_edition(span)?;
        // A generated token at either end would give it the disjoint captures of later editions.
        if self.function.edition < 2021 {
            return report_unsupported(span, "a closure or an `async` block in edition 2018", "use a later edition");
        }
        let outer_targets = std::mem::take(&mut self.visible_targets);
        let outer_depth = self.closures.len();
        // A macro is printed as written, so a `move` closure in it cannot be given its captures.
        self.closures.extend((is_move && self.is_in_macro).then_some(false).into_iter().chain([is_move]));
        let body = self.with_local_scope(resolve_body)?;
        self.closures.truncate(outer_depth);
        self.visible_targets = outer_targets;
        Ok(Expr::new(ExprKind::Closure(header, Box::new(body)), span))
    }

    fn with_jump_target<T>(
        &mut self,
        label: &Option<syn::Label>,
        is_loop: bool,
        resolve: impl FnOnce(&mut Self, TargetId) -> Resolved<T>,
    ) -> Resolved<T> {
        let (id, label) = (self.declarations.targets.len(), label.as_ref().map(|label| &label.name));
        if let Some(label) = label {
            self.check_edition(label.ident.span())?;
        }
        let printed_label =
            label.cloned().unwrap_or_else(|| syn::Lifetime::new(&format!("'loop{id}"), Span::mixed_site()));
        self.declarations.targets.push(JumpTarget { label: printed_label, is_used: false, has_break_value: false });
        self.visible_targets.push(VisibleTarget { id, label: label.map(|label| label.ident.clone()), is_loop });
        self.loop_depth += usize::from(is_loop);
        let result = self.with_local_scope(|this| resolve(this, id))?;
        self.loop_depth -= usize::from(is_loop);
        self.visible_targets.pop();
        Ok(result)
    }

    fn find_jump_target(&mut self, label: Option<&syn::Lifetime>, span: Span) -> Resolved<TargetId> {
        self.check_outside_macro(span)?;
        let is_named = |target: &&VisibleTarget| match label {
            Some(label) => target.label.as_ref() == Some(&label.ident),
            None => target.is_loop,
        };
        label.map_or(Ok(()), |label| self.check_edition(label.ident.span()))?;
        let Some(&VisibleTarget { id, .. }) = self.visible_targets.iter().rfind(is_named) else {
            return report_unsupported(span, "a jump with no target", "put it in a loop");
        };
        self.declarations.targets[id].is_used = true;
        Ok(id)
    }
}
