//! A compared primitive is read before a later operand frees it. A method's name does not say how it takes its receiver.

use coro_probe::fixtures::*;

struct Queue(Item);

impl Queue {
    async fn pop(&self) -> usize {
        later(self.0.read_value()).await
    }

    fn put(&self, n: usize) {
        self.0.read_with(n);
    }
}

#[derive(Clone, Copy)]
struct Length(usize);

impl Length {
    fn trim(&mut self) {
        self.0 = 0;
    }

    fn plus(self, n: usize) -> usize {
        self.0 + n
    }
}

#[coro]
async fn early(mut numbers: Vec<usize>) -> (bool, usize) {
    let queue = Queue(make_item(1));
    queue.put(queue.pop().await);
    queue.0.read_value();
    let (first, mut length) = (&numbers[0], Length(5));
    let is_same = *first == {
        numbers[0] = 7;
        later(1).await
    };
    let sum = length.plus({
        length.trim();
        later(1).await
    });
    (is_same, sum)
}

pub fn run() {
    explore_paths(|| Box::pin(early(make())));
}
