//! An incremental parser for a part of the Redis protocol. It does no IO.
//!
//! The parser reads as if it could block. Where it needs bytes it yields how many it would like,
//! and whoever drives it answers with those that have come.

use coro_runtime::{Resumed, TwoWay, coro};
use std::collections::VecDeque;

const MAX_LINE: usize = 64;
const MAX_LENGTH: usize = 1 << 20;
const MAX_DEPTH: u32 = 32;

#[derive(Debug, PartialEq)]
enum Value {
    Integer(i64),
    Bytes(Vec<u8>),
    Array(Vec<Value>),
}

#[derive(Debug, PartialEq)]
enum Error {
    Truncated,
    Malformed,
    TooLarge,
}

/// The fewest bytes with which the parser can go on.
struct Need(usize);

/// An empty answer is the end of the input.
type Parser<'a, T> = TwoWay<'a, Need, Vec<u8>, Result<T, Error>>;

/// What has come and has not been parsed.
type Input = VecDeque<u8>;

#[coro]
fn take(input: &mut Input, count: usize) -> Parser<'_, Vec<u8>> {
    while input.len() < count {
        let chunk = co_yield!(Need(count - input.len()));
        if chunk.is_empty() {
            return Err(Error::Truncated);
        }
        input.extend(chunk);
    }
    Ok(input.drain(..count).collect())
}

#[coro]
fn number(input: &mut Input) -> Parser<'_, i64> {
    let mut line = Vec::new();
    while line.len() < MAX_LINE {
        line.extend(co_yield_from!(take(input, 1))?);
        if let Some(digits) = line.strip_suffix(b"\r\n") {
            return String::from_utf8_lossy(digits).parse().map_err(|_| Error::Malformed);
        }
    }
    Err(Error::TooLarge)
}

#[coro]
fn length(input: &mut Input) -> Parser<'_, usize> {
    let length = usize::try_from(co_yield_from!(number(input))?).map_err(|_| Error::Malformed)?;
    if length <= MAX_LENGTH { Ok(length) } else { Err(Error::TooLarge) }
}

#[coro]
fn value(input: &mut Input, depth: u32) -> Parser<'_, Value> {
    match co_yield_from!(take(input, 1))?[0] {
        b':' => Ok(Value::Integer(co_yield_from!(number(input))?)),
        b'$' => {
            let length = co_yield_from!(length(input))?;
            let bytes = co_yield_from!(take(input, length))?;
            if co_yield_from!(take(input, 2))? == b"\r\n" { Ok(Value::Bytes(bytes)) } else { Err(Error::Malformed) }
        }
        b'*' if depth == MAX_DEPTH => Err(Error::TooLarge),
        b'*' => {
            let mut items = Vec::new();
            for _ in 0..co_yield_from!(length(input))? {
                items.push(co_yield_from!(value(input, depth + 1))?);
            }
            Ok(Value::Array(items))
        }
        _ => Err(Error::Malformed),
    }
}

/// Drives the parser from memory. A socket, blocking or not, would do as well.
fn parse(message: &[u8], chunk_size: usize) -> Result<Value, Error> {
    let (mut input, mut chunks) = (Input::new(), message.chunks(chunk_size));
    let mut parser = value(&mut input, 0);
    let mut step = parser.start();
    loop {
        match step {
            Resumed::Yielded(Need(count)) => {
                assert!(count > 0, "the parser asks only when it is short of bytes");
                step = parser.resume(chunks.next().unwrap_or_default().to_vec());
            }
            Resumed::Complete(result) => return result,
        }
    }
}

pub(crate) fn main() {
    let message = b"*2\r\n$5\r\nhello\r\n*1\r\n:-42\r\n";
    let expected = Ok(Value::Array(vec![Value::Bytes(b"hello".into()), Value::Array(vec![Value::Integer(-42)])]));
    println!("{:?}", parse(message, 3));
    for size in 1..=message.len() {
        assert_eq!(parse(message, size), expected);
        assert_eq!(parse(&message[..size - 1], 4), Err(Error::Truncated));
    }
    assert_eq!(parse(b":4x\r\n", 2), Err(Error::Malformed));
    assert_eq!(parse(b"$99999999\r\n", 2), Err(Error::TooLarge));
    assert_eq!(parse(&b"*1\r\n".repeat(100), 7), Err(Error::TooLarge));
}
