//! What a zip's directory says that the `zip` crate does not show, or trips over.

use encoding_rs::{Encoding, GBK, UTF_8};
use flate2::Crc;
use itertools::Itertools;
use std::collections::HashSet;
use std::io::{self, Read, Seek, SeekFrom};
use unicode_width::UnicodeWidthChar;

pub struct Listed {
    pub name: Vec<u8>,
    is_flagged_utf8: bool,
    is_from_unix: bool,
    /// Where its Unicode Path field starts, if the entry was renamed after that was written.
    pub stale_field: Option<u64>,
}

/// Where the directory starts. It ends where the records that end the archive begin.
fn start(bytes: &mut (impl Read + Seek)) -> Option<u64> {
    const LONGEST_END: u64 = 98 + u16::MAX as u64;
    /// Zip64's record, and what points to it, lie before the usual one.
    const ZIP64_END: usize = 76;
    let tail_start = bytes
        .seek(SeekFrom::End(0))
        .ok()?
        .saturating_sub(LONGEST_END);
    let mut tail = Vec::new();
    bytes.seek(SeekFrom::Start(tail_start)).ok()?;
    bytes.read_to_end(&mut tail).ok()?;
    let usual = tail.windows(4).rposition(|mark| mark == b"PK\x05\x06")?;
    let (end, size) = match usual.checked_sub(ZIP64_END) {
        Some(end) if tail[end..].starts_with(b"PK\x06\x06") => {
            (end, u64::from_le_bytes(*tail[end + 40..].first_chunk()?))
        }
        _ => (
            usual,
            u32::from_le_bytes(*tail.get(usual + 12..)?.first_chunk()?).into(),
        ),
    };
    (tail_start + end as u64).checked_sub(size)
}

/// Every entry, even of those that have one name.
pub fn entries(bytes: &mut (impl Read + Seek)) -> io::Result<Vec<Listed>> {
    const UTF8_FLAG: usize = 1 << 11;
    const UNIX_AND_MACOS: [u8; 2] = [3, 19];
    let start = start(bytes).ok_or(io::ErrorKind::InvalidData)?;
    let mut position = bytes.seek(SeekFrom::Start(start))?;
    let (mut entries, mut record) = (Vec::new(), [0; 46]);
    while bytes.read_exact(&mut record).is_ok() && record.starts_with(b"PK\x01\x02") {
        let [flags, name_length, extra_length, comment_length] =
            [8, 28, 30, 32].map(|at| usize::from(u16::from_le_bytes([record[at], record[at + 1]])));
        let mut rest = vec![0; name_length + extra_length + comment_length];
        bytes.read_exact(&mut rest)?;
        let (name, extra) = rest[..name_length + extra_length].split_at(name_length);
        entries.push(Listed {
            name: name.to_vec(),
            is_flagged_utf8: flags & UTF8_FLAG != 0,
            is_from_unix: UNIX_AND_MACOS.contains(&record[5]),
            stale_field: stale_field(name, extra)
                .map(|at| position + (record.len() + name_length + at) as u64),
        });
        position += (record.len() + rest.len()) as u64;
    }
    Ok(entries)
}

/// A field has its type, its length and its body. This one's is a version and the name's checksum.
fn stale_field(name: &[u8], extra: &[u8]) -> Option<usize> {
    let mut at = 0;
    while !extra.get(at..)?.starts_with(b"up") {
        at += 4 + usize::from(u16::from_le_bytes(*extra.get(at + 2..)?.first_chunk()?));
    }
    let mut checksum = Crc::new();
    checksum.update(name);
    (extra.get(at + 5..at + 9)? != checksum.sum().to_le_bytes()).then_some(at)
}

/// An archive whose stale fields have a type that nothing knows, so that they are passed over.
pub struct WithoutStaleFields<Bytes> {
    pub bytes: Bytes,
    /// Where they start, in order.
    pub fields: Vec<u64>,
}

impl<Bytes: Read + Seek> Read for WithoutStaleFields<Bytes> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.bytes.read(buffer)?;
        if !self.fields.is_empty() {
            let end = self.bytes.stream_position()?;
            let start = end - count as u64;
            let later = &self.fields[self.fields.partition_point(|&field| field < start)..];
            for field in later.iter().take_while(|&&field| field < end) {
                buffer[(field - start) as usize] = 0xff;
            }
        }
        Ok(count)
    }
}

impl<Bytes: Seek> Seek for WithoutStaleFields<Bytes> {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        self.bytes.seek(place)
    }
}

/// Turns a raw name into a path with slashes. A name without the UTF-8 flag is in the encoding of
/// its maker's system, which is the same for all of an archive's.
pub fn name_reader(listed: &[Listed]) -> impl Fn(&[u8]) -> String {
    let unflagged = || listed.iter().filter(|entry| !entry.is_flagged_utf8);
    // Some tools write UTF-8 on Windows too. GBK that is also valid UTF-8 is hardly ever Chinese in both.
    let is_chinese = |name: &str| name.chars().any(|c| c.width() == Some(2));
    let names: Option<Vec<&str>> = unflagged()
        .map(|entry| str::from_utf8(&entry.name).ok())
        .collect();
    let is_utf8 = names.is_some_and(|names| {
        names.into_iter().any(is_chinese) || unflagged().all(|entry| entry.is_from_unix)
    });
    let encoding: &Encoding = if is_utf8 { UTF_8 } else { GBK };
    let unflagged: HashSet<&[u8]> = unflagged().map(|entry| &entry.name[..]).collect();
    move |raw: &[u8]| {
        let encoding = if unflagged.contains(raw) {
            encoding
        } else {
            UTF_8
        };
        let name = encoding.decode_without_bom_handling(raw).0;
        name.split(['/', '\\'])
            .filter(|part| !matches!(*part, "" | "."))
            .join("/")
    }
}
