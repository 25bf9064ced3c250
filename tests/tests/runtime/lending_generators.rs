//! `LendingGenerator`: what an item may borrow, delegation, cancellation and misuse.

use crate::support::{Guard, in_both_lowerings, log, logged, on_small_stack, panic_of, raise};
use coro_runtime::{Awaiter, Coroutine, Generator, Handle, LendingGenerator, SendLendingGenerator, YieldValue, coro};
use std::fmt::Debug;
use std::hint::black_box;

/// Overwrites the stack that a resume has used, so that a pointer into it reads other bytes.
#[inline(never)]
fn overwrite_stack() {
    black_box([0xaa_u8; 4096]);
}

fn format_items<T: Debug + ?Sized, Threads>(mut generator: LendingGenerator<'_, T, Threads>) -> String {
    let mut items = Vec::new();
    while let Some(item) = generator.next() {
        overwrite_stack();
        items.push(format!("{item:?}"));
    }
    assert!(generator.next().is_none());
    items.join(" ")
}

/// Its bytes are inline, so a borrow of them points to wherever the value is.
#[derive(Clone, Copy)]
struct Inline([u8; 2]);

impl Inline {
    fn get_bytes(&self) -> &[u8] {
        &self.0
    }

    fn reverse_bytes(self) -> Self {
        Self([self.0[1], self.0[0]])
    }
}

