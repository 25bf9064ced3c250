//! An async generator turns a paged API into one stream, and `?` ends it with the first error.

use coro_runtime::{AsyncGenerator, block_on, coro, sleep};
use std::time::Duration;

struct Page {
    names: Vec<String>,
    next: Option<u32>,
}

#[derive(Debug, PartialEq)]
struct Unavailable(u32);

/// Stands for a service with three pages, of which `broken` fails.
#[coro]
async fn fetch(number: u32, broken: Option<u32>) -> Result<Page, Unavailable> {
    sleep(Duration::from_millis(5)).await;
    if broken == Some(number) {
        return Err(Unavailable(number));
    }
    Ok(Page {
        names: ["a", "b"].map(|name| format!("{name}{number}")).into(),
        next: (number < 3).then_some(number + 1),
    })
}

#[coro]
fn names(broken: Option<u32>) -> AsyncGenerator<'static, Result<String, Unavailable>> {
    let mut next = Some(1);
    while let Some(number) = next {
        let page = fetch(number, broken).await?;
        co_yield_from!(page.names.into_iter().map(Ok));
        next = page.next;
    }
}

#[coro]
async fn list(broken: Option<u32>) -> Result<String, Unavailable> {
    let (mut names, mut list) = (names(broken), String::new());
    while let Some(name) = names.next().await {
        println!("{name:?}");
        list += &name?;
    }
    Ok(list)
}

pub(crate) fn main() {
    assert_eq!(block_on(list(None)).unwrap(), "a1b1a2b2a3b3");
    assert_eq!(block_on(list(Some(2))), Err(Unavailable(2)));
}
