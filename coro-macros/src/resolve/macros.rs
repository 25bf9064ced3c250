//! Macro calls. `vec!`, `write!` and `matches!` are desugared, and the other known macros are kept as written.

use super::attributes::Attributes;
use super::hir::*;
use super::{Resolved, Resolver};
use crate::parse::macros::{KnownMacro, parse_co_operand, parse_expression_arguments};
use crate::tokens::{contains_ident, get_last_name};
use proc_macro2::{Ident, Span};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit::Visit;
use syn::{Expr as Syntax, Lit, LitStr, Macro, Token, parse_quote_spanned};

impl Resolver<'_> {
    pub(super) fn resolve_macro(&mut self, call: &Macro) -> Resolved<Expr> {
        let (name, span) = (get_last_name(&call.path), call.path.span());
        let unsupported =
            || Unsupported { span, construct: format!("the macro `{name}!`"), rewrite: "move it to a function" };
        let known = KnownMacro::recognize(call).ok_or_else(unsupported)?;
        let is_in_closure = !self.closures.is_empty();
        match known {
            KnownMacro::Extending => Err(unsupported()),
            _ if known.is_co_form() && is_in_closure => Err(unsupported()),
            KnownMacro::Context if self.is_in_macro => {
                report_unsupported(span, "`co_context!` among a macro's arguments", "evaluate it in a `let` first")
            }
            KnownMacro::Context => Ok(Expr::new(ExprKind::ScriptContext, span)),
            KnownMacro::Suspend(_) | KnownMacro::Return => {
                let operand = parse_co_operand(call).map_err(|_| unsupported())?;
                self.check_argument_attributes(&operand)?;
                match known {
                    KnownMacro::Suspend(kind) => self.resolve_suspension(kind, &operand, span),
                    _ => self.resolve_return(Some(&operand), span),
                }
            }
            KnownMacro::Vec | KnownMacro::Write | KnownMacro::Matches => {
                let desugared = desugar_macro(call, known, &name).ok_or_else(unsupported)?;
                self.check_argument_attributes(&desugared)?;
                let tokens = match known {
                    KnownMacro::Vec => quote::quote!(0),
                    KnownMacro::Write => quote::quote!(__coro::NullWriter, ""),
                    _ => quote::quote!((), ()),
                };
                self.require_std_macro(Macro { tokens, ..call.clone() }).ok_or_else(unsupported)?;
                match desugared {
                    Syntax::MethodCall(write) => self.resolve_write(write),
                    Syntax::Array(array) => self.resolve_vec(array.elems.iter(), false, span),
                    Syntax::Repeat(repeat) => self.resolve_vec([&*repeat.expr, &*repeat.len].into_iter(), true, span),
                    matching => self.resolve_matches(&matching),
                }
            }
            KnownMacro::Constant => {
                if contains_ident(call.tokens.clone(), &|ident| self.find_visible_local(ident).is_some()) {
                    return Err(unsupported());
                }
                self.require_std_macro(call.clone()).ok_or_else(unsupported)?;
                Ok(Expr::new(ExprKind::Verbatim(parse_quote_spanned!(span=> (#call))), span))
            }
            _ => {
                if matches!(known, KnownMacro::Bail | KnownMacro::Ensure) && !is_in_closure {
                    // A generator's body has no error to return.
                    if !self.function.is_async && !get_type_name(&self.function.output).ends_with("Task") {
                        return Err(unsupported());
                    }
                    self.declarations.has_error_return = true;
                }
                let arguments = self.resolve_format_arguments(call, known)?.ok_or_else(unsupported)?;
                let diverges = matches!(known, KnownMacro::Panic | KnownMacro::Bail);
                Ok(make_macro_call(call, if diverges { MacroResult::Never } else { MacroResult::Static }, arguments))
            }
        }
    }

    /// rustc can confirm what a name means, and not what a longer path does.
    fn require_std_macro(&mut self, call: Macro) -> Option<()> {
        let (name, calls) = (call.path.get_ident()?, &mut self.declarations.std_macro_calls);
        if !calls.iter().any(|other| other.path.is_ident(name)) {
            calls.push(call);
        }
        Some(())
    }

    fn check_argument_attributes(&mut self, argument: &Syntax) -> Resolved<()> {
        let mut attributes = Attributes::default();
        attributes.visit_expr(argument);
        self.check_attributes(attributes)
    }

    /// The borrow-check copy leaves a macro in the guard as it is written, and the states do not.
    fn resolve_matches(&mut self, matching: &Syntax) -> Resolved<Expr> {
        let expr = self.resolve_value(matching)?;
        let has_macro = |guard: &&Expr| guard.any_descendant(&|expr| matches!(expr.kind, ExprKind::Macro(_)));
        if let ExprKind::Match(_, arms) = &expr.get_children()[0].kind
            && let Some(guard) = arms.iter().flat_map(|arm| &arm.guard).find(has_macro)
        {
            return report_unsupported(guard.span, "a macro in the guard of `matches!`", "write a `match`");
        }
        Ok(expr)
    }

    fn resolve_vec<'s>(
        &mut self,
        arguments: impl Iterator<Item = &'s Syntax>,
        is_repeat: bool,
        span: Span,
    ) -> Resolved<Expr> {
        let arguments = arguments.map(|argument| self.resolve_value(argument)).collect::<Resolved<_>>()?;
        Ok(Expr::new(ExprKind::Vec { arguments, is_repeat }, span))
    }

    /// `write` is `DESTINATION.write_fmt(format_args!(..))`.
    fn resolve_write(&mut self, mut write: syn::ExprMethodCall) -> Resolved<Expr> {
        let span = write.method.span();
        let destination = self.resolve_expr(&write.receiver, UseMode::Receiver)?;
        let Syntax::Macro(format) = std::mem::replace(&mut write.args[0], Syntax::PLACEHOLDER) else {
            unreachable!("`desugar_macro` passes a macro")
        };
        let Some(arguments) = self.resolve_format_arguments(&format.mac, KnownMacro::Format)? else {
            return report_unsupported(span, "these arguments of `write!`", "pass a format string");
        };
        let format = make_macro_call(&format.mac, MacroResult::FormatArguments, arguments);
        Ok(Expr::new(ExprKind::Operation(Box::new(Syntax::MethodCall(write)), vec![destination, format]), span))
    }

    /// Returns `None` unless the tokens have the grammar of a formatting or logging macro.
    fn resolve_format_arguments(&mut self, call: &Macro, known: KnownMacro) -> Resolved<Option<Vec<Expr>>> {
        let Ok(arguments) = call.parse_body_with(Punctuated::<FormatArgument, Token![,]>::parse_terminated) else {
            return Ok(None);
        };
        let operand_count = match known {
            KnownMacro::Assert | KnownMacro::Ensure => 1,
            KnownMacro::Compare => 2,
            _ => 0,
        };
        let template = arguments.iter().enumerate().skip(operand_count).find_map(|(index, argument)| match argument {
            FormatArgument {
                key: None,
                is_option: false,
                value: Syntax::Lit(syn::ExprLit { lit: Lit::Str(text), .. }),
                ..
            } => Some((index, text)),
            _ => None,
        });
        let has_fields = arguments.iter().any(|argument| argument.has_sigil || argument.key.is_some());
        let was_in_macro = std::mem::replace(&mut self.is_in_macro, true);
        let mut resolved = Vec::new();
        for (index, argument) in arguments.iter().enumerate() {
            self.check_argument_attributes(&argument.value)?;
            let is_borrowed = if index < operand_count {
                known == KnownMacro::Compare
            } else {
                !argument.is_option && (template.is_some() || has_fields)
            };
            resolved
                .push(self.resolve_expr(&argument.value, if is_borrowed { UseMode::Shared } else { UseMode::Value })?);
        }
        if let Some((index, text)) = template {
            let is_named =
                |name: &Ident| arguments.iter().skip(index).any(|argument| argument.key.as_ref() == Some(name));
            for name in find_captured_names(text).into_iter().filter(|name| !is_named(name)) {
                resolved.extend(self.resolve_use(&name, Vec::new(), UseMode::Shared)?);
            }
        }
        self.is_in_macro = was_in_macro;
        Ok(Some(resolved))
    }
}

fn make_macro_call(call: &Macro, result: MacroResult, arguments: Vec<Expr>) -> Expr {
    Expr::new(ExprKind::Macro(MacroCall { syntax: Box::new(call.clone()), result, arguments }), call.path.span())
}

fn get_type_name(ty: &syn::Type) -> String {
    if let syn::Type::Path(ty) = ty { get_last_name(&ty.path) } else { String::new() }
}

/// `vec![a, b]` becomes `[a, b]`, `matches!(a, P)` becomes `(match a { P => true, _ => false })`, and
/// `writeln!(a, "{b}")` becomes `(a).write_fmt(format_args!("{b}\n"))`.
fn desugar_macro(call: &Macro, known: KnownMacro, name: &str) -> Option<Syntax> {
    let (span, tokens) = (call.path.span(), &call.tokens);
    if known == KnownMacro::Vec {
        return syn::parse2(quote::quote_spanned!(span=> [#tokens])).ok();
    }
    let mut arguments = parse_expression_arguments(call).ok()?.into_iter();
    let (first, rest) = arguments.next()?;
    if known == KnownMacro::Matches {
        let mut pattern = Vec::from_iter(rest.into_iter().skip(1));
        pattern.pop_if(|last| crate::tokens::is_punct(last, ','));
        return syn::parse2(quote::quote_spanned!(span=> (match (#first) { #(#pattern)* => true, _ => false }))).ok();
    }
    let template = match arguments.next() {
        Some((Syntax::Lit(syn::ExprLit { lit: Lit::Str(template), .. }), _)) => template,
        None => LitStr::new("", span),
        Some(_) => return None,
    };
    let template = LitStr::new(&(template.value() + if name == "writeln" { "\n" } else { "" }), template.span());
    let arguments = arguments.map(|(argument, _)| argument);
    let format = quote_located!(span=> ::core::format_args!(#template #(, #arguments)*));
    Some(parse_quote_spanned!(span=> (#first).write_fmt(#format)))
}

/// `value`, `key = value`, or one of tracing's `key = %value`, `?value` and `target: value`.
struct FormatArgument {
    /// The last segment of the key.
    key: Option<Ident>,
    is_option: bool,
    has_sigil: bool,
    value: Syntax,
}

impl Parse for FormatArgument {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let is_option = input.peek(Ident::peek_any) && input.peek2(Token![:]) && !input.peek2(Token![::]);
        if is_option {
            let _: (Ident, Token![:]) = (Ident::parse_any(input)?, input.parse()?);
        }
        let parse_key = |input: ParseStream<'_>| -> syn::Result<Option<Ident>> {
            let segments = Punctuated::<_, Token![.]>::parse_separated_nonempty_with(input, Ident::parse_any)?;
            if input.peek(Token![==]) {
                return Err(input.error("expected `=`"));
            }
            input.parse::<Token![=]>().map(|_| segments.into_iter().next_back())
        };
        let key = if parse_key(&input.fork()).is_ok() { parse_key(input)? } else { None };
        let has_sigil = input.parse::<Option<Token![%]>>()?.is_some() || input.parse::<Option<Token![?]>>()?.is_some();
        let mut value = input.parse()?;
        // A format string may be a `macro_rules!` fragment.
        while let Syntax::Group(group) = value {
            value = *group.expr;
        }
        Ok(Self { key, is_option, has_sigil, value })
    }
}

/// The identifiers that a format string may capture: `"{a:b$} {{c}}"` has `a` and `b`.
fn find_captured_names(template: &LitStr) -> Vec<Ident> {
    let text = template.value();
    let (mut names, mut rest) = (Vec::new(), text.as_str());
    while let Some((_, after)) = rest.split_once('{') {
        if let Some(after) = after.strip_prefix('{') {
            rest = after;
            continue;
        }
        let placeholder;
        // `}` may be a fill character.
        let is_fill = |index: usize| after[..index].ends_with(':') && after[index + 1..].starts_with(['<', '^', '>']);
        let end =
            after.match_indices('}').map(|(index, _)| index).find(|&index| !is_fill(index)).unwrap_or(after.len());
        (placeholder, rest) = after.split_at(end);
        let (argument, format) = placeholder.split_once(':').unwrap_or((placeholder, ""));
        let counts = format.split('$').rev().skip(1).filter_map(|before| {
            let count = before.rsplit(|character: char| !character.is_alphanumeric() && character != '_').next()?;
            Some(count.trim_start_matches('0'))
        });
        names.extend([argument.trim()].into_iter().chain(counts).filter_map(|name| parse_name(name, template.span())));
    }
    names
}

fn parse_name(name: &str, span: Span) -> Option<Ident> {
    let mut ident = syn::parse::Parser::parse_str(Ident::parse_any, name).ok()?;
    if name != "self" && syn::parse_str::<Ident>(name).is_err() {
        ident = (!matches!(name, "_" | "Self" | "super" | "crate")).then(|| Ident::new_raw(name, span))?;
    }
    ident.set_span(span);
    Some(ident)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_format_string_captures_its_arguments_widths_and_precisions() {
        let names = find_captured_names(&LitStr::new("{a:>0b$.c$} {{d}} {} {0} {{{type:?}}}", Span::call_site()));
        assert_eq!(names.iter().map(Ident::to_string).collect::<Vec<_>>(), ["a", "c", "b", "r#type"]);
    }
}
