//! Prints the user's tokens as an `async` block. This is the native lowering, and the borrow-check copy of an explicit body.

use super::{emit_suspend, emit_try};
use crate::lower::MAX_STATES;
use crate::parse::block_syntax::is_block_macro;
use crate::parse::cfg::get_attributes_mut;
use crate::parse::groups::parenthesize_outer_fragments;
use crate::parse::macros::{
    KnownMacro, SuspendKind, find_inner_function_end, parse_co_operand, parse_expression_arguments,
};
use crate::parse::signature::{get_simple_binding, is_generator_type};
use crate::parse::{BlockForm, Function, Parameter};
use crate::tokens::{
    contains_ident, get_last_name, get_unraw_name, is_keyword, is_punct, make_hygienic_ident, replace_contents,
};
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Stmt};

#[derive(Debug)]
pub struct AsyncBlock {
    /// `{ PARAMETERS { BODY } }`
    pub block: TokenStream,
    /// The location of each state from 1 on. The last is that of an `.await` which a macro hides.
    pub spans: Vec<Span>,
    /// The block's output is that of the variable `__adapter`, because a macro may return an error.
    pub has_output_adapter: bool,
}

impl AsyncBlock {
    pub fn new(function: &Function, mut block: syn::Block, is_check_copy: bool) -> syn::Result<Self> {
        let block_form = function.block_form;
        // In a native body, an opaque macro may expand to `co_context!()`.
        let has_borrow_token = !function.is_async && !is_check_copy
            || contains_ident(block.to_token_stream(), &|ident| get_unraw_name(ident) == "co_context");
        let mut rewriter = Rewriter {
            has_borrow_token,
            is_async: function.is_async,
            block_form,
            is_check_copy,
            has_opaque_output: function.opaque_output.is_some(),
            ..Rewriter::default()
        };
        let original = (!function.is_async).then(|| block.clone());
        rewriter.visit_block_mut(&mut block);
        if let Some(original) = original.filter(|_| rewriter.has_hidden_error_return && !is_check_copy) {
            (block, rewriter) =
                (original, Rewriter { has_output_adapter: true, has_borrow_token, block_form, ..Rewriter::default() });
            rewriter.visit_block_mut(&mut block);
        }
        if let Some(error) = rewriter.error.take() {
            return Err(error);
        }
        if let [Stmt::Expr(_, None) | Stmt::Macro(_)] = block.stmts[..] {
            // Otherwise rustc calls the body's braces unnecessary.
            block.stmts.insert(0, syn::parse_quote_spanned!(Span::mixed_site()=> let () = ();));
        }
        let block = rewriter.emit_block(function, &block);
        rewriter.spans.push(rewriter.first_opaque_macro.unwrap_or(function.name.span()));
        Ok(Self { block, spans: rewriter.spans, has_output_adapter: rewriter.has_output_adapter })
    }
}

/// Reports the `co_` forms in items that are printed outside the block.
pub fn check_items(mut items: Vec<Stmt>) -> syn::Result<()> {
    let mut rewriter = Rewriter::default();
    items.iter_mut().for_each(|item| rewriter.visit_stmt_mut(item));
    rewriter.error.map_or(Ok(()), Err)
}

/// Rewrites the body's own suspensions as calls of the promise's hooks.
#[derive(Default)]
struct Rewriter {
    is_async: bool,
    block_form: Option<BlockForm>,
    is_check_copy: bool,
    has_opaque_output: bool,
    has_output_adapter: bool,
    /// The block declares `__script_context`, which `co_context!()` and each suspension borrow mutably.
    has_borrow_token: bool,
    /// Inside a closure, an `async` block or a nested function, why a `co_` form cannot be used there.
    inner_body: Option<&'static str>,
    is_in_macro: bool,
    /// Among the arguments of a macro that the states print as it is written.
    is_in_verbatim_macro: bool,
    spans: Vec<Span>,
    error: Option<syn::Error>,
    first_opaque_macro: Option<Span>,
    /// The `.await`s among the arguments of opaque macros.
    plain_awaits: Vec<Span>,
    has_suspension_in_macro: bool,
    /// The definitions that `hide_rewritten_tokens` has made.
    hidden_forms: Vec<TokenStream>,
    has_co_form_in_opaque_macro: bool,
    has_hidden_error_return: bool,
}

