//! A lexer that unescapes each token into one buffer, and lends it. It does not allocate for each token.

use coro_runtime::{LendingGenerator, coro};

/// Splits `line` at spaces, except inside double quotes or after a backslash.
#[coro]
fn lex_line(line: &str) -> LendingGenerator<'_, str> {
    let (mut characters, mut buffer, mut is_quoted) = (line.chars(), String::new(), false);
    while let Some(character) = characters.next() {
        match character {
            '"' => is_quoted = !is_quoted,
            '\\' => buffer.extend(characters.next()),
            ' ' if !is_quoted => {
                if !buffer.is_empty() {
                    co_yield!(buffer.as_str());
                    buffer.clear();
                }
            }
            _ => buffer.push(character),
        }
    }
    if !buffer.is_empty() {
        co_yield!(&buffer);
    }
}

/// Yields the tokens of each line, and a `;` after them.
#[coro]
fn lex_source(source: &str) -> LendingGenerator<'_, str> {
    for line in source.lines() {
        co_yield_from!(lex_line(line));
        co_yield!(";");
    }
}

pub(crate) fn main() {
    let (mut tokens, mut output) = (lex_source("echo \"a b\"  c\\ d\nexit"), String::new());
    while let Some(token) = tokens.next() {
        output.extend(["[", token, "]"]);
    }
    println!("{output}");
    assert_eq!(output, "[echo][a b][c d][;][exit][;]");
}