impl std::ops::Deref for Inline {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

const CONSTANT: Inline = Inline([1, 2]);
static STATIC: Inline = Inline([3, 4]);

fn make_inline(first: u8) -> Inline {
    Inline([first, first + 1])
}

impl Guard {
    fn get_name(&self) -> &str {
        self.0
    }
}

macro_rules! define_tests {
    ($lowering:tt) => {
        #[coro(lowering = $lowering)]
        fn list_prefixes(text: &str) -> SendLendingGenerator<'_, str> {
            let (mut buffer, _guard) = (String::with_capacity(8), Guard("inner"));
            for character in text.chars() {
                if character == '!' {
                    raise(7);
                }
                buffer.push(character);
                co_yield!(buffer.as_str());
            }
        }

        #[coro(lowering = $lowering)]
        fn wrap_delegate<'a>(inner: SendLendingGenerator<'a, str>) -> SendLendingGenerator<'a, str> {
            let _guard = Guard("outer");
            co_yield_from!(inner);
            co_yield!("end");
        }

        #[test]
        fn items_borrow_one_buffer() {
            let mut prefixes = list_prefixes("ab");
            let address = prefixes.next().unwrap().as_ptr();
            assert_eq!(prefixes.next().map(|item| (item, item.as_ptr())), Some(("ab", address)));
            assert_eq!(prefixes.next(), None);
        }

        #[test]
        fn an_item_borrows_a_local_or_a_binding() {
            #[coro(lowering = $lowering)]
            fn lend_locals(parameter: Inline, (field, _): (Inline, u8)) -> LendingGenerator<'static, [u8]> {
                co_yield!(&parameter);
                co_yield!(field.get_bytes());
                let mut array: [u8; 2] = [5, 6];
                co_yield!(&array[1..]);
                co_yield!(&mut array);
                let reference = &mut array;
                co_yield!(reference);
                for item in [make_inline(7)] {
                    co_yield!(&item.0);
                }
                if let Some(binding) = Some(make_inline(9)) {
                    co_yield!(&binding);
                }
                match make_inline(11) {
                    Inline(ref bytes) => co_yield!(bytes),
                }
                co_yield!(match parameter {
                    Inline(ref bytes) => bytes,
                });
                let last = make_inline(13);
                co_yield!(if last.0[0] > 0 { &last } else { &field })
            }
            let items = format_items(lend_locals(make_inline(1), (make_inline(3), 0)));
            assert_eq!(items, "[1, 2] [3, 4] [6] [5, 6] [5, 6] [7, 8] [9, 10] [11, 12] [1, 2] [13, 14]");
        }

        #[test]
        fn an_item_borrows_a_temporary() {
            #[coro(lowering = $lowering)]
            fn lend_temporaries(first: u8) -> LendingGenerator<'static, [u8]> {
                co_yield!(&make_inline(first));
                co_yield!(make_inline(first).reverse_bytes().get_bytes());
                co_yield!(&make_inline(first).0);
                co_yield!(&make_inline(first)[1..]);
                co_yield!(&*make_inline(first));
                co_yield!(Inline::get_bytes(&make_inline(first)));
                co_yield!(&[first, first]);
                co_yield!(&vec![first]);
                co_yield!(format!("{first}").as_bytes());
                co_yield!({ make_inline(first) }.get_bytes());
                co_yield!(std::slice::from_ref(&(first + 1)));
                co_yield!(match make_inline(first) {
                    Inline(ref bytes) => bytes,
                })
            }
            let items = format_items(lend_temporaries(1));
            assert_eq!(items, "[1, 2] [2, 1] [1, 2] [2] [1, 2] [1, 2] [1, 1] [1] [49] [1, 2] [2] [1, 2]");
        }

        #[test]
        fn an_item_borrows_a_constant_whether_or_not_it_is_promoted() {
            #[coro(lowering = $lowering)]
            fn lend_constants() -> LendingGenerator<'static, [u8]> {
                co_yield!(&CONSTANT);
                co_yield!(CONSTANT.get_bytes());
                co_yield!(STATIC.get_bytes());
                co_yield!(&[5, 6]);
                co_yield!(&mut [7, 8]);
                co_yield!(&make_inline(9));
                co_yield!(Inline([0, 1]).get_bytes());
            }
            assert_eq!(format_items(lend_constants()), "[1, 2] [1, 2] [3, 4] [5, 6] [7, 8] [9, 10] [0, 1]");
        }

        #[test]
        fn an_item_borrows_a_receiver_that_a_macro_names() {
            #[derive(Debug)]
            struct Counter(u32);
            impl Counter {
                #[coro(lowering = $lowering)]
                fn lend_count(self) -> LendingGenerator<'static, u32> {
                    assert_eq!(self.0, 5);
                    co_yield!(&self.0);
                }
            }
            assert_eq!(format_items(Counter(5).lend_count()), "5");
        }

        #[test]
        fn an_operand_coerces_to_the_item_type() {
            #[coro(lowering = $lowering)]
            fn lend_objects(text: String) -> LendingGenerator<'static, dyn Debug> {
                co_yield!(&text);
                co_yield!(&text.len());
            }
            #[coro(lowering = $lowering)]
            fn lend_pairs(text: &String) -> LendingGenerator<'_, (&str, Box<dyn Debug>)> {
                co_yield!(&(text, Box::new(1)));
            }
            assert_eq!(format_items(lend_objects("a".into())), r#""a" 1"#);
            assert_eq!(format_items(lend_pairs(&"a".into())), r#"("a", 1)"#);
        }

        #[test]
        fn a_temporary_is_dropped_at_the_next_resume_or_at_cancellation() {
            #[coro(lowering = $lowering)]
            fn lend_names(name: &'static str) -> LendingGenerator<'static, str> {
                let _local = Guard("local");
                loop {
                    co_yield!(Guard(name).get_name());
                    log("resumed");
                }
            }
            let mut names = lend_names("item");
            assert_eq!((names.next(), logged().as_str()), (Some("item"), ""));
            assert_eq!((names.next(), logged().as_str()), (Some("item"), "drop item, resumed"));
            drop(names);
            assert_eq!(logged(), "drop item, drop local");
        }

        #[test]
        fn a_delegate_may_be_new_started_or_finished() {
            for (skipped_count, expected) in [(0, r#""a" "ab" "end""#), (1, r#""ab" "end""#), (3, r#""end""#)] {
                let mut inner = list_prefixes("ab");
                (0..skipped_count).for_each(|_| _ = inner.next());
                assert_eq!(format_items(wrap_delegate(inner)), expected);
            }
        }

        #[test]
        fn a_delegate_borrows_its_parent_and_an_iterator_lends_its_items() {
            #[coro(lowering = $lowering)]
            fn yield_string() -> Generator<'static, String> {
                co_yield!("owned".into());
            }
            #[coro(lowering = $lowering)]
            fn lend_all() -> LendingGenerator<'static, str> {
                let text = String::from("a b");
                co_yield_from!(list_prefixes(&text[..1]));
                co_yield_from!(text.split(' '));
                co_yield_from!(yield_string());
            }
            #[coro(lowering = $lowering)]
            fn lend_range() -> LendingGenerator<'static, u8> {
                co_yield_from!(1..3);
            }
            assert_eq!(format_items(lend_all()), r#""a" "a" "b" "owned""#);
            assert_eq!(format_items(lend_range()), "1 2");
        }

        #[test]
        fn deep_delegation_runs_on_a_small_stack() {
            #[coro(lowering = $lowering)]
            fn count_down(count: u64) -> LendingGenerator<'static, u64> {
                if count > 0 {
                    co_yield!(&count);
                    co_yield_from!(count_down(count - 1));
                }
            }
            let sum_items = || {
                let mut counts = count_down(200_000);
                std::iter::from_fn(|| counts.next().copied()).sum::<u64>()
            };
            assert_eq!(on_small_stack(sum_items), 100_000 * 200_001);
        }

        #[test]
        fn cancellation_and_panics_drop_the_leaf_first() {
            let [mut cancelled, mut panicking] = ["a", "a!"].map(|text| wrap_delegate(list_prefixes(text)));
            assert_eq!((cancelled.next(), panicking.next()), (Some("a"), Some("a")));
            drop(cancelled);
            assert_eq!(logged(), "drop inner, drop outer");
            assert_eq!(panic_of::<u32, _>(|| panicking.next().is_some()), 7);
            assert_eq!(logged(), "unwind inner, unwind outer");
            assert_eq!(panicking.next(), None);
        }

        #[test]
        fn a_suspended_send_generator_moves_to_another_thread() {
            let mut prefixes = wrap_delegate(list_prefixes("ab"));
            assert_eq!(prefixes.next(), Some("a"));
            assert_eq!(std::thread::spawn(|| format_items(prefixes)).join().unwrap(), r#""ab" "end""#);
        }

        #[test]
        fn a_pause_that_lends_nothing_does_not_expose_the_previous_item() {
            #[coro(lowering = $lowering)]
            fn lend_then_pause() -> RawLender {
                co_yield_from!([Box::new(1_i16)]);
                co_yield!(Pause);
            }
            let RawLender(mut handle) = lend_then_pause();
            handle.resume();
            assert_eq!(LendingGenerator::get_return_object(handle).next(), None);
        }
    };
}

