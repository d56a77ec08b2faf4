//! What one pupil handed in, and which of it is marked.

use super::items::{Content, Item, ItemKind};
use crate::base::words::in_turn;
use crate::base::{files, held};
use crate::data::archive;
use crate::data::names::{Names, is_nondescript, plain, without_copy_mark};
use crate::data::paths::{file_of, without_extension};
use crate::habits::opens::{self, Use};
use crate::languages::{Language, is_source};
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
    /// Whether a link that the pupil may have made leads to it, so that it may be anybody's file.
    is_linked: bool,
    content: Content,
}

#[derive(Default)]
pub struct Student {
    pub name: String,
    pub sources: Vec<File>,
    /// The path of its folder or zip, or of the class if its work lies loose there.
    pub folder: String,
    /// Why this may not be one pupil, or may have more than can be seen.
    pub(super) doubt: Option<String>,
    /// The path of its zip, if it is one.
    pub(super) zip: Option<String>,
    /// Those whose names end in `.txt` too.
    disguised: Vec<File>,
    /// Whatever else lies there.
    others: Vec<String>,
    /// Why each could not be read.
    unread_archives: Vec<String>,
}

/// What a source for one problem looks like.
#[derive(Clone)]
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
    /// Whether a package gives the place. Its own program looks through no folder.
    pub is_place_declared: bool,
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

    /// Within the pupil's own.
    pub(super) fn folders(&self) -> impl Iterator<Item = &str> + Clone {
        self.within.iter().dropping_back(1).map(String::as_str)
    }

    pub(super) fn stem(&self) -> &str {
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
        let path = &self.path;
        require!(
            !self.is_linked,
            "{path} is reached by a link, which may lead to anybody's file; put the source itself there",
            "{path} 是通过链接找到的，可能是别人的文件。请把代码本身放在那里"
        );
        match &self.content {
            Content::OnDisk(path) => {
                let cannot_read = || files::cannot_read(&self.path);
                if is_source(self.name()) {
                    let size = fs::metadata(path).with_context(cannot_read)?.len();
                    source::ensure_plausible_size(&self.path, size)?;
                }
                held::read(path).with_context(cannot_read)
            }
            Content::Unpacked(bytes) => bytes.clone().map_err(|reason| anyhow!(reason)),
        }
    }

    pub fn read(&self) -> Result<Source> {
        match (&self.content, Language::of(self.name().as_ref())) {
            (Content::OnDisk(path), None) => Source::read(path),
            (_, Some(language)) => Source::new(self.name(), Code::Text(language), self.bytes()?),
            (Content::Unpacked(_), None) => unreachable!("only sources are unpacked"),
        }
    }
}

impl Student {
    pub(super) fn take(&mut self, item: Item, within: Vec<String>, is_signed: bool) {
        let is_zipped = item.parts_in_archive == Some(within.len());
        if within.is_empty() && archive::is_named_zip(item.path.as_ref()) {
            self.zip = Some(item.path.clone());
        }
        let folder = item.path.rsplitn(within.len() + 1, ['/', '\\']).last();
        self.folder = folder.unwrap_or_default().to_owned();
        let is_linked = item
            .parts_below_link
            .is_some_and(|below| below < within.len());
        let file = |content| File {
            path: item.path,
            within: within.clone(),
            is_signed,
            is_zipped,
            is_linked,
            content,
        };
        match item.kind {
            ItemKind::Source(content) => self.sources.push(file(content)),
            ItemKind::Disguised(content) => self.disguised.push(file(content)),
            ItemKind::Folder => {}
            ItemKind::UnreadFolder(reason) => self.doubt = Some(reason),
            ItemKind::UnreadArchive(reason) => self.unread_archives.push(reason),
            ItemKind::Other => self.others.push(within.join("/")),
        }
    }

    pub(super) fn absorb(&mut self, other: Self) {
        self.sources.extend(other.sources);
        self.disguised.extend(other.disguised);
        self.others.extend(other.others);
        self.unread_archives.extend(other.unread_archives);
        self.doubt = self.doubt.take().or(other.doubt);
    }

    /// How many of the folders around it come from packing and unpacking. A zip's may say more than the name.
    fn wrappers(&self, file: &File, wanted: &Wanted) -> usize {
        let name = plain(file_of(&self.name));
        let only_repeats_name =
            |folder: &str| !wanted.is_place_declared && plain(without_copy_mark(folder)) == name;
        let is_wrapper =
            |folder: &&str| only_repeats_name(folder) || file.is_zipped && self.is_called(folder);
        file.folders().take_while(is_wrapper).count()
    }

