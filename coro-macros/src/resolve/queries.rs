//! Constructors, traversals and syntactic properties of the HIR.

use super::hir::*;
use proc_macro2::Span;
use syn::BinOp;

/// Defines the shared and the mutable form of a traversal from one body.
macro_rules! define_children {
    ($expr_method:ident, $statement_method:ident, $iterate:ident, $($mutability:ident)?) => {
        impl Expr {
            /// The direct subexpressions, in source order.
            pub fn $expr_method(&$($mutability)? self) -> Vec<&$($mutability)? Expr> {
                use ExprKind::*;
                use self::Instruction::{BeginAwait, BeginNested, Initialize};
                match &$($mutability)? self.kind {
                    Operation(_, operands) | Vec { arguments: operands, .. } | Macro(MacroCall { arguments: operands, .. }) => operands.$iterate().collect(),
                    Block(self::Block { statements, tail, .. }) => {
                        let children = statements.$iterate().flat_map(Statement::$statement_method);
                        children.chain(tail.$iterate().map(|tail| &$($mutability)? **tail)).collect()
                    }
                    If(first, second, Some(third)) => vec![first, second, third],
                    If(first, second, None) | While(_, first, second) | For(_, _, first, second) => vec![first, second],
                    Match(scrutinee, arms) => {
                        let arms = arms.$iterate().flat_map(|Arm { guard, body, .. }| guard.$iterate().chain([body]));
                        [&$($mutability)? **scrutinee].into_iter().chain(arms).collect()
                    }
                    Scope(child) | Let(_, child) | Loop(_, child) | Try(child) | Closure(_, child)
                    | Break(_, Some(child)) | Return(Some(child)) | Suspend(self::Suspend { operand: child, .. })
                    | Instruction(
                        Initialize { value: Some(child), .. }
                        | BeginAwait { suspend: self::Suspend { operand: child, .. }, .. }
                        | BeginNested { body: child, .. },
                    ) => vec![child],
                    Use(_) | Verbatim(_) | ScriptContext | Break(..) | Continue(_) | Return(None) | Instruction(_) => vec![],
                }
            }
        }

        impl Statement {
            pub fn $statement_method(&$($mutability)? self) -> Vec<&$($mutability)? Expr> {
                match self {
                    Self::Let(binding) => binding.initializer.$iterate().chain(binding.else_block.$iterate()).collect(),
                    Self::Semi(expr) | Self::Unit(expr) => vec![expr],
                }
            }
        }
    };
}

define_children!(get_children, get_children, iter,);
define_children!(get_children_mut, get_children_mut, iter_mut, mut);

impl Expr {
    pub fn new(kind: ExprKind, span: Span) -> Self {
        let mut expr = Self { kind, span, contains_suspension: false, is_temporary: false, is_scope_root: false };
        expr.update_suspension();
        expr
    }

    pub fn make_block(statements: Vec<Statement>, tail: Option<Self>, span: Span) -> Self {
        Self::new(ExprKind::Block(Block { target: None, statements, tail: tail.map(Box::new) }), span)
    }

    pub fn into_scope(self) -> Self {
        let span = self.span;
        Self::new(ExprKind::Scope(Box::new(self)), span)
    }

    /// Makes it the root of a temporary scope. rustc's HIR has no parentheses.
    pub fn into_root_scope(mut self) -> Self {
        self.mark_scope_root();
        self.into_scope()
    }

    fn mark_scope_root(&mut self) {
        self.is_scope_root = true;
        if let ExprKind::Operation(syntax, operands) = &mut self.kind
            && let syn::Expr::Paren(_) = **syntax
        {
            operands[0].mark_scope_root();
        }
    }

    /// Whether `is_scope_root` can affect the order of its drops.
    pub fn has_operand_before_temporary(&self) -> bool {
        let ExprKind::Operation(syntax, operands) = &self.kind else { return false };
        match &**syntax {
            syn::Expr::Paren(_) => operands[0].has_operand_before_temporary(),
            syn::Expr::Binary(binary) if get_operator_kind(&binary.op) == OperatorKind::Comparison => false,
            syn::Expr::Call(_) if operands.len() == 2 && matches!(operands[0].kind, ExprKind::Verbatim(_)) => false,
            _ => operands.len() > 1 && self.has_inner_temporaries(),
        }
    }

    /// Recomputes `contains_suspension` from the children.
    fn update_suspension(&mut self) {
        self.contains_suspension = matches!(self.kind, ExprKind::Suspend(_))
            || self.get_children().iter().any(|child| child.contains_suspension);
    }

    /// Calls `visit` on this expression and on each descendant, parents first.
    pub fn visit_descendants<'e>(&'e self, visit: &mut impl FnMut(&'e Self)) {
        visit(self);
        self.get_children().into_iter().for_each(|child| child.visit_descendants(visit));
    }

