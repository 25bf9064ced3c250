//! Rewrites a random body as an `impl Resumable`, which is cloned, saved and restored at each suspension.

/// A part of each error that `docs/snapshots.md` lists, for a valid body that cannot be held by value.
const REFUSALS: [&str; 9] = [
    "#[coro] cannot hold a coroutine by value",
    "is saved at a suspension",
    "this temporary is alive at a suspension",
    "this value implements `Drop`",
    "borrow of moved value",
    "borrow of partially moved value",
    "does not live long enough",
    "because it is also borrowed as mutable",
    ": Copy` is not satisfied in `{closure",
];

/// `source` must be a random body whose only suspension is `pause().await`.
pub fn rewrite_unit(source: &str) -> String {
    let (header, rest) = source.split_once(") -> ").expect("the function has a result");
    let (output, body) = rest.split_once(" { ").expect("the function has a body");
    let bounds = "Clone + snapshot::Serialize + snapshot::DeserializeOwned";
    let body = body
        .replace("pause().await", "co_yield!(())")
        .replace("|| Box::pin(body", "|| snapshot::replace_at_each_suspension(body");
    format!(
        "{}) -> impl coro_runtime::Resumable<Yield = (), Return = {output}> + {bounds} {{ {body}",
        header.replace("async fn", "fn")
    )
}

/// Returns the documented refusal that `error` is, if any.
pub fn parse_refusal(error: &str) -> Option<&'static str> {
    REFUSALS.into_iter().find(|refusal| error.contains(refusal))
}
