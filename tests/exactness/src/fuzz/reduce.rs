//! Shrinks a unit while its verdict keeps its kind.

use crate::syntax::edit_arguments;
use quote::ToTokens;
use std::collections::HashSet;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, parse_quote};

/// How many smaller units are compiled together.
const BATCH_SIZE: usize = 16;

/// `find_failures` tells for each of some units whether it still fails in the same way.
pub fn reduce_unit(
    source: &str,
    find_failures: impl Fn(&[String]) -> anyhow::Result<Vec<bool>>,
) -> anyhow::Result<String> {
    let mut best = syn::parse_file(source)?;
    let mut rejected_changes = HashSet::new();
    'smaller: loop {
        let (mut smaller, text) = (list_edits(&best), print_file(&best));
        smaller.retain(|edited| {
            edited.len() < text.len()
                && has_terminating_loops(edited)
                && !rejected_changes.contains(&describe_change(&text, edited))
        });
        smaller.sort_by_key(String::len);
        smaller.dedup();
        for batch in smaller.chunks(BATCH_SIZE) {
            let batch = &batch.iter().filter(|edited| syn::parse_file(edited).is_ok()).cloned().collect::<Vec<_>>();
            let (failed, passed): (Vec<_>, Vec<_>) =
                batch.iter().zip(find_failures(batch)?).partition(|(_, fails)| *fails);
            rejected_changes.extend(passed.iter().map(|(edited, _)| describe_change(&text, edited)));
            if let Some((edited, _)) = failed.first() {
                best = syn::parse_file(edited)?;
                continue 'smaller;
            }
        }
        return Ok(text);
    }
}

/// Returns the text that an edit removes and inserts, which stays the same while other parts shrink.
fn describe_change(old: &str, new: &str) -> [String; 2] {
    let start = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
    let end = old[start..].bytes().rev().zip(new[start..].bytes().rev()).take_while(|(a, b)| a == b).count();
    [old, new].map(|text| text[start.saturating_sub(8)..text.len() - end].to_owned())
}

/// Each `loop` of a random body starts with its `break`. Without that, a run wastes its whole time limit.
fn has_terminating_loops(text: &str) -> bool {
    text.matches("loop {").count() == text.matches("loop { if ! next_choice () { break").count()
}

fn print_file(file: &syn::File) -> String {
    file.to_token_stream().to_string().replace("# [coro]", "#[coro]")
}

/// Returns the file with each single edit.
fn list_edits(file: &syn::File) -> Vec<String> {
    let edited = (0..).map_while(|number| {
        let (mut copy, mut edit) = (file.clone(), Edit { remaining: Some(number) });
        edit.visit_file_mut(&mut copy);
        edit.remaining.is_none().then(|| print_file(&copy))
    });
    edited.collect()
}

/// Counts the possible edits, and makes one.
struct Edit {
    remaining: Option<usize>,
}

impl Edit {
    /// Counts `options` more edits, and says if one of them is the one to make.
    fn select_edit(&mut self, options: usize) -> Option<usize> {
        let remaining = self.remaining?;
        self.remaining = remaining.checked_sub(options);
        self.remaining.is_none().then_some(remaining)
    }
}

impl VisitMut for Edit {
    fn visit_item_fn_mut(&mut self, function: &mut syn::ItemFn) {
        if function.sig.ident != "run" {
            visit_mut::visit_item_fn_mut(self, function);
        }
    }

    fn visit_block_mut(&mut self, block: &mut Block) {
        // Runs of statements that start or end the block, and single ones.
        let count = block.stmts.len();
        let runs: Vec<_> = (0..count).flat_map(|index| [index..index + 1, 0..index, index..count - 1]).collect();
        if let Some(run) = self.select_edit(runs.len()) {
            block.stmts.drain(runs[run].clone());
        }
        visit_mut::visit_block_mut(self, block);
    }

    fn visit_expr_match_mut(&mut self, expr: &mut syn::ExprMatch) {
        if let Some(arm) = self.select_edit(expr.arms.len()) {
            expr.arms.remove(arm);
        }
        visit_mut::visit_expr_match_mut(self, expr);
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if self.remaining.is_none() || matches!(expr, Expr::Path(_) | Expr::Lit(_)) {
            return;
        }
        let mut parts = Subexpressions { found: Vec::new(), depth: 2 };
        visit_mut::visit_expr_mut(&mut parts, expr);
        parts.found.extend([
            parse_quote!(make()),
            parse_quote!(make_item(0)),
            parse_quote!(trace_number(0)),
            parse_quote!(next_choice()),
        ]);
        match self.select_edit(parts.found.len()) {
            Some(part) => *expr = parts.found.swap_remove(part),
            None => visit_mut::visit_expr_mut(self, expr),
        }
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        edit_arguments(call, |argument| self.visit_expr_mut(argument));
    }
}

/// Collects the expressions and blocks near the top of an expression.
struct Subexpressions {
    found: Vec<Expr>,
    depth: u8,
}

impl VisitMut for Subexpressions {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        self.found.push(expr.clone());
        if self.depth > 1 {
            self.depth -= 1;
            visit_mut::visit_expr_mut(self, expr);
            self.depth += 1;
        }
    }

    fn visit_block_mut(&mut self, block: &mut Block) {
        self.found.push(parse_quote!(#block));
        visit_mut::visit_block_mut(self, block);
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        edit_arguments(call, |argument| self.visit_expr_mut(argument));
    }
}