/// The body that a token among an opaque macro's arguments belongs to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Scope {
    Own,
    /// A closure or a nested function, which has its own `?` and `return`.
    Function,
    /// One that also has its own `.await`.
    Async,
}

const IN_CLOSURE: &str = "a closure or an `async` block; use a loop, or another #[coro] function";
const IN_FUNCTION: &str = "a nested function; put #[coro] on that too";

impl Rewriter {
    fn emit_block(&self, function: &Function, block: &syn::Block) -> TokenStream {
        let defines_co_forms =
            self.has_co_form_in_opaque_macro || (!function.is_async && self.first_opaque_macro.is_some());
        let mut body = self.wrap_return_value(block.to_token_stream());
        if self.wraps_return_values() {
            body = quote_mixed_site!(#[allow(unreachable_code)] { #body });
        }
        // rustc lints an assignment to a captured `self` as unused, even if its destructor reads the value.
        let is_mutable_self = |pattern: &syn::Pat| matches!(pattern, syn::Pat::Ident(name) if name.ident == "self" && name.mutability.is_some());
        if function.parameters.iter().any(|parameter| is_mutable_self(&parameter.pattern)) {
            body = quote_mixed_site!(#[allow(unused_assignments)] { #body });
        }
        if defines_co_forms || self.has_suspension_in_macro {
            let co_forms = defines_co_forms.then(|| self.emit_co_form_macros());
            let hidden_forms = &self.hidden_forms;
            body = quote_mixed_site!('body: { #co_forms #(#hidden_forms)* #body });
        }
        let (parameters, context) = (function.parameters.iter().map(emit_parameter), self.get_context());
        let await_checks =
            self.plain_awaits.iter().map(|&span| quote_located!(span=> __coro::check_plain_await(#context);));
        // A `return` is the only way to give an `async` block an expected type.
        let output = self.wrap_return_value(quote_mixed_site!(#context.unreachable_output()));
        // The output may be `!`, except that of a generator.
        let allow_never = (function.is_async || !is_generator_type(&function.output))
            .then(|| quote!(#[allow(unreachable_code)] #[cfg_attr(clippy, allow(clippy::diverging_sub_expression))]));
        let borrow_token =
            self.has_borrow_token.then(|| quote_mixed_site!(let mut __script_context = __coro::make_borrow_token();));
        // These braces are of edition 2024, so the body's temporaries are dropped before the parameters.
        quote_mixed_site!({
            #allow_never
            if false { return #output; }
            #(#await_checks)*
            #borrow_token
            #(#parameters)*
            #body
        })
    }

    /// Definitions for the `co_` forms that an opaque macro expands to.
    fn emit_co_form_macros(&self) -> TokenStream {
        let (state, span, operand) = (self.spans.len() + 1, Span::mixed_site(), quote_mixed_site!(($($value)?)));
        let [awaiting, yielding, delegating] =
            [SuspendKind::Await, SuspendKind::Yield, SuspendKind::YieldFrom].map(|kind| {
                let token = self.emit_token_borrow(span);
                emit_suspend(
                    &self.get_context(),
                    self.emit_checked_context(),
                    state,
                    kind,
                    span,
                    self.wrap_operand(kind, span, operand.clone()),
                    token,
                )
            });
        let script_context = self.emit_script_context(self.emit_checked_context(), span);
        let value = self.wrap_return_value(operand);
        quote_mixed_site! {
            #[allow(unused_macros)] macro_rules! co_await { ($($value:expr)? $(,)?) => { #awaiting } }
            #[allow(unused_macros)] macro_rules! co_yield { ($($value:expr)? $(,)?) => { #yielding } }
            #[allow(unused_macros)] macro_rules! co_yield_from { ($($value:expr)? $(,)?) => { #delegating } }
            #[allow(unused_macros)] macro_rules! co_return { ($($value:expr)? $(,)?) => { return #value } }
            #[allow(unused_macros)] macro_rules! co_context { () => { #script_context } }
        }
    }

    /// In an expression macro, a yielded value determines the item type.
    fn wrap_operand(&self, kind: SuspendKind, span: Span, operand: TokenStream) -> TokenStream {
        match self.block_form.filter(|_| kind == SuspendKind::Yield) {
            Some(BlockForm::Items) => quote_located!(span=> __context.constrain_item(#operand)),
            Some(BlockForm::OkItems) => quote_located!(span=> __context.constrain_item(__coro::Ok(#operand))),
            None => operand,
        }
    }

    fn emit_token_borrow(&self, span: Span) -> Option<TokenStream> {
        self.has_borrow_token.then(|| quote_located!(span=> &mut __script_context))
    }

    /// `co_context!()` becomes `borrow_script_context(context, &mut __script_context)`.
    fn emit_script_context(&self, receiver: TokenStream, span: Span) -> TokenStream {
        let token = self.emit_token_borrow(span);
        quote::quote_spanned!(span=> __coro::borrow_script_context(#receiver, #token))
    }

    fn wrap_return_value(&self, value: TokenStream) -> TokenStream {
        if self.has_output_adapter {
            quote_mixed_site!(__adapter.wrap_return_value(__context, #value))
        } else if self.has_opaque_output {
            // A closure's signature is deduced from the bounds of an `impl Trait` only if that is its expected type.
            quote_mixed_site!(__context.get_output_type().constrain(#value))
        } else {
            value
        }
    }

    /// An item of the body hides a variable of its name, whatever its hygiene. The borrow-check copy has no items.
    fn get_context(&self) -> Ident {
        make_hygienic_ident(if self.is_check_copy { "context" } else { "__context" })
    }

    /// The context, in a form that does not compile if a macro puts it in a closure or an inner `async` block.
    /// There, two suspensions could be in progress at once.
    fn emit_checked_context(&self) -> TokenStream {
        let context = self.get_context();
        quote_mixed_site!((if false { #[allow(unreachable_code)] break 'body __coro::unreachable_value() } else { #context }))
    }

    fn wraps_return_values(&self) -> bool {
        self.has_output_adapter || self.has_opaque_output
    }

    /// The states pass the value of such a macro to a function, which prevents its promotion to `'static`.
    /// The borrow-check copy must do the same.
    fn is_wrapped_in_states(&self, call: &syn::Macro) -> bool {
        use KnownMacro::*;
        self.is_check_copy
            && !self.is_in_verbatim_macro
            && matches!(KnownMacro::recognize(call), Some(Format | Assert | Compare | Log | Ensure))
    }

    fn report_error(&mut self, error: syn::Error) {
        match &mut self.error {
            Some(errors) => errors.combine(error),
            None => self.error = Some(error),
        }
    }

    fn with_inner_body(&mut self, reason: &'static str, visit: impl FnOnce(&mut Self)) {
        let outer = self.inner_body.replace(reason);
        visit(self);
        self.inner_body = outer;
    }

    /// `OPERAND.await` becomes `suspend(context, STATE, context.prepare_await(OPERAND).into_suspension()).await`.
    fn rewrite_suspension(&mut self, kind: SuspendKind, span: Span, operand: &Expr) -> TokenStream {
        if self.spans.len() < MAX_STATES {
            self.spans.push(span);
        }
        let (context, receiver, token) = (self.get_context(), self.emit_receiver(), self.emit_token_borrow(span));
        let state = self.spans.len();
        self.hide_rewritten_tokens(span, self.wrap_operand(kind, span, operand.to_token_stream()), |operand| {
            emit_suspend(&context, receiver, state, kind, span, operand, token)
        })
    }

    /// Returns `emit(operand)`. Among a macro's arguments it is a call of a generated macro, so that a user's
    /// macro with a name of std's cannot remove its labelled `break` or its borrow of the token.
    fn hide_rewritten_tokens(
        &mut self,
        span: Span,
        operand: TokenStream,
        emit: impl FnOnce(TokenStream) -> TokenStream,
    ) -> TokenStream {
        if !self.is_in_macro {
            return emit(operand);
        }
        let name = Ident::new(&format!("__co_form{}", self.hidden_forms.len()), span);
        let expansion = emit(quote_located!(span=> $($operand)?));
        self.hidden_forms.push(quote_mixed_site!(macro_rules! #name { ($($operand:expr)?) => { #expansion } }));
        quote::quote_spanned!(span=> #name!(#operand))
    }

    /// The context, in its checked form among a macro's arguments.
    fn emit_receiver(&mut self) -> TokenStream {
        self.has_suspension_in_macro |= self.is_in_macro;
        if self.is_in_macro { self.emit_checked_context() } else { self.get_context().into_token_stream() }
    }

    fn rewrite_co_form(&mut self, call: &syn::Macro, known: KnownMacro) -> syn::Result<TokenStream> {
        let span = call.path.span();
        if let Some(reason) = self.inner_body {
            let keyword = span.source_text().filter(|text| text == "yield");
            let name = keyword.unwrap_or_else(|| format!("{}!", get_last_name(&call.path)));
            return Err(syn::Error::new(span, format!("`{name}` cannot be used in {reason}")));
        }
        if known == KnownMacro::Context {
            if !call.tokens.is_empty() {
                return Err(syn::Error::new_spanned(&call.tokens, "`co_context!` takes no arguments"));
            }
            let receiver = self.emit_receiver();
            let script_context = self.emit_script_context(receiver, span);
            return Ok(self.hide_rewritten_tokens(span, quote!(), |_| script_context));
        }
        let mut operand = parse_co_operand(call)?;
        self.visit_expr_mut(&mut operand);
        let KnownMacro::Suspend(kind) = known else {
            // Clippy reports a `return ()`.
            let has_value = !call.tokens.is_empty() || self.wraps_return_values();
            let value = has_value.then(|| self.wrap_return_value(operand.into_token_stream()));
            let keyword = syn::Token![return](span);
            return Ok(quote_located!(span=> (#keyword #value)));
        };
        Ok(self.rewrite_suspension(kind, span, &operand))
    }

    /// Rewrites the arguments of one of std's macros as any other code. Returns `None` if they do not parse.
    fn rewrite_macro_arguments(&mut self, call: &mut syn::Macro, known: KnownMacro) -> Option<()> {
        let mut arguments = parse_expression_arguments(call).ok()?;
        let (original, was_in_macro) = (arguments.clone(), std::mem::replace(&mut self.is_in_macro, true));
        for (index, (argument, _)) in arguments.iter_mut().enumerate() {
            let is_desugared =
                matches!((known, index), (KnownMacro::Vec, _) | (KnownMacro::Matches | KnownMacro::Write, 0));
            let was_verbatim = self.is_in_verbatim_macro;
            self.is_in_verbatim_macro |= !is_desugared;
            self.visit_expr_mut(argument);
            self.is_in_verbatim_macro = was_verbatim;
        }
        self.is_in_macro = was_in_macro;
        if let Some((_, pattern)) = arguments.first_mut().filter(|_| known == KnownMacro::Matches) {
            *pattern = self.scan_opaque_tokens(pattern.clone(), Delimiter::None, Scope::Own);
        }
        if arguments.iter().zip(&original).all(|((argument, _), (unchanged, _))| argument == unchanged) {
            return Some(());
        }
        call.tokens = match (known, &arguments[..], &original[..]) {
            // The default message quotes the condition, which must be the user's.
            (KnownMacro::Assert, [(condition, _)], [(_, separator)]) => {
                let mut original = Vec::from_iter(call.tokens.clone());
                original.pop_if(|_| !separator.is_empty());
                quote!(#condition, "{}", ::core::concat!("assertion failed: ", ::core::stringify!(#(#original)*)))
            }
            _ => arguments.iter().map(|(argument, separator)| quote!(#argument #separator)).collect(),
        };
        Some(())
    }

    /// Records what the tokens of an opaque macro may do. With an output adapter, rewrites their `return;`.
    fn scan_opaque_tokens(&mut self, stream: TokenStream, delimiter: Delimiter, outer_scope: Scope) -> TokenStream {
        // A stream that is returned whole keeps its fragments.
        let is_rewritten = self.has_output_adapter
            && outer_scope == Scope::Own
            && contains_ident(stream.clone(), &|ident| ident == "return");
        let tokens = Vec::from_iter(match is_rewritten {
            true => parenthesize_outer_fragments(&Group::new(delimiter, stream.clone())),
            false => stream.clone(),
        });
        let mut rewritten = TokenStream::new();
        // The body of an `async` closure that has no braces ends at the next comma.
        let mut is_after_async = false;
        let mut function_end = 0;
        for (index, token) in tokens.iter().enumerate() {
            let (previous, next) = (index.checked_sub(1).map(|index| &tokens[index]), tokens.get(index + 1));
            if index >= function_end {
                function_end = find_inner_function_end(&tokens, index).unwrap_or(0);
            }
            let scope = outer_scope.max(match is_after_async {
                true => Scope::Async,
                false if index < function_end => Scope::Function,
                false => Scope::Own,
            });
            let is_own = scope == Scope::Own;
            match token {
                TokenTree::Group(group) => {
                    let scanned = self.scan_opaque_tokens(group.stream(), group.delimiter(), scope);
                    is_after_async &= group.delimiter() != Delimiter::Brace;
                    rewritten.extend([replace_contents(group, scanned)]);
                    continue;
                }
                TokenTree::Ident(ident) if next.is_some_and(|next| is_punct(next, '!')) => {
                    let name = get_unraw_name(ident);
                    self.record_macro_name(KnownMacro::recognize_name(&name), is_own);
                    is_after_async |= is_block_macro(&name);
                }
                TokenTree::Ident(ident) if ident == "async" => is_after_async = true,
                // To a macro, the tokens of a closure may mean something else, so this must be checked there too.
                TokenTree::Ident(ident) if ident == "await" && scope != Scope::Async => {
                    self.plain_awaits.push(ident.span())
                }
                _ if is_punct(token, ';') => is_after_async = false,
                _ if is_punct(token, '?') && is_own => {
                    let follows_operand = |previous: &TokenTree| !matches!(previous, TokenTree::Punct(_));
                    self.has_hidden_error_return |= previous.is_some_and(follows_operand);
                }
                _ => {}
            }
            rewritten.extend([token.clone()]);
            let has_no_value = next.is_none_or(|next| is_punct(next, ';') || is_punct(next, ','));
            if is_own && is_keyword(token, "return") && has_no_value {
                rewritten.extend(self.wrap_return_value(quote!(())));
            }
        }
        if is_rewritten { rewritten } else { stream }
    }

    fn record_macro_name(&mut self, known: Option<KnownMacro>, is_own: bool) {
        self.has_co_form_in_opaque_macro |= known.is_some_and(KnownMacro::is_co_form);
        self.has_hidden_error_return |= is_own && matches!(known, Some(KnownMacro::Bail | KnownMacro::Ensure));
    }
}

impl VisitMut for Rewriter {
    fn visit_stmt_mut(&mut self, statement: &mut Stmt) {
        if let Stmt::Macro(syn::StmtMacro { attrs, mac, semi_token }) = statement
            && (KnownMacro::recognize(mac).is_some_and(KnownMacro::is_co_form)
                || semi_token.is_none() && self.is_wrapped_in_states(mac))
        {
            let call = Expr::Macro(syn::ExprMacro { attrs: Vec::new(), mac: mac.clone() });
            // A braced call needs no semicolon, and a block does not either.
            let is_braced = semi_token.is_none() && matches!(mac.delimiter, syn::MacroDelimiter::Brace(_));
            let mut call = if is_braced { syn::parse_quote!({ (#call) }) } else { call };
            get_attributes_mut(&mut call).into_iter().for_each(|moved| moved.append(attrs));
            *statement = Stmt::Expr(call, *semi_token);
        }
        visit_mut::visit_stmt_mut(self, statement);
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if let Expr::Closure(_) | Expr::Async(_) | Expr::Const(_) = expr {
            return self
                .with_inner_body(self.inner_body.unwrap_or(IN_CLOSURE), |this| visit_mut::visit_expr_mut(this, expr));
        }
        if let Expr::Macro(syn::ExprMacro { attrs, mac }) = expr
            && let Some(known) = KnownMacro::recognize(mac).filter(|known| known.is_co_form())
        {
            match self.rewrite_co_form(mac, known) {
                Ok(rewritten) => *expr = Expr::Verbatim(quote!(#(#attrs)* #rewritten)),
                Err(error) => self.report_error(error),
            }
            return;
        }
        visit_mut::visit_expr_mut(self, expr);
        if let Expr::Macro(syn::ExprMacro { attrs, mac }) = expr
            && self.is_wrapped_in_states(mac)
        {
            return *expr = Expr::Verbatim(quote_located!(mac.path.span()=> #(#attrs)* __coro::identity(#mac)));
        }
        if self.inner_body.is_some() {
            return;
        }
        let rewritten = match expr {
            Expr::Await(syn::ExprAwait { attrs, base, await_token, .. }) => {
                // As an argument, the operand of `(&mut future).await` would be linted for its parentheses.
                let operand = if let Expr::Paren(inner) = &**base
                    && self.is_in_macro
                {
                    &inner.expr
                } else {
                    &*base
                };
                let suspension = self.rewrite_suspension(SuspendKind::Await, await_token.span, operand);
                quote!(#(#attrs)* #suspension)
            }
            // In a generator of `Result`s, `?` yields the error.
            Expr::Try(syn::ExprTry { attrs, expr: operand, question_token })
                if !self.is_async && !self.has_output_adapter =>
            {
                let branch = emit_try(
                    &self.get_context(),
                    question_token.span,
                    operand.to_token_stream(),
                    |value| quote_mixed_site!(return #value),
                );
                quote!(#(#attrs)* #branch)
            }
            Expr::Return(syn::ExprReturn { expr: value, .. }) if self.wraps_return_values() => {
                let wrapped =
                    self.wrap_return_value(value.take().map_or_else(|| quote!(()), ToTokens::into_token_stream));
                return *value = Some(Box::new(Expr::Verbatim(wrapped)));
            }
            Expr::Yield(keyword) => {
                let message = "`yield` is not stable Rust; write `co_yield!(value)`";
                return self.report_error(syn::Error::new(keyword.yield_token.span, message));
            }
            _ => return,
        };
        *expr = Expr::Verbatim(rewritten);
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        let known = KnownMacro::recognize(call);
        if let Some(known) = known.filter(|known| known.has_expression_arguments())
            && self.rewrite_macro_arguments(call, known).is_some()
        {
            return;
        }
        let is_own = self.inner_body.is_none() && !is_block_macro(&get_last_name(&call.path));
        if is_own && known.is_none() {
            self.first_opaque_macro.get_or_insert(call.path.span());
        }
        self.record_macro_name(known, is_own);
        let is_braced = matches!(call.delimiter, syn::MacroDelimiter::Brace(_));
        let delimiter = if is_braced { Delimiter::Brace } else { Delimiter::Parenthesis };
        let scope = if is_own { Scope::Own } else { Scope::Async };
        call.tokens = self.scan_opaque_tokens(call.tokens.clone(), delimiter, scope);
    }

    fn visit_item_mut(&mut self, item: &mut syn::Item) {
        match item {
            // The body of a `macro_rules!` may be expanded anywhere.
            syn::Item::Macro(definition) => {
                _ = self.scan_opaque_tokens(definition.mac.tokens.clone(), Delimiter::Brace, Scope::Async)
            }
            _ if contains_ident(item.to_token_stream(), &|ident| ident == "coro" || ident == "macro_rules") => {}
            _ => self.with_inner_body(IN_FUNCTION, |this| visit_mut::visit_item_mut(this, item)),
        }
    }
}

/// Moves a parameter into the block, as rustc's own desugaring of an `async fn` does.
fn emit_parameter(Parameter { name, pattern, attrs, .. }: &Parameter) -> TokenStream {
    let conditions = attrs.iter().filter(|attr| attr.path().is_ident("cfg"));
    if name == "self" {
        quote_mixed_site!(#(#conditions)* let _ = &#name;)
    } else if get_simple_binding(pattern).is_some() {
        quote_mixed_site!(#(#attrs)* let #pattern = __coro::identity(#name);)
    } else {
        quote_mixed_site!(#(#conditions)* #[allow(unused_mut)] let mut #name = #name; #(#attrs)* let #pattern = #name;)
    }
}
