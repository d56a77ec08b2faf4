//! One file or folder of what was handed in.

use std::path::PathBuf;

pub struct Item {
    /// Its folders and its own name, from what the teacher named. An archive's has no extension.
    pub parts: Vec<String>,
    /// For a message.
    pub path: String,
    pub kind: ItemKind,
    /// How many of the parts lie within its innermost archive, if it has one.
    pub parts_in_archive: Option<usize>,
    /// How many of the parts lie below the last one that is a link, if any is.
    pub parts_below_link: Option<usize>,
}

pub enum ItemKind {
    Source(Content),
    /// A source whose name ends in `.txt` too.
    Disguised(Content),
    Folder,
    /// With the reason.
    UnreadFolder(String),
    UnreadArchive(String),
    Other,
}

pub enum Content {
    OnDisk(PathBuf),
    /// Or else why it could not be.
    Unpacked(Result<Vec<u8>, String>),
}

impl Item {
    pub fn new(parts: Vec<String>, path: impl ToString, kind: ItemKind) -> Self {
        Self {
            parts,
            path: path.to_string(),
            kind,
            parts_in_archive: None,
            parts_below_link: None,
        }
    }

    /// With the link at this depth, if there is one, unless a later one is known.
    pub fn behind_link(mut self, depth: Option<usize>) -> Self {
        let below = depth.map(|depth| self.parts.len().saturating_sub(depth + 1));
        self.parts_below_link = self.parts_below_link.or(below);
        self
    }

    /// Empty if it does not lie so deep.
    pub fn part(&self, depth: usize) -> &str {
        self.parts.get(depth).map_or("", String::as_str)
    }

    pub fn folders(&self) -> &[String] {
        &self.parts[..self.parts.len().saturating_sub(1)]
    }

    /// Whether it is a source, or may hold one.
    pub fn is_work(&self) -> bool {
        !matches!(
            self.kind,
            ItemKind::Folder | ItemKind::Other | ItemKind::Disguised(_)
        )
    }

    pub fn is_file(&self) -> bool {
        matches!(
            self.kind,
            ItemKind::Source(_) | ItemKind::Other | ItemKind::Disguised(_)
        )
    }
}
