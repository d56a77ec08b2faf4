//! Reads a zip in place, within limits.

use super::zip_entry::{self, Packed, Record};
use crate::base::files::has_extension;
use crate::base::held;
use crate::base::units::MIB;
use crate::base::words::{Phrase, phrase};
use anyhow::{Context, Result, bail, ensure};
use flate2::CrcReader;
use flate2::read::DeflateDecoder;
use itertools::Itertools;
use rawzip::{CompressionMethod, FileReader, ReaderAt, ZipArchive, ZipLocator};
use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

const MAX_ENTRIES: usize = 100_000;
/// One entry is held in memory, and all of some data is read once before any case is run.
const MAX_ENTRY: u64 = 1024 * MIB;
const MAX_UNPACKED: u64 = 4096 * MIB;
const DAMAGED: Phrase = phrase("the archive is damaged", "压缩包已损坏");

type Bytes = Box<dyn ReaderAt + Send + Sync>;

#[derive(Clone)]
pub struct Archive {
    /// In the order of their names.
    pub files: Vec<PackedFile>,
    pub folders: Vec<String>,
    zip: Arc<ZipArchive<Bytes>>,
}

#[derive(Clone)]
pub struct PackedFile {
    pub name: String,
    /// Whether several entries have this name. The last one is read.
    pub is_repeated: bool,
    /// Whether it only stands for another file.
    pub is_link: bool,
    packed: Packed,
}

impl PackedFile {
    /// As it declares, and is held to.
    pub fn size(&self) -> u64 {
        self.packed.size
    }
}

/// Whether a file of this name is an archive of a kind that is not read.
fn is_other_kind(path: &Path) -> bool {
    has_extension(path, &["7z", "rar", "tar", "gz", "tgz", "xz"])
}

pub fn is_named_zip(path: &Path) -> bool {
    has_extension(path, &["zip"])
}

pub fn is_named_archive(name: &str) -> bool {
    is_named_zip(name.as_ref()) || is_other_kind(name.as_ref())
}

/// Whether it is an archive of any kind, by its name or its first bytes.
pub fn is_archive(path: &Path) -> io::Result<bool> {
    let start = first_bytes(&FileReader::from(held::open_briefly(path)?))?;
    let is_named_so = is_named_zip(path) || is_other_kind(path);
    Ok(is_named_so || start == *b"PK\x03\x04" || starts_as_other_kind(&start))
}

