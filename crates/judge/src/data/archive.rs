//! Reads a zip in place, within limits.

use super::zip_directory::{self, WithoutStaleFields};
use crate::base::held;
use crate::base::units::MIB;
use crate::base::words::{Phrase, phrase};
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use std::io::{self, BufReader, Read, Seek, Write};
use std::path::Path;
use std::sync::Mutex;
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
    zip: Mutex<ZipArchive<WithoutStaleFields<Box<dyn Bytes>>>>,
}

pub struct Entry {
    pub name: String,
    pub is_repeated: bool,
    /// As it declares, and is held to.
    pub size: u64,
    index: usize,
    /// Whether it is a symbolic link that leads to no file of the archive.
    is_dead_link: bool,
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
    let start = first_bytes(&mut held::open(path)?)?;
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
        Self::new(Box::new(BufReader::new(held::open(path)?)), path)
    }

    /// Reads only the list of entries.
    pub fn new(mut bytes: Box<dyn Bytes>, name: &Path) -> Result<Self> {
        let start = first_bytes(&mut bytes)?;
        let is_other =
            starts_as_other_kind(&start) || is_other_kind(name) && !start.starts_with(b"PK");
        ensure!(!is_other, NOT_A_ZIP.text());
        let listed = zip_directory::entries(&mut bytes).ok().context(DAMAGED)?;
        ensure!(
            listed.len() <= MAX_ENTRIES,
            say!(
                "the archive has over {MAX_ENTRIES} entries",
                "压缩包里的文件超过 {MAX_ENTRIES} 个"
            )
        );
        let tidy = zip_directory::name_reader(&listed);
        let counts = listed.iter().map(|entry| tidy(&entry.name)).counts();

        let fields = listed
            .iter()
            .filter_map(|entry| entry.stale_field)
            .collect();
        let mut zip = ZipArchive::new(WithoutStaleFields { bytes, fields })
            .ok()
            .context(DAMAGED)?;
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
                    is_dead_link: entry.is_symlink(),
                });
            }
        }
        files.sort_by(|a, b| a.name.cmp(&b.name).then(b.index.cmp(&a.index)));
        files.dedup_by(|earlier, last| earlier.name == last.name);
        let mut archive = Self {
            files,
            folders,
            zip: Mutex::new(zip),
        };
        archive.follow_links();
        Ok(archive)
    }

    /// Lets each link to a file stand for that file, as it would once unpacked.
    fn follow_links(&mut self) {
        for link in self
            .files
            .iter()
            .positions(|file| file.is_dead_link)
            .collect_vec()
        {
            if let Some(&Entry { size, index, .. }) = self.target(&self.files[link]) {
                let link = &mut self.files[link];
                (link.size, link.index, link.is_dead_link) = (size, index, false);
            }
        }
    }

    fn target<'a>(&'a self, mut link: &'a Entry) -> Option<&'a Entry> {
        const MOST_STEPS: usize = 8;
        const LONGEST_PATH: u64 = 4096;
        for _ in 0..MOST_STEPS {
            let mut path = Vec::new();
            self.unpack(
                Some(link).filter(|link| link.size <= LONGEST_PATH)?,
                &mut path,
            )
            .ok()?;
            let mut parts = link.name.split('/').dropping_back(1).collect_vec();
            for part in str::from_utf8(&path)
                .ok()?
                .split('/')
                .filter(|part| *part != ".")
            {
                if part == ".." {
                    parts.pop()?;
                } else {
                    parts.push(part);
                }
            }
            let name = parts.join("/");
            link = &self.files[self
                .files
                .binary_search_by(|file| file.name.cmp(&name))
                .ok()?];
            if !link.is_dead_link {
                return Some(link);
            }
        }
        None
    }

    pub fn read(&self, file: &Entry) -> Result<Vec<u8>> {
        ensure!(
            !file.is_dead_link,
            say!(
                "it is a link to something that is not in the archive",
                "它只是一个链接，指向的文件不在压缩包里"
            )
        );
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
