//! Bytes that have left a socket and that no call has returned yet.

use alloc::{collections::VecDeque, format, vec::Vec};
use std::io::{self, ErrorKind, Read};

#[derive(Default)]
pub struct ReadBuffer {
    bytes: VecDeque<u8>,
    /// The first `searched_count` bytes do not hold `delimiter`.
    searched_count: usize,
    delimiter: u8,
}

impl ReadBuffer {
    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    pub fn push_back(&mut self, bytes: &[u8]) {
        self.bytes.extend(bytes);
    }

    pub fn push_front(&mut self, bytes: &[u8]) {
        self.bytes.extend(bytes);
        self.bytes.rotate_right(bytes.len());
        self.searched_count = 0;
    }

    /// Fills as much of `output` as it can, and returns the count.
    pub fn take(&mut self, output: &mut [u8]) -> usize {
        let count = output.len().min(self.bytes.len());
        self.bytes.read_exact(&mut output[..count]).expect("`count` is at most the length");
        self.searched_count = self.searched_count.saturating_sub(count);
        if self.bytes.is_empty() {
            // An idle connection keeps no buffer.
            self.bytes = VecDeque::new();
        }
        count
    }

    /// Appends the first record to `output`, and returns its length, or `None` if more input is needed. At the end of
    /// the stream, all the bytes are a record.
    pub fn take_record(
        &mut self,
        delimiter: Option<u8>,
        is_at_end: bool,
        output: &mut Vec<u8>,
        limit: usize,
    ) -> io::Result<Option<usize>> {
        let delimited_length = delimiter.and_then(|delimiter| self.find_record_length(delimiter));
        let length = delimited_length.unwrap_or(self.bytes.len());
        if length > limit {
            let message = format!("the input goes past the limit of {limit} bytes");
            return Err(io::Error::new(ErrorKind::InvalidData, message));
        }
        Ok((delimited_length.is_some() || is_at_end).then(|| {
            let start = output.len();
            output.resize(start + length, 0);
            self.take(&mut output[start..])
        }))
    }

    /// The length of the first record, with its delimiter, if it is all here. No byte is searched twice.
    fn find_record_length(&mut self, delimiter: u8) -> Option<usize> {
        let is_same_delimiter = core::mem::replace(&mut self.delimiter, delimiter) == delimiter;
        let start = if is_same_delimiter { self.searched_count } else { 0 };
        let offset = self.bytes.range(start..).position(|&byte| byte == delimiter);
        self.searched_count = offset.map_or(self.bytes.len(), |offset| start + offset);
        offset.map(|_| self.searched_count + 1)
    }
}
