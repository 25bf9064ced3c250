//! What one local holds at each point of the graph.

use super::graph::{Access, Graph, Point};
use crate::resolve::hir::{LocalId, NodeId};

/// What the accesses before a point have left of a local, as far as tokens show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contents {
    Unreachable,
    /// On every path it is uninitialized, moved or copied.
    Moved,
    /// On every path its last access is the call with this probe.
    Called(NodeId),
    /// On no path is it certainly moved.
    Whole,
    MaybeMoved,
}

impl Contents {
    fn join(self, other: Self) -> Self {
        match (self, other) {
            (Self::Unreachable, contents) | (contents, Self::Unreachable) => contents,
            _ if self == other => self,
            (Self::Called(_) | Self::Whole, Self::Called(_) | Self::Whole) => Self::Whole,
            _ => Self::MaybeMoved,
        }
    }
}

/// The facts just after each point.
#[derive(Debug)]
pub struct LocalFlow {
    /// Some path reads the local before it writes it.
    pub is_live: Vec<bool>,
    pub contents: Vec<Contents>,
}

impl Graph<'_> {
    pub fn get_access(&self, point: Point, local: LocalId) -> Option<Access> {
        self.nodes[point].access.filter(|&(accessed, _)| accessed == local).map(|(_, access)| access)
    }

    pub fn analyze_local(&self, local: LocalId) -> LocalFlow {
        let is_write = |point| matches!(self.get_access(point, local), Some(Access::Declare | Access::Write));
        let reads = (0..self.nodes.len()).filter(|&point| self.get_access(point, local).is_some() && !is_write(point));
        let is_live = self.mark_predecessors(reads.collect(), is_write);

        let (mut contents, mut pending) = (vec![Contents::Unreachable; self.nodes.len()], vec![(0, Contents::Moved)]);
        while let Some((point, before)) = pending.pop() {
            let after = contents[point].join(match self.get_access(point, local) {
                None => before,
                Some(Access::Declare | Access::Move) => Contents::Moved,
                Some(Access::Destructure(_)) if !is_live[point] => Contents::Moved,
                Some(Access::Call(probe)) => Contents::Called(probe),
                Some(_) => Contents::Whole,
            });
            if std::mem::replace(&mut contents[point], after) != after {
                pending.extend(self.nodes[point].successors.iter().map(|&successor| (successor, after)));
            }
        }
        LocalFlow { is_live, contents }
    }

    /// For each point, whether a path leads from it to one of `targets`, with no barrier in between.
    pub fn mark_predecessors(&self, mut targets: Vec<Point>, is_barrier: impl Fn(Point) -> bool) -> Vec<bool> {
        let mut is_marked = vec![false; self.nodes.len()];
        while let Some(target) = targets.pop() {
            for &predecessor in &self.nodes[target].predecessors {
                if !std::mem::replace(&mut is_marked[predecessor], true) && !is_barrier(predecessor) {
                    targets.push(predecessor);
                }
            }
        }
        is_marked
    }
}
