//! The entries of a zip's directory, with their names as their maker meant them.

use encoding_rs::{GBK, UTF_8};
use flate2::Crc;
use itertools::Itertools;
use rawzip::extra_fields::ExtraFieldId;
use rawzip::{CompressionMethod, CreatorSystem, ZipArchiveEntryWayfinder, ZipFileHeaderRecord};
use unicode_width::UnicodeWidthChar;

pub struct Record {
    name: Vec<u8>,
    is_known_utf8: bool,
    is_from_unix: bool,
    pub is_encrypted: bool,
    pub is_folder: bool,
    pub packed: Packed,
}

/// Where an entry's contents are, and what they should turn out to be.
#[derive(Clone, Copy)]
pub struct Packed {
    pub place: ZipArchiveEntryWayfinder,
    pub method: CompressionMethod,
    pub size: u64,
    pub checksum: u32,
    /// Whether the contents are only the path of another file.
    pub is_link: bool,
}

impl Record {
    pub fn of(header: &ZipFileHeaderRecord) -> Self {
        let path = header.file_path();
        let unicode = unicode_path(header, path.as_ref());
        let system = header.version_made_by().creator_system();
        Self {
            name: unicode.unwrap_or(path.as_ref()).to_vec(),
            is_known_utf8: unicode.is_some() || header.flags().is_utf8(),
            is_from_unix: [CreatorSystem::UNIX, CreatorSystem::MACOS].contains(&system),
            is_encrypted: header.flags().is_encrypted(),
            is_folder: header.is_dir(),
            packed: Packed {
                place: header.wayfinder(),
                method: header.compression_method(),
                size: header.uncompressed_size_hint(),
                checksum: header.crc32(),
                is_link: header.mode().is_symlink(),
            },
        }
    }
}

/// The field has a version, the plain name's checksum and the name. It is stale if the entry was renamed since.
fn unicode_path<'a>(header: &'a ZipFileHeaderRecord, plain: &[u8]) -> Option<&'a [u8]> {
    let mut fields = header.extra_fields();
    let (_, field) = fields.find(|(id, _)| *id == ExtraFieldId::INFO_ZIP_UNICODE_PATH)?;
    let mut checksum = Crc::new();
    checksum.update(plain);
    field.get(1..)?.strip_prefix(&checksum.sum().to_le_bytes())
}

/// Each one's path, with slashes. A name that is not known to be UTF-8 is in the encoding of its
/// maker's system, which is the same for all of an archive's.
pub fn names(records: &[Record]) -> Vec<String> {
    let unknown = || records.iter().filter(|record| !record.is_known_utf8);
    // Some tools write UTF-8 on Windows too. GBK that is also valid UTF-8 is hardly ever Chinese in both.
    let is_chinese = |name: &str| name.chars().any(|character| character.width() == Some(2));
    let as_utf8: Option<Vec<&str>> = unknown()
        .map(|record| str::from_utf8(&record.name).ok())
        .collect();
    let are_utf8 = as_utf8.is_some_and(|names| {
        names.into_iter().any(is_chinese) || unknown().all(|record| record.is_from_unix)
    });
    let name = |record: &Record| {
        let encoding = if are_utf8 || record.is_known_utf8 {
            UTF_8
        } else {
            GBK
        };
        let (name, _) = encoding.decode_without_bom_handling(&record.name);
        let mut parts = name
            .split(['/', '\\'])
            .filter(|part| !matches!(*part, "" | "."));
        parts.join("/")
    };
    records.iter().map(name).collect()
}