    pub fn any_descendant(&self, predicate: &impl Fn(&Self) -> bool) -> bool {
        predicate(self) || self.get_children().into_iter().any(|child| child.any_descendant(predicate))
    }

    pub fn collect_uses(&self) -> Vec<&Use> {
        let mut uses = Vec::new();
        self.visit_descendants(&mut |expr| uses.extend(expr.as_use()));
        uses
    }

    pub fn as_use(&self) -> Option<&Use> {
        if let ExprKind::Use(local_use) = &self.kind { Some(local_use) } else { None }
    }

    /// The children whose temporaries have the same scope as this expression's.
    pub fn get_children_in_scope(&self) -> Vec<&Self> {
        match &self.kind {
            ExprKind::Scope(_) | ExprKind::Closure(..) | ExprKind::Macro(_) => vec![],
            ExprKind::Block(block) => block.tail.as_deref().into_iter().collect(),
            _ => self.get_children(),
        }
    }

    /// Whether evaluating it may leave a temporary alive, besides its own value.
    pub fn has_inner_temporaries(&self) -> bool {
        matches!(self.kind, ExprKind::Macro(_)) || self.get_children_in_scope().into_iter().any(Self::has_temporaries)
    }

    pub fn has_temporaries(&self) -> bool {
        self.is_temporary || self.has_inner_temporaries()
    }

    /// The operand of a field access, an index, a dereference or parentheses around a place.
    pub fn get_place_base(&self) -> Option<&Self> {
        let ExprKind::Operation(syntax, operands) = &self.kind else { return None };
        match **syntax {
            syn::Expr::Field(_) | syn::Expr::Index(_) => operands.first(),
            syn::Expr::Unary(syn::ExprUnary { op: syn::UnOp::Deref(_), .. }) => operands.first(),
            syn::Expr::Paren(_) => operands.first().filter(|inner| inner.is_place()),
            _ => None,
        }
    }

    /// Calls `visit` on this expression and on each descendant whose temporaries have the same scope.
    pub fn visit_scope<'e>(&'e self, visit: &mut impl FnMut(&'e Self)) {
        self.get_children_in_scope().into_iter().for_each(|child| child.visit_scope(visit));
        visit(self);
    }

    /// Whether it is a closure or an `async` block, in any parentheses.
    pub fn is_closure(&self) -> bool {
        match &self.kind {
            ExprKind::Operation(syntax, operands) if let syn::Expr::Paren(_) = **syntax => operands[0].is_closure(),
            kind => matches!(kind, ExprKind::Closure(..)),
        }
    }

    pub fn is_place(&self) -> bool {
        self.as_use().is_some() || self.get_place_base().is_some()
    }

    /// Whether it is a condition with a `let`.
    pub fn is_let_chain(&self) -> bool {
        match &self.kind {
            ExprKind::Let(..) => true,
            ExprKind::Operation(syntax, operands) => is_logical_and(syntax) && operands.iter().any(Self::is_let_chain),
            _ => false,
        }
    }

    /// Whether it is a temporary, or a place or borrow inside one.
    fn is_in_temporary(&self) -> bool {
        match &self.kind {
            _ if self.is_temporary => true,
            ExprKind::Operation(syntax, operands) if is_borrow(syntax) => operands[0].is_in_temporary(),
            _ => self.get_place_base().is_some_and(Self::is_in_temporary),
        }
    }

    /// Whether, as the initializer of a `let`, it may extend a temporary. Any call may be a constructor.
    fn may_extend_temporary(&self) -> bool {
        let extending_children = match &self.kind {
            ExprKind::Operation(syntax, operands) => match **syntax {
                _ if is_borrow(syntax) && operands[0].is_in_temporary() => return true,
                syn::Expr::MethodCall(_) | syn::Expr::Binary(_) | syn::Expr::Assign(_) => vec![],
                _ => self.get_children(),
            },
            ExprKind::Scope(_) => self.get_children(),
            ExprKind::If(..) => self.get_children().split_off(1),
            ExprKind::Block(_) => self.get_children_in_scope(),
            ExprKind::Match(_, arms) => arms.iter().map(|arm| &arm.body).collect(),
            _ => vec![],
        };
        extending_children.into_iter().any(Self::may_extend_temporary)
    }
}

impl Let {
    pub fn may_extend_temporary(&self) -> bool {
        self.initializer.as_ref().is_some_and(|initializer| {
            initializer.may_extend_temporary()
                || (self.pattern.ref_mutability.is_some() && initializer.is_in_temporary())
        })
    }
}

