//! The operations that `lower` adds.

use super::Printer;
use crate::emit::emit_suspension;
use crate::resolve::hir::*;
use crate::tokens::make_hygienic_ident;
use proc_macro2::{Literal, Span, TokenStream};
use quote::{quote, quote_spanned};

impl Printer<'_> {
    pub(super) fn emit_instruction(&mut self, instruction: &Instruction, span: Span) -> TokenStream {
        match instruction {
            Instruction::Initialize { slot, ty, value: Some(value) } => {
                let (pointer, printed) = (self.get_pointer(*slot, value.span), self.emit_expr(value));
                self.emit_write(*slot, quote!(#pointer), ty.as_deref(), printed)
            }
            Instruction::Initialize { slot, ty, value: None } => {
                let pointer = &self.slot_names[slot];
                quote_mixed_site!(__coro::identity::<*mut #ty>(#pointer))
            }
            Instruction::Drop(slots) => {
                let mut drops = Vec::from_iter(self.emit_drops(slots));
                drops.pop_if(|last| crate::tokens::is_punct(last, ';'));
                drops.into_iter().collect()
            }
            // If one destructor panics, a tuple still drops its later elements.
            Instruction::DropOnExit(slots) => {
                let drops = slots.iter().map(|&slot| self.emit_drops(&[slot]));
                quote_mixed_site!(let __guards = (#(__coro::DropGuard::new((), move |()| { #drops }),)*))
            }
            Instruction::Goto { label } => {
                let state = Literal::usize_unsuffixed(self.machine.labels[*label]);
                self.emit_exit(quote_as_source!(span=> context.continue_to(#state)))
            }
            Instruction::BeginAwait { awaitee, suspend } => {
                let (arguments, state) =
                    (self.emit_awaitee_arguments(*awaitee), Literal::usize_unsuffixed(suspend.state));
                let context = make_hygienic_ident("context");
                let suspension = emit_suspension(&context, suspend.kind, span, self.emit_expr(&suspend.operand));
                self.emit_exit(quote_as_source!(span=> poll.begin_await(#arguments, #state, #suspension)))
            }
            Instruction::PollAwait { awaitee, is_discarded } => {
                let (arguments, binding) =
                    (self.emit_awaitee_arguments(*awaitee), (!is_discarded).then(|| quote_mixed_site!(let resumed =)));
                // A backtrace shows the line of the suspension, and coverage does not count each poll.
                let poll = quote_mixed_site!(poll);
                let call =
                    quote_spanned!(self.function.local_macro_span.located_at(span)=> #poll.poll_await(#arguments));
                if !self.machine.declarations.has_error_return {
                    return quote_mixed_site!(#binding #call?);
                }
                let exit = self.emit_exit(quote_mixed_site!(__coro::Err(step)));
                quote_mixed_site!(#binding match #call { __coro::Ok(value) => value, __coro::Err(step) => #exit })
            }
            // As an `.await` is, this is a value and a coercion site.
            Instruction::Resumed => {
                let resumed = quote_located!(span=> resumed);
                quote_spanned!(span=> ({ #resumed }))
            }
            Instruction::BeginNested { awaitee, body } => {
                let (arguments, body) = (self.emit_awaitee_arguments(*awaitee), self.emit_expr(body));
                let state = Literal::usize_unsuffixed(self.machine.awaitees[*awaitee].state);
                self.emit_exit(quote_mixed_site!(context.begin_nested(#arguments, #state, async move #body)))
            }
            Instruction::PollNested { awaitee } => {
                let arguments = self.emit_awaitee_arguments(*awaitee);
                self.emit_exit(quote_mixed_site!(poll.poll_nested(#arguments, state)))
            }
            Instruction::UnitValue => quote_mixed_site!(__coro::make_unit_value()),
        }
    }

    /// The pointer to an awaitee, and its drop flag.
    pub(super) fn emit_awaitee_arguments(&self, awaitee: usize) -> TokenStream {
        let (field, flag) =
            (self.get_awaitee_name(awaitee), Literal::usize_unsuffixed(self.plan.first_awaitee_flag + awaitee));
        let pointer = self.emit_awaitee_location(awaitee, quote_mixed_site!(&raw mut (*awaitee).#field));
        quote_mixed_site!(#pointer, #flag)
    }
}
