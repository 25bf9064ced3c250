//! A workflow that asks questions on stdin, and saves itself before each. Kill it, and it continues where it was.
//!
//! `cargo run -p coro-examples --example workflow -- order.json`

use coro_runtime::{Resumable, Resumed, coro};
use serde::{Serialize, de::DeserializeOwned};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::{env, fs};

#[coro]
fn ask_items() -> impl Resumable<String, Yield = String, Return = Vec<String>> + Serialize + DeserializeOwned {
    let mut items = Vec::new();
    loop {
        let number = items.len() + 1;
        let item = co_yield!(format!("item {number}, or nothing to finish?"));
        if item.is_empty() {
            return items;
        }
        items.push(item);
    }
}

#[coro]
fn take_order() -> impl Resumable<String, Yield = String, Return = String> + Serialize + DeserializeOwned {
    let customer = co_yield!("customer?".to_owned());
    let items = co_yield_from!(ask_items()).join(" and ");
    format!("{customer} has ordered {items}")
}

/// Replaces the file in one step, so that a crash leaves the old snapshot or the new one.
fn save_snapshot(path: &Path, snapshot: &impl Serialize) -> io::Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    file.write_all(&serde_json::to_vec(snapshot)?)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

fn main() -> io::Result<()> {
    let path = std::path::absolute(env::args_os().nth(1).ok_or(io::Error::other("usage: workflow SNAPSHOT_FILE"))?)?;
    // The question is saved with the workflow, which has already yielded it.
    let (mut resumed, mut order) = match fs::read(&path) {
        Ok(bytes) => serde_json::from_slice(&bytes).map(|(question, order)| (Resumed::Yielded(question), order))?,
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let mut order = take_order();
            (order.start(), order)
        }
        Err(error) => return Err(error),
    };
    let mut answers = io::stdin().lines();
    loop {
        match resumed {
            Resumed::Yielded(question) => {
                save_snapshot(&path, &(&question, &order))?;
                println!("{question}");
                resumed = order.resume(answers.next().ok_or(ErrorKind::UnexpectedEof)??);
            }
            Resumed::Complete(summary) => {
                println!("{summary}");
                return fs::remove_file(&path);
            }
        }
    }
}