impl Arm {
    /// Whether its guard may borrow a binding's own variable. Such a borrow may outlive the guard, so the binding cannot move.
    pub fn may_guard_borrow_variable(&self) -> bool {
        fn may_borrow(expr: &Expr, bindings: &[LocalId]) -> bool {
            match &expr.kind {
                ExprKind::Use(Use { local, path, mode, capture, .. }) => {
                    bindings.contains(local)
                        && path.is_empty()
                        && (*mode != UseMode::Value || *capture != Capture::None)
                }
                // The signatures of `PartialEq` and `PartialOrd` let no borrow escape.
                ExprKind::Operation(syntax, operands) if matches!(&**syntax, syn::Expr::Binary(binary) if get_operator_kind(&binary.op) == OperatorKind::Comparison) =>
                {
                    let is_uncaptured =
                        |operand: &Expr| operand.as_use().is_some_and(|found| found.capture == Capture::None);
                    operands.iter().any(|operand| !is_uncaptured(operand) && may_borrow(operand, bindings))
                }
                _ => expr.get_children().into_iter().any(|child| may_borrow(child, bindings)),
            }
        }
        self.guard.as_ref().is_some_and(|guard| may_borrow(guard, &self.pattern.bindings))
    }
}

impl Statement {
    pub fn contains_suspension(&self) -> bool {
        self.get_children().iter().any(|child| child.contains_suspension)
    }
}

impl Pattern {
    /// The local of a pattern that is just `name` or `mut name`.
    pub fn get_simple_binding(&self) -> Option<LocalId> {
        crate::parse::signature::get_simple_binding(&self.syntax).map(|_| self.bindings[0])
    }

    pub fn may_move(&self) -> bool {
        !matches!(self.moves, PatternMoves::Nothing)
    }
}

pub fn is_borrow(syntax: &syn::Expr) -> bool {
    matches!(syntax, syn::Expr::Reference(_) | syn::Expr::RawAddr(_))
}

pub fn is_compound_assignment(syntax: &syn::Expr) -> bool {
    matches!(syntax, syn::Expr::Binary(binary) if get_operator_kind(&binary.op) == OperatorKind::CompoundAssign)
}

pub fn is_logical_and(syntax: &syn::Expr) -> bool {
    matches!(syntax, syn::Expr::Binary(syn::ExprBinary { op: BinOp::And(_), .. }))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OperatorKind {
    /// Takes both operands by value.
    Arithmetic,
    Comparison,
    Lazy,
    CompoundAssign,
}

pub fn get_operator_kind(operator: &BinOp) -> OperatorKind {
    use BinOp::*;
    match operator {
        Add(_) | Sub(_) | Mul(_) | Div(_) | Rem(_) | BitXor(_) | BitAnd(_) | BitOr(_) | Shl(_) | Shr(_) => {
            OperatorKind::Arithmetic
        }
        Eq(_) | Lt(_) | Le(_) | Ne(_) | Ge(_) | Gt(_) => OperatorKind::Comparison,
        And(_) | Or(_) => OperatorKind::Lazy,
        _ => OperatorKind::CompoundAssign,
    }
}

/// The operands of an [`ExprKind::Operation`]'s syntax node, in source order.
pub fn get_operands_mut(syntax: &mut syn::Expr) -> Option<Vec<&mut syn::Expr>> {
    use syn::Expr::*;
    Some(match syntax {
        Array(syn::ExprArray { elems, .. }) | Tuple(syn::ExprTuple { elems, .. }) => elems.iter_mut().collect(),
        Assign(syn::ExprAssign { left, right, .. })
        | Binary(syn::ExprBinary { left, right, .. })
        | Index(syn::ExprIndex { expr: left, index: right, .. }) => vec![left, right],
        Call(syn::ExprCall { func: first, args, .. })
        | MethodCall(syn::ExprMethodCall { receiver: first, args, .. }) => {
            [&mut **first].into_iter().chain(args).collect()
        }
        Await(syn::ExprAwait { base: operand, .. })
        | Cast(syn::ExprCast { expr: operand, .. })
        | Field(syn::ExprField { base: operand, .. })
        | Paren(syn::ExprParen { expr: operand, .. })
        | RawAddr(syn::ExprRawAddr { expr: operand, .. })
        | Reference(syn::ExprReference { expr: operand, .. })
        | Repeat(syn::ExprRepeat { expr: operand, .. })
        | Try(syn::ExprTry { expr: operand, .. })
        | Unary(syn::ExprUnary { expr: operand, .. }) => vec![operand],
        Range(range) => range.start.as_deref_mut().into_iter().chain(range.end.as_deref_mut()).collect(),
        Return(syn::ExprReturn { expr: value, .. }) => value.as_deref_mut().into_iter().collect(),
        Struct(syn::ExprStruct { fields, rest, .. }) => {
            fields.iter_mut().map(|field| &mut field.expr).chain(rest.as_deref_mut()).collect()
        }
        _ => return None,
    })
}
