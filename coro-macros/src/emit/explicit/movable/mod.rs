//! Prints a coroutine that is held by value: where its slots are stored, and what a snapshot holds.

mod check_copy;

use super::Printer;
use crate::emit::emit_function_info;
use crate::parse::movable::MovableCoroutine;
use crate::resolve::hir::*;
use crate::snapshot::{Presence, Requirement, SavedSlot, SnapshotPlan, Subject, TemporaryCheck};
use crate::tokens::make_hygienic_ident;
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use std::collections::BTreeSet;

/// A variable of the saved slot at `index`, whose errors are located at that slot's source.
fn make_slot_ident(prefix: &str, index: usize, saved: &SavedSlot) -> Ident {
    Ident::new(&format!("__{prefix}{index}"), Span::mixed_site().located_at(saved.span))
}

/// The tree of `count` stored slots, as a type to infer.
fn emit_tree_type(count: usize) -> TokenStream {
    match count {
        0 => quote!(()),
        1 => quote!(_),
        _ => {
            let (left, right) = (emit_tree_type(count / 2), emit_tree_type(count - count / 2));
            quote!((#left, #right))
        }
    }
}

/// The fields that lead to leaf `index` of that tree.
fn emit_tree_path(index: usize, count: usize) -> TokenStream {
    if count == 1 {
        return quote!();
    }
    let (field, rest) = match index.checked_sub(count / 2) {
        None => (syn::Index::from(0), emit_tree_path(index, count / 2)),
        Some(index) => (syn::Index::from(1), emit_tree_path(index, count - count / 2)),
    };
    quote!(.#field #rest)
}

/// Every copy requires the slot's bounds with these tokens, so that rustc reports a missing one once.
fn emit_locate_call(index: usize, saved: &SavedSlot, storage: TokenStream, on_stack: TokenStream) -> TokenStream {
    let policy = make_slot_ident("policy", index, saved);
    quote_located!(saved.span=> __coro::locate_slot(#policy, (#storage), (#on_stack)))
}

impl SnapshotPlan {
    /// The probes whose modes decide what is saved. They are declared outside the closures.
    pub(super) fn collect_modes(&self) -> BTreeSet<NodeId> {
        let temporaries = self.temporary_checks.iter().filter_map(|check| match check.requirement {
            Requirement::Skipped(probe) => probe,
            Requirement::Destructured(_) => None,
        });
        self.saved_slots.iter().filter_map(|saved| saved.last_call).chain(temporaries).collect()
    }
}

impl Printer<'_> {
    /// `{ POLICIES; CHECK_COPIES; frame_type.start_movable(Info, WRITE_PARAMETERS, |activation| run_states(STATES)) }`
    pub(super) fn emit_movable_start(&mut self, coroutine: &MovableCoroutine, snapshots: &SnapshotPlan) -> TokenStream {
        let modes = snapshots.collect_modes().into_iter().map(|probe| self.emit_mode(probe));
        let declarations = quote_mixed_site!(#(let #modes = __coro::UseMode::new();)*);
        let policies = snapshots.saved_slots.iter().enumerate();
        let policies: TokenStream = policies.map(|(index, saved)| self.emit_policy(coroutine, index, saved)).collect();
        let (info, check_copies) =
            (self.emit_snapshot_info(coroutine, snapshots), check_copy::emit_check_copies(self, snapshots));
        let (parameters, states) = (self.emit_parameter_writes(), self.emit_states());
        let require_serde = (coroutine.traits.serialize || coroutine.traits.deserialize)
            .then(|| quote_located!(coroutine.span=> __coro::require_serde!();));
        let frame_type = crate::emit::opaque::emit_frame_type();
        quote_mixed_site! {
            #require_serde
            #info
            #declarations
            #policies
            #check_copies
            __coro::FrameType::start_movable(
                &__frame_type,
                __SnapshotInfo,
                #parameters,
                #[cfg_attr(not(debug_assertions), inline(always))]
                move |__activation, __saved| #frame_type.run_states(__activation, #states),
            )
        }
    }

    /// The last parameter of the closure that writes the function's parameters.
    pub(super) fn emit_storage_parameter(&self) -> Option<TokenStream> {
        let tree = emit_tree_type(self.snapshots?.saved_slots.len());
        Some(quote_mixed_site!(, __saved: *mut #tree))
    }

    /// The pointer to `subject` if a snapshot holds it, and otherwise `on_stack`.
    pub(super) fn emit_location(&self, is_subject: impl Fn(&SavedSlot) -> bool, on_stack: TokenStream) -> TokenStream {
        let saved_slots = self.snapshots.map_or(&[][..], |snapshots| &snapshots.saved_slots);
        let Some(index) = saved_slots.iter().position(is_subject) else { return on_stack };
        let path = emit_tree_path(index, saved_slots.len());
        emit_locate_call(index, &saved_slots[index], quote_mixed_site!(&raw mut (*__saved) #path), on_stack)
    }

    /// As [`emit_location`](Self::emit_location), for an awaitee.
    pub(super) fn emit_awaitee_location(&self, awaitee: usize, on_stack: TokenStream) -> TokenStream {
        let is_delegate = |saved: &SavedSlot| saved.subject == Subject::Delegate(awaitee + 1);
        if !self.snapshots.is_some_and(|snapshots| snapshots.saved_slots.iter().any(is_delegate)) {
            return on_stack;
        }
        let location = self.emit_location(is_delegate, quote_mixed_site!(value));
        quote_mixed_site!(__coro::locate_delegate(#on_stack, |value| #location))
    }

    fn emit_optional_mode(&self, probe: Option<NodeId>) -> TokenStream {
        probe.map_or_else(|| quote_mixed_site!(__coro::NEVER_MOVES), |probe| self.emit_mode(probe))
    }

    fn emit_policy(&self, coroutine: &MovableCoroutine, index: usize, saved: &SavedSlot) -> TokenStream {
        let bounds = coroutine.traits.iterate_names().map(|name| format_ident!("Needs{name}"));
        let bounds = bounds.fold(quote!(()), |rest, bound| quote_mixed_site!(__coro::#bound<#rest>));
        // An error about the slot prints this type's name.
        let name = match saved.slot {
            Some(slot) if self.machine.get_local(slot).ident != "self" => {
                self.machine.get_local(slot).ident.to_string()
            }
            Some(_) => "self_parameter".into(),
            None => "delegate".into(),
        };
        let (name, consume) = (make_hygienic_ident(&name), self.emit_optional_mode(saved.last_call));
        let (policy, skip) = (make_slot_ident("policy", index, saved), make_slot_ident("skip", index, saved));
        let skip_mode =
            if saved.is_dead { quote_mixed_site!(__coro::UseMode::new()) } else { self.emit_optional_mode(None) };
        quote_mixed_site! {
            let #skip = #skip_mode;
            let #policy = { enum #name {} __coro::SlotPolicy::<#name, #bounds, _, _>::new(#skip, #consume) };
        }
    }

    /// An unreachable arm after every state, where the slots' types are known. It decides what is skipped.
    pub(super) fn emit_policy_arm(&self) -> Option<TokenStream> {
        let snapshots = self.snapshots?;
        let get_pointer = |slot: LocalId| self.slot_names[&slot].to_token_stream();
        let emit_probe = |pointer: &TokenStream| quote_mixed_site!(__coro::SlotProbe(#pointer));
        let dead_slots = snapshots.saved_slots.iter().enumerate().filter(|(_, saved)| saved.is_dead);
        let skips = dead_slots.map(|(index, saved)| {
            let is_consumed = saved.presence.values().all(|&presence| presence == Presence::UnlessConsumed);
            let last_use = self.emit_optional_mode(saved.last_call.filter(|_| is_consumed));
            let (skip, probe) =
                (make_slot_ident("skip", index, saved), saved.slot.map(|slot| emit_probe(&get_pointer(slot))));
            quote_mixed_site!(let _ = [#skip, #probe.__select_skip_mode(#last_use)];)
        });
        let emit_destructuring_check = |pointer: &TokenStream, span| {
            let probe = emit_probe(pointer);
            quote_located!(span=> __coro::assert_destructured((#probe).__select_destructuring_mode());)
        };
        let temporaries =
            snapshots.temporary_checks.iter().map(|&TemporaryCheck { slot, span, is_item, ref requirement }| {
                let pointer = get_pointer(slot);
                let pointer = if is_item { quote_mixed_site!(__coro::unwrap_item_type(#pointer)) } else { pointer };
                let probe = emit_probe(&pointer);
                match requirement {
                    Requirement::Skipped(call) => {
                        let last_use = self.emit_optional_mode(*call);
                        quote_located!(span=> __coro::assert_skipped((#probe).__select_skip_mode(#last_use));)
                    }
                    Requirement::Destructured(paths) => {
                        let check = emit_destructuring_check(&pointer, span);
                        quote_mixed_site!(#check #(if let #paths {} = *#pointer {})*)
                    }
                }
            });
        let patterns = snapshots.consuming_patterns.values();
        let patterns = patterns.filter_map(|&(span, slot)| Some(emit_destructuring_check(&get_pointer(slot?), span)));
        Some(quote_mixed_site!(_ if false => { #(#skips)* #(#temporaries)* #(#patterns)* __coro::mark_unreachable() }))
    }

    fn emit_snapshot_info(&self, coroutine: &MovableCoroutine, snapshots: &SnapshotPlan) -> TokenStream {
        let awaitee_states = self.machine.awaitees.iter().map(|awaitee| awaitee.state);
        let states = Vec::from_iter([0].into_iter().chain(awaitee_states).map(Literal::usize_unsuffixed));
        let slots = snapshots.saved_slots.iter().map(|SavedSlot { subject, slot, key, presence, .. }| {
            let drop_flag = match (subject, slot) {
                (Subject::Delegate(number), _) => self.plan.first_awaitee_flag + number - 1,
                (_, slot) => slot.and_then(|slot| self.plan.slot_flags.get(&slot).copied()).unwrap_or_default(),
            };
            let [always, if_droppable, unless_consumed, if_flagged] =
                [Presence::Always, Presence::IfDroppable, Presence::UnlessConsumed, Presence::IfFlagged].map(
                    |listed| {
                        presence.iter().filter(move |&(_, &other)| other == listed).map(|(&number, _)| &states[number])
                    },
                );
            quote_mixed_site!(__coro::SlotInfo {
                name: #key,
                drop_flag: #drop_flag,
                always: &[#(#always),*],
                if_droppable: &[#(#if_droppable),*],
                unless_consumed: &[#(#unless_consumed),*],
                if_flagged: &[#(#if_flagged),*],
            })
        });
        let function_info = emit_function_info(self.function, &self.machine.collect_state_spans());
        let word_count = self.plan.flag_count.max(snapshots.saved_slots.len()).div_ceil(32);
        let bounds = coroutine.traits.iterate_names().map(|name| format_ident!("Needs{name}"));
        let fingerprint = self.function.fingerprint;
        quote_mixed_site! {
            struct __SnapshotInfo;
            #(impl __coro::Checks<__coro::#bounds<()>> for __SnapshotInfo {})*
            impl __coro::SnapshotInfo for __SnapshotInfo {
                #function_info
                const FINGERPRINT: ::core::primitive::u64 = #fingerprint;
                const STATES: &[::core::primitive::u16] = &[#(#states),*];
                const SLOTS: &[__coro::SlotInfo] = &[#(#slots),*];
                type Bits = [::core::primitive::u32; #word_count];
                const NO_BITS: Self::Bits = [0; #word_count];
            }
        }
    }
}
