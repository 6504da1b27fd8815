//! A file's bytes after the first two phases of translation: every line ends in `\n` and continued lines are joined.
//!
//! The joins are remembered, so that lines are still counted and shown as they were written.

use std::ops::Range;
use std::sync::OnceLock;

use memchr::{memchr_iter, memchr2};

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

pub(crate) struct Text {
    bytes: Vec<u8>,
    /// Where a backslash and a line break were removed, in order.
    joins: Vec<u32>,
    line_starts: OnceLock<Vec<u32>>,
}

/// The length of the line break that `bytes` starts with, or zero.
fn line_break(bytes: &[u8]) -> usize {
    match bytes {
        [b'\r', b'\n', ..] => 2,
        [b'\r' | b'\n', ..] => 1,
        _ => 0,
    }
}

impl Text {
    pub fn new(mut bytes: Vec<u8>) -> Self {
        let mut joins = Vec::new();
        let mut read = if bytes.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
        let mut written = 0;
        loop {
            let stop = memchr2(b'\\', b'\r', &bytes[read..]).map_or(bytes.len(), |found| read + found);
            if read != written {
                bytes.copy_within(read..stop, written);
            }
            written += stop - read;
            let (kept, length) = match &bytes[stop..] {
                [] => break,
                [b'\\', rest @ ..] => {
                    let blanks = rest.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
                    match line_break(&rest[blanks..]) {
                        0 => (Some(b'\\'), 1),
                        length => (None, 1 + blanks + length),
                    }
                }
                rest => (Some(b'\n'), line_break(rest)),
            };
            read = stop + length;
            match kept {
                Some(byte) => {
                    bytes[written] = byte;
                    written += 1;
                }
                None => joins.push(written as u32),
            }
        }
        bytes.truncate(written);
        Self { bytes, joins, line_starts: OnceLock::new() }
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The bytes of a token with its continued lines parted again, as a raw string needs them.
    pub fn unjoined(&self, range: Range<usize>) -> Vec<u8> {
        let first = self.joins.partition_point(|&join| join as usize <= range.start);
        let mut from = range.start;
        let mut bytes = Vec::with_capacity(range.len());
        for join in self.joins[first..].iter().map(|&join| join as usize).take_while(|&join| join < range.end) {
            bytes.extend_from_slice(&self.bytes[from..join]);
            bytes.extend_from_slice(b"\\\n");
            from = join;
        }
        bytes.extend_from_slice(&self.bytes[from..range.end]);
        bytes
    }

    /// The index and the bytes of the written line that holds byte `at`.
    pub fn line(&self, at: usize) -> (usize, Range<usize>) {
        let starts = self.line_starts.get_or_init(|| {
            let after_breaks = memchr_iter(b'\n', &self.bytes).map(|found| found as u32 + 1);
            let mut starts: Vec<u32> = [0].into_iter().chain(after_breaks).chain(self.joins.iter().copied()).collect();
            starts.sort();
            starts
        });
        let index = starts.partition_point(|&start| start as usize <= at) - 1;
        (index, starts[index] as usize..starts.get(index + 1).map_or(self.bytes.len(), |&end| end as usize))
    }
}
