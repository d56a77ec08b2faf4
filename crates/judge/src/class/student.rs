//! What one pupil handed in, and which of it is marked.

use super::items::{Content, Item, ItemKind, without_extension};
use crate::base::words::in_turn;
use crate::base::{files, held};
use crate::data::names::{Names, is_nondescript, plain, without_copy_mark};
use crate::habits::opens::{self, Use};
use crate::languages::Language;
use crate::run::source::{self, Code, Source};
use anyhow::{Context, Result, anyhow};
use itertools::{Itertools, chain};
use std::fs;

/// A source that was handed in.
pub struct File {
    /// For a message.
    pub path: String,
    /// Its folders within the pupil's own, and its name.
    within: Vec<String>,
    /// Whether it lies loose in the class, so that its name has to be the pupil's.
    is_signed: bool,
    /// Whether the pupil's folder is a zip.
    is_zipped: bool,
    content: Content,
}

#[derive(Default)]
pub struct Student {
    pub name: String,
    pub sources: Vec<File>,
    /// Why this may not be one pupil, or may have more than can be seen.
    pub(super) doubt: Option<String>,
    /// Those whose names end in `.txt` too.
    disguised: Vec<File>,
    /// Whatever else lies there.
    others: Vec<String>,
    /// Why each could not be read.
    unread_archives: Vec<String>,
}

/// What a source for one problem looks like.
pub struct Wanted {
    pub names: Names,
    /// The file that it would open.
    pub input: Option<String>,
    /// Whether other problems are marked too, so that a name such as `main.cpp` tells nothing.
    pub is_one_of_several: bool,
    /// Where the rules want it, each without its extension. Empty if anywhere will do.
    pub places: Vec<String>,
    /// Whether any letter case will do there.
    pub takes_any_case: bool,
}

/// How well a source is named for a problem. The greater is the better.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Fitness {
    /// How many words of the problem's names its path has.
    words: usize,
    /// Whether the file's own name has one.
    is_called_so: bool,
    is_no_copy: bool,
}

