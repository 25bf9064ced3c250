//! Pass 6: prints the statements of the function's new body, for either lowering.

mod async_block;
mod explicit;
mod opaque;

use crate::classify::Plan;
use crate::lower::StateMachine;
use crate::parse::Function;
use crate::parse::macros::SuspendKind;
use crate::snapshot::SnapshotPlan;
use crate::tokens::{get_line, get_start_span, get_unraw_name};
use async_block::AsyncBlock;
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{quote, quote_spanned};
use std::collections::BTreeMap;
use syn::Stmt;
use syn::spanned::Spanned;

/// `BODY` becomes `make_return_object(start_native(|context| async move { BODY }))`.
pub fn emit_native(function: &Function, reason: &str) -> syn::Result<TokenStream> {
    let AsyncBlock { block, mut spans, has_output_adapter } = AsyncBlock::new(function, function.block.clone(), false)?;
    spans.insert(0, function.name.span());
    let function_info = emit_function_info(function, &spans);
    let adapter = match has_output_adapter {
        true => quote_mixed_site!(promise.select_output_adapter()),
        false => quote_mixed_site!(__coro::Identity),
    };
    let (make_future, placement) = (emit_future_closure(function, block), emit_placement(function));
    let started = quote_mixed_site!(promise.start_native(info, __adapter, #placement, #make_future));
    let prologue = emit_prologue(function);
    let return_object = match function.storage {
        Some(storage) => opaque::emit_return_object(function, storage, started, false),
        None => quote_located!(function.output.span()=> return_type.make_return_object(#started)),
    };
    let reason = format!(" Native lowering: {reason}.");
    // If a parameter's name were a unit struct's, its value would be dropped by the call.
    let names = function.parameters.iter();
    let name_check = emit_name_check(names.map(|parameter| &parameter.name).filter(|name| *name != "self"));
    let name_check = name_check
        .map(|check| quote_mixed_site!(#[allow(unused, nonstandard_style, clippy::redundant_pattern)] #check));
    Ok(quote_mixed_site! {
        #[doc = #reason]
        #prologue
        #name_check
        let (__adapter, info) = (#adapter, {
            struct Info;
            impl __coro::FrameInfo for Info { #function_info type ExtraWords = [u64; 1]; }
            Info
        });
        #return_object
    })
}

/// The closure that returns the `async` block of a native body.
fn emit_future_closure(function: &Function, block: TokenStream) -> TokenStream {
    // The user's span gives the block its coverage regions, and an expression macro its edition's rules for captures.
    let span = function.block.brace_token.span.join();
    let keyword_span = if function.block_form.is_some() { span } else { Span::mixed_site() };
    let block = quote_spanned!(span=> { #block });
    let future = quote_spanned!(keyword_span=> async move #block);
    if function.storage.is_none() {
        return quote_mixed_site!(|__context| #future);
    }
    // As `move`, it captures the same places as the block, which decides whether an opaque coroutine is `Send`.
    quote_mixed_site!(move |__context| __coro::identity(#[cfg_attr(not(debug_assertions), inline(always))] #future))
}

/// `BODY` becomes `if false { return CHECK(|context| async move { BODY }); } make_return_object(start_explicit(STATES))`.
pub fn emit_explicit(
    function: &Function,
    machine: &StateMachine,
    plan: &Plan,
    snapshots: Option<&SnapshotPlan>,
) -> syn::Result<TokenStream> {
    // An item is printed once, around both copies. An empty statement keeps what precedes it from becoming the tail.
    let (mut block, mut items) = (function.block.clone(), Vec::new());
    for statement in block.stmts.iter_mut().filter(|statement| matches!(statement, Stmt::Item(_))) {
        items.push(std::mem::replace(statement, Stmt::Expr(syn::Expr::Verbatim(quote!()), Some(Default::default()))));
    }
    async_block::check_items(items.clone())?;
    // With a macro's braces the copy has no coverage regions, whose counts would be 0. They keep the user's edition.
    block.brace_token = syn::token::Brace(function.local_macro_span.located_at(block.brace_token.span.join()));
    let AsyncBlock { block, .. } = AsyncBlock::new(function, block, true)?;
    let check_copy = quote_located!(function.output.span()=> return_type.check_body(|context| async move #block));
    let (prologue, mut states) = (emit_prologue(function), explicit::emit_start(function, machine, plan, snapshots));
    if let Some(storage) = function.storage {
        states = opaque::emit_return_object(function, storage, states, true);
    }
    let mut body = quote_mixed_site!(if false { return #check_copy; } #states);
    if !items.is_empty() {
        body = quote_mixed_site!({ #(#items)* #body });
    }
    Ok(quote_mixed_site!(#prologue #body))
}

/// Declares `return_type`, `promise`, and `allocator` if the function names one.
fn emit_prologue(function: &Function) -> TokenStream {
    let (krate, output, span) = (&function.options.krate, &function.output, function.output.span());
    let witnesses = match function.is_async {
        true => quote_spanned!(span=> __coro::AsyncReturnTypeWitness::<#output>),
        false if function.storage.is_some() => quote_spanned!(span=> __coro::OpaqueReturnTypeWitness::<#output>),
        false if function.movable.is_some() => quote_spanned!(span=> __coro::MovableReturnType::<#output>),
        false => quote_spanned!(span=> <#output>),
    };
    let kind_specific = if function.storage.is_some() || function.movable.is_some() {
        Some(quote_mixed_site!(let __frame_type = promise.get_frame_type();))
    } else {
        (!function.is_async).then(|| quote_located!(span=> return_type.check_hooks(promise.get_hook_types());))
    };
    // An opaque coroutine's hidden type must be known before a recursive call is checked.
    let is_opaque = function.opaque_output.is_some() || function.storage.is_some() && function.block_form.is_none();
    let infer_opaque = is_opaque.then(|| {
        quote_mixed_site!(if false {
            return return_type.unreachable_return_object();
        })
    });
    let witnesses = quote_spanned!(span=> #witnesses::__make_witnesses());
    let is_parameter = |path: &syn::Path| function.parameters.iter().any(|parameter| path.is_ident(&parameter.name));
    let allocator = match &function.options.allocator {
        // A path is borrowed, so that it can be a `static`.
        Some(syn::Expr::Path(path)) if !is_parameter(&path.path) => quote_mixed_site!(let allocator = &#path;),
        Some(allocator) => quote_mixed_site!(let allocator = #allocator;),
        None => quote!(),
    };
    let movable_imports =
        function.movable.is_some().then(|| quote_mixed_site!(use #krate::__private::movable_prelude::*;));
    quote_mixed_site! {
        use #krate::__private::prelude::*;
        #movable_imports
        let (return_type, promise) = #witnesses;
        #allocator
        #kind_specific
        #infer_opaque
    }
}

/// A statement that does not compile if any of `idents` names a constant, a `static` or a unit struct.
fn emit_name_check<'i>(idents: impl Iterator<Item = &'i Ident>) -> Option<TokenStream> {
    let names = Vec::from_iter(BTreeMap::from_iter(idents.map(|ident| (get_unraw_name(ident), ident))).into_values());
    (!names.is_empty()).then(|| quote_mixed_site!(let _ = |#(#names @ _: ()),*| ();))
}

/// The source of the frame's memory, as `start_native` and `start_explicit` take it.
fn emit_placement(function: &Function) -> TokenStream {
    if function.storage.is_some() { opaque::emit_placement() } else { emit_allocator(function) }
}

/// The user's expression is evaluated in the prologue, outside any `unsafe` block.
fn emit_allocator(function: &Function) -> TokenStream {
    match function.options.allocator {
        Some(_) => quote_mixed_site!(allocator),
        None => quote_mixed_site!(promise.get_allocator()),
    }
}

/// The `FUNCTION` constant of a `FrameInfo` impl. `spans` has the location of each state.
fn emit_function_info(function: &Function, spans: &[Span]) -> TokenStream {
    let name = get_unraw_name(&function.name);
    let lines = spans.iter().map(|&span| Literal::u32_unsuffixed(get_line(span)));
    quote_mixed_site!(const FUNCTION: __coro::Function = __coro::describe_function(#name, ::core::file!(), &[#(#lines),*]);)
}

/// The `Suspension` of one `.await`, `co_yield!` or `co_yield_from!`.
fn emit_suspension(context: &Ident, kind: SuspendKind, span: Span, operand: TokenStream) -> TokenStream {
    let context = Ident::new(&context.to_string(), context.span().located_at(span));
    let apply_hook = quote_located!(span=> apply_yield_hook(__coro::YieldValue::yield_value));
    match kind {
        SuspendKind::Await => quote_located!(span=> #context.prepare_await(#operand).into_suspension()),
        SuspendKind::Yield => quote_located!(span=> #context.prepare_yield(#operand).#apply_hook),
        SuspendKind::YieldFrom => {
            quote_located!(span=> #context.prepare_yield_from(#operand).select_source().#apply_hook)
        }
    }
}

/// Awaits `operand` in an `async` block. `receiver` is an expression that evaluates to `context`.
/// `borrow_token` conflicts with each live borrow from `co_context!()`.
///
/// The expression has the span of the user's, so that errors, lints, coverage and debuggers treat it as that.
fn emit_suspend(
    context: &Ident,
    receiver: TokenStream,
    state: usize,
    kind: SuspendKind,
    span: Span,
    operand: TokenStream,
    borrow_token: Option<TokenStream>,
) -> TokenStream {
    let operand_span = span.located_at(get_start_span(&operand));
    let (start, end) = if kind == SuspendKind::Await { (operand_span, span) } else { (span, operand_span) };
    let (state, suspension) = (Literal::usize_unsuffixed(state), emit_suspension(context, kind, span, operand));
    let function = quote_spanned!(start=> __coro::suspend);
    let end_borrow = borrow_token.map(|token| quote_spanned!(end=> .end_context_borrow(#token)));
    quote_spanned!(end=> #function(#receiver, #state, #suspension) #end_borrow.await)
}

/// `OPERAND?`, whose own traits are unstable. `emit_return` turns a value into the expression that returns it.
fn emit_try(
    context: &Ident,
    span: Span,
    operand: TokenStream,
    emit_return: impl FnOnce(TokenStream) -> TokenStream,
) -> TokenStream {
    let exit = emit_return(quote_located!(span=> __coro::FromResidual::from_residual(residual, #context)));
    quote_located! {span=>
        (match __coro::Try::branch(#operand) { __coro::Continue(value) => value, __coro::Break(residual) => #exit })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count_async_blocks(source: &str) -> usize {
        let function = Function::parse_for_test(source, 2024);
        let machine = crate::lower::lower_body(&function, crate::resolve::resolve_body(&function).unwrap()).unwrap();
        let plan = crate::classify::classify_machine(&machine).unwrap();
        emit_explicit(&function, &machine, &plan, None).unwrap().to_string().matches("async move").count()
    }

    #[test]
    fn a_direct_await_has_no_async_block_besides_the_check_copy() {
        assert_eq!(count_async_blocks("async fn f() { let a = g().await; }"), 1);
        assert_eq!(count_async_blocks("async fn f() { h(g().await); }"), 2);
    }

    #[test]
    fn a_native_body_numbers_only_its_own_awaits() {
        let function = Function::parse_for_test("async fn f() { a.await; async { b.await }; m!(c.await); }", 2024);
        assert_eq!(emit_native(&function, "").unwrap().to_string().matches(":: suspend (").count(), 1);
    }
}