in_both_lowerings!(define_tests);

/// With a local type as the marker, coherence resolves the projection, and this crate can add a hook.
type NumberPromise = <LendingGenerator<'static, i16, Pause> as Coroutine<'static, Pause>>::Promise;

/// Exposes the handle of a frame that has the built-in promise.
struct RawLender(Handle<'static, NumberPromise>);

impl Coroutine<'static> for RawLender {
    type Promise = NumberPromise;

    fn get_return_object(handle: Handle<'static, NumberPromise>) -> Self {
        Self(handle)
    }
}

struct Pause;

impl YieldValue<Pause> for NumberPromise {
    type Output = ();

    fn yield_value(&self, _: Pause) -> impl Awaiter<Output = ()> {
        coro_runtime::SuspendAlways
    }
}

#[test]
fn a_macro_yields_a_borrow_and_its_pending_await_panics() {
    macro_rules! lend_then_wait {
        ($number:expr) => {
            co_yield!(&$number.to_string());
            std::future::pending::<()>().await
        };
    }
    #[coro]
    fn lend_number() -> LendingGenerator<'static, str> {
        lend_then_wait!(1);
    }
    let mut texts = lend_number();
    assert_eq!(texts.next(), Some("1"));
    assert!(panic_of::<&str, _>(|| texts.next().is_some()).contains("awaited a pending future"));
}
