//! Drives an expansion, in two stages.
//!
//! The attribute rewrites the signature, and passes the function to `expand_body!` through a
//! `macro_rules!` that detects the user's edition. That macro learns the value of each `#[cfg]`, and runs the passes.

mod attributes;
mod block;
mod method_signature;
mod traits;

pub use block::expand_block;

use crate::classify::Plan;
use crate::lower::StateMachine;
use crate::parse::{self, Function, Lowering, Options, Parameter, async_trait, for_await, groups, signature};
use crate::resolve::Unsupported;
use crate::snapshot::SnapshotPlan;
use crate::{classify, emit, lower, resolve, snapshot};
use proc_macro2::{Span, TokenStream};
use quote::quote_spanned;
use syn::parse::{Parse, ParseStream};

pub fn expand_attribute(options: TokenStream, item: TokenStream) -> TokenStream {
    if let Err(error) = parse::check_depth(item.clone(), 0) {
        return TokenStream::from_iter([error.into_compile_error(), item]);
    }
    let item = groups::inline_fragments(item);
    if let Some(expanded) = traits::expand_trait_item(&options, &item) {
        return expanded;
    }
    let error = match syn::parse2(item.clone()) {
        Ok(function) => return rewrite_function(options, function, Ok(())),
        Err(_) if let Some((function, error)) = for_await::recover_signature(item.clone()) => {
            return rewrite_function(options, function, Err(error));
        }
        Err(error) if syn::parse2::<syn::Item>(item.clone()).is_err() => error,
        Err(_) => syn::Error::new(Span::call_site(), "#[coro] goes on a function with a body, a trait or an impl"),
    };
    TokenStream::from_iter([error.into_compile_error(), item])
}

