//! gen_tree: an in-order walk of a balanced tree.

use crate::Erased;
use coro_runtime::{Generator, coro};
use corosensei::{Coroutine, Yielder};
use std::hint::black_box;
use std::iter::{empty, from_fn, once};
use workloads::{Suite, time};

const NODES: u64 = 1 << 20;

struct Node {
    value: u64,
    left: Option<&'static Node>,
    right: Option<&'static Node>,
}

fn tree(low: u64, high: u64) -> Option<&'static Node> {
    let value = low + (high - low) / 2;
    (low < high).then(|| &*Box::leak(Box::new(Node { value, left: tree(low, value), right: tree(value + 1, high) })))
}

#[coro]
fn walk_coro(node: &Node) -> Generator<'_, u64> {
    if let Some(left) = node.left {
        co_yield_from!(walk_coro(left));
    }
    co_yield!(node.value);
    if let Some(right) = node.right {
        co_yield_from!(walk_coro(right));
    }
}

fn walk_by_hand(root: &Node) -> Erased<'_> {
    let (mut path, mut next) = (Vec::new(), Some(root));
    Box::new(from_fn(move || {
        while let Some(node) = next {
            path.push(node);
            next = node.left;
        }
        let node = path.pop()?;
        next = node.right;
        Some(node.value)
    }))
}

fn walk_chain(node: &'static Node) -> Erased<'static> {
    let side = |child: Option<_>| child.map_or_else(|| Box::new(empty()) as Erased, walk_chain);
    Box::new(side(node.left).chain(once(node.value)).chain(side(node.right)))
}

fn walk_lazy_chain(node: &'static Node) -> Erased<'static> {
    let side = |child: Option<_>| child.into_iter().flat_map(walk_lazy_chain);
    Box::new(side(node.left).chain(once(node.value)).chain(side(node.right)))
}

fn walk_genawaiter(node: &'static Node) -> Erased<'static> {
    let body = move |co: genawaiter::rc::Co<u64>| async move {
        if let Some(left) = node.left {
            for value in walk_genawaiter(left) {
                co.yield_(value).await;
            }
        }
        co.yield_(node.value).await;
        if let Some(right) = node.right {
            for value in walk_genawaiter(right) {
                co.yield_(value).await;
            }
        }
    };
    Box::new(genawaiter::rc::Gen::new(body).into_iter())
}

fn walk_corosensei(root: &'static Node) -> Erased<'static> {
    fn visit(node: &Node, out: &Yielder<(), u64>) {
        if let Some(left) = node.left {
            visit(left, out);
        }
        out.suspend(node.value);
        if let Some(right) = node.right {
            visit(right, out);
        }
    }
    let mut co = Coroutine::new(move |out, ()| visit(root, out));
    Box::new(from_fn(move || co.resume(()).as_yield()))
}

fn walk<I: Iterator<Item = u64>>(suite: &Suite, peer: &str, make: fn(&'static Node) -> I) {
    walk_nodes(suite, "gen_tree", NODES, peer, make);
}

fn walk_nodes<I>(suite: &Suite, workload: &str, nodes: u64, peer: &str, make: fn(&'static Node) -> I)
where
    I: Iterator<Item = u64>,
{
    suite.case(workload, peer, || {
        let root = tree(0, nodes).unwrap();
        time(nodes, nodes, || {
            let mut seen = 0;
            for value in black_box(make(black_box(root))) {
                assert!(value == seen);
                seen += 1;
            }
            seen
        })
    });
}

pub fn cases(suite: &Suite) {
    walk(suite, "coro", walk_coro);
    walk(suite, "iterator-explicit-stack", walk_by_hand);
    walk(suite, "box-dyn-chain", walk_chain);
    walk(suite, "box-dyn-chain-lazy", walk_lazy_chain);
    walk(suite, "genawaiter-rc", walk_genawaiter);
    walk(suite, "corosensei", walk_corosensei);
    walk_nodes(suite, "gen_tree_10x", 10 * NODES, "coro", walk_coro);
    walk_nodes(suite, "gen_tree_10x", 10 * NODES, "corosensei", walk_corosensei);
}
