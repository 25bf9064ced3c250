//! Pass 5, for a coroutine that is held by value: decides which slots hold a value at each suspension.
//!
//! It analyzes the HIR, and not the states, so that a snapshot depends on the source alone.

mod dataflow;
mod graph;
mod temporaries;

pub use temporaries::{Requirement, TemporaryCheck};

use crate::classify::Plan;
use crate::lower::{StateMachine, Temporary};
use crate::parse::Function;
use crate::parse::movable::MovableCoroutine;
use crate::resolve::hir::*;
use crate::tokens::get_unraw_name;
use dataflow::Contents;
use graph::{Access, Graph};
use proc_macro2::Span;
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// Whether a slot holds a value at one suspension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// The rest of the body may read it.
    Always,
    /// It is whole, and only its destructor will read it.
    IfDroppable,
    /// As `IfDroppable`, unless the call of [`SavedSlot::last_call`] has taken it by value.
    UnlessConsumed,
    /// If its drop flag is set.
    IfFlagged,
}

/// What a stored slot holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Local(LocalId),
    /// The iterator of the `for` with this pattern.
    Iterator(NodeId),
    /// The operand of the `co_yield_from!` that is this suspension.
    Delegate(usize),
}

#[derive(Debug)]
pub struct SavedSlot {
    pub subject: Subject,
    /// `None` for a delegate, which is an awaitee.
    pub slot: Option<LocalId>,
    /// Its name in a snapshot.
    pub key: String,
    pub span: Span,
    /// By the number of the suspension, where 0 is the start. It is absent at any other.
    pub presence: BTreeMap<usize, Presence>,
    /// No suspension is followed by a read of it, so it matters only if it has something to drop.
    pub is_dead: bool,
    /// The probe of the call that may have consumed it.
    pub last_call: Option<NodeId>,
}

#[derive(Debug, Default)]
pub struct SnapshotPlan {
    pub saved_slots: Vec<SavedSlot>,
    pub temporary_checks: Vec<TemporaryCheck>,
    /// The patterns that leave nothing of a local to save, each with its scrutinee's use, and the
    /// slot of that local if its type must have no `Drop` impl.
    pub consuming_patterns: BTreeMap<NodeId, (Span, Option<LocalId>)>,
    /// The scrutinees that are either left whole or destructured.
    pub destructured_uses: BTreeSet<NodeId>,
}

/// `body` is a second result of `resolve`, whose ids are those of `machine`.
pub fn plan_snapshots(
    function: &Function,
    coroutine: &MovableCoroutine,
    body: &Body,
    machine: &StateMachine,
    plan: &Plan,
) -> Result<SnapshotPlan, Unsupported> {
    let mut graph = graph::build_graph(body, function.edition, function.name.span());
    check_body(function, coroutine, machine)?;
    graph.unsupported.take().map_or(Ok(()), Err)?;
    let temporary_checks = temporaries::plan_checks(machine, plan, &graph)?;
    let destructured_uses = graph.destructurings.values().map(|(_, scrutinee)| scrutinee.id).collect();
    let mut snapshots = SnapshotPlan { temporary_checks, destructured_uses, ..SnapshotPlan::default() };

    let parameter_slots =
        HashMap::<_, _>::from_iter(body.parameters.iter().map(|&(local, _)| local).zip(&machine.parameters));
    let captured_self = machine.find_captured_self().map(|(slot, _)| slot);
    let (mut name_counts, mut visited) = (HashMap::new(), BTreeSet::new());
    let mut loop_numbers = 1_u32..;
    let mut make_key = |name: &str| {
        let count = name_counts.entry(name.to_owned()).and_modify(|count| *count += 1).or_insert(1);
        if *count == 1 { name.to_owned() } else { format!("{name}#{count}") }
    };
    for (number, suspension) in graph.suspensions.iter().enumerate() {
        for &local in suspension.locals.iter().filter(|&&local| visited.insert((true, local))) {
            let slot = parameter_slots.get(&local).map_or(local, |slot| **slot);
            let name = get_unraw_name(&machine.get_local(local).ident);
            let name = name.strip_prefix("__parameter").map_or(name.clone(), |index| format!("parameter@{index}"));
            let key = make_key(&name);
            if Some(slot) != captured_self {
                snapshots.add_local(&graph, machine.get_local(local), local, slot, key);
            }
        }
        for &pattern in suspension.loops.iter().filter(|&&pattern| visited.insert((false, pattern))) {
            let temporary = machine.temporaries.iter().find(|(_, (kind, _))| *kind == Temporary::Iterator(pattern));
            let (&slot, &(_, span)) = temporary.expect("a `for` that suspends has a slot");
            let numbers = graph.suspensions.iter().enumerate().filter(|(_, other)| other.loops.contains(&pattern));
            let numbers = numbers.map(|(number, _)| number);
            snapshots.add_unnamed(
                Subject::Iterator(pattern),
                Some(slot),
                format!("for@{}", loop_numbers.next().expect("the range has no end")),
                span,
                numbers,
            );
        }
        if suspension.is_delegation {
            snapshots.add_unnamed(
                Subject::Delegate(number),
                None,
                format!("yield_from@{number}"),
                suspension.span,
                [number],
            );
        }
    }
    Ok(snapshots)
}

impl SnapshotPlan {
    fn add_unnamed(
        &mut self,
        subject: Subject,
        slot: Option<LocalId>,
        key: String,
        span: Span,
        suspensions: impl IntoIterator<Item = usize>,
    ) {
        let presence = suspensions.into_iter().map(|number| (number, Presence::Always)).collect();
        self.saved_slots.push(SavedSlot { subject, slot, key, span, presence, is_dead: false, last_call: None });
    }

