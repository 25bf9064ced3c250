//! Rewrites each `#[coro] async fn` as a generator that yields wherever the original suspends.

use crate::syntax::edit_arguments;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Block, Expr, GenericParam, Lifetime, ReturnType, Signature, Type, parse_quote};

/// Text that does not parse is left for rustc to report.
pub fn rewrite_unit(source: &str) -> String {
    let Ok(mut file) = syn::parse_file(source) else { return source.to_owned() };
    Functions.visit_file_mut(&mut file);
    file.into_token_stream().to_string()
}

struct Functions;

impl VisitMut for Functions {
    fn visit_item_fn_mut(&mut self, function: &mut syn::ItemFn) {
        rewrite_function(&function.attrs, &mut function.sig, &mut function.block);
    }

    fn visit_impl_item_fn_mut(&mut self, function: &mut syn::ImplItemFn) {
        rewrite_function(&function.attrs, &mut function.sig, &mut function.block);
    }
}

fn rewrite_function(attributes: &[Attribute], signature: &mut Signature, body: &mut Block) {
    if attributes.iter().any(is_coro) && signature.asyncness.take().is_some() {
        rewrite_signature(signature);
        Suspensions { item: quote!(()), can_await: false }.visit_block_mut(body);
    }
}

/// Whether `attribute` is `#[coro]`.
pub fn is_coro(attribute: &Attribute) -> bool {
    attribute.path().segments.last().is_some_and(|last| last.ident == "coro")
}

/// Declares a lifetime for each that the parameters elide, and returns the type of the result.
pub fn name_lifetimes(signature: &mut Signature) -> Type {
    let mut inputs = Elided { named: Vec::new(), reuse: None };
    signature.inputs.iter_mut().for_each(|input| inputs.visit_fn_arg_mut(input));
    let mut output = match &signature.output {
        ReturnType::Default => parse_quote!(()),
        ReturnType::Type(_, output) => (**output).clone(),
    };
    Elided { named: Vec::new(), reuse: inputs.named.first().cloned() }.visit_type_mut(&mut output);
    for lifetime in inputs.named {
        signature.generics.params.insert(0, parse_quote!(#lifetime));
    }
    output
}

/// Makes the function return `Yielding<'co, _>`, where all its parameters outlive `'co`.
fn rewrite_signature(signature: &mut Signature) {
    let output = name_lifetimes(signature);
    signature.output = parse_quote!(-> coro_probe::yielding::Yielding<'co, #output>);
    OpaqueBounds.visit_signature_mut(signature);
    for parameter in &mut signature.generics.params {
        match parameter {
            GenericParam::Lifetime(parameter) => parameter.bounds.push(parse_quote!('co)),
            GenericParam::Type(parameter) => parameter.bounds.push(parse_quote!('co)),
            GenericParam::Const(_) => {}
        }
    }
    signature.generics.params.insert(0, parse_quote!('co));
}

/// Names the elided lifetimes.
struct Elided {
    named: Vec<Lifetime>,
    /// The one lifetime to use, in a return type.
    reuse: Option<Lifetime>,
}

impl VisitMut for Elided {
    fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
        if lifetime.ident == "_" {
            let fresh = Lifetime::new(&format!("'elided{}", self.named.len()), lifetime.apostrophe);
            *lifetime = self.reuse.clone().unwrap_or(fresh);
            self.named.push(lifetime.clone());
        }
    }

    fn visit_type_reference_mut(&mut self, reference: &mut syn::TypeReference) {
        reference.lifetime.get_or_insert(parse_quote!('_));
        visit_mut::visit_type_reference_mut(self, reference);
    }

    fn visit_receiver_mut(&mut self, receiver: &mut syn::Receiver) {
        if let syn::ReceiverKind::Reference(_, lifetime, _) = &mut receiver.kind {
            lifetime.get_or_insert(parse_quote!('_));
        }
        visit_mut::visit_receiver_mut(self, receiver);
    }

    fn visit_type_impl_trait_mut(&mut self, _: &mut syn::TypeImplTrait) {}
}

/// Bounds each `impl Trait` by `'co`.
struct OpaqueBounds;

impl VisitMut for OpaqueBounds {
    fn visit_type_impl_trait_mut(&mut self, opaque: &mut syn::TypeImplTrait) {
        opaque.bounds.push(parse_quote!('co));
    }
}

/// Writes `pause().await` as a yield.
pub struct Suspensions {
    /// What each yield passes.
    pub item: TokenStream,
    /// If not, any other await becomes the loop that rustc makes of it.
    pub can_await: bool,
}

impl VisitMut for Suspensions {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if matches!(expr, Expr::Async(_) | Expr::Closure(_)) {
            return;
        }
        visit_mut::visit_expr_mut(self, expr);
        let Expr::Await(syn::ExprAwait { attrs, base, .. }) = expr else { return };
        let item = &self.item;
        *expr = if base.to_token_stream().to_string() == quote!(pause()).to_string() {
            parse_quote!(#(#attrs)* co_yield!(#item))
        } else if self.can_await {
            return;
        } else {
            parse_quote!(#(#attrs)* (match coro_probe::yielding::Polled::new(#base) {
                mut polled => loop {
                    match polled.poll_once() {
                        Some(output) => break output,
                        None => co_yield!(#item),
                    }
                },
            }))
        };
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        edit_arguments(call, |argument| self.visit_expr_mut(argument));
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}
}
