//! A recursive generator. An item costs the same at any depth, and the stack stays flat.

use coro_runtime::{Generator, coro};

#[derive(Default)]
struct Tree<T>(Option<Box<Node<T>>>);

struct Node<T> {
    left: Tree<T>,
    value: T,
    right: Tree<T>,
}

impl<T: Ord> Tree<T> {
    fn insert(&mut self, value: T) {
        match &mut self.0 {
            Some(node) if value < node.value => node.left.insert(value),
            Some(node) => node.right.insert(value),
            None => self.0 = Some(Box::new(Node { left: Tree(None), value, right: Tree(None) })),
        }
    }

    #[coro]
    fn in_order(&self) -> Generator<'_, &T> {
        if let Some(node) = &self.0 {
            co_yield_from!(node.left.in_order());
            co_yield!(&node.value);
            co_yield_from!(node.right.in_order());
        }
    }
}

pub(crate) fn main() {
    let mut tree = Tree::default();
    "the quick brown fox jumps over a lazy dog".split(' ').for_each(|word| tree.insert(word));

    let sorted: Vec<_> = tree.in_order().copied().collect();
    println!("{sorted:?}");
    assert_eq!(sorted, ["a", "brown", "dog", "fox", "jumps", "lazy", "over", "quick", "the"]);

    // The walk is lazy: this one never enters the rest of the tree.
    assert_eq!(tree.in_order().find(|word| word.len() == 3), Some(&"dog"));
}
