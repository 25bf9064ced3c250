//! A hierarchical timer wheel. It never reads a clock: its callers give it ticks.
//!
//! Level `n` has 64 buckets of 64ⁿ ticks each. A timer is in the level of the highest digit, in
//! base 64, at which its tick differs from the wheel's. When the wheel reaches a bucket above level
//! 0, the bucket's timers move down. Timers with one tick fire in the order in which they were armed.

use super::Paged;
use std::vec::Vec;

const DIGIT_BITS: u32 = 6;
const BUCKETS_PER_LEVEL: usize = 1 << DIGIT_BITS;
const LEVELS: usize = 8;
const BUCKETS: u32 = (LEVELS * BUCKETS_PER_LEVEL) as u32;
pub const MAX_TICK: u64 = (1 << (DIGIT_BITS * LEVELS as u32)) - 1;

/// Each bucket is a ring. The nodes below `BUCKETS` are the rings' heads, and the rest are timers.
#[derive(Clone, Copy)]
struct Links {
    previous: u32,
    next: u32,
}

impl Links {
    const fn alone(node: u32) -> Self {
        Self { previous: node, next: node }
    }
}

struct Timer<T> {
    tick: u64,
    links: Links,
    value: T,
}

pub struct Wheel<T> {
    /// No armed timer has an earlier tick.
    now: u64,
    /// For each level, a bit for each bucket that has timers.
    occupied: [u64; LEVELS],
    heads: Vec<Links>,
    timers: Paged<Timer<T>>,
}

impl<T> Wheel<T> {
    pub const fn new() -> Self {
        Self { now: 0, occupied: [0; LEVELS], heads: Vec::new(), timers: Paged::new() }
    }

    /// Adds a timer that fires at `tick`, and gives its index.
    #[inline]
    pub fn insert(&mut self, tick: u64, value: T) -> u32 {
        if self.heads.is_empty() {
            self.make_heads();
        }
        let tick = tick.min(MAX_TICK).max(self.now);
        let links = self.gap_for(tick);
        let index = self.timers.insert(Timer { tick, links, value });
        let node = u32::try_from(index + BUCKETS as usize).expect("too many timers");
        self.fill(links, node);
        node - BUCKETS
    }

    /// Removes a timer, whether or not it has fired.
    #[inline(always)]
    pub fn remove(&mut self, index: u32) -> T {
        let Timer { links, value, .. } = self.timers.remove(index as usize);
        if links.next != index + BUCKETS {
            self.join(links);
        }
        value
    }

    /// The value of a timer that has yet to fire.
    #[inline]
    pub fn armed(&mut self, index: u32) -> Option<&mut T> {
        let timer = &mut self.timers[index as usize];
        (timer.links.next != index + BUCKETS).then_some(&mut timer.value)
    }

    /// A tick at which [`fire`](Self::fire) has work to do. No timer is due before it.
    pub fn next_tick(&self) -> Option<u64> {
        self.next_bucket().map(|(_, start)| start)
    }

    /// Disarms the first timer whose tick is not after `now`, and gives its value.
    pub fn fire(&mut self, now: u64) -> Option<&mut T> {
        while let Some((bucket, start)) = self.next_bucket().filter(|&(_, start)| start <= now) {
            self.now = start;
            if bucket < BUCKETS_PER_LEVEL as u32 {
                return self.pop(bucket).map(|index| &mut self.timers[index].value);
            }
            while let Some(index) = self.pop(bucket) {
                let gap = self.gap_for(self.timers[index].tick);
                self.timers[index].links = gap;
                self.fill(gap, index as u32 + BUCKETS);
            }
        }
        self.now = self.now.max(now.min(MAX_TICK));
        None
    }

    /// Lets time start again from any tick. No timer may be armed.
    pub fn rewind(&mut self) {
        assert!(self.next_bucket().is_none(), "a wheel with armed timers cannot be rewound");
        self.now = 0;
    }

    /// The first bucket that has timers, and its first tick.
    fn next_bucket(&self) -> Option<(u32, u64)> {
        let level = self.occupied.iter().position(|&buckets| buckets != 0)? as u32;
        let digit = self.occupied[level as usize].trailing_zeros();
        let higher_digits = self.now >> ((level + 1) * DIGIT_BITS) << DIGIT_BITS;
        Some((level << DIGIT_BITS | digit, (higher_digits | u64::from(digit)) << (level * DIGIT_BITS)))
    }

    #[inline]
    fn links(&mut self, node: u32) -> &mut Links {
        match node.checked_sub(BUCKETS) {
            Some(index) => &mut self.timers[index as usize].links,
            None => &mut self.heads[node as usize],
        }
    }

    #[cold]
    fn make_heads(&mut self) {
        self.heads = (0..BUCKETS).map(Links::alone).collect();
    }

    /// The end of the bucket for `tick`, which the caller must [`fill`](Self::fill).
    #[inline]
    fn gap_for(&mut self, tick: u64) -> Links {
        let level = ((tick ^ self.now) | 1).ilog2() / DIGIT_BITS;
        let digit = (tick >> (level * DIGIT_BITS)) as u32 % BUCKETS_PER_LEVEL as u32;
        self.occupied[level as usize] |= 1 << digit;
        let bucket = level << DIGIT_BITS | digit;
        Links { previous: self.heads[bucket as usize].previous, next: bucket }
    }

    /// Links the end of a bucket to `node`, whose own links are `gap`.
    #[inline]
    fn fill(&mut self, gap: Links, node: u32) {
        self.heads[gap.next as usize].previous = node;
        self.links(gap.previous).next = node;
    }

    /// Closes the gap between the neighbours of a node that leaves its ring.
    #[inline(always)]
    fn join(&mut self, Links { previous, next }: Links) {
        self.links(previous).next = next;
        self.links(next).previous = previous;
        if previous == next {
            self.occupied[(next >> DIGIT_BITS) as usize] &= !(1 << (next % BUCKETS_PER_LEVEL as u32));
        }
    }

    /// Takes the first timer out of a bucket.
    fn pop(&mut self, bucket: u32) -> Option<usize> {
        let node = self.heads[bucket as usize].next;
        let index = node.checked_sub(BUCKETS)? as usize;
        let links = core::mem::replace(&mut self.timers[index].links, Links::alone(node));
        self.join(links);
        Some(index)
    }
}
