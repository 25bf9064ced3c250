//! Places, calls, operators and aggregates: expressions that only evaluate their operands.

use super::hir::*;
use super::queries::{OperatorKind, get_operands_mut, get_operator_kind, is_compound_assignment};
use super::{Resolved, Resolver};
use crate::parse::cfg::get_attributes_mut;
use crate::tokens::{get_last_name, make_hygienic_ident};
use proc_macro2::Span;
use syn::spanned::Spanned;
use syn::{Expr as Syntax, UnOp};

impl Resolver<'_> {
    /// Resolves `local.a.b`, `*local` and the like. Returns `None` for any other expression.
    pub(super) fn resolve_local_place(&mut self, mut syntax: &Syntax, mode: UseMode) -> Resolved<Option<Expr>> {
        let mut path = Vec::new();
        loop {
            syntax = match syntax {
                Syntax::Group(syn::ExprGroup { expr, .. }) | Syntax::Paren(syn::ExprParen { expr, .. }) => expr,
                Syntax::Field(field) => {
                    path.insert(0, Projection::Field(field.member.clone()));
                    &field.base
                }
                Syntax::Unary(syn::ExprUnary { op: UnOp::Deref(_), expr, .. }) => {
                    path.insert(0, Projection::Deref);
                    expr
                }
                Syntax::Path(syn::ExprPath { qself: None, path: name, .. }) if let Some(ident) = name.get_ident() => {
                    return self.resolve_use(ident, path, mode);
                }
                _ => return Ok(None),
            };
        }
    }

    /// A callee that is a constant or a unit struct is a temporary, and a function or one of std's variants is not.
    fn unmark_function_callee(&mut self, callee: &mut Expr) {
        let ExprKind::Verbatim(syntax) = &callee.kind else { return };
        let Syntax::Path(syn::ExprPath { path, .. }) = &**syntax else { return };
        let name = get_last_name(path);
        if !name.starts_with(char::is_uppercase) {
            self.declarations.function_names.extend(path.get_ident().cloned());
            callee.is_temporary = false;
        } else if matches!(name.as_str(), "Some" | "Ok" | "Err") {
            callee.is_temporary = false;
        }
    }

    pub(super) fn resolve_operation(&mut self, syntax: &Syntax, mode: UseMode) -> Resolved<Expr> {
        let mut template = match syntax {
            Syntax::Group(group) => Syntax::Paren(syn::ExprParen {
                attrs: vec![],
                paren_token: Default::default(),
                expr: group.expr.clone(),
            }),
            // If it is a unit struct, this is a destructuring assignment, which moves nothing.
            Syntax::Assign(syn::ExprAssign { left, .. })
                if let Syntax::Path(syn::ExprPath { path, .. }) = &**left
                    && path.get_ident().and_then(|name| self.find_visible_local(name)).is_none() =>
            {
                return report_unsupported(path.span(), "an assignment to a name that is not a local", "use a `let`");
            }
            Syntax::Assign(assignment) if let Some(block) = desugar_destructuring_assignment(assignment)? => {
                return self.resolve_block(&block, None);
            }
            _ => clone_without_attributes(syntax),
        };
        if let Syntax::Struct(literal) = &mut template {
            literal.fields.iter_mut().for_each(|field| field.colon_token = Some(Default::default()));
        }
        let Some(operands) = get_operands_mut(&mut template) else {
            return report_unsupported(syntax.span(), "this kind of expression", "move it to a function");
        };
        let operands =
            Vec::from_iter(operands.into_iter().map(|operand| std::mem::replace(operand, Syntax::PLACEHOLDER)));
        let mut resolved = Vec::new();
        if let Syntax::Assign(_) = template {
            // The right operand is evaluated first.
            resolved.push(self.resolve_value(&operands[1])?);
            resolved.insert(0, self.resolve_expr(&operands[0], UseMode::Assign)?);
        }
        for (index, operand) in operands.iter().enumerate().skip(resolved.len()) {
            resolved.push(match get_operand_mode(&template, index, mode) {
                Some(mode) => self.resolve_expr(operand, mode)?,
                None => self.resolve_scoped_expr(operand)?,
            });
        }
        // Whether it is evaluated before the right operand depends on the types.
        if is_compound_assignment(&template)
            && let Some(assigned) = resolved[0].collect_uses().into_iter().find(|found| found.mode == UseMode::Assign)
        {
            let construct = "an assignment inside the left operand of a compound assignment";
            return report_unsupported(assigned.ident.span(), construct, "assign in a statement of its own");
        }
        if let (Syntax::Call(_), [callee, ..]) = (&template, &mut resolved[..]) {
            self.unmark_function_callee(callee);
        }
        if let Syntax::Paren(_) = template {
            // The parentheses are marked instead.
            resolved[0].is_temporary = false;
        }
        if let Syntax::Struct(syn::ExprStruct { rest: Some(_), .. }) = template
            && let Some(base) = resolved.last()
            && base.as_use().is_some_and(|base| self.declarations.locals[base.local].kind == LocalKind::Owned)
        {
            return report_unsupported(base.span, "a struct update from an owned local", "name each field");
        }
        let span = match &template {
            Syntax::MethodCall(call) => call.method.span(),
            _ => resolved.first().map_or_else(|| template.span(), |operand| operand.span),
        };
        Ok(Expr::new(ExprKind::Operation(Box::new(template), resolved), span))
    }
}

/// The states allow lints as a whole, and may print `syntax` where an attribute is unstable.
pub fn clone_without_attributes(syntax: &Syntax) -> Syntax {
    let mut syntax = syntax.clone();
    get_attributes_mut(&mut syntax).into_iter().for_each(Vec::clear);
    syntax
}

