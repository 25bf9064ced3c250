//! Two game scripts that mutate one world, with no `RefCell`. Each borrows it only while it is resumed.

use coro_runtime::{Resumed, Script, coro};

#[derive(Default)]
struct World {
    tick: u32,
    guard_position: u32,
    is_door_open: bool,
    events: Vec<(u32, &'static str)>,
}

impl World {
    fn record_event(&mut self, event: &'static str) {
        self.events.push((self.tick, event));
    }
}

/// Moves the guard by one position in each tick.
#[coro]
fn move_guard(target_position: u32) -> Script<'static, (), World> {
    while co_context!().guard_position < target_position {
        co_context!().guard_position += 1;
        co_yield!();
    }
}

#[coro]
fn open_door() -> Script<'static, (), World> {
    co_yield_from!(move_guard(3));
    let world = co_context!();
    world.is_door_open = true;
    world.record_event("the guard opens the door");
}

#[coro]
fn enter_room() -> Script<'static, (), World> {
    co_context!().record_event("the player knocks");
    while !co_context!().is_door_open {
        co_yield!();
    }
    co_context!().record_event("the player enters");
}

pub(crate) fn main() {
    let (mut world, mut scripts) = (World::default(), vec![enter_room(), open_door()]);
    while !scripts.is_empty() {
        scripts.retain_mut(|script| script.resume(&mut world) == Resumed::Yielded(()));
        world.tick += 1;
    }
    println!("{:?}", world.events);
    assert_eq!(world.events, [(0, "the player knocks"), (3, "the guard opens the door"), (4, "the player enters")]);
}
