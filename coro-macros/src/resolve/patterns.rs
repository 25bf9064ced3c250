//! Declares a pattern's bindings, and determines what it may move.

use super::hir::*;
use super::{Resolved, Resolver};
use crate::tokens::{get_unraw_name, have_same_syntax_context, is_capitalized};
use proc_macro2::{Ident, Span};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Pat, parse_quote};

#[derive(Default)]
struct PatternScan<'p> {
    bindings: Vec<&'p syn::PatIdent>,
    has_capitalized_ident: bool,
    unsupported: Option<Span>,
}

impl<'p> Visit<'p> for PatternScan<'p> {
    fn visit_pat(&mut self, pattern: &'p Pat) {
        match pattern {
            Pat::Ident(binding) if is_capitalized(&binding.ident) => {
                self.has_capitalized_ident = true;
                if binding.by_ref.is_some() || binding.mutability.is_some() || binding.subpat.is_some() {
                    self.unsupported = Some(binding.span());
                }
            }
            Pat::Ident(binding) => {
                visit::visit_pat_ident(self, binding);
                let is_same = |other: &&syn::PatIdent| {
                    get_unraw_name(&other.ident) == get_unraw_name(&binding.ident)
                        && have_same_syntax_context(other.ident.span(), binding.ident.span())
                };
                if !self.bindings.iter().any(is_same) {
                    self.bindings.push(binding);
                }
            }
            Pat::Macro(_) | Pat::Verbatim(_) | Pat::Guard(_) => self.unsupported = Some(pattern.span()),
            _ => visit::visit_pat(self, pattern),
        }
    }

    fn visit_type(&mut self, _: &'p syn::Type) {}
}

fn scan_pattern(pattern: &Pat) -> PatternScan<'_> {
    let mut scan = PatternScan::default();
    scan.visit_pat(pattern);
    scan
}

pub fn split_guard(pattern: &Pat) -> (&Pat, Option<&syn::Expr>) {
    if let Pat::Guard(guarded) = pattern { (&guarded.pat, Some(&guarded.guard)) } else { (pattern, None) }
}

impl Resolver<'_> {
    /// Resolves the expression that `patterns` match. Only a `ref` binding or a guard can borrow its temporary.
    pub(super) fn resolve_scrutinee(&mut self, syntax: &syn::Expr, patterns: &[&Pat]) -> Resolved<Expr> {
        let has_guard = patterns.iter().any(|pattern| matches!(pattern, Pat::Guard(_)));
        let bindings =
            Vec::from_iter(patterns.iter().flat_map(|pattern| scan_pattern(split_guard(pattern).0).bindings));
        let is_inspected = bindings.iter().all(|binding| binding.by_ref.is_some() && binding.mutability.is_none());
        let mode = if is_inspected { UseMode::Inspect } else { UseMode::Scrutinee };
        match bindings.iter().any(|binding| has_guard || binding.by_ref.is_some()) {
            true => self.resolve_expr(syntax, mode),
            false => self.resolve_unborrowed_expr(syntax, mode),
        }
    }

    /// `value_kind` is the kind of the by-value bindings.
    pub(super) fn resolve_pattern(&mut self, syntax: &Pat, value_kind: LocalKind) -> Resolved<Pattern> {
        let scan = scan_pattern(syntax);
        if let Some(span) = scan.unsupported {
            return report_unsupported(span, "a macro or a capitalized binding in a pattern", "write a plain pattern");
        }
        let ref_bindings = scan.bindings.iter().filter(|binding| binding.by_ref.is_some());
        let ref_mutability = ref_bindings.map(|binding| binding.mutability.is_some()).max();
        let mut bindings = Vec::new();
        for binding in &scan.bindings {
            // Two bindings of one pattern, or a binding and its uses, may differ only in hygiene.
            super::check_syntax_context(binding.ident.span(), scan.bindings[0].ident.span())?;
            let (is_mutable, kind) = match (binding.by_ref, binding.mutability) {
                (None, mutability) => (mutability.is_some(), value_kind),
                (Some(_), None) => (false, LocalKind::Copy),
                (Some(_), Some(_)) => (false, LocalKind::Reborrowed),
            };
            bindings.push(self.declare_local(&binding.ident, is_mutable, kind));
        }
        Ok(Pattern {
            id: self.declarations.allocate_node_id(),
            syntax: Box::new(syntax.clone()),
            bindings,
            ref_mutability,
            has_capitalized_ident: scan.has_capitalized_ident,
            moves: find_moves(syntax),
        })
    }
}