/// In the operand of a suspension, `Name(a)` becomes `assert_copy(Name)(a)`, whose callee is not a
/// temporary. Such an operand is passed by value, so the added call prevents no promotion and no extension.
pub fn confirm_constructors(operand: &mut Expr) {
    let ExprKind::Operation(operation, operands) = &mut operand.kind else { return };
    if let (
        Syntax::Call(_),
        [Expr { kind: ExprKind::Verbatim(callee), is_temporary: is_temporary @ true, span, .. }, ..],
    ) = (&**operation, &mut operands[..])
        && matches!(&**callee, Syntax::Path(path) if get_last_name(&path.path).contains(char::is_lowercase))
    {
        **callee = Syntax::Verbatim(quote_located!(*span=> __coro::assert_copy(#callee)));
        *is_temporary = false;
    }
    if matches!(**operation, Syntax::Call(_) | Syntax::Tuple(_) | Syntax::Struct(_)) {
        operands.iter_mut().filter(|operand| !operand.is_temporary).for_each(confirm_constructors);
    }
}

/// A coroutine that is held by value cannot keep the temporaries of a suspension's operand, and need not keep one that
/// has no destructor. So `f(a.b().c())` becomes `f(assert_no_drop(a.b()).c())`, whose receiver is not a temporary.
///
/// A receiver that is evaluated first is left to `lower`, whose slot for it shows whether its call consumes it.
pub fn confirm_trivial_temporaries(expr: &mut Expr, is_evaluated_first: bool) {
    let ExprKind::Operation(syntax, operands) = &mut expr.kind else { return };
    let (is_call, is_method_call) = (matches!(**syntax, Syntax::Call(_)), matches!(**syntax, Syntax::MethodCall(_)));
    for (index, operand) in operands.iter_mut().enumerate() {
        let is_first = is_evaluated_first && index == 0;
        let is_wrapped = operand.is_temporary
            && (is_call && index == 0 || operand.is_never_promoted() && !(is_first && is_method_call));
        confirm_trivial_temporaries(operand, is_first && !is_wrapped);
        let is_literal = matches!(&operand.kind, ExprKind::Verbatim(syntax) if matches!(**syntax, Syntax::Lit(_)));
        if is_literal {
            operand.is_temporary = false;
        } else if is_wrapped {
            let (span, function) = (operand.span, quote::quote_spanned!(operand.span=> __coro::assert_no_drop));
            let callee = Expr::new(ExprKind::Verbatim(Box::new(Syntax::Verbatim(function))), span);
            let value =
                Expr { is_temporary: false, ..std::mem::replace(operand, Expr::make_block(Vec::new(), None, span)) };
            *operand =
                Expr::new(ExprKind::Operation(syn::parse_quote_spanned!(span=> f(_)), vec![callee, value]), span);
        }
    }
}

/// The context of an operation's operand, given the operation's own. `None` makes it a temporary scope.
fn get_operand_mode(operation: &Syntax, index: usize, mode: UseMode) -> Option<UseMode> {
    let base_mode = if matches!(mode, UseMode::Shared | UseMode::Inspect) { UseMode::Shared } else { UseMode::Place };
    Some(match (operation, index) {
        (Syntax::Paren(_), _) => mode,
        (Syntax::Field(_) | Syntax::Index(_) | Syntax::Unary(syn::ExprUnary { op: UnOp::Deref(_), .. }), 0) => {
            base_mode
        }
        (Syntax::Reference(reference), _) if reference.mutability.is_none() => UseMode::Shared,
        (Syntax::Reference(_) | Syntax::RawAddr(_), _) => UseMode::Place,
        (Syntax::Call(_) | Syntax::MethodCall(_), 0) => UseMode::Receiver,
        (Syntax::Struct(literal), _) if index == literal.fields.len() => UseMode::Scrutinee,
        (Syntax::Binary(binary), _) => match get_operator_kind(&binary.op) {
            OperatorKind::Lazy => return None,
            OperatorKind::Comparison => UseMode::Shared,
            OperatorKind::CompoundAssign if index == 0 => UseMode::Place,
            _ => UseMode::Value,
        },
        _ => UseMode::Value,
    })
}

/// `(a, _) = VALUE` becomes `{ let (assigned0, _) = VALUE; a = assigned0; }`, as in rustc.
fn desugar_destructuring_assignment(assignment: &syn::ExprAssign) -> Resolved<Option<syn::Block>> {
    const REWRITE: &str = "use a `let`, then assign";
    let is_place_syntax =
        |left: &Syntax| matches!(left, Syntax::Field(_) | Syntax::Index(_) | Syntax::Path(_) | Syntax::Unary(_));
    let (mut patterns, mut assignments) = (Vec::new(), Vec::new());
    let pattern = match &*assignment.left {
        Syntax::Infer(wildcard) => quote::quote!(#wildcard),
        Syntax::Tuple(tuple) => {
            for (index, element) in tuple.elems.iter().enumerate() {
                let value = make_hygienic_ident(&format!("__assigned{index}"));
                if let Syntax::Infer(wildcard) = element {
                    patterns.push(quote::quote!(#wildcard));
                } else if !is_place_syntax(element) {
                    return report_unsupported(element.span(), "this destructuring assignment", REWRITE);
                } else {
                    patterns.push(quote::quote!(#value));
                    assignments.push(quote::quote!(#element = #value;));
                }
            }
            quote::quote!((#(#patterns,)*))
        }
        left if is_place_syntax(left) => return Ok(None),
        left => return report_unsupported(left.span(), "this destructuring assignment", REWRITE),
    };
    let (value, span): (_, Span) = (&assignment.right, assignment.eq_token.span);
    Ok(Some(syn::parse_quote_spanned!(span=> { let #pattern = #value; #(#assignments)* })))
}
