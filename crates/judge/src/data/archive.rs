//! Reads a zip in place, within limits.

use crate::units::MIB;
use crate::words::{Phrase, phrase};
use crate::{interrupt, text};
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use std::cell::RefCell;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use zip::ZipArchive;

const MAX_ENTRIES: usize = 100_000;
/// One entry is held in memory, and the whole archive is read once before any case is run.
const MAX_ENTRY: u64 = 1024 * MIB;
const MAX_UNPACKED: u64 = 4096 * MIB;
const DAMAGED: Phrase = phrase("the archive is damaged", "压缩包已损坏");
const DAMAGED_ENTRY: Phrase = phrase("the entry is damaged", "压缩包里的这个文件已损坏");

pub struct Archive {
    pub path: PathBuf,
    pub files: Vec<Entry>,
    pub folders: Vec<String>,
    zip: RefCell<ZipArchive<BufReader<File>>>,
}

pub struct Entry {
    pub name: String,
    pub is_repeated: bool,
    index: usize,
}

/// Tells by a file's name or its first bytes. An archive of another kind is an error.
pub fn is_zip(path: &Path) -> Result<bool> {
    let mut start = Vec::new();
    File::open(path)?.take(4).read_to_end(&mut start)?;
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let is_zip = start == b"PK\x03\x04";
    let is_other = [&b"7z\xbc\xaf"[..], b"Rar!"].contains(&&start[..])
        || ["7z", "rar", "tar", "gz", "tgz", "xz"]
            .iter()
            .any(|other| extension == *other);
    ensure!(
        is_zip || !is_other,
        say!(
            "only zip archives are read; unpack it, and name the folder",
            "只支持 zip 格式的压缩包，请先解压，再指定解压出的文件夹"
        )
    );
    Ok(is_zip || extension == "zip")
}

/// Whether macOS left this file or folder beside the real ones.
pub fn is_litter(name: &str) -> bool {
    name.starts_with("._") || name == "__MACOSX"
}

impl Archive {
    /// Reads the whole archive once, so that a fault in it shows before anything is run.
    pub fn open(path: &Path) -> Result<Self> {
        let mut zip = ZipArchive::new(BufReader::new(File::open(path)?)).context(DAMAGED)?;
        ensure!(
            zip.len() <= MAX_ENTRIES,
            say!(
                "the archive has over {MAX_ENTRIES} entries",
                "压缩包里的文件超过 {MAX_ENTRIES} 个"
            )
        );
        let listed = listed_names(path, zip.central_directory_start()).context(DAMAGED)?;
        let counts = listed.iter().map(|name| tidy(name)).counts();
        let (mut files, mut folders, mut unpacked) = (Vec::new(), Vec::new(), 0_u64);
        for index in 0..zip.len() {
            let entry = zip.by_index_raw(index).context(DAMAGED)?;
            ensure!(
                !entry.encrypted(),
                say!(
                    "the archive is encrypted; unpack it, and name the folder",
                    "压缩包有密码，请先解压，再指定解压出的文件夹"
                )
            );
            unpacked = unpacked.saturating_add(entry.size());
            for (size, most) in [(entry.size(), MAX_ENTRY), (unpacked, MAX_UNPACKED)] {
                let mib = most / MIB;
                ensure!(
                    size <= most,
                    say!(
                        "the archive unpacks to over {mib} MiB",
                        "压缩包解压后超过 {mib} MiB"
                    )
                );
            }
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
                    index,
                });
            }
        }
        files.sort_by(|a, b| a.name.cmp(&b.name).then(b.index.cmp(&a.index)));
        files.dedup_by(|earlier, last| earlier.name == last.name);
        let archive = Self {
            path: path.to_owned(),
            files,
            folders,
            zip: RefCell::new(zip),
        };
        for file in &archive.files {
            interrupt::check()?;
            archive
                .unpack(file, &mut io::sink())
                .with_context(|| file.name.clone())?;
        }
        Ok(archive)
    }

    pub fn read(&self, file: usize) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.unpack(&self.files[file], &mut bytes)?;
        Ok(bytes)
    }

    /// Holds an entry to the size that it declares, on which the limit rests.
    fn unpack(&self, file: &Entry, sink: &mut dyn Write) -> Result<()> {
        let mut zip = self.zip.borrow_mut();
        let entry = zip.by_index(file.index).context(phrase(
            "only stored and deflated entries can be read",
            "不支持这种压缩方式，请先解压",
        ))?;
        let size = entry.size();
        let copied = io::copy(&mut entry.take(size + 1), sink).context(DAMAGED_ENTRY)?;
        ensure!(copied == size, DAMAGED_ENTRY.text());
        Ok(())
    }
}

fn tidy(raw_name: &[u8]) -> String {
    let name = text::decode(raw_name);
    let parts = name.split(['/', '\\']);
    parts.filter(|part| !matches!(*part, "" | ".")).join("/")
}

/// Every name in the central directory. The `zip` crate shows only the last entry of each.
fn listed_names(path: &Path, start: u64) -> io::Result<Vec<Vec<u8>>> {
    let mut file = BufReader::new(File::open(path)?);
    file.seek(SeekFrom::Start(start))?;
    let (mut names, mut record) = (Vec::new(), [0; 46]);
    while file.read_exact(&mut record).is_ok() && record.starts_with(b"PK\x01\x02") {
        let [name_length, extra_length, comment_length] =
            [28, 30, 32].map(|at| u16::from_le_bytes([record[at], record[at + 1]]));
        let mut name = vec![0; name_length.into()];
        file.read_exact(&mut name)?;
        file.seek_relative(i64::from(extra_length) + i64::from(comment_length))?;
        names.push(name);
    }
    Ok(names)
}
