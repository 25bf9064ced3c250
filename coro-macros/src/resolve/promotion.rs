//! Constant promotion: rustc gives a borrowed constant expression the lifetime `'static`.

use super::Resolved;
use super::hir::*;
use super::queries::is_compound_assignment;
use syn::Expr as Syntax;

/// Rejects a temporary that the borrow-check copy may promote and the states may not.
pub fn check_promotion(expr: &Expr) -> Resolved<()> {
    // Both copies pass a macro's value to a call.
    let is_macro = matches!(expr.kind, ExprKind::Macro(_));
    if expr.is_temporary && !is_macro && !expr.is_never_promoted() && may_print_call(expr) {
        let construct = "a borrowed value that may be a constant, with a local or a macro in it";
        return report_unsupported(expr.span, construct, "evaluate the value in a `let` first");
    }
    Ok(())
}

impl Expr {
    /// Whether it is certainly not a constant expression.
    pub fn is_never_promoted(&self) -> bool {
        match &self.kind {
            ExprKind::Operation(syntax, operands) => match **syntax {
                Syntax::MethodCall(_) => true,
                Syntax::Assign(_) | Syntax::Repeat(_) => false,
                // The base of a struct update may supply no field.
                Syntax::Struct(ref literal) => operands.iter().take(literal.fields.len()).any(Self::is_never_promoted),
                _ if is_compound_assignment(syntax) => false,
                _ => operands.iter().any(Self::is_never_promoted),
            },
            ExprKind::Use(_) | ExprKind::Try(_) | ExprKind::Suspend(_) | ExprKind::Vec { .. } => true,
            ExprKind::ScriptContext => true,
            ExprKind::Macro(call) => call.syntax.path.is_ident("format"),
            ExprKind::Scope(inner) => inner.is_never_promoted(),
            ExprKind::Block(Block { target: None, tail: Some(tail), .. }) => tail.is_never_promoted(),
            // Any branch may be the only one that does not diverge.
            ExprKind::If(_, then_branch, Some(else_branch)) => {
                then_branch.is_never_promoted() && else_branch.is_never_promoted()
            }
            ExprKind::Match(_, arms) => arms.iter().all(|arm| arm.body.is_never_promoted()),
            _ => false,
        }
    }
}

/// Whether the states may print a call that `expr` lacks, which would prevent its promotion to `'static`.
fn may_print_call(expr: &Expr) -> bool {
    let affects_operand = |operand: &Expr| !operand.is_never_promoted() && may_print_call(operand);
    match &expr.kind {
        ExprKind::Use(_) => true,
        ExprKind::Macro(call) => call.result != MacroResult::Never,
        ExprKind::Closure(..) | ExprKind::Return(_) => false,
        ExprKind::Block(Block { target: None, tail, .. }) => tail.as_deref().is_some_and(may_print_call),
        ExprKind::If(_, then_branch, else_branch) => {
            affects_operand(then_branch) || else_branch.as_deref().is_some_and(affects_operand)
        }
        ExprKind::Match(_, arms) => arms.iter().any(|arm| affects_operand(&arm.body)),
        ExprKind::Operation(syntax, operands) if let Syntax::Repeat(_) = **syntax => {
            operands.iter().any(affects_operand)
        }
        // The probes and macro bindings of a temporary scope wrap its value.
        ExprKind::Scope(inner) => {
            let mut is_wrapped = false;
            inner.visit_scope(&mut |expr| {
                is_wrapped |= matches!(
                    expr.kind,
                    ExprKind::Use(_)
                        | ExprKind::Macro(MacroCall { result: MacroResult::Static | MacroResult::FormatArguments, .. })
                );
            });
            is_wrapped || may_print_call(inner)
        }
        _ => expr.get_children().into_iter().any(may_print_call),
    }
}

/// Whether rustc certainly promotes a shared borrow of it to `'static`.
pub fn is_literal(syntax: &Syntax) -> bool {
    match syntax {
        Syntax::Lit(_) => true,
        Syntax::Array(syn::ExprArray { elems, .. }) | Syntax::Tuple(syn::ExprTuple { elems, .. }) => {
            elems.iter().all(|element| matches!(element, Syntax::Lit(_)))
        }
        _ => false,
    }
}
