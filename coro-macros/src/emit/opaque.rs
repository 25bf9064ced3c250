//! Prints the return value of an opaque coroutine, whose frame is created at its first resumption.

use super::emit_allocator;
use crate::parse::opaque::Storage;
use crate::parse::{Function, Parameter};
use proc_macro2::TokenStream;

/// A copy of `__frame_type` in a closure, which does not capture the types of the slots.
fn emit_frame_type() -> TokenStream {
    quote_mixed_site!((__coro::FrameType { types: __coro::Type::new(), ..__frame_type }))
}

/// The argument of `start_native` or `start_explicit`, inside the closure of [`emit_return_object`].
pub fn emit_placement() -> TokenStream {
    let frame_type = emit_frame_type();
    quote_mixed_site!(#frame_type.make_placement(__location))
}

/// `START` becomes `frame_type.defer_start(move |location| START, RESUME, RESERVATION).store_inline()`.
pub fn emit_return_object(function: &Function, storage: Storage, start: TokenStream, is_explicit: bool) -> TokenStream {
    // An unstarted coroutine drops its parameters in the order in which the closure first names them.
    let captures = function.parameters.iter().map(|Parameter { name, attrs, .. }| {
        let conditions = attrs.iter().filter(|attr| attr.path().is_ident("cfg"));
        quote_mixed_site!(#(#conditions)* let _ = &#name;)
    });
    let (frame_type, allocator) = (emit_frame_type(), emit_allocator(function));
    let infer_marker = is_explicit.then(|| quote_mixed_site!(.infer_marker()));
    let store = match storage {
        Storage::Inline => quote_mixed_site!(store_inline()),
        Storage::Pooled => quote_mixed_site!(store_pooled(#allocator)),
    };
    quote_mixed_site! {
        __coro::FrameType::defer_start(
            &__frame_type,
            #[inline(always)] move |__location| { #(#captures)* #start },
            #[inline(always)] move |__resumption| #frame_type.resume(__resumption),
            async move { #frame_type.reserve().await },
        )#infer_marker.#store
    }
}