    pub(super) fn is_called(&self, name: &str) -> bool {
        let own = plain(file_of(&self.name));
        let name = plain(name);
        name.contains(&own) && own.chars().count() > 1
            || own.split(['-', ' ']).contains(&name.as_str())
            || own == name
    }

    /// Whether it is at one of these places, within any wrappers.
    pub fn has_at(&self, file: &File, places: &[String], wanted: &Wanted) -> bool {
        let is_there = |parts: &[String]| {
            let path = parts.join("/");
            let (stem, extension) = path.rsplit_once('.').unwrap_or_default();
            let is_it = |place: &String| {
                place == stem && extension == extension.to_lowercase()
                    || wanted.takes_any_case && place.eq_ignore_ascii_case(stem)
            };
            places.iter().any(is_it) && !extension.eq_ignore_ascii_case("txt")
        };
        (0..=self.wrappers(file, wanted)).any(|skipped| is_there(&file.within[skipped..]))
    }

    /// `None` if it is, or may be, called after another problem.
    pub fn fitness(&self, file: &File, wanted: &Wanted) -> Option<Fitness> {
        let names = &wanted.names;
        let parts = file.folders().chain([file.stem()]).map(without_copy_mark);
        let tasks = || parts.clone().filter_map(|part| Some(names.split(part)?.1));
        if tasks().any(|task| names.is_another(task)) {
            return None;
        }
        let words = tasks().flat_map(|task| task.split('-')).unique().count();
        // `a.cpp` and `1.cpp` say nothing, unless the problems are called so.
        let is_tiny = |name: &str| name.len() <= 2 && name.is_ascii();
        let names_none = |name: &str| {
            is_nondescript(name)
                || self.is_called(name)
                || name.len() == 1 && !names.own.iter().any(|problem| is_tiny(problem))
        };
        let is_unnamed = file.is_signed || parts.clone().all(names_none);
        let opens_input = || {
            let code = String::from_utf8_lossy(&file.bytes().unwrap_or_default()).into_owned();
            let names_it = |input: &String| {
                opens::use_of(input, &code, Language::of(file.name().as_ref())) != Use::None
            };
            wanted.input.as_ref().is_some_and(names_it)
        };
        (words > 0 || is_unnamed && !wanted.is_one_of_several || opens_input()).then_some(Fitness {
            words,
            is_called_so: names.split(file.stem()).is_some(),
            is_no_copy: !file.is_copy(),
        })
    }

    /// The source that the rules find, or else the one that is best named for the problem.
    pub fn hand_in(&self, wanted: &Wanted) -> HandIn<'_> {
        if let Some(reason) = &self.doubt {
            return HandIn::Unclear(reason.clone());
        }
        let fitness = |file: &&File| self.fitness(file, wanted);
        let goes_by_name = |file: &File| wanted.places.is_empty() || file.is_signed;
        let is_placed = |file: &&File| {
            if goes_by_name(file) {
                fitness(file).is_some()
            } else {
                self.has_at(file, &wanted.places, wanted)
            }
        };
        let placed = self.sources.iter().filter(is_placed);
        let placed = placed.max_set_by_key(|file| fitness(file).filter(|_| goes_by_name(file)));
        if !placed.is_empty() {
            return the_one(&placed).map_or(HandIn::Several(placed), HandIn::Source);
        }
        if !self.unread_archives.is_empty() {
            return HandIn::Unclear(in_turn(self.unread_archives.clone()));
        }
        let all = chain(&self.sources, &self.disguised).collect_vec();
        let near = all.iter().copied().filter(|file| fitness(file).is_some());
        let near = near.max_set_by_key(fitness);
        if let Some(file) = the_one(&near).filter(|_| !wanted.places.is_empty()) {
            return HandIn::Misplaced(file);
        }
        // Among several problems, only what is called after this one is worth naming.
        let sources = if wanted.is_one_of_several { near } else { all };
        let is_named = |path: &&String| {
            let stem = file_of(path).split('.').next().unwrap_or_default();
            !wanted.is_one_of_several || wanted.names.is_own(stem)
        };
        let others = self.others.iter().filter(is_named).cloned();
        HandIn::Nothing(sources.into_iter().map(File::place).chain(others).collect())
    }

    /// What may hold a newer version than the file that was marked.
    pub fn remarks(&self, marked: &File) -> Vec<String> {
        let copies = self.sources.iter().filter(|file| file.is_copy_of(marked));
        let copies = copies.map(File::name).map(|copy| {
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
    let contents = files.iter().map(|file| (file.name(), file.bytes().ok()));
    let is_one = files.len() == 1 || contents.into_iter().all_equal();
    files.first().copied().filter(|_| is_one)
}
