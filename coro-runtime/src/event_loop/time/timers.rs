//! The loop's timers: a wheel of wakers, and the conversion between times and its ticks.

use super::wheel::{MAX_TICK, Wheel};
use crate::clock::{self, Time};
use crate::event_loop::tasks::{clone_waker, drop_waker, wake};
use crate::thread_state::with_state;
use alloc::vec::Vec;
use core::cell::RefCell;
use core::mem::ManuallyDrop;
use core::task::Waker;
use core::time::Duration;

/// The wheel's resolution.
const NANOS_PER_TICK: u64 = 500_000;

std::thread_local! {
    static WHEEL: ManuallyDrop<RefCell<Wheel<Waker>>> = const { ManuallyDrop::new(RefCell::new(Wheel::new())) };
}

#[inline(always)]
fn with_wheel<R>(action: impl FnOnce(&mut Wheel<Waker>) -> R) -> R {
    with_state(
        &WHEEL,
        #[inline(always)]
        |wheel| action(&mut wheel.borrow_mut()),
    )
}

fn to_time(tick: u64) -> Time {
    Time(tick.saturating_mul(NANOS_PER_TICK).try_into().unwrap_or(i64::MAX))
}

/// The last tick that is not after `time`.
fn round_down(time: Time) -> u64 {
    time.0.max(0).cast_unsigned() / NANOS_PER_TICK
}

/// The first tick that is not before `time`. That of `NEVER` is far from every other.
#[inline]
fn round_up(time: Time) -> u64 {
    if time == Time::NEVER { MAX_TICK } else { time.0.max(0).cast_unsigned().div_ceil(NANOS_PER_TICK) }
}

/// Returns the index of a new timer, which the caller must [`release`].
#[inline]
pub(super) fn arm(deadline: Time, waker: &Waker) -> u32 {
    let waker = clone_waker(waker);
    with_wheel(|wheel| wheel.insert(round_up(deadline), waker))
}

/// Replaces a timer with one that has the same waker, and returns its index.
pub(super) fn rearm(index: u32, deadline: Time) -> u32 {
    let waker = remove(index);
    with_wheel(|wheel| wheel.insert(round_up(deadline), waker))
}

/// Whether the timer is armed, and will wake `waker`.
#[inline]
pub(super) fn will_wake(index: u32, waker: &Waker) -> bool {
    with_wheel(|wheel| wheel.armed(index).is_some_and(|armed| armed.will_wake(waker)))
}

#[inline(never)]
pub fn release(index: u32) {
    drop_waker(Some(remove(index)));
}

pub fn wake_and_release(index: u32) {
    wake(remove(index));
}

#[inline(always)]
fn remove(index: u32) -> Waker {
    with_wheel(
        #[inline(always)]
        |wheel| wheel.remove(index),
    )
}

/// Wakes the timers that are due.
pub fn fire_due() {
    if get_next_time().is_some() {
        disarm_until(round_down(clock::read())).for_each(wake);
    }
}

/// Disarms and wakes every timer, so that the next run may start at any time.
pub fn wake_all() {
    let wakers: Vec<_> = disarm_until(MAX_TICK).collect();
    with_wheel(Wheel::rewind);
    wakers.into_iter().for_each(wake);
}

/// Takes the waker of each timer whose tick is not after `tick`.
fn disarm_until(tick: u64) -> impl Iterator<Item = Waker> {
    let take_waker = |waker: &mut Waker| core::mem::replace(waker, Waker::noop().clone());
    core::iter::from_fn(move || with_wheel(|wheel| wheel.fire(tick).map(take_waker)))
}

fn get_next_time() -> Option<Time> {
    with_wheel(|wheel| wheel.next_tick()).map(to_time)
}

/// How long the loop may block.
pub fn get_next_timeout() -> Option<Duration> {
    get_next_time().map(|next_time| next_time.since(clock::read()))
}

/// Virtual time starts on a tick, so that it rounds in the same way in every run.
pub fn start_virtual_time() {
    clock::set_virtual_time(Some(to_time(round_up(clock::read()))));
}

/// Advances virtual time to the next timer, or returns `false` if none will ever fire.
pub fn advance_virtual_time() -> bool {
    let Some(next_time) = get_next_time().filter(|&time| time != Time::NEVER) else { return false };
    clock::set_virtual_time(Some(next_time.max(clock::get_latest())));
    fire_due();
    true
}

pub fn close() {
    drop(with_wheel(|wheel| core::mem::replace(wheel, Wheel::new())));
}
