//! Reads a zip in place, within limits.

use crate::interrupt;
use crate::units::MIB;
use crate::words::{Phrase, phrase};
use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, GBK, UTF_8};
use itertools::Itertools;
use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::Mutex;
use unicode_width::UnicodeWidthChar;
use zip::ZipArchive;

const MAX_ENTRIES: usize = 100_000;
/// One entry is held in memory, and all of some data is read once before any case is run.
const MAX_ENTRY: u64 = 1024 * MIB;
const MAX_UNPACKED: u64 = 4096 * MIB;
const OTHER_EXTENSIONS: [&str; 6] = ["7z", "rar", "tar", "gz", "tgz", "xz"];
const DAMAGED: Phrase = phrase("the archive is damaged", "压缩包已损坏");
const DAMAGED_ENTRY: Phrase = phrase("the entry is damaged", "压缩包里的这个文件已损坏");
pub const NOT_A_ZIP: Phrase = phrase(
    "only zip archives are read; unpack it first",
    "只支持 zip 格式的压缩包，请先解压",
);

pub trait Bytes: Read + Seek + Send {}
impl<T: Read + Seek + Send> Bytes for T {}

pub struct Archive {
    pub files: Vec<Entry>,
    pub folders: Vec<String>,
    zip: Mutex<ZipArchive<Box<dyn Bytes>>>,
}

pub struct Entry {
    pub name: String,
    pub is_repeated: bool,
    /// As it declares, and is held to.
    pub size: u64,
    index: usize,
}

/// An entry as the central directory has it.
struct Listed {
    name: Vec<u8>,
    is_flagged_utf8: bool,
    is_from_unix: bool,
}

/// Whether a file of this name is an archive of a kind that is not read.
pub fn is_other_kind(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    OTHER_EXTENSIONS
        .iter()
        .any(|other| extension.eq_ignore_ascii_case(other))
}

pub fn is_named_zip(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// Whether it is an archive of any kind, by its name or its first bytes.
pub fn is_archive(path: &Path) -> io::Result<bool> {
    let start = first_bytes(&mut File::open(path)?)?;
    Ok(start == b"PK\x03\x04"
        || starts_as_other_kind(&start)
        || is_named_zip(path)
        || is_other_kind(path))
}

fn first_bytes(bytes: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    bytes.take(4).read_to_end(&mut start).map(|_| start)
}

fn starts_as_other_kind(start: &[u8]) -> bool {
    [&b"7z\xbc\xaf"[..], b"Rar!"].contains(&start)
}

/// Whether macOS left this file or folder beside the real ones.
pub fn is_litter(name: &str) -> bool {
    name.starts_with("._") || name == "__MACOSX"
}

impl Archive {
    pub fn open(path: &Path) -> Result<Self> {
        Self::new(Box::new(BufReader::new(File::open(path)?)), path)
    }

    /// Reads only the list of entries.
    pub fn new(mut bytes: Box<dyn Bytes>, name: &Path) -> Result<Self> {
        let start = first_bytes(&mut bytes)?;
        let is_other =
            starts_as_other_kind(&start) || is_other_kind(name) && !start.starts_with(b"PK");
        ensure!(!is_other, NOT_A_ZIP.text());
        let directory = ZipArchive::new(&mut bytes)
            .ok()
            .context(DAMAGED)?
            .central_directory_start();
        let listed = listed_entries(&mut bytes, directory)
            .ok()
            .context(DAMAGED)?;
        ensure!(
            listed.len() <= MAX_ENTRIES,
            say!(
                "the archive has over {MAX_ENTRIES} entries",
                "压缩包里的文件超过 {MAX_ENTRIES} 个"
            )
        );
        let tidy = name_reader(&listed);
        let counts = listed.iter().map(|entry| tidy(&entry.name)).counts();

        let mut zip = ZipArchive::new(bytes).ok().context(DAMAGED)?;
        let (mut files, mut folders, mut unpacked) = (Vec::new(), Vec::new(), 0_u64);
        for index in 0..zip.len() {
            let entry = zip.by_index_raw(index).ok().context(DAMAGED)?;
            ensure!(
                !entry.encrypted(),
                say!(
                    "the archive is encrypted; unpack it first",
                    "压缩包有密码，请先解压"
                )
            );
            unpacked = unpacked.saturating_add(entry.size());
            ensure_within(entry.size(), MAX_ENTRY)?;
            ensure_within(unpacked, MAX_UNPACKED)?;
            let name = tidy(entry.name_raw());
            if name.is_empty() || name.split('/').any(is_litter) {
                continue;
            } else if entry.is_dir() {
                folders.push(name);
            } else {
                let is_repeated = counts.get(&name) > Some(&1);
                files.push(Entry {
                    name,
                    is_repeated,
                    size: entry.size(),
                    index,
                });
            }
        }
        files.sort_by(|a, b| a.name.cmp(&b.name).then(b.index.cmp(&a.index)));
        files.dedup_by(|earlier, last| earlier.name == last.name);
        Ok(Self {
            files,
            folders,
            zip: Mutex::new(zip),
        })
    }

    /// Reads it all once, so that a fault in it shows before anything is run.
    pub fn verify(&self) -> Result<()> {
        for file in &self.files {
            interrupt::check()?;
            self.unpack(file, &mut io::sink())
                .with_context(|| file.name.clone())?;
        }
        Ok(())
    }

    pub fn read(&self, file: &Entry) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.unpack(file, &mut bytes)?;
        Ok(bytes)
    }

    /// Holds an entry to the size that it declares, on which the limits rest.
    fn unpack(&self, file: &Entry, sink: &mut dyn Write) -> Result<()> {
        let mut zip = self.zip.lock().expect("no holder panics");
        let unreadable = phrase(
            "only stored and deflated entries can be read",
            "不支持这种压缩方式，请先解压",
        );
        let entry = zip.by_index(file.index).ok().context(unreadable)?;
        let copied = io::copy(&mut entry.take(file.size + 1), sink);
        ensure!(
            copied.is_ok_and(|copied| copied == file.size),
            DAMAGED_ENTRY.text()
        );
        Ok(())
    }
}

