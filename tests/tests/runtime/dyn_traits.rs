//! `#[coro]` on traits and impls.

#![deny(warnings)]

use crate::support::{Guard, in_both_lowerings, log, logged};
use coro_runtime::allocator::FixedBuffer;
use coro_runtime::{Generator, block_on, coro, yield_now};
use std::fmt::Display;
use std::pin::Pin;
use std::rc::Rc;
use std::sync::Arc;

fn on_another_thread<T: Send>(task: impl Future<Output = T> + Send) -> T {
    std::thread::scope(|scope| scope.spawn(|| block_on(task)).join().unwrap())
}

#[coro]
trait Store: Send + Sync {
    async fn get(&self, key: &str) -> Option<&str>;
    async fn put(&mut self, pair: (&str, &str));

    async fn first<'k>(&self, keys: &[&'k str]) -> Option<&'k str> {
        for key in keys {
            if self.get(key).await.is_some() {
                return Some(key);
            }
        }
        None
    }

    async fn fill(&mut self, mut keys: std::str::Split<'_, char>, value: &(dyn Fn(&str) -> &str + Sync)) {
        for key in &mut keys {
            self.put((key, value(key))).await;
        }
    }

    async fn shared(self: Arc<Self>) -> String {
        yield_now().await;
        format!("{:?}", self.get("a").await)
    }

    async fn boxed(self: Box<Self>) -> usize {
        yield_now().await;
        macro_rules! size {
            ($store:expr) => {
                $store.keys().count()
            };
        }
        size!(self)
    }

    #[coro]
    fn keys(&self) -> Generator<'_, &str> {
        co_yield!("none");
    }
}

#[coro]
impl Store for Vec<(String, String)> {
    async fn get(&self, key: &str) -> Option<&str> {
        yield_now().await;
        Some(&self.iter().find(|pair| pair.0 == key)?.1)
    }

    async fn put(&mut self, (key, value): (&str, &str)) {
        yield_now().await;
        self.push((key.into(), value.into()));
    }
}

#[test]
fn required_and_default_methods_run_through_dyn() {
    let mut store: Box<dyn Store> = Box::new(Vec::new());
    on_another_thread(store.fill("ab,a".split(','), &|key| &key[1..]));
    let value = on_another_thread(store.get(&String::from("ab")));
    assert_eq!(value, Some("b"));
    assert_eq!(on_another_thread(store.first(&["x", "a"])), Some("a"));
    assert_eq!(on_another_thread(Arc::<dyn Store>::from(store).shared()), "Some(\"\")");
    assert_eq!(on_another_thread((Box::new(Vec::new()) as Box<dyn Store>).boxed()), 1);
}

#[test]
fn a_default_method_needs_only_its_own_receiver_to_be_sendable() {
    #[coro]
    trait Named {
        async fn name(&self) -> String {
            yield_now().await;
            std::any::type_name::<Self>().into()
        }
    }
    impl Named for u8 {}
    let named: &(dyn Named + Sync) = &1;
    assert_eq!(on_another_thread(named.name()), "u8");
}

#[test]
fn not_send_on_request() {
    #[coro(?Send)]
    trait Counter {
        async fn count(&self) -> Rc<u32>;
        async fn doubled(&self) -> u32 {
            *self.count().await + *self.count().await
        }
    }
    #[coro(crate = "coro_runtime", ?Send)]
    impl Counter for Rc<u32> {
        async fn count(&self) -> Rc<u32> {
            self.clone()
        }
    }
    assert_eq!(block_on((&Rc::new(2u32) as &dyn Counter).doubled()), 4);
}

#[test]
fn generics_and_associated_types() {
    #[coro]
    trait Handler<'r, Request: Send>: Sync {
        type Reply: Send;
        async fn call(&self, request: Request, name: &'r str) -> Self::Reply;
        async fn twice(&self, first: Request, second: Request) -> [Self::Reply; 2] {
            [self.call(first, "first").await, self.call(second, "second").await]
        }
    }
    #[coro]
    impl<'r, Request: Send, F: Fn(Request, &'r str) -> Call + Sync, Call, Reply: Send> Handler<'r, Request> for F
    where
        Call: Future<Output = Reply> + Send,
    {
        type Reply = Reply;
        async fn call(&self, request: Request, name: &'r str) -> Reply {
            self(request, name).await
        }
    }
    let handler: &dyn Handler<&u32, Reply = String> = &|n, name| async move { format!("{name} {n}") };
    let (one, two) = (1, 2);
    assert_eq!(block_on(handler.twice(&one, &two)), ["first 1", "second 2"]);
}

