//! Helpers for reading and printing Rust source.

use anyhow::Result;
use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::{Expr, Token};
use xshell::{Shell, cmd};

/// Edits each argument of a macro call, if they are a list of expressions.
pub fn edit_arguments(call: &mut syn::Macro, edit: impl FnMut(&mut Expr)) {
    if let Ok(mut arguments) = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated) {
        arguments.iter_mut().for_each(edit);
        call.tokens = arguments.into_token_stream();
    }
}

/// Formats a file with rustfmt.
pub fn format_source(source: &str) -> Result<String> {
    let shell = Shell::new()?;
    Ok(cmd!(shell, "rustfmt --edition 2024").stdin(source).read()? + "\n")
}