pub fn ensure_within(unpacked: u64, most: u64) -> Result<()> {
    let mib = most / MIB;
    ensure!(
        unpacked <= most,
        say!(
            "the archive unpacks to over {mib} MiB",
            "压缩包解压后超过 {mib} MiB"
        )
    );
    Ok(())
}

/// Turns a raw name into a path with slashes. A name without the UTF-8 flag is in the encoding of
/// its maker's system, which is the same for all of an archive's.
fn name_reader(listed: &[Listed]) -> impl Fn(&[u8]) -> String {
    let unflagged = || listed.iter().filter(|entry| !entry.is_flagged_utf8);
    // Some tools write UTF-8 on Windows too. GBK that is also valid UTF-8 is hardly ever Chinese in both.
    let is_chinese = |name: &str| name.chars().all(|c| c.is_ascii() || c.width() == Some(2));
    let is_utf8 = |entry: &Listed| {
        str::from_utf8(&entry.name).is_ok_and(|name| entry.is_from_unix || is_chinese(name))
    };
    let encoding: &Encoding = if unflagged().all(is_utf8) { UTF_8 } else { GBK };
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

/// Every entry. The `zip` crate shows only the last of each name, and not its flags.
fn listed_entries(bytes: &mut impl Bytes, start: u64) -> io::Result<Vec<Listed>> {
    const UTF8_FLAG: u16 = 1 << 11;
    const UNIX_AND_MACOS: [u8; 2] = [3, 19];
    bytes.seek(SeekFrom::Start(start))?;
    let (mut entries, mut record) = (Vec::new(), [0; 46]);
    while bytes.read_exact(&mut record).is_ok() && record.starts_with(b"PK\x01\x02") {
        let [flags, name_length, extra_length, comment_length] =
            [8, 28, 30, 32].map(|at| u16::from_le_bytes([record[at], record[at + 1]]));
        let mut name = vec![0; name_length.into()];
        bytes.read_exact(&mut name)?;
        bytes.seek_relative(i64::from(extra_length) + i64::from(comment_length))?;
        entries.push(Listed {
            name,
            is_flagged_utf8: flags & UTF8_FLAG != 0,
            is_from_unix: UNIX_AND_MACOS.contains(&record[5]),
        });
    }
    Ok(entries)
}
