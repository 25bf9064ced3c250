use coro_runtime::coro;
use coro_runtime::net::{TcpListener, TcpStream};
use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::{Pin, pin};
use std::rc::Rc;
use std::task::Poll;
use std::time::Duration;

pub const fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

/// A list of events that tasks share.
#[derive(Clone, Default)]
pub struct Log(Rc<RefCell<Vec<String>>>);

impl Log {
    pub fn push(&self, event: impl ToString) {
        self.0.borrow_mut().push(event.to_string());
    }

    /// The events so far, with spaces between them.
    pub fn text(&self) -> String {
        self.0.borrow().join(" ")
    }

    /// Logs `name` when it is dropped.
    pub fn guard(&self, name: impl ToString) -> impl Sized + 'static {
        let (log, name) = (self.clone(), name.to_string());
        OnDrop(Some(move || log.push(name)))
    }
}

pub struct OnDrop<F: FnOnce()>(pub Option<F>);

impl<F: FnOnce()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0.take().unwrap()();
    }
}

/// The message that `action` panics with.
pub fn panic_of<T>(action: impl FnOnce() -> T) -> String {
    let panic = catch_unwind(AssertUnwindSafe(action)).err().expect("no panic");
    panic
        .downcast_ref::<&str>()
        .map_or_else(|| panic.downcast_ref::<String>().unwrap().clone(), |text| text.to_string())
}

pub async fn poll_once<F: Future + Unpin>(future: &mut F) -> Poll<F::Output> {
    std::future::poll_fn(|context| Poll::Ready(Pin::new(&mut *future).poll(context))).await
}

/// Adds the polls of `future` to `polls`.
pub async fn counted<F: Future>(polls: &Cell<usize>, future: F) -> F::Output {
    let mut future = pin!(future);
    std::future::poll_fn(|context| {
        polls.set(polls.get() + 1);
        future.as_mut().poll(context)
    })
    .await
}

/// The two ends of a connection on loopback.
#[coro]
pub async fn connection() -> (TcpStream, TcpStream) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let client = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
    (client, listener.accept().await.unwrap().0)
}

pub fn on_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(256 * 1024).spawn(test).unwrap().join().unwrap();
}

/// Fails where `block_on` would hang.
pub fn block_on_with_timeout<F: Future>(future: F) -> F::Output {
    // The join keeps the timer's wake from polling `future`, which would hide a lost wake.
    let join = coro_runtime::when_all((future,));
    coro_runtime::block_on(coro_runtime::timeout(Duration::from_secs(60), join)).expect("a wake was lost").0
}
