//! Pass 1: turns the attribute's tokens into a [`Function`].

pub mod async_trait;
pub mod block_syntax;
pub mod cfg;
mod fingerprint;
pub mod for_await;
pub mod groups;
pub mod lifetimes;
pub mod macros;
pub mod movable;
pub mod opaque;
mod options;
pub mod signature;

pub use options::{Lowering, Options};
pub use signature::Parameter;

use movable::MovableCoroutine;
use opaque::OpaqueCoroutine;
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use syn::visit_mut::{self, VisitMut};
use syn::{Type, parse_quote};

/// The deepest nesting of brackets that a function may have, and of expressions that explicit states may have.
pub const MAX_DEPTH: usize = 256;

/// What `co_yield!(value)` yields in the body of an expression macro.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockForm {
    /// `value`
    Items,
    /// `Ok(value)`
    OkItems,
}

#[derive(Debug)]
pub struct Function {
    pub name: Ident,
    pub attrs: Vec<syn::Attribute>,
    pub is_async: bool,
    pub is_unsafe: bool,
    pub parameters: Vec<Parameter>,
    /// The declared return type, with `_` for each `impl Trait`. For an opaque coroutine, its named equivalent.
    pub output: Type,
    /// The first `impl Trait` that `output` has lost.
    pub opaque_output: Option<Span>,
    /// Where an opaque coroutine keeps its frame.
    pub storage: Option<opaque::Storage>,
    /// `None` unless the coroutine is held by value. `output` is then its promise.
    pub movable: Option<MovableCoroutine>,
    /// What identifies such a function in its snapshots.
    pub fingerprint: Option<u64>,
    /// `None` unless the body is that of an expression macro.
    pub block_form: Option<BlockForm>,
    pub block: syn::Block,
    /// `block`, without what `#[cfg]` disables once [`cfg::configure_function`] has run.
    pub configured_block: syn::Block,
    /// The first predicate that has been evaluated for that.
    pub first_cfg: Option<Span>,
    pub options: Options,
    pub edition: u16,
    /// The hygiene of a macro of the user's crate. Debuggers see the location of such a token, and coverage does not.
    pub local_macro_span: Span,
}

impl Function {
    pub fn new(function: syn::ImplItemFn, options: Options, edition: u16) -> Self {
        let coroutine = OpaqueCoroutine::recognize(&function.sig).and_then(Result::ok);
        let movable = MovableCoroutine::recognize(&function.sig).and_then(Result::ok);
        let fingerprint = movable.as_ref().map(|_| fingerprint::compute_fingerprint(&function));
        let mut output = match (&coroutine, &movable) {
            (Some(coroutine), _) => coroutine.get_named_type(),
            (_, Some(movable)) => movable.promise.clone(),
            _ => signature::get_output_type(&function.sig),
        };
        let mut eraser = OpaqueEraser(None);
        eraser.visit_type_mut(&mut output);
        let block = function.block;
        Self {
            is_async: function.sig.asyncness.is_some(),
            is_unsafe: matches!(function.sig.safety, syn::Safety::Unsafe(_)),
            parameters: signature::get_parameters(&function.sig),
            name: function.sig.ident,
            attrs: function.attrs,
            output,
            opaque_output: eraser.0,
            storage: coroutine.map(|coroutine| coroutine.storage),
            movable,
            fingerprint,
            block_form: None,
            configured_block: block.clone(),
            first_cfg: None,
            block,
            options,
            edition,
            local_macro_span: Span::mixed_site(),
        }
    }

    #[cfg(test)]
    pub fn parse_for_test(source: &str, edition: u16) -> Self {
        Self::new(syn::parse_str(source).unwrap(), Options::default(), edition)
    }
}

/// `Option<impl Debug>` becomes `Option<_>`.
struct OpaqueEraser(Option<Span>);

impl VisitMut for OpaqueEraser {
    fn visit_type_mut(&mut self, ty: &mut Type) {
        match ty {
            Type::ImplTrait(opaque) => {
                self.0.get_or_insert(opaque.impl_token.span);
                *ty = parse_quote!(_);
            }
            _ => visit_mut::visit_type_mut(self, ty),
        }
    }
}

/// Rejects brackets nested over [`MAX_DEPTH`] deep, before the recursive parser sees them.
pub fn check_depth(tokens: TokenStream, depth: usize) -> syn::Result<()> {
    tokens.into_iter().try_for_each(|token| match token {
        TokenTree::Group(group) if depth == MAX_DEPTH => Err(syn::Error::new(
            group.span_open(),
            format!("#[coro] cannot take code nested over {MAX_DEPTH} deep; move a part to a function or a `let`"),
        )),
        TokenTree::Group(group) => check_depth(group.stream(), depth + 1),
        _ => Ok(()),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_opaque_output_is_left_to_inference() {
        let function = Function::parse_for_test("async fn f() -> Option<impl Debug> {}", 2024);
        assert_eq!(function.output, parse_quote!(Option<_>));
        assert!(function.opaque_output.is_some());
    }

    #[test]
    fn a_pattern_parameter_gets_a_generated_name() {
        let function = Function::parse_for_test("async fn f(&self, mut a: u8, (b, _): (u8, u8), Unit: Unit) {}", 2024);
        let names: Vec<_> = function.parameters.iter().map(|parameter| parameter.name.to_string()).collect();
        assert_eq!(names, ["self", "a", "__parameter2", "__parameter3"]);
    }
}
