//! Labelled `break` and `continue` leave an inner loop after a suspension.

use coro_probe::*;

#[coro]
async fn scan() -> Vec<(u8, u8)> {
    let mut visited = Vec::new();
    'rows: for row in 0..4 {
        let mut column = 0;
        loop {
            if later(column > row).await {
                continue 'rows;
            }
            if row + column == 3 {
                break 'rows;
            }
            visited.push((row, column));
            column += 1;
        }
    }
    visited
}

pub fn run() {
    drive(scan);
}