pub enum HandIn<'a> {
    Source(&'a File),
    /// The rules do not find it under this name, or in this place.
    Misplaced(&'a File),
    /// With what lies there instead.
    Nothing(Vec<String>),
    /// None of them is better than the others.
    Several(Vec<&'a File>),
    /// With the reason.
    Unclear(String),
}

impl File {
    /// Without the `.txt` of one that is disguised.
    pub fn name(&self) -> &str {
        let name = self.within.last().map_or("", String::as_str);
        if name.to_lowercase().ends_with(".txt") {
            without_extension(name)
        } else {
            name
        }
    }

    /// Within the pupil's folder.
    pub fn place(&self) -> String {
        self.within.join("/")
    }

    fn stem(&self) -> &str {
        without_extension(self.name())
    }

    fn is_copy(&self) -> bool {
        without_copy_mark(self.stem()) != self.stem()
    }

    pub fn is_copy_of(&self, other: &Self) -> bool {
        self.is_copy()
            && self.path != other.path
            && without_copy_mark(self.stem()).eq_ignore_ascii_case(other.stem())
    }

    pub fn bytes(&self) -> Result<Vec<u8>> {
        match &self.content {
            Content::OnDisk(path) => {
                let cannot_read = || files::cannot_read(&self.path);
                if Language::of(self.name().as_ref()).is_some() {
                    source::ensure_plausible_size(
                        &self.path,
                        fs::metadata(path).with_context(cannot_read)?.len(),
                    )?;
                }
                held::read(path).with_context(cannot_read)
            }
            Content::Unpacked(bytes) => bytes.clone().map_err(|reason| anyhow!(reason)),
        }
    }

    pub fn read(&self) -> Result<Source> {
        match (&self.content, Language::of(self.name().as_ref())) {
            (Content::OnDisk(path), None) => Source::read(path),
            (_, language) => Source::new(
                self.name(),
                Code::Text(language.expect("only sources are unpacked")),
                self.bytes()?,
            ),
        }
    }
}

impl Student {
    pub(super) fn take(
        &mut self,
        Item {
            path,
            kind,
            parts_in_archive,
            ..
        }: Item,
        within: Vec<String>,
        is_signed: bool,
    ) {
        let is_zipped = parts_in_archive == Some(within.len());
        let file = |content| File {
            path,
            within: within.clone(),
            is_signed,
            is_zipped,
            content,
        };
        match kind {
            ItemKind::Source(content) => self.sources.push(file(content)),
            ItemKind::Disguised(content) => self.disguised.push(file(content)),
            ItemKind::Folder => {}
            ItemKind::UnreadFolder(reason) => self.doubt = Some(reason),
            ItemKind::UnreadArchive(reason) => self.unread_archives.push(reason),
            ItemKind::Other => self.others.push(within.join("/")),
        }
    }

    fn is_called(&self, name: &str) -> bool {
        let (own, name) = (
            plain(self.name.rsplit('/').next().unwrap_or_default()),
            plain(name),
        );
        name.contains(&own) && own.chars().count() > 1
            || own.split(['-', ' ']).contains(&name.as_str())
            || own == name
    }

    /// Whether it is at one of these places. A zip may have the pupil's folder around that.
    pub fn has_at(&self, file: &File, places: &[String], takes_any_case: bool) -> bool {
        let is_wrapped = file.is_zipped && file.within.len() > 1 && self.is_called(&file.within[0]);
        let paths = chain(
            [file.place()],
            is_wrapped.then(|| file.within[1..].join("/")),
        );
        let is_there = |path: String| {
            path.rsplit_once('.').is_some_and(|(stem, extension)| {
                let is_it = |place: &String| {
                    place == stem && extension == extension.to_lowercase()
                        || takes_any_case && place.eq_ignore_ascii_case(stem)
                };
                places.iter().any(is_it) && !extension.eq_ignore_ascii_case("txt")
            })
        };
        paths.into_iter().any(is_there)
    }

    /// `None` if it is, or may be, called after another problem.
    pub fn fitness(&self, file: &File, wanted: &Wanted) -> Option<Fitness> {
        let names = &wanted.names;
        let folders = file
            .within
            .iter()
            .dropping_back(1)
            .map(|folder| without_copy_mark(folder))
            .collect_vec();
        let own = names.split(file.stem()).map(|(_, task)| task.to_owned());
        let task_of = |folder: &&str| names.split(folder).map(|(_, task)| task.to_owned());
        let tasks = folders
            .iter()
            .filter_map(task_of)
            .chain(own.clone())
            .collect_vec();
        if tasks.iter().any(|task| names.is_another(task)) {
            return None;
        }
        let words = tasks
            .iter()
            .filter(|task| names.is_own(task))
            .flat_map(|task| task.split('-'))
            .unique()
            .count();
        // `a.cpp` and `1.cpp` say nothing, unless the problems are called so.
        let is_tiny = |name: &str| name.len() <= 2 && name.is_ascii();
        let names_none = |name: &str| {
            is_nondescript(name)
                || self.is_called(name)
                || name.len() == 1 && !names.own.iter().any(|own| is_tiny(own))
        };
        let is_unnamed =
            file.is_signed || chain(folders, [without_copy_mark(file.stem())]).all(names_none);
        let opens_input = || {
            let code = String::from_utf8_lossy(&file.bytes().unwrap_or_default()).into_owned();
            let names_it = |input: &String| {
                opens::use_of(input, &code, Language::of(file.name().as_ref())) != Use::None
            };
            wanted.input.as_ref().is_some_and(names_it)
        };
        (words > 0 || is_unnamed && !wanted.is_one_of_several || opens_input()).then_some(Fitness {
            words,
            is_called_so: own.is_some(),
            is_no_copy: !file.is_copy(),
        })
    }

    /// The source that the rules find, or else the one that is best named for the problem.
    pub fn hand_in(&self, wanted: &Wanted) -> HandIn<'_> {
        if let Some(reason) = &self.doubt {
            return HandIn::Unclear(reason.clone());
        }
        let fitness = |file: &&File| self.fitness(file, wanted);
        let is_placed = |file: &&File| match wanted.places.is_empty() || file.is_signed {
            true => fitness(file).is_some(),
            false => self.has_at(file, &wanted.places, wanted.takes_any_case),
        };
        let placed = self
            .sources
            .iter()
            .filter(is_placed)
            .max_set_by_key(|file| {
                fitness(file).filter(|_| wanted.places.is_empty() || file.is_signed)
            });
        if !placed.is_empty() {
            return the_one(&placed).map_or(HandIn::Several(placed), HandIn::Source);
        }
        if !self.unread_archives.is_empty() {
            return HandIn::Unclear(in_turn(self.unread_archives.clone()));
        }
        let near = chain(&self.sources, &self.disguised)
            .filter(|file| fitness(file).is_some())
            .max_set_by_key(fitness);
        match the_one(&near).filter(|_| !wanted.places.is_empty()) {
            Some(file) => HandIn::Misplaced(file),
            None if wanted.is_one_of_several => {
                let is_named = |path: &&String| {
                    wanted.names.is_own(
                        path.rsplit('/')
                            .next()
                            .and_then(|name| name.split('.').next())
                            .unwrap_or_default(),
                    )
                };
                HandIn::Nothing(
                    chain(
                        near.iter().map(|file| file.place()),
                        self.others.iter().filter(is_named).cloned(),
                    )
                    .collect(),
                )
            }
            None => {
                let sources = chain(&self.sources, &self.disguised).map(File::place);
                HandIn::Nothing(sources.chain(self.others.iter().cloned()).collect())
            }
        }
    }

    /// What may hold a newer version than the file that was marked.
    pub fn remarks(&self, marked: &File) -> Vec<String> {
        let copies = self
            .sources
            .iter()
            .filter(|file| file.is_copy_of(marked))
            .map(File::name);
        let copies = copies.map(|copy| {
            say!(
                "{copy} lies beside it, and was not marked",
                "旁边还有一份 {copy}，没有评它"
            )
        });
        copies.chain(self.unread_archives.iter().cloned()).collect()
    }
}

/// A zip may lie beside what was unpacked from it.
fn the_one<'a>(files: &[&'a File]) -> Option<&'a File> {
    let is_one = files.len() == 1
        || files
            .iter()
            .map(|file| (file.name(), file.bytes().ok()))
            .all_equal();
    files.first().copied().filter(|_| is_one)
}
