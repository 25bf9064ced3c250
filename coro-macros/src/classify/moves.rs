//! Uses and patterns that may move a part of a slot.
//!
//! Such a site sets a flag when it moves a value that needs dropping. To drop the rest, the flagged
//! moves are repeated on a copy of the slot, so the sites must be ones that can be repeated together.

use super::{Checked, Classifier, report_use};
use crate::lower::StateMachine;
use crate::resolve::hir::*;
use proc_macro2::Ident;

#[derive(Debug)]
pub struct MoveSite {
    /// The id of the use or of the pattern.
    pub id: NodeId,
    /// The id of the use. The arms of one `match` share it.
    pub use_id: NodeId,
    pub ident: Ident,
    pub path: Vec<Projection>,
    pub kind: MoveKind,
}

#[derive(Debug)]
pub enum MoveKind {
    Value,
    Receiver,
    Pattern { replay: Box<syn::Pat>, bindings: Vec<Ident>, is_total: bool },
}

impl MoveSite {
    /// Whether it may leave something in the slot to drop.
    pub fn is_partial(&self) -> bool {
        !self.path.is_empty() || !self.is_total()
    }

    /// Whether it leaves nothing to drop at its path.
    fn is_total(&self) -> bool {
        !matches!(self.kind, MoveKind::Pattern { is_total: false, .. })
    }

    /// Its path, without a final dereference, which moves all that a `Box` holds.
    pub fn get_field_path(&self) -> &[Projection] {
        self.path.strip_suffix(&[Projection::Deref]).unwrap_or(&self.path)
    }
}

/// Whether `patterns` may move from the slot that `scrutinee` names, so that their bindings must be copied out.
pub fn needs_extraction(machine: &StateMachine, scrutinee: &Expr, patterns: &[&Pattern]) -> bool {
    let Some(local_use) = scrutinee.as_use() else { return false };
    let is_binding = |pattern: &&Pattern| match &pattern.moves {
        PatternMoves::Fields { replay, .. } => matches!(**replay, syn::Pat::Ident(_)),
        moves => matches!(moves, PatternMoves::Irregular),
    };
    local_use.mode == UseMode::Scrutinee
        && local_use.capture == Capture::None
        && !local_use.is_in_macro
        && machine.is_slot_use(local_use)
        && match machine.get_local(local_use.local).kind {
            LocalKind::Owned => patterns.iter().any(|pattern| pattern.may_move()),
            LocalKind::Reborrowed => local_use.path.is_empty() && patterns.iter().any(is_binding),
            _ => false,
        }
}

impl Classifier<'_> {
    pub(super) fn record_pattern_moves(&mut self, scrutinee: &Expr, patterns: &[&Pattern]) -> Checked {
        let is_owned = |found: &&Use| self.machine.get_local(found.local).kind == LocalKind::Owned;
        let extracted = scrutinee.as_use().filter(|_| needs_extraction(self.machine, scrutinee, patterns));
        let Some(local_use) = extracted.filter(is_owned) else { return Ok(()) };
        for pattern in patterns {
            match &pattern.moves {
                PatternMoves::Nothing => {}
                PatternMoves::Fields { replay, bindings, is_total } => {
                    let kind =
                        MoveKind::Pattern { replay: replay.clone(), bindings: bindings.clone(), is_total: *is_total };
                    self.record_move(pattern.id, local_use, kind)?;
                }
                PatternMoves::Irregular => {
                    let rewrite = "match a reference, or bind by value at one depth with no slice, `|` or `@`";
                    return report_use(local_use, "this pattern, which may move from {}", rewrite);
                }
            }
        }
        Ok(())
    }

    pub(super) fn record_move(&mut self, id: NodeId, local_use: &Use, kind: MoveKind) -> Checked {
        let site =
            MoveSite { id, use_id: local_use.id, ident: local_use.ident.clone(), path: local_use.path.clone(), kind };
        // `(*a).f` and `a.f` may be one place.
        if site.get_field_path().contains(&Projection::Deref) {
            return report_use(local_use, "a move from behind an explicit dereference of {}", "remove the `*`");
        }
        self.move_sites.entry(local_use.local).or_default().push(site);
        Ok(())
    }

    pub(super) fn check_overlapping_moves(&self) -> Checked {
        for sites in self.move_sites.values() {
            for site in sites.iter().filter(|site| !site.is_total()) {
                let overlaps = |other: &&MoveSite| {
                    let (path, other_path) = (site.get_field_path(), other.get_field_path());
                    other.use_id != site.use_id
                        && other_path.starts_with(path)
                        && (other_path != path || !other.is_total())
                };
                if let Some(MoveSite { ident, .. }) = sites.iter().find(overlaps) {
                    let construct = format!("several moves from parts of `{ident}`");
                    return report_unsupported(ident.span(), construct, "bind all the parts in one pattern");
                }
            }
        }
        let mut uses = self.machine.get_expressions().flat_map(Expr::collect_uses);
        uses.try_for_each(|local_use| self.check_assignment(local_use))
    }

    /// An assignment to a place in a slot drops the old value, so that must not have been moved.
    fn check_assignment(&self, assignment: &Use) -> Checked {
        if assignment.mode != UseMode::Assign || assignment.path.is_empty() || !self.machine.is_slot_use(assignment) {
            return Ok(());
        }
        let get_fields =
            |path: &[Projection]| Vec::from_iter(path.iter().filter(|step| **step != Projection::Deref).cloned());
        let assigned = get_fields(&assignment.path);
        let conflicts = |site: &MoveSite| {
            let moved = get_fields(&site.path);
            (site.use_id < assignment.id || assignment.is_repeated)
                && (moved.starts_with(&assigned)
                    || (matches!(site.kind, MoveKind::Pattern { .. }) && assigned.starts_with(&moved)))
        };
        if self.move_sites.get(&assignment.local).is_some_and(|sites| sites.iter().any(conflicts)) {
            let rewrite = "assign through a `&mut` from a `let`, or build a new value";
            return report_use(assignment, "an assignment to a part of {} that may have been moved", rewrite);
        }
        Ok(())
    }
}