fn first_bytes(bytes: &impl ReaderAt) -> io::Result<[u8; 4]> {
    let mut start = [0; 4];
    bytes.read_at(&mut start, 0).map(|_| start)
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
        let file = held::open(path)?;
        let size = file.metadata()?.len();
        Self::new(Box::new(FileReader::from(file)), size, path)
    }

    pub fn of_bytes(bytes: Vec<u8>, name: &Path) -> Result<Self> {
        let size = bytes.len() as u64;
        Self::new(Box::new(bytes), size, name)
    }

    /// Reads only the list of entries.
    fn new(bytes: Bytes, size: u64, name: &Path) -> Result<Self> {
        let start = first_bytes(&bytes)?;
        if starts_as_other_kind(&start) || is_other_kind(name) && !start.starts_with(b"PK") {
            bail!(say!(
                "only zip archives are read; unpack it first",
                "只支持 zip 格式的压缩包，请先解压"
            ));
        }
        let mut buffer = vec![0; rawzip::MAX_CENTRAL_DIRECTORY_RECORD_SIZE];
        let located = ZipLocator::new().locate_in_reader(bytes, &mut buffer, size);
        let zip = located.ok().context(DAMAGED)?;
        let mut records = Vec::new();
        let mut directory = zip.entries(&mut buffer);
        let mut unpacked = 0;
        while let Some(header) = directory.next_entry().ok().context(DAMAGED)? {
            let record = Record::of(&header);
            require!(
                records.len() < MAX_ENTRIES,
                "the archive has over {MAX_ENTRIES} entries",
                "压缩包里的文件超过 {MAX_ENTRIES} 个"
            );
            require!(
                !record.is_encrypted,
                "the archive is encrypted; unpack it first",
                "压缩包有密码，请先解压"
            );
            ensure_within(record.packed.size, MAX_ENTRY)?;
            unpacked += record.packed.size;
            ensure_within(unpacked, MAX_UNPACKED)?;
            records.push(record);
        }
        // A directory that breaks off would lose files in silence. Old tools count only to 65,535.
        ensure!(records.len() as u64 >= zip.entries_hint(), DAMAGED.text());

        let mut files = BTreeMap::new();
        let mut folders = Vec::new();
        for (name, record) in zip_entry::names(&records).into_iter().zip(records) {
            if name.is_empty() || name.split('/').any(is_litter) {
                continue;
            } else if record.is_folder {
                folders.push(name);
            } else {
                let file = PackedFile {
                    name: name.clone(),
                    is_repeated: files.contains_key(&name),
                    is_link: record.packed.is_link,
                    packed: record.packed,
                };
                files.insert(name, file);
            }
        }
        let mut archive = Self {
            files: files.into_values().collect(),
            folders,
            zip: Arc::new(zip),
        };
        // A link to a file stands for that file, as it would once unpacked.
        for index in 0..archive.files.len() {
            if let Some(target) = archive.target(&archive.files[index]) {
                archive.files[index].packed = target;
            }
        }
        Ok(archive)
    }

    /// `None` for a link that leads to no file of the archive.
    fn target<'a>(&'a self, mut file: &'a PackedFile) -> Option<Packed> {
        const MOST_STEPS: usize = 8;
        const LONGEST_PATH: u64 = 4096;
        for _ in 0..=MOST_STEPS {
            if !file.packed.is_link {
                return Some(file.packed);
            } else if file.size() > LONGEST_PATH {
                break;
            }
            let path = String::from_utf8(self.unpack(file.packed).ok()?).ok()?;
            let mut parts = file.name.split('/').dropping_back(1).collect_vec();
            for part in path.split('/') {
                match part {
                    "." => {}
                    ".." => {
                        parts.pop()?;
                    }
                    _ => parts.push(part),
                }
            }
            let name = parts.join("/");
            let index = self.files.binary_search_by(|other| other.name.cmp(&name));
            file = &self.files[index.ok()?];
        }
        None
    }

    pub fn read(&self, file: &PackedFile) -> Result<Vec<u8>> {
        require!(
            !file.packed.is_link,
            "it is a link to something that is not in the archive",
            "它只是一个链接，指向的文件不在压缩包里"
        );
        self.unpack(file.packed)
    }

    /// Holds an entry to the size that it declares, on which the limits rest.
    fn unpack(&self, packed: Packed) -> Result<Vec<u8>> {
        let damaged = phrase("the entry is damaged", "压缩包里的这个文件已损坏");
        let entry = self.zip.get_entry(packed.place).ok().context(damaged)?;
        let contents: Box<dyn Read> = match packed.method {
            CompressionMethod::STORE => Box::new(entry.reader()),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(entry.reader())),
            _ => bail!(say!(
                "only stored and deflated entries can be read",
                "不支持这种压缩方式，请先解压"
            )),
        };
        let mut contents = CrcReader::new(contents.take(packed.size + 1));
        let mut bytes = Vec::new();
        let size = contents.read_to_end(&mut bytes).ok().context(damaged)?;
        let is_whole = size as u64 == packed.size && contents.crc().sum() == packed.checksum;
        ensure!(is_whole, damaged.text());
        Ok(bytes)
    }
}

pub fn ensure_within(unpacked: u64, most: u64) -> Result<()> {
    let mib = most / MIB;
    require!(
        unpacked <= most,
        "the archive unpacks to over {mib} MiB",
        "压缩包解压后超过 {mib} MiB"
    );
    Ok(())
}
