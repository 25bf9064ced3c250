//! Backtraces, and how they are printed.

use super::Chain;
use alloc::{string::String, vec, vec::Vec};
use core::fmt::{self, Display, Formatter};

/// The backtraces of a loop's tasks, from [`dump`](super::dump). It prints as a tree.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Dump {
    /// The tasks that have yet to finish, by number.
    pub tasks: Vec<Backtrace>,
}

/// Where one task waits. See [`backtrace`](super::backtrace) for an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Backtrace {
    /// The task's number, as [`JoinHandle::id`](crate::JoinHandle::id) gives it.
    pub task: u32,
    /// The name of the type that was spawned.
    pub future: &'static str,
    /// The task itself if it is a coroutine, and otherwise the coroutines that it awaits.
    pub chains: Vec<Chain>,
}

/// Writes the tree in a loop, since it is as deep as the recursion that it describes.
fn write_chains(f: &mut Formatter<'_>, chains: &[Chain]) -> fmt::Result {
    // For each level, the chains that remain and the length of their indentation.
    let (mut levels, mut indent) = (vec![(chains.iter(), 0)], String::new());
    while let Some((siblings, indent_length)) = levels.last_mut() {
        let Some(chain) = siblings.next() else {
            levels.pop();
            continue;
        };
        indent.truncate(*indent_length);
        let (first, rest) = if siblings.len() > 0 { ("├─ ", "│  ") } else { ("└─ ", "   ") };
        for (depth, frame) in chain.frames.iter().enumerate() {
            writeln!(f, "{indent}{}{frame}", if depth == 0 { first } else { rest })?;
        }
        indent.push_str(rest);
        levels.push((chain.branches.iter(), indent.len()));
    }
    Ok(())
}

impl Display for Backtrace {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.future.split_once('<') {
            Some(("coro_runtime::task::Task" | "coro_runtime::__private::opaque::coroutine::OpaqueCoroutine", _)) => {
                writeln!(f, "task {}", self.task)?
            }
            Some((generic, _)) if self.future.ends_with('>') => writeln!(f, "task {}: {generic}", self.task)?,
            _ => writeln!(f, "task {}: {}", self.task, self.future)?,
        }
        write_chains(f, &self.chains)
    }
}

impl Display for Dump {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.tasks.iter().try_for_each(|task| task.fmt(f))
    }
}