#[test]
fn methods_that_dyn_cannot_call() {
    #[coro]
    trait Static: Sized {
        async fn new(text: &str) -> Self;
        async fn show<A: Display + Send>(self, a: A, b: &(impl Display + Sync), c: impl Display + Send) -> String;
        async fn never(&self, #[cfg(any())] absent: Absent) -> !;
    }
    #[coro]
    impl Static for usize {
        async fn new(text: &str) -> Self {
            text.len()
        }
        async fn show<A: Display + Send>(self, a: A, b: &(impl Display + Sync), c: impl Display + Send) -> String {
            format!("{self}{a}{b}{c}")
        }
        async fn never(&self, #[cfg(any())] absent: Absent) -> ! {
            loop {
                yield_now().await;
            }
        }
    }
    assert_eq!(block_on(block_on(usize::new("a")).show(2.to_string().as_str(), &3, 4.to_string().as_str())), "1234");
    drop(1.never());
}

#[test]
fn parameters_are_dropped_as_in_an_async_fn() {
    #[coro]
    trait Sink {
        async fn take(&self, a: Guard, b: Guard);
    }
    #[coro]
    impl Sink for () {
        async fn take(&self, _: Guard, _b: Guard) {
            #![allow(unused_variables)]
            let unused = ();
            log("body");
        }
    }
    let task = (&() as &dyn Sink).take(Guard("a"), Guard("b"));
    assert_eq!(logged(), "");
    block_on(task);
    assert_eq!(logged(), "body, drop b, drop a");
}

#[test]
fn options_reach_each_method_that_has_none_of_its_own() {
    static TINY: FixedBuffer<32> = FixedBuffer::new();
    static ROOMY: FixedBuffer<1024> = FixedBuffer::new();
    #[coro(alloc = TINY)]
    trait Sizes: Sync {
        async fn inherits(&self) {}
        #[coro(alloc = ROOMY)]
        async fn chooses(&self) {}
    }
    impl Sizes for () {}
    block_on(().chooses());
    assert!(crate::support::panic_of::<String, _>(|| ().inherits()).contains("`inherits`"));
}

#[test]
fn an_inherent_impl_makes_each_async_fn_a_coroutine() {
    struct Depth;
    #[coro]
    impl Depth {
        pub async fn of(&self, n: u32) -> u32 {
            if n == 0 { 0 } else { self.of(n - 1).await + 1 }
        }
    }
    assert_eq!(block_on(Depth.of(3)), 3);
}

#[test]
fn other_attributes_see_an_async_fn() {
    #[coro]
    trait Traced: Sync {
        #[tracing::instrument(skip(self))]
        async fn traced(&self) -> Option<&'static str> {
            yield_now().await;
            Some(tracing::Span::current().metadata()?.name())
        }
    }
    impl Traced for () {}
    let _subscriber = tracing::subscriber::set_default(tracing_subscriber::registry());
    let mut task = (&() as &dyn Traced).traced();
    assert!(crate::support::poll(&mut task, std::task::Waker::noop()).is_pending());
    assert!(tracing::Span::current().is_none());
    assert_eq!(block_on(task), Some("traced"));
}

macro_rules! signature_tests {
    ($lowering:tt) => {
        #[test]
        fn the_result_need_not_be_send() {
            #[coro]
            trait Parser: Sync {
                async fn parse_number(&self, text: &str) -> Result<u8, Box<dyn std::error::Error>>;
            }
            #[coro(lowering = $lowering)]
            impl Parser for () {
                async fn parse_number(&self, text: &str) -> Result<u8, Box<dyn std::error::Error>> {
                    yield_now().await;
                    Ok(text.parse()?)
                }
            }
            let task = (&() as &dyn Parser).parse_number("7");
            assert_eq!(on_another_thread(async { task.await.ok() }), Some(7));
        }

        #[test]
        fn a_required_method_may_have_patterns_and_configured_generics() {
            #[coro]
            trait Shape {
                async fn scale(mut self, (width, height): (u8, u8), mut factor: u8) -> u8;
                async fn count<#[cfg(false)] 'a, #[cfg(false)] A: Send, #[cfg(true)] B: Send>(b: B) -> B;
            }
            #[coro(?Send)]
            trait Pointer {
                async fn is_null(pointer: *const impl Sized) -> bool {
                    pointer.is_null()
                }
            }
            #[coro(lowering = $lowering)]
            impl Shape for u8 {
                async fn scale(self, (width, height): (u8, u8), factor: u8) -> u8 {
                    self * width * height * factor
                }
                async fn count<#[cfg(false)] 'a, #[cfg(false)] A: Send, #[cfg(true)] B: Send>(b: B) -> B {
                    b
                }
            }
            impl Pointer for () {}
            assert_eq!(block_on(2.scale((3, 4), 5)) + block_on(u8::count(1)), 121);
            assert!(block_on(<()>::is_null(std::ptr::null::<u8>())));
        }

        #[test]
        fn a_default_method_requires_of_self_what_its_parameters_need() {
            #[coro(lowering = $lowering)]
            trait Sizes: Sized {
                async fn get_pinned_size(self: Pin<&Self>) -> usize {
                    size_of::<Self>()
                }
                async fn get_shared_size(self: Pin<Arc<Self>>) -> usize {
                    size_of::<Self>()
                }
                async fn pass_through(value: Self) -> Self {
                    value
                }
            }
            impl Sizes for u16 {}
            assert_eq!(on_another_thread(Pin::new(&1).get_pinned_size()), 2);
            assert_eq!(on_another_thread(Arc::pin(1).get_shared_size()), 2);
            assert_eq!(on_another_thread(u16::pass_through(1)), 1);
        }

        #[test]
        fn an_opaque_type_may_elide_a_lifetime_or_be_in_a_result() {
            #[coro(lowering = $lowering)]
            async fn count_words(first: impl Iterator<Item = &str>, second: &impl AsRef<[&str]>) -> usize {
                yield_now().await;
                first.count() + second.as_ref().len()
            }
            #[coro]
            async fn get_label() -> Result<impl AsRef<str>, ()> {
                Ok("label")
            }
            assert_eq!(block_on(count_words("a b".split(' '), &["c"])), 3);
            assert_eq!(block_on(get_label()).unwrap().as_ref(), "label");
        }
    };
}

in_both_lowerings!(signature_tests);
