//! The macros that are recognized by name. Every other macro is opaque.

use crate::tokens::{get_last_name, get_unraw_name, is_keyword, is_punct};
use proc_macro2::{Spacing, TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};
use syn::{Expr, Macro, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SuspendKind {
    Await,
    Yield,
    YieldFrom,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KnownMacro {
    /// `co_await!`, `co_yield!` or `co_yield_from!`.
    Suspend(SuspendKind),
    /// `co_return!`.
    Return,
    /// `co_context!`.
    Context,
    /// One of std's that formats, such as `println!`.
    Format,
    /// One of std's that formats and then panics.
    Panic,
    /// `assert!`, whose message quotes its condition.
    Assert,
    /// `assert_eq!` or `assert_ne!`.
    Compare,
    /// A logging macro, or `anyhow!`.
    Log,
    Bail,
    Ensure,
    /// One of std's that expands to a constant.
    Constant,
    Vec,
    Write,
    Matches,
    /// One of std's whose arguments are expressions, and whose value may borrow its temporaries.
    Extending,
}

const CRATE_NAMES: [&str; 7] = ["alloc", "anyhow", "core", "eyre", "log", "std", "tracing"];

impl KnownMacro {
    pub fn recognize(call: &Macro) -> Option<Self> {
        let segments = &call.path.segments;
        if segments.len() > 1 && !CRATE_NAMES.contains(&get_unraw_name(&segments[0].ident).as_str()) {
            return None;
        }
        Self::recognize_name(&get_last_name(&call.path))
    }

    pub fn recognize_name(name: &str) -> Option<Self> {
        Some(match name {
            "co_await" => Self::Suspend(SuspendKind::Await),
            "co_yield" => Self::Suspend(SuspendKind::Yield),
            "co_yield_from" => Self::Suspend(SuspendKind::YieldFrom),
            "co_return" => Self::Return,
            "co_context" => Self::Context,
            "eprint" | "eprintln" | "format" | "print" | "println" => Self::Format,
            "panic" | "todo" | "unimplemented" | "unreachable" => Self::Panic,
            "assert" | "debug_assert" => Self::Assert,
            "assert_eq" | "assert_ne" | "debug_assert_eq" | "debug_assert_ne" => Self::Compare,
            "debug" | "error" | "info" | "trace" | "warn" | "anyhow" | "eyre" | "format_err" => Self::Log,
            "debug_span" | "error_span" | "info_span" | "trace_span" | "warn_span" => Self::Log,
            "bail" => Self::Bail,
            "ensure" => Self::Ensure,
            "cfg" | "column" | "concat" | "env" | "file" | "include_bytes" | "include_str" | "line" | "module_path"
            | "option_env" | "stringify" => Self::Constant,
            "vec" => Self::Vec,
            "write" | "writeln" => Self::Write,
            "matches" => Self::Matches,
            "format_args" | "pin" => Self::Extending,
            _ => return None,
        })
    }

    pub fn is_co_form(self) -> bool {
        matches!(self, Self::Suspend(_) | Self::Return | Self::Context)
    }

    /// Whether it is one of std's, and evaluates its arguments in the caller's body.
    pub fn has_expression_arguments(self) -> bool {
        use KnownMacro::*;
        matches!(self, Format | Panic | Assert | Compare | Vec | Write | Matches | Extending)
    }
}

/// The operand of a `co_` form, which is `()` if it is omitted.
pub fn parse_co_operand(call: &Macro) -> syn::Result<Expr> {
    call.parse_body_with(|input: ParseStream<'_>| {
        if input.is_empty() {
            return Ok(syn::parse_quote_spanned!(call.delimiter.span().join()=> ()));
        }
        let operand = input.parse()?;
        input.parse::<Option<Token![,]>>()?;
        Ok(operand)
    })
}

/// The expression arguments of one of std's macros, each with the tokens up to the next.
///
/// `vec![a; n]` returns `[(a, ;), (n, )]`, and `matches!(a, Some(_))` returns `[(a, , Some(_))]`.
pub fn parse_expression_arguments(call: &Macro) -> syn::Result<Vec<(Expr, TokenStream)>> {
    let has_pattern = KnownMacro::recognize(call) == Some(KnownMacro::Matches);
    call.parse_body_with(|input: ParseStream<'_>| {
        let mut arguments = Vec::new();
        while !input.is_empty() {
            let argument = input.parse()?;
            let separator = if has_pattern || input.is_empty() {
                input.parse()?
            } else if input.peek(Token![,]) || input.peek(Token![;]) {
                input.parse::<TokenTree>()?.into()
            } else {
                return Err(input.error("expected `,`"));
            };
            arguments.push((argument, separator));
        }
        Ok(arguments)
    })
}

/// If a closure or a function starts at `tokens[start]`, among a macro's arguments, returns the index after its end.
pub fn find_inner_function_end(tokens: &[TokenTree], start: usize) -> Option<usize> {
    // After an operand, `|` is an operator.
    let may_start_operand = match tokens[..start].last() {
        None => true,
        Some(TokenTree::Punct(punct)) => {
            punct.as_char() != '?' && (punct.as_char(), punct.spacing()) != ('|', Spacing::Joint)
        }
        Some(previous) => ["break", "move", "mut", "return"].iter().any(|keyword| is_keyword(previous, keyword)),
    };
    let is_closure = may_start_operand && is_punct(&tokens[start], '|');
    if !is_closure && !is_keyword(&tokens[start], "fn") {
        return None;
    }
    let parse_rest = |input: ParseStream<'_>| {
        if is_closure {
            input.parse::<syn::ExprClosure>().map(drop)?
        } else {
            input.parse::<syn::ItemFn>().map(drop)?
        }
        input.parse::<TokenStream>()
    };
    let rest = parse_rest.parse2(tokens[start..].iter().cloned().collect()).ok()?;
    tokens.len().checked_sub(rest.into_iter().count())
}
