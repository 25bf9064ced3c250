//! Accepts only the attributes that cannot change what a body means, and no item outside the outermost block.

use super::hir::report_unsupported;
use super::statements::MOVE_ITEM;
use super::{Resolved, Resolver};
use crate::tokens::{contains_ident, get_last_name};
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit::Visit;
use syn::{Attribute, Meta, Stmt};

/// The attributes of a syntax tree outside its items, and those items.
#[derive(Default)]
pub struct Attributes<'a> {
    attrs: Vec<&'a Attribute>,
    items: Vec<&'a syn::Item>,
}

impl<'a> Visit<'a> for Attributes<'a> {
    fn visit_attribute(&mut self, attr: &'a Attribute) {
        self.attrs.push(attr);
    }

    fn visit_item(&mut self, item: &'a syn::Item) {
        self.items.push(item);
    }
}

impl Resolver<'_> {
    pub(super) fn check_function_attributes(&mut self) -> Resolved<()> {
        let mut attributes = Attributes::default();
        for parameter in &self.function.parameters {
            attributes.attrs.extend(&parameter.attrs);
            attributes.visit_pat(&parameter.pattern);
        }
        let statements = self.function.configured_block.stmts.iter();
        statements
            .filter(|statement| !matches!(statement, Stmt::Item(_)))
            .for_each(|statement| attributes.visit_stmt(statement));
        self.function.attrs.iter().chain(attributes.attrs.iter().copied()).try_for_each(check_naming_lints)?;
        self.check_attributes(attributes)
    }

    pub(super) fn check_attributes(&mut self, attributes: Attributes<'_>) -> Resolved<()> {
        // Each copy of the body would declare it, also from inside a type or a `const` block.
        if let Some(item) = attributes.items.first() {
            return report_unsupported(item.span(), "an item in an inner block", MOVE_ITEM);
        }
        for attr in attributes.attrs {
            match (get_last_name(attr.path()).as_str(), &attr.meta) {
                ("allow" | "expect", Meta::List(list)) => self.declarations.allowed_lints.push(list.tokens.clone()),
                ("doc" | "skip", _) => {}
                (name, _) => {
                    let construct = format!("the attribute `#[{name}]` in this position");
                    return report_unsupported(attr.span(), construct, "move that code to a function");
                }
            }
        }
        Ok(())
    }
}

/// The case of an identifier in a pattern is taken to show whether it is a binding.
fn check_naming_lints(attr: &Attribute) -> Resolved<()> {
    const NAMING_LINTS: [&str; 4] =
        ["non_camel_case_types", "non_snake_case", "non_upper_case_globals", "nonstandard_style"];
    if contains_ident(attr.to_token_stream(), &|ident| NAMING_LINTS.iter().any(|lint| ident == lint)) {
        return report_unsupported(attr.span(), "unconventional names", "follow the naming conventions");
    }
    Ok(())
}
