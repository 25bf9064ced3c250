//! Blocks, statements and items.

use super::hir::*;
use super::local_kinds::get_type_kind;
use super::{Resolved, Resolver};
use crate::parse::signature::get_simple_binding;
use crate::tokens::{contains_ident, get_unraw_name};
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{Item, Pat, Stmt, UseTree};

impl Resolver<'_> {
    /// The items of the outermost block are left out: `emit` prints them once, around both copies of the body.
    pub(super) fn resolve_function_block(&mut self) -> Resolved<Expr> {
        let block = &self.function.configured_block;
        // Whether the statement before it is the tail would depend on the predicate.
        if let Some(Stmt::Item(item)) = block.stmts.last()
            && contains_ident(item.to_token_stream(), &|ident| ident == "cfg" || ident == "cfg_attr")
        {
            return report_unsupported(item.span(), "a conditional item at the end of the body", "move it up");
        }
        let mut statements = Vec::new();
        for statement in &block.stmts {
            match statement {
                Stmt::Item(item) => self.check_hoisted_item(item)?,
                _ => statements.push(statement),
            }
        }
        Ok(self.resolve_statements(&statements, block, None, true)?.into_scope())
    }

    fn check_hoisted_item(&self, item: &Item) -> Resolved<()> {
        let declared_names = match item {
            Item::Use(import) if !has_glob(&import.tree) => import.tree.to_token_stream(),
            Item::Const(syn::ItemConst { ident, .. })
            | Item::Enum(syn::ItemEnum { ident, .. })
            | Item::Fn(syn::ItemFn { sig: syn::Signature { ident, .. }, .. })
            | Item::Static(syn::ItemStatic { ident, .. })
            | Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Trait(syn::ItemTrait { ident, .. })
            | Item::Type(syn::ItemType { ident, .. }) => ident.to_token_stream(),
            Item::Impl(_) => return Ok(()),
            _ => return report_unsupported(item.span(), "a macro, module or glob import in the body", MOVE_ITEM),
        };
        // An item hides a variable of an enclosing block, whatever its hygiene.
        let is_generated =
            |ident: &syn::Ident| ["allocator", "promise", "return_type"].iter().any(|name| ident == name);
        let patterns = Vec::from_iter(self.function.parameters.iter().map(|parameter| &parameter.pattern));
        let is_in_parameter = |ident: &syn::Ident| {
            contains_ident(quote::quote!(#(#patterns)*), &|other| get_unraw_name(other) == get_unraw_name(ident))
        };
        if contains_ident(declared_names, &|ident| is_generated(ident) || is_in_parameter(ident)) {
            return report_unsupported(
                item.span(),
                "an item with a name from a parameter's pattern, or that of a generated variable",
                "rename the item",
            );
        }
        Ok(())
    }

    /// A block that is a temporary scope, such as a branch or a loop's body.
    pub(super) fn resolve_scoped_block(&mut self, block: &syn::Block) -> Resolved<Expr> {
        Ok(self.resolve_statements(&Vec::from_iter(&block.stmts), block, None, true)?.into_scope())
    }

    pub(super) fn resolve_block(&mut self, block: &syn::Block, target: Option<TargetId>) -> Resolved<Expr> {
        self.resolve_statements(&Vec::from_iter(&block.stmts), block, target, false)
    }

    fn resolve_statements(
        &mut self,
        syntax: &[&Stmt],
        block: &syn::Block,
        target: Option<TargetId>,
        is_scope: bool,
    ) -> Resolved<Expr> {
        let span = block.brace_token.span.join();
        self.check_edition(span)?;
        let mut statements: Vec<_> =
            self.with_local_scope(|this| syntax.iter().map(|statement| this.resolve_statement(statement)).collect())?;
        let has_tail = !matches!(block.stmts.last(), Some(Stmt::Item(_)));
        let mut tail = match statements.pop_if(|statement| has_tail && matches!(statement, Statement::Unit(_))) {
            Some(Statement::Unit(tail)) => Some(tail),
            _ => None,
        };
        // Before edition 2024 a tail's temporaries outlive the block's locals, if it has any.
        let has_locals = statements.iter().any(|statement| matches!(statement, Statement::Let(_)));
        if self.function.edition >= 2024 {
            tail = tail.map(Expr::into_root_scope);
        } else if is_scope && !has_locals {
            tail = tail.map(Expr::into_scope);
        }
        Ok(Expr::new(ExprKind::Block(Block { target, statements, tail: tail.map(Box::new) }), span))
    }

    fn resolve_statement(&mut self, statement: &Stmt) -> Resolved<Statement> {
        let (expr, has_semicolon) = match statement {
            Stmt::Local(local) => return Ok(Statement::Let(Box::new(self.resolve_let(local)?))),
            Stmt::Item(_) => unreachable!("`check_attributes` has rejected it"),
            Stmt::Expr(expr, semicolon) => (self.resolve_value(expr)?, semicolon.is_some()),
            Stmt::Macro(call) => (self.resolve_macro(&call.mac)?, call.semi_token.is_some()),
        };
        Ok(if has_semicolon { Statement::Semi(expr) } else { Statement::Unit(expr) })
    }

    pub(super) fn resolve_let(&mut self, local: &syn::Local) -> Resolved<Let> {
        let (syntax, ty) = match &local.pat {
            Pat::Type(typed) => (&*typed.pat, Some((*typed.ty).clone())),
            pattern => (pattern, None),
        };
        let initializer = local.init.as_ref().map(|init| match get_simple_binding(syntax) {
            Some(_) => self.resolve_value(&init.expr),
            None => self.resolve_scrutinee(&init.expr, &[syntax]),
        });
        let initializer = initializer.transpose()?;
        let else_block = local.init.as_ref().and_then(|init| init.diverge.as_ref());
        let else_block = else_block.map(|(_, block)| self.resolve_scoped_expr(block)).transpose()?;
        let kind = match (&ty, &initializer) {
            (Some(ty), _) => get_type_kind(ty),
            (None, Some(initializer)) => self.get_value_kind(initializer),
            (None, None) => LocalKind::Owned,
        };
        let pattern = self.resolve_pattern(syntax, kind)?;
        if let (Pat::Tuple(tuple), None, Some(Expr { kind: ExprKind::Operation(operation, elements), .. })) =
            (syntax, &ty, &initializer)
            && matches!(**operation, syn::Expr::Tuple(_))
            && tuple.elems.iter().all(|element| get_simple_binding(element).is_some())
        {
            for (&binding, element) in pattern.bindings.iter().zip(elements) {
                self.declarations.locals[binding].kind = self.get_value_kind(element);
            }
        }
        Ok(Let { pattern, ty, initializer, else_block })
    }
}

pub const MOVE_ITEM: &str = "move it out of the function";

fn has_glob(tree: &UseTree) -> bool {
    match tree {
        UseTree::Path(path) => has_glob(&path.tree),
        UseTree::Group(group) => group.items.iter().any(has_glob),
        _ => matches!(tree, UseTree::Glob(_)),
    }
}
