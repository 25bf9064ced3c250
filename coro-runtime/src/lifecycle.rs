//! Reports what happens to each frame, and counts the frames that are alive.
//!
//! It covers every `#[coro]` function in the process, on any thread and any executor.
//!
//! ```
//! use coro_runtime::{block_on, coro, lifecycle};
//!
//! #[coro]
//! async fn answer() -> u32 { 42 }
//!
//! lifecycle::subscribe(|event| eprintln!("{event}"));
//! let task = answer();
//! assert_eq!(lifecycle::live_frames()[0].function, "answer");
//! block_on(task);
//! assert_eq!(lifecycle::live_frames(), []);
//! ```

use crate::frame::FrameRef;
use crate::lock::lock;
use crate::recorder::Frame;
use crate::unwind::discard_panic;
use crate::{Id, clock};
use alloc::{collections::BTreeMap, sync::Arc, vec::Vec};
use core::cell::Cell;
use core::fmt::{self, Display, Formatter};
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};
use core::time::Duration;
use std::sync::Mutex;
use std::time::Instant;

/// What has happened to a frame, in an [`Event`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The function was called.
    Created,
    /// The body starts or goes on. If what it awaits is not ready, it suspends again in the same state.
    Resumed,
    /// The body waits, or has yielded.
    Suspended,
    /// The body has returned.
    Finished,
    /// The body is dropped before its end, by its owner or by a panic.
    Cancelled,
    /// The frame is freed.
    Destroyed,
}

/// One step in the life of a frame. It prints as `[time] [id] [phase] text`. The [module](self) has an example.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Event {
    /// The time since [`subscribe`], by [`time::now`](crate::time::now).
    pub time: Duration,
    /// The same in all events of one frame, and never used for another.
    pub id: u64,
    /// What has happened.
    pub phase: Phase,
    /// The function, and where it is. The line is 0 if the body is not at a suspension.
    pub frame: Frame,
}

impl Display for Phase {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Created => "created",
            Self::Resumed => "resumed",
            Self::Suspended => "suspended",
            Self::Finished => "finished",
            Self::Cancelled => "cancelled",
            Self::Destroyed => "destroyed",
        })
    }
}

impl Display for Event {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "[{:9.3} ms] [{}] [{}] ", self.time.as_secs_f64() * 1e3, self.id, self.phase)?;
        if self.frame.line == 0 { f.write_str(self.frame.function) } else { self.frame.fmt(f) }
    }
}

/// How many frames of one function are alive. The [module](self) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LiveFrames {
    /// The function's name.
    pub function: &'static str,
    /// The file that defines it.
    pub file: &'static str,
    /// The line at which it starts.
    pub line: u32,
    /// The frames that have been created and not destroyed.
    pub count: usize,
}

type Subscriber = Arc<dyn Fn(&Event) + Send + Sync>;

struct Registry {
    /// By function, file and line.
    counts: BTreeMap<(&'static str, &'static str, u32), usize>,
    /// The ids of the live frames that have been in an event.
    ids: BTreeMap<Id, u64>,
    last_id: u64,
    subscriber: Option<(Subscriber, Instant)>,
}

static REGISTRY: Mutex<Registry> =
    Mutex::new(Registry { counts: BTreeMap::new(), ids: BTreeMap::new(), last_id: 0, subscriber: None });
static SUBSCRIBED: AtomicBool = AtomicBool::new(false);

std::thread_local! {
    /// The subscriber is running, so the events of its own coroutines are not sent to it.
    static REPORTING: Cell<bool> = const { Cell::new(false) };
}

/// Sends each event to `subscriber`, on the thread where it happens, in place of the last
/// subscriber. A panic in it does not reach the coroutine. The [module](self) has an example.
pub fn subscribe(subscriber: impl Fn(&Event) + Send + Sync + 'static) {
    let _replaced = lock(&REGISTRY).subscriber.replace((Arc::new(subscriber), clock::now()));
    SUBSCRIBED.store(true, Relaxed);
}

/// Ends what [`subscribe`] began. Frames are still counted.
pub fn unsubscribe() {
    SUBSCRIBED.store(false, Relaxed);
    let _replaced = lock(&REGISTRY).subscriber.take();
}

/// A subscriber that makes a `tracing` event at the level `TRACE`, with the target `coro_runtime::lifecycle`.
///
/// ```
/// use coro_runtime::lifecycle;
///
/// lifecycle::subscribe(lifecycle::to_tracing);
/// ```
#[cfg(feature = "tracing")]
pub fn to_tracing(event: &Event) {
    let Frame { function, state, file, line } = event.frame;
    tracing::trace!(id = event.id, function, state, file, line, "{}", event.phase);
}

/// The functions that have live frames, by name. The [module](self) has an example.
pub fn live_frames() -> Vec<LiveFrames> {
    let describe = |(&(function, file, line), &count): (&_, &_)| LiveFrames { function, file, line, count };
    lock(&REGISTRY).counts.iter().map(describe).filter(|live| live.count > 0).collect()
}

/// Never unwinds.
pub(crate) fn report(frame: FrameRef, phase: Phase) {
    let Some(function) = frame.vtable.function else { return };
    if SUBSCRIBED.load(Relaxed) && !REPORTING.replace(true) {
        discard_panic(|| _ = publish(frame, phase));
        REPORTING.set(false);
    }
    if let Phase::Created | Phase::Destroyed = phase {
        let Registry { counts, ids, .. } = &mut *lock(&REGISTRY);
        let count = counts.entry((function.name, function.file, function.lines[0])).or_default();
        if phase == Phase::Created {
            *count += 1;
        } else {
            *count -= 1;
            ids.remove(&Id::of(frame));
        }
    }
}

fn publish(frame: FrameRef, phase: Phase) -> Option<()> {
    let mut registry = lock(&REGISTRY);
    let (subscriber, start) = registry.subscriber.clone()?;
    let Registry { ids, last_id, .. } = &mut *registry;
    let id = *ids.entry(Id::of(frame)).or_insert_with(|| {
        *last_id += 1;
        *last_id
    });
    drop(registry);
    subscriber(&Event { time: clock::now() - start, id, phase, frame: Frame::of(frame)? });
    Some(())
}
