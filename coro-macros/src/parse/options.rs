//! The arguments of `#[coro(...)]`.

use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Ident, Token};

/// The value of the `lowering` option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lowering {
    Explicit,
    Native,
}

#[derive(Debug)]
pub struct Options {
    pub krate: syn::Path,
    pub allocator: Option<syn::Expr>,
    pub lowering: Option<Lowering>,
    /// The attribute has moved itself behind the function's others.
    pub is_last: bool,
    /// The return type of a function that those attributes saw as an `async fn`.
    pub declared_output: Option<syn::Type>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            krate: syn::parse_quote!(::coro_runtime),
            allocator: None,
            lowering: None,
            is_last: false,
            declared_output: None,
        }
    }
}

impl Parse for Lowering {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let message = "`lowering` must be \"explicit\" or \"native\"";
        let name: syn::LitStr = input.parse().map_err(|error| syn::Error::new(error.span(), message))?;
        match name.value().as_str() {
            "explicit" => Ok(Self::Explicit),
            "native" => Ok(Self::Native),
            _ => Err(syn::Error::new(name.span(), message)),
        }
    }
}

impl Parse for Options {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let (mut options, mut given) = (Self::default(), Vec::new());
        while !input.is_empty() {
            if input.peek(Token![?]) {
                return Err(
                    input.error("`?Send` goes on a trait and its impls; an `async fn` is `Send` if its body is")
                );
            }
            let name = Ident::parse_any(input)?;
            let report_error = |message| Err(syn::Error::new(name.span(), message));
            match name.to_string().as_str() {
                _ if given.contains(&name) => return report_error(format!("the option `{name}` is given twice")),
                "__last" => options.is_last = true,
                "__output" => options.declared_output = Some(parse_value(input)?),
                "alloc" => options.allocator = Some(parse_value(input)?),
                "lowering" => options.lowering = Some(parse_value(input)?),
                "crate" => options.krate = parse_value::<syn::LitStr>(input)?.parse()?,
                _ => {
                    return report_error(format!(
                        "unknown option `{name}`; #[coro] takes `alloc = ...`, `lowering = \"...\"` and `crate = \"...\"`"
                    ));
                }
            }
            given.push(name);
            if !input.is_empty() {
                input.parse::<Token![,]>()?;
            }
        }
        Ok(options)
    }
}

fn parse_value<T: Parse>(input: ParseStream<'_>) -> syn::Result<T> {
    input.parse::<Token![=]>()?;
    input.parse()
}