/// `Ok(Pair { key, value: 0 })` moves `key`, has the replay pattern `Ok(Pair { key, value: _ })`, and is not total.
pub fn find_moves(pattern: &Pat) -> PatternMoves {
    let mut replay = Box::new(pattern.clone());
    let (mut is_total, mut bindings) = (true, Vec::<Ident>::new());
    let children: Vec<&mut Pat> = match &mut *replay {
        Pat::Paren(inner) => return find_moves(&inner.pat),
        Pat::Ident(binding @ syn::PatIdent { by_ref: None, .. }) if !is_capitalized(&binding.ident) => {
            if binding.subpat.take().is_some_and(|(_, subpattern)| !scan_pattern(&subpattern).bindings.is_empty()) {
                return PatternMoves::Irregular;
            }
            bindings.push(binding.ident.clone());
            return PatternMoves::Fields { replay, bindings, is_total };
        }
        Pat::Tuple(syn::PatTuple { elems, .. }) | Pat::TupleStruct(syn::PatTupleStruct { elems, .. }) => {
            elems.iter_mut().collect()
        }
        Pat::Struct(syn::PatStruct { fields, rest, .. }) => {
            is_total = rest.is_none();
            fields.iter_mut().for_each(|field| field.colon_token = Some(Default::default()));
            fields.iter_mut().map(|field| &mut *field.pat).collect()
        }
        // Nothing can be moved from behind a reference.
        Pat::Reference(_) => return PatternMoves::Nothing,
        _ if scan_pattern(pattern).bindings.iter().all(|binding| binding.by_ref.is_some()) => {
            return PatternMoves::Nothing;
        }
        _ => return PatternMoves::Irregular,
    };
    let (mut moving_child_count, mut has_nested_move) = (0, false);
    for child in children {
        match find_moves(child) {
            PatternMoves::Irregular => return PatternMoves::Irregular,
            PatternMoves::Nothing => {
                is_total = false;
                if !matches!(child, Pat::Rest(_)) {
                    *child = parse_quote!(_);
                }
            }
            PatternMoves::Fields { replay, bindings: child_bindings, is_total: is_child_total } => {
                moving_child_count += 1;
                has_nested_move |= !matches!(*replay, Pat::Ident(_));
                is_total &= is_child_total;
                bindings.extend(child_bindings);
                *child = *replay;
            }
        }
    }
    match moving_child_count {
        0 => PatternMoves::Nothing,
        2.. if has_nested_move => PatternMoves::Irregular,
        _ => PatternMoves::Fields { replay, bindings, is_total },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_replay_pattern_keeps_only_the_path_to_the_moved_bindings() {
        let PatternMoves::Fields { replay, is_total: false, .. } = find_moves(&parse_quote!(Ok((a, "b", ref c, ..))))
        else {
            panic!("the pattern moves a part")
        };
        assert_eq!(*replay, parse_quote!(Ok((a, _, _, ..))));
    }

    #[test]
    fn only_sibling_bindings_are_regular() {
        assert!(matches!(find_moves(&parse_quote!(Some((a, b)))), PatternMoves::Fields { is_total: true, .. }));
        assert!(matches!(find_moves(&parse_quote!((&a, None, ref b))), PatternMoves::Nothing));
        for pattern in [parse_quote!((a, Some(b))), parse_quote!([a, _]), parse_quote!((A(a) | B(a)))] {
            assert!(matches!(find_moves(&pattern), PatternMoves::Irregular));
        }
    }
}
