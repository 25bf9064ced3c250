//! Pass 2: turns the syntax tree into the HIR. It resolves locals and labels, records how each
//! place is used, and marks temporaries and their scopes. Syntax that it does not know is unsupported.

mod attributes;
mod expressions;
pub mod hir;
mod local_kinds;
mod macros;
mod operations;
mod patterns;
mod promotion;
pub mod queries;
mod statements;

pub use hir::Unsupported;

use crate::parse::Function;
use crate::parse::signature::get_simple_binding;
use crate::tokens::{get_unraw_name, have_same_syntax_context};
use hir::*;
use proc_macro2::{Ident, Span};

type Resolved<T> = Result<T, Unsupported>;

/// A local that is in scope.
struct VisibleLocal {
    name: String,
    id: LocalId,
    /// The number of enclosing closures at its declaration.
    closure_depth: usize,
    loop_depth: usize,
}

/// A loop or a labelled block that is in scope.
struct VisibleTarget {
    id: TargetId,
    label: Option<Ident>,
    is_loop: bool,
}

struct Resolver<'f> {
    function: &'f Function,
    declarations: Declarations,
    visible_locals: Vec<VisibleLocal>,
    visible_targets: Vec<VisibleTarget>,
    /// For each enclosing closure or `async` block, whether it is `move`.
    closures: Vec<bool>,
    loop_depth: usize,
    expression_depth: usize,
    is_in_macro: bool,
}

pub fn resolve_body(function: &Function) -> Resolved<Body> {
    if let Some(span) = function.opaque_output {
        return report_unsupported(span, "an `impl Trait` result", "name the type, or box it");
    }
    let mut resolver = Resolver {
        function,
        declarations: Declarations::default(),
        visible_locals: Vec::new(),
        visible_targets: Vec::new(),
        closures: Vec::new(),
        loop_depth: 0,
        expression_depth: 0,
        is_in_macro: false,
    };
    resolver.check_function_attributes()?;
    let mut parameters = Vec::new();
    for parameter in &function.parameters {
        let kind = local_kinds::get_type_kind(&parameter.ty);
        let binding = get_simple_binding(&parameter.pattern);
        let local = resolver.declare_local(&parameter.name, binding.is_none_or(|name| name.mutability.is_some()), kind);
        let (pattern, name) = (&parameter.pattern, &parameter.name);
        let destructuring = match binding.is_none().then(|| syn::parse_quote!(let #pattern = #name;)) {
            Some(syn::Stmt::Local(statement)) => Some(resolver.resolve_let(&statement)?),
            _ => None,
        };
        parameters.push((local, destructuring));
    }
    let block = resolver.resolve_function_block()?;
    Ok(Body { declarations: resolver.declarations, parameters, block })
}

impl Resolver<'_> {
    fn declare_local(&mut self, ident: &Ident, is_mutable: bool, kind: LocalKind) -> LocalId {
        let id = self.declarations.locals.len();
        self.declarations.locals.push(Local { ident: ident.clone(), is_mutable, kind });
        let (closure_depth, loop_depth) = (self.closures.len(), self.loop_depth);
        self.visible_locals.push(VisibleLocal { name: get_unraw_name(ident), id, closure_depth, loop_depth });
        id
    }

    fn find_visible_local(&self, ident: &Ident) -> Option<&VisibleLocal> {
        let name = get_unraw_name(ident);
        self.visible_locals.iter().rfind(|local| local.name == name)
    }

    /// Returns `None` if `ident` names no local.
    fn resolve_use(&mut self, ident: &Ident, path: Vec<Projection>, mode: UseMode) -> Resolved<Option<Expr>> {
        let Some(&VisibleLocal { id: local, closure_depth, loop_depth, .. }) = self.find_visible_local(ident) else {
            return Ok(None);
        };
        check_syntax_context(ident.span(), self.declarations.locals[local].ident.span())?;
        let capture = match self.closures[closure_depth..] {
            [] => Capture::None,
            [true, ..] => Capture::ByMove,
            ref closures if closures.contains(&true) => Capture::ByInnerMove,
            _ => Capture::ByReference,
        };
        let (id, is_in_macro) = (self.declarations.allocate_node_id(), self.is_in_macro);
        let is_repeated = self.loop_depth > loop_depth;
        let local_use = Use { id, local, ident: ident.clone(), path, mode, capture, is_in_macro, is_repeated };
        Ok(Some(Expr::new(ExprKind::Use(local_use), ident.span())))
    }

    /// Ends the scope of the locals that `resolve` declares.
    fn with_local_scope<T>(&mut self, resolve: impl FnOnce(&mut Self) -> Resolved<T>) -> Resolved<T> {
        let local_count = self.visible_locals.len();
        let result = resolve(self);
        self.visible_locals.truncate(local_count);
        result
    }

    /// The edition of a block's or an `if`'s own tokens decides when its temporaries are dropped.
    fn check_edition(&self, span: Span) -> Resolved<()> {
        check_syntax_context(span, self.function.block.brace_token.span.open())
    }
}

impl Declarations {
    pub fn allocate_node_id(&mut self) -> NodeId {
        self.node_count += 1;
        self.node_count
    }
}

fn check_syntax_context(span: Span, expected: Span) -> Resolved<()> {
    if have_same_syntax_context(span, expected) {
        return Ok(());
    }
    report_unsupported(span, "tokens from different macro expansions", "write the whole body in one place")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn resolve_source(source: &str) -> Body {
        resolve_body(&Function::parse_for_test(source, 2024)).unwrap()
    }

    #[test]
    fn a_use_resolves_to_the_innermost_local() {
        let body = resolve_source("async fn f(a: u8) { let a = a; { let a = a; } a }");
        assert_eq!(body.block.collect_uses().iter().map(|local_use| local_use.local).collect::<Vec<_>>(), [0, 1, 1]);
    }

    #[test]
    fn a_use_records_its_context() {
        use UseMode::*;
        let body = resolve_source(
            r#"async fn f(a: A) { a.f.m(a); &a; a[0]; a = 1; match a { Some(b) => 1 }; let _ = a; print!("{a}"); }"#,
        );
        let modes: Vec<_> = body.block.collect_uses().iter().map(|local_use| local_use.mode).collect();
        assert_eq!(modes, [Receiver, Value, Shared, Place, Assign, Scrutinee, Inspect, Shared]);
    }

    #[test]
    fn a_declaration_determines_a_local_kind() {
        use LocalKind::*;
        let body = resolve_source("async fn f(a: u8, b: &A, c: &mut A, d: A) { let (e, f) = (0, g()); let A(h) = b; }");
        let kinds: Vec<_> = body.declarations.locals.iter().map(|local| local.kind).collect();
        assert_eq!(kinds, [Scalar, Copy, Reborrowed, Owned, Scalar, Owned, Copy]);
    }
}
