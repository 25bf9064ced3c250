//! Computes the line counts that `llvm-cov show` prints. That tool must be of rustc's own LLVM version.
//!
//! The formats are in LLVM's "Code Coverage Mapping Format" and "Instrumentation Profile Format".

use object::{Object, ObjectSection};
use std::collections::BTreeMap;

const RAW_PROFILE_VERSION: u64 = 11;
const HEADER_SIZE: usize = 152;
const DATA_RECORD_SIZE: usize = 72;

/// A line and a column.
type Position = (u64, u64);

/// Returns the execution count of each line that has one. The program must have one source file.
pub fn count_lines(executable: &[u8], raw_profile: &[u8]) -> BTreeMap<usize, u64> {
    let (counters, executable) = (read_counters(raw_profile), object::File::parse(executable).unwrap());
    let mut records = executable.section_by_name("__llvm_covfun").unwrap().data().unwrap();
    // The counts of identical regions add up.
    let mut regions = BTreeMap::<(Position, Position), u64>::new();
    while !records.is_empty() {
        let (name_hash, end) = (read_integer::<8>(records, 0), 28 + read_integer::<4>(records, 8) as usize);
        for (range, count) in read_regions(&records[28..end], counters.get(&name_hash).map_or(&[], Vec::as_slice)) {
            *regions.entry(range).or_default() += count;
        }
        records = records.get(end.next_multiple_of(8)..).unwrap_or_default();
    }
    // A line has the highest count of the regions that start on it, and of the innermost that continues onto it.
    let count_line = |line| {
        let starting = regions.iter().filter(|((start, _), _)| start.0 == line);
        let continuing = regions.iter().filter(|((start, end), _)| start.0 < line && line <= end.0);
        let innermost = continuing.max_by_key(|((start, end), _)| (*start, std::cmp::Reverse(*end)));
        starting.chain(innermost).map(|(_, &count)| count).max().map(|count| (line as usize, count))
    };
    (1..=regions.keys().map(|(_, end)| end.0).max().unwrap()).filter_map(count_line).collect()
}

fn read_integer<const SIZE: usize>(bytes: &[u8], offset: usize) -> u64 {
    bytes[offset..offset + SIZE].iter().rfold(0, |value, &byte| value << 8 | u64::from(byte))
}

/// Returns each function's counters, by the hash of its name.
fn read_counters(profile: &[u8]) -> BTreeMap<u64, Vec<u64>> {
    let [version, binary_ids_size, record_count, counters_delta] =
        [1, 2, 3, 13].map(|index| read_integer::<8>(profile, index * 8));
    assert_eq!(version, RAW_PROFILE_VERSION, "update the offsets for this version of the raw profile");
    let records_start = HEADER_SIZE + binary_ids_size as usize;
    let counters_start = records_start + record_count as usize * DATA_RECORD_SIZE;
    let read_record = |(index, record): (usize, &[u8])| {
        // The record's pointer is relative to the record, and `counters_delta` to the first record.
        let offset = read_integer::<8>(record, 16).wrapping_sub(counters_delta) as usize;
        let start = counters_start + offset.wrapping_add(index * DATA_RECORD_SIZE);
        let counters =
            (0..read_integer::<4>(record, 56) as usize).map(|index| read_integer::<8>(profile, start + index * 8));
        (read_integer::<8>(record, 0), counters.collect())
    };
    profile[records_start..counters_start].chunks(DATA_RECORD_SIZE).enumerate().map(read_record).collect()
}

/// Decodes one function's mapping, which is a sequence of LEB128 numbers.
fn read_regions(mapping: &[u8], counters: &[u64]) -> Vec<((Position, Position), u64)> {
    let decode = |bytes: &[u8]| bytes.iter().rfold(0, |value, &byte| value << 7 | u64::from(byte & 0x7f));
    let mut numbers = mapping.split_inclusive(|byte| byte & 0x80 == 0).map(decode);
    let mut read_number = || numbers.next().unwrap();
    assert_eq!(read_number(), 1, "a function has regions in one file");
    let _file_index = read_number();
    let expressions: Vec<_> = (0..read_number()).map(|_| [read_number(), read_number()]).collect();
    let mut line = 0;
    (0..read_number())
        .map(|_| {
            let [counter, line_delta, start_column, line_count, end_column] = [(); 5].map(|()| read_number());
            line += line_delta;
            (((line, start_column), (line + line_count, end_column)), evaluate_counter(counter, &expressions, counters))
        })
        .collect()
}

fn evaluate_counter(counter: u64, expressions: &[[u64; 2]], counters: &[u64]) -> u64 {
    let index = (counter >> 2) as usize;
    let evaluate_operand = |side: usize| evaluate_counter(expressions[index][side], expressions, counters);
    match counter & 3 {
        0 => 0,
        1 => counters.get(index).copied().unwrap_or(0),
        2 => evaluate_operand(0).wrapping_sub(evaluate_operand(1)),
        _ => evaluate_operand(0).wrapping_add(evaluate_operand(1)),
    }
}
