//! The event loop, through its public API.

mod awaiters;
mod cancellation;
mod channel;
mod depth;
mod fairness;
mod inspect;
mod joins;
mod simulation;
mod sockets;
mod support;
mod tasks;
mod threads;
mod timers;
mod wakes;
