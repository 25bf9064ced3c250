//! What a declaration shows of a local's type.
//!
//! Each conclusion holds for every type, except that a primitive's name and `Option` are assumed to be
//! std's. A `Copy` bound on every write of such a slot confirms that.

use super::Resolver;
use super::hir::{Expr, ExprKind, LocalKind};
use syn::{GenericArgument, Lit, PathArguments, Type};

const PRIMITIVE_TYPES: [&str; 16] = [
    "bool", "char", "f32", "f64", "i128", "i16", "i32", "i64", "i8", "isize", "u128", "u16", "u32", "u64", "u8",
    "usize",
];

pub fn get_type_kind(ty: &Type) -> LocalKind {
    match ty {
        Type::Reference(reference) if reference.mutability.is_some() => LocalKind::Reborrowed,
        Type::Reference(_) => LocalKind::Copy,
        Type::Group(syn::TypeGroup { elem, .. }) | Type::Paren(syn::TypeParen { elem, .. }) => get_type_kind(elem),
        Type::Array(array) => get_aggregate_kind([get_type_kind(&array.elem)]),
        Type::Tuple(tuple) => get_aggregate_kind(tuple.elems.iter().map(get_type_kind)),
        Type::Path(syn::TypePath { qself: None, path, .. }) if path.segments.len() == 1 => {
            let segment = &path.segments[0];
            match &segment.arguments {
                PathArguments::None if PRIMITIVE_TYPES.iter().any(|name| segment.ident == name) => LocalKind::Scalar,
                PathArguments::AngleBracketed(arguments)
                    if segment.ident == "Option"
                        && let Some(GenericArgument::Type(payload)) = arguments.args.first() =>
                {
                    get_aggregate_kind([get_type_kind(payload)])
                }
                _ => LocalKind::Owned,
            }
        }
        _ => LocalKind::Owned,
    }
}

/// A `&mut` can be moved out of an aggregate, so only a `Copy` one is not `Owned`.
fn get_aggregate_kind(elements: impl IntoIterator<Item = LocalKind>) -> LocalKind {
    match elements.into_iter().max().unwrap_or(LocalKind::Scalar) {
        LocalKind::Reborrowed => LocalKind::Owned,
        kind => kind,
    }
}

impl Resolver<'_> {
    /// The kind of an uncoerced value, which is also that of any by-value binding of a pattern that matches it.
    pub(super) fn get_value_kind(&self, expr: &Expr) -> LocalKind {
        match &expr.kind {
            ExprKind::Use(local_use) => match self.declarations.locals[local_use.local].kind {
                // An overloaded `Deref` may lead to a lifetime.
                LocalKind::Scalar if !local_use.path.is_empty() => LocalKind::Copy,
                kind => kind,
            },
            ExprKind::Verbatim(syntax) if let syn::Expr::Lit(literal) = &**syntax => match literal.lit {
                Lit::Bool(_) | Lit::Byte(_) | Lit::Char(_) | Lit::Float(_) | Lit::Int(_) => LocalKind::Scalar,
                _ => LocalKind::Copy,
            },
            ExprKind::ScriptContext => LocalKind::Reborrowed,
            ExprKind::Operation(syntax, operands) => match &**syntax {
                syn::Expr::Reference(reference) if reference.mutability.is_some() => LocalKind::Reborrowed,
                syn::Expr::Reference(_) => LocalKind::Copy,
                syn::Expr::Binary(_)
                    if operands.iter().all(|operand| self.get_value_kind(operand) == LocalKind::Scalar) =>
                {
                    LocalKind::Scalar
                }
                syn::Expr::Cast(cast) => get_type_kind(&cast.ty),
                syn::Expr::Paren(_) => self.get_value_kind(&operands[0]),
                syn::Expr::Tuple(_) | syn::Expr::Repeat(_) => {
                    get_aggregate_kind(operands.iter().map(|operand| self.get_value_kind(operand)))
                }
                _ => LocalKind::Owned,
            },
            _ => LocalKind::Owned,
        }
    }
}

/// The kind of an iterator's items. Only `Copy` types implement the unstable `Step` that a range needs.
pub fn get_item_kind(iterator: &syn::Expr) -> LocalKind {
    if matches!(iterator, syn::Expr::Range(_)) { LocalKind::Scalar } else { LocalKind::Owned }
}