/// `async fn f() { BODY }` becomes `fn f() -> Task<..> { expand_body! { EDITION [OPTIONS] async fn f() { BODY } } }`.
fn rewrite_function(option_tokens: TokenStream, mut function: syn::ImplItemFn, syntax: syn::Result<()>) -> TokenStream {
    let options = syn::parse2::<Options>(option_tokens.clone());
    let krate = options.as_ref().map_or_else(|_| Options::default().krate, |options| options.krate.clone());
    let options = syntax.and(options).and_then(|options| attributes::validate_attributes(&function).map(|()| options));
    let is_entry_point = attributes::is_entry_point(&function);
    match &options {
        Ok(options) if !is_entry_point => {
            if let Some(deferred) = attributes::defer_expansion(&function, options, &option_tokens) {
                return deferred;
            }
            if let Some(output) = &options.declared_output {
                (function.sig.asyncness, function.sig.output) = (None, syn::parse_quote!(-> #output));
            }
        }
        // Another macro would report errors of its own about the body that replaces the user's.
        Err(_) if !is_entry_point => function.attrs.retain(attributes::is_inert),
        _ => {}
    }
    let syn::ImplItemFn { attrs, vis, sig, block, .. } = &function;
    let body = match options.and_then(|options| signature::validate_signature(sig, &options)) {
        Ok(()) => request_body(&function, &krate, &option_tokens),
        Err(error) => make_error_body(error, &signature::get_parameters(sig)),
    };
    let (attrs, span) = (Vec::from_iter(attrs.iter().map(attributes::make_outer)), block.brace_token.span.join());
    if is_entry_point {
        let (sig, task) = (signature::name_parameters(sig), quote_mixed_site!((move || { #body })().await));
        return quote_spanned!(span=> #(#attrs)* #vis #sig { #task });
    }
    let (lints, rewritten) = signature::rewrite_signature(sig, &krate);
    let documented = sig.asyncness.map(|_| {
        let body = quote_mixed_site!(::core::unreachable!("only rustdoc may set `cfg(doc)`"));
        quote_spanned!(span=> #[cfg(doc)] #(#attrs)* #vis #sig { #body } #[cfg(not(doc))])
    });
    quote_spanned!(span=> #documented #(#attrs)* #lints #vis #rewritten { #body })
}

/// The statements that call `expand_body!` with the user's edition.
fn request_body(function: &syn::ImplItemFn, krate: &syn::Path, options: &TokenStream) -> TokenStream {
    // `_ | _` is an `expr` fragment from edition 2024 on, and a `pat` from 2021. The span gives the
    // fragment specifiers the user's edition.
    quote_spanned! {function.block.brace_token.span.open()=>
        macro_rules! __edition {
            ($_:expr, $m:path, $r:tt) => { $m!{ 2024 $r } };
            ($_:pat, $m:path, $r:tt) => { $m!{ 2021 $r } };
            (_ | _, $m:path, $r:tt) => { $m!{ 2018 $r } };
        }
        __edition! { _ | _, #krate::__private::expand_body, { [#options] #function } }
    }
}

/// A body that reports `error`, and leaves the function's callers working.
fn make_error_body(error: syn::Error, parameters: &[Parameter]) -> TokenStream {
    let uses = parameters.iter().map(|Parameter { name, attrs, .. }| {
        let conditions = attrs.iter().filter(|attr| attr.path().is_ident("cfg"));
        quote_mixed_site!(#(#conditions)* let _ = &#name;)
    });
    let error = error.into_compile_error();
    quote_mixed_site!({ #(#uses)* #error })
}

/// The input of `expand_body!`: `EDITION { [OPTIONS] FUNCTION } CFG_VALUES`.
struct Request {
    edition: u16,
    edition_span: Span,
    options: Options,
    function: syn::ImplItemFn,
    cfg_values: Vec<bool>,
}

impl Parse for Request {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let literal = input.parse::<syn::LitInt>()?;
        let (edition, edition_span) = (literal.base10_parse()?, literal.span());
        let (request, options);
        syn::braced!(request in input);
        syn::bracketed!(options in request);
        let cfg_values = std::iter::from_fn(|| input.parse::<syn::LitBool>().ok().map(|value| value.value)).collect();
        Ok(Self { edition, edition_span, options: options.parse()?, function: request.parse()?, cfg_values })
    }
}

pub fn expand_body(input: TokenStream) -> TokenStream {
    let Request { edition, edition_span, options, mut function, cfg_values } = match syn::parse2(input.clone()) {
        Ok(request) => request,
        Err(error) => return error.into_compile_error(),
    };
    let is_boxed = async_trait::unbox_method(&mut function);
    let mut function = Function { local_macro_span: edition_span, ..Function::new(function, options, edition) };
    if let Some(predicate) = parse::cfg::configure_function(&mut function, &cfg_values) {
        return request_cfg_value(&predicate, &function.options.krate, &input);
    }
    match run_passes(&function) {
        Ok(body) if is_boxed => quote_mixed_site!(Box::pin((move || { #body })())),
        Ok(body) => body,
        Err(error) => make_error_body(error, &function.parameters),
    }
}

/// Calls `expand_body!` again, with the value of `predicate` appended to its `input`.
fn request_cfg_value(predicate: &TokenStream, krate: &syn::Path, input: &TokenStream) -> TokenStream {
    quote_mixed_site!({
        #[cfg(#predicate)] { #krate::__private::expand_body! { #input true } }
        #[cfg(not(#predicate))] { #krate::__private::expand_body! { #input false } }
    })
}

fn build_explicit_states(function: &Function) -> Result<(StateMachine, Plan, Option<SnapshotPlan>), Unsupported> {
    let machine = lower::lower_body(function, resolve::resolve_body(function)?)?;
    let plan = classify::classify_machine(&machine)?;
    let plan_snapshots =
        |coroutine| snapshot::plan_snapshots(function, coroutine, &resolve::resolve_body(function)?, &machine, &plan);
    let snapshots = function.movable.as_ref().map(plan_snapshots).transpose()?;
    Ok((machine, plan, snapshots))
}

fn run_passes(function: &Function) -> syn::Result<TokenStream> {
    if function.options.lowering == Some(Lowering::Native) {
        return emit::emit_native(function, "requested by `lowering = \"native\"`");
    }
    match build_explicit_states(function) {
        Ok((machine, plan, snapshots)) => emit::emit_explicit(function, &machine, &plan, snapshots.as_ref()),
        Err(Unsupported { span, construct, rewrite }) if function.movable.is_some() => Err(syn::Error::new(
            span,
            format!("#[coro] cannot hold a coroutine by value if it has {construct}; {rewrite}"),
        )),
        Err(Unsupported { span, construct, rewrite }) => {
            let line = crate::tokens::get_line(span);
            let native = emit::emit_native(function, &format!("line {line} has {construct}"))?;
            if function.options.lowering == Some(Lowering::Explicit) {
                let message = format!("#[coro] cannot build explicit states for {construct}; {rewrite}");
                return Err(syn::Error::new(span, message));
            }
            Ok(native)
        }
    }
}
