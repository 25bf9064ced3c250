//! Wakes from other threads, under loom. A lost wake is a deadlock there.

#[path = "../../../coro-runtime/src/join/group.rs"]
mod group;
#[path = "../../../coro-runtime/src/event_loop/remote/queue.rs"]
mod queue;

use group::Group;
use loom::sync::{self, Notify};
use loom::thread;
use queue::RemoteQueue;
use std::sync::Arc;
use std::task::{Wake, Waker};

fn send_from_threads(queue: &Arc<RemoteQueue<u8>>) {
    for message in [1, 2] {
        let queue = queue.clone();
        thread::spawn(move || queue.send(message));
    }
}

/// Waits and takes messages, as an idle loop does, until both have come.
fn receive_both(queue: &RemoteQueue<u8>, wait: impl Fn()) {
    let mut received = Vec::new();
    while received.len() < 2 {
        if !queue.has_messages() {
            wait();
        }
        received.extend(queue.take_messages());
    }
    received.sort();
    assert_eq!(received, [1, 2]);
}

#[test]
fn a_message_ends_the_wait_of_a_loop() {
    loom::model(|| {
        let queue = Arc::new(RemoteQueue::new());
        send_from_threads(&queue);
        receive_both(&queue, || queue.wait(None));
    });
}

#[test]
fn no_message_is_missed_whenever_the_unparker_is_set() {
    loom::model(|| {
        let (queue, notify) = (Arc::new(RemoteQueue::new()), Arc::new(Notify::new()));
        send_from_threads(&queue);
        let notifier = notify.clone();
        queue.set_unparker(Some(Box::new(move || notifier.notify())));
        receive_both(&queue, || notify.wait());
    });
}

#[derive(Default)]
struct Parent(Notify);

impl Wake for Parent {
    fn wake(self: Arc<Self>) {
        self.0.notify();
    }
}

#[test]
fn a_child_wakes_the_latest_parent_and_the_group_is_freed_once() {
    let mut model = loom::model::Builder::new();
    model.preemption_bound = Some(2);
    for parents in 1..=3 {
        model.check(move || {
            let parents: Vec<Arc<Parent>> = (0..parents).map(|_| Arc::default()).collect();
            let mut group = Group::new(parents[0].clone().into());
            let wake = |child| Waker::clone(&group.borrow_waker(child));
            let threads = [3, 15].map(wake).map(|waker| thread::spawn(|| waker.wake()));
            let mut woken = 0;
            for parent in &parents[1..] {
                group.set_parent(&parent.clone().into());
                woken |= group.take_woken();
            }
            while woken != 1 << 3 | 1 << 15 {
                parents.last().unwrap().0.wait();
                woken |= group.take_woken();
            }
            drop(group);
            threads.into_iter().for_each(|thread| thread.join().unwrap());
            assert!(parents.iter().all(|parent| Arc::strong_count(parent) == 1));
        });
    }
}