    fn add_local(&mut self, graph: &Graph<'_>, declaration: &Local, local: LocalId, slot: LocalId, key: String) {
        let (flow, mut presence, mut last_call) = (graph.analyze_local(local), BTreeMap::new(), None);
        let in_scope =
            graph.suspensions.iter().enumerate().filter(|(_, suspension)| suspension.locals.contains(&local));
        let points = Vec::from_iter(in_scope.clone().map(|(_, suspension)| suspension.point));
        for (number, &graph::Suspension { point, .. }) in in_scope {
            let state = match flow.contents[point] {
                _ if flow.is_live[point] => Presence::Always,
                _ if declaration.kind != LocalKind::Owned => continue,
                Contents::Unreachable | Contents::Moved => continue,
                Contents::Called(probe) if *last_call.get_or_insert(probe) == probe => Presence::UnlessConsumed,
                Contents::Called(_) | Contents::Whole => Presence::IfDroppable,
                Contents::MaybeMoved => Presence::IfFlagged,
            };
            presence.insert(number, state);
        }

        let is_dead = !points.iter().any(|&point| flow.is_live[point]);
        let is_last_access = graph.mark_predecessors(points, |point| graph.get_access(point, local).is_some());
        for point in (0..graph.nodes.len()).filter(|&point| is_last_access[point] && !flow.is_live[point]) {
            if let (Some(Access::Destructure(id)), LocalKind::Owned) =
                (graph.get_access(point, local), declaration.kind)
            {
                let (pattern, scrutinee) = graph.destructurings[&id];
                let checked_slot = (!matches!(pattern, syn::Pat::Ident(_))).then_some(slot);
                self.consuming_patterns.insert(id, (scrutinee.ident.span(), checked_slot));
            }
        }
        if !presence.is_empty() {
            let (subject, slot, span) = (Subject::Local(local), Some(slot), declaration.ident.span());
            self.saved_slots.push(SavedSlot { subject, slot, key, span, presence, is_dead, last_call });
        }
    }
}

/// Rejects what has explicit states, and still cannot be held by value.
fn check_body(function: &Function, coroutine: &MovableCoroutine, machine: &StateMachine) -> Result<(), Unsupported> {
    if let Some(nested) = machine.awaitees.iter().find(|awaitee| awaitee.is_nested_block) {
        let state = machine.states.iter().find(|state| state.number == nested.state).expect("a state polls it");
        let rewrite = "evaluate the scrutinee, the yielded value and the suspension in `let`s of their own, give a type \
                       to a `let` whose branches suspend, and move a guard that borrows a binding into its arm";
        return report_unsupported(state.spans[0], "a suspension while an operand or a temporary is pending", rewrite);
    }
    let is_saved = coroutine.traits.serialize || coroutine.traits.deserialize;
    if let Some((slot, receiver)) = machine.find_captured_self()
        && (is_saved || machine.get_local(slot).kind > LocalKind::Copy)
    {
        return report_unsupported(receiver.span(), "a macro that names `self`", "write `let this = self;` first");
    }
    if function.is_unsafe && coroutine.traits.deserialize {
        let construct = "an `unsafe fn`, whose conditions a restored snapshot need not meet";
        return report_unsupported(function.name.span(), construct, "check the conditions in the body");
    }
    // The fingerprint would not show that it changes the states or the saved locals.
    match function.first_cfg.filter(|_| is_saved) {
        Some(span) => {
            report_unsupported(span, "both a serde bound and a `#[cfg]`", "use `cfg!`, or move that code to a function")
        }
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each saved slot of `body`, with its presence at the start and at each suspension.
    fn describe_slots(body: &str) -> String {
        let source = format!("fn f(a: A) -> impl Iterator<Item = u8> + Clone {{ {body} }}");
        let function = Function::parse_for_test(&source, 2024);
        let resolve = || crate::resolve::resolve_body(&function).unwrap();
        let machine = crate::lower::lower_body(&function, resolve()).unwrap();
        let plan = crate::classify::classify_machine(&machine).unwrap();
        let snapshots =
            plan_snapshots(&function, function.movable.as_ref().unwrap(), &resolve(), &machine, &plan).unwrap();
        let describe = |saved: &SavedSlot| format!("{} {:?}", saved.key, saved.presence);
        Vec::from_iter(snapshots.saved_slots.iter().map(describe)).join("; ")
    }

    #[test]
    fn a_local_is_saved_while_it_is_live_or_may_need_dropping() {
        for (body, expected) in [
            ("let b = 1; co_yield!(b); g(a); co_yield!(2);", "a {0: Always, 1: Always}"),
            ("let mut b = 1; g(a); loop { co_yield!(b); b = 2; }", "a {0: Always}"),
            ("if g() { g(a); } co_yield!(1);", "a {0: Always, 1: IfFlagged}"),
            ("a.m(); co_yield!(1);", "a {0: Always, 1: UnlessConsumed}"),
            ("let (b, _) = a; let a = b; co_yield!(1);", "a {0: Always, 1: IfDroppable}; a#2 {1: IfDroppable}"),
            ("match a { B(b) => co_yield!(b), C => co_yield!(1) }", "a {0: Always, 2: IfDroppable}"),
            ("for _ in 0..a { co_yield_from!(g()); }", "a {0: Always}; for@1 {1: Always}; yield_from@1 {1: Always}"),
        ] {
            assert_eq!(describe_slots(body), expected, "{body}");
        }
    }
}
