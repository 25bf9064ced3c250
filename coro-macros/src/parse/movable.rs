//! The return types whose coroutine is held by value: `impl Resumable`, and `impl Iterator` with a snapshot trait.

use crate::tokens::get_last_name;
use proc_macro2::Span;
use syn::{GenericArgument, Path, PathArguments, Type, parse_quote_spanned};

/// The snapshot traits among a return type's bounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SnapshotTraits {
    pub clone: bool,
    pub debug: bool,
    pub serialize: bool,
    pub deserialize: bool,
}

impl SnapshotTraits {
    pub fn iterate_names(self) -> impl Iterator<Item = &'static str> {
        let traits = [
            ("Clone", self.clone),
            ("Debug", self.debug),
            ("Serialize", self.serialize),
            ("Deserialize", self.deserialize),
        ];
        traits.into_iter().filter_map(|(name, is_named)| is_named.then_some(name))
    }
}

#[derive(Debug)]
pub struct MovableCoroutine {
    pub traits: SnapshotTraits,
    pub promise: Type,
    pub span: Span,
}

impl MovableCoroutine {
    /// Returns `None` unless `sig` returns such a type.
    pub fn recognize(sig: &syn::Signature) -> Option<syn::Result<Self>> {
        let (bounds, span) = super::opaque::get_trait_bounds(sig)?;
        let find_bound = |name: &str| bounds.iter().copied().find(|bound| get_last_name(bound) == name);
        let traits = SnapshotTraits {
            clone: find_bound("Clone").is_some(),
            debug: find_bound("Debug").is_some(),
            serialize: find_bound("Serialize").is_some(),
            deserialize: find_bound("DeserializeOwned").or(find_bound("Deserialize")).is_some(),
        };
        let iterator = find_bound("Iterator").or(find_bound("FusedIterator"));
        let promise = if let Some(bound) = find_bound("Resumable") {
            let answer = find_argument(bound, None).cloned().unwrap_or_else(|| parse_quote_spanned!(span=> ()));
            let types = find_argument(bound, Some("Yield")).zip(find_argument(bound, Some("Return")));
            let types = types.ok_or("name both of its types: `impl Resumable<Answer, Yield = Y, Return = R>`");
            types
                .map(|(yielded, result)| parse_quote_spanned!(span=> __coro::MovableTwoWay<#yielded, #answer, #result>))
        } else if iterator.is_some() && traits != SnapshotTraits::default() {
            let item = bounds.iter().find_map(|bound| find_argument(bound, Some("Item")));
            let item = item.ok_or("name the type of its items: `impl Iterator<Item = T>`");
            item.map(|item| parse_quote_spanned!(span=> __coro::MovableGenerator<#item>))
        } else if traits.clone || traits.serialize || traits.deserialize {
            Err("only `impl Iterator` and `impl Resumable` can be cloned, saved or restored")
        } else {
            return None;
        };
        let coroutine = promise.map(|promise| Self { traits, promise, span });
        Some(coroutine.map_err(|message| syn::Error::new(span, message)))
    }
}

/// The type that `bound` binds to `name`, or its first type argument.
fn find_argument<'b>(bound: &'b Path, name: Option<&str>) -> Option<&'b Type> {
    let PathArguments::AngleBracketed(generics) = &bound.segments.last()?.arguments else { return None };
    generics.args.iter().find_map(|argument| match (argument, name) {
        (GenericArgument::AssocType(binding), Some(name)) if binding.ident == name => Some(&binding.ty),
        (GenericArgument::Type(ty), None) => Some(ty),
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_snapshot_trait_makes_an_iterator_movable() {
        let recognize = |output| MovableCoroutine::recognize(&syn::parse_str(&format!("fn f() -> {output}")).unwrap());
        assert!(recognize("impl Iterator<Item = u8> + Send").is_none());
        assert!(recognize("impl Stream<Item = u8> + Debug").is_none());
        assert!(recognize("impl Stream<Item = u8> + Clone").unwrap().is_err());
        assert!(recognize("impl Iterator<Item = u8> + fmt::Debug").unwrap().unwrap().traits.debug);
        assert!(recognize("impl Resumable<Yield = u8, Return = ()>").unwrap().is_ok());
    }
}
