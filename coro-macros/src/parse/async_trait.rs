//! Methods that `#[async_trait]` has already rewritten, as it runs before the attributes inside it.

use quote::ToTokens;
use syn::visit::Visit;
use syn::{Expr, Pat, Stmt};

pub fn is_rewritten(sig: &syn::Signature) -> bool {
    sig.generics.lifetimes().any(|parameter| parameter.lifetime.ident == "async_trait")
}

/// Turns such a method back into the `async fn` that its boxed block stands for. Returns whether it was one.
pub fn unbox_method(function: &mut syn::ImplItemFn) -> bool {
    let mut output = Output(None);
    output.visit_return_type(&function.sig.output);
    if let (true, Some(output), [Stmt::Expr(Expr::Call(boxing), None)]) =
        (is_rewritten(&function.sig), output.0, &function.block.stmts[..])
        && let Some(Expr::Async(body)) = boxing.args.first()
    {
        function.block.stmts = body.block.stmts.clone();
        simplify_wrapper(&mut function.block.stmts);
        function.sig.output = syn::parse_quote!(-> #output);
        function.sig.asyncness = Some(Default::default());
        return true;
    }
    false
}

/// Rewrites the statements around the user's block as equivalent ones that can get explicit states.
///
/// `if let Some(__ret) = None::<T> { .. }` is removed, and a final `let _: () = BLOCK;` becomes `let __ret: () = BLOCK;`.
fn simplify_wrapper(statements: &mut Vec<Stmt>) {
    const NEVER_MATCHES: &str = "let::core::option::Option::Some(__ret)=::core::option::Option::None::<";
    if let Some(Stmt::Expr(Expr::If(syn::ExprIf { cond, else_branch: None, .. }), _)) = statements.first()
        && matches!(&**cond, Expr::Let(condition) if matches!(*condition.expr, Expr::Path(_)))
        && cond.to_token_stream().to_string().replace(char::is_whitespace, "").starts_with(NEVER_MATCHES)
    {
        statements.remove(0);
    }
    if let Some(Stmt::Local(syn::Local { pat: Pat::Type(typed), init: Some(init), .. })) = statements.last_mut()
        && matches!((&*typed.pat, &*init.expr), (Pat::Wild(_), Expr::Block(_)))
        && *typed.ty == syn::parse_quote!(())
    {
        *typed.pat = syn::parse_quote!(__ret);
    }
}

/// The `T` of the outermost `Output = T`.
struct Output(Option<syn::Type>);

impl Visit<'_> for Output {
    fn visit_assoc_type(&mut self, binding: &syn::AssocType) {
        self.0.get_or_insert_with(|| binding.ty.clone());
    }
}
