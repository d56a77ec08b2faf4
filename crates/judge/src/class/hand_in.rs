//! Which of a pupil's sources is marked for a problem.

use super::people::{is_nondescript, signature};
use super::pupil::Pupil;
use super::source_file::SourceFile;
use crate::base::words::in_turn;
use crate::data::names::{Names, plain, without_copy_mark};
use crate::data::paths::file_of;
use crate::habits::opens::{self, Use};
use crate::languages::Language;
use itertools::{Itertools, chain};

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
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fitness {
    /// How many words of the problem's names its path has.
    words: usize,
    /// Whether the file's own name has one.
    is_called_so: bool,
    is_no_copy: bool,
}

pub enum HandIn<'a> {
    Source(&'a SourceFile),
    /// The rules do not find it under this name, or in this place.
    Misplaced(&'a SourceFile),
    /// With what lies there instead.
    Nothing(Vec<String>),
    /// None of them is better than the others.
    Several(Vec<&'a SourceFile>),
    /// With the reason.
    Unclear(String),
}

impl Wanted {
    /// Otherwise it must lie at one of the places.
    fn takes_by_name(&self, file: &SourceFile) -> bool {
        self.places.is_empty() || file.is_signed
    }

    /// Whether a path within a pupil's folder is this place.
    fn is_place(&self, path: &str, place: &str) -> bool {
        let (stem, extension) = path.rsplit_once('.').unwrap_or_default();
        let is_exact = place == stem && extension == extension.to_lowercase();
        let is_alike = self.takes_any_case && place.eq_ignore_ascii_case(stem);
        (is_exact || is_alike) && !extension.eq_ignore_ascii_case("txt")
    }

    /// `a.cpp` and `1.cpp` say nothing, unless the problems are called so.
    fn is_mere_letter(&self, name: &str) -> bool {
        let is_tiny = |problem: &String| problem.len() <= 2 && problem.is_ascii();
        name.len() == 1 && !self.names.own.iter().any(is_tiny)
    }

    fn is_opened_by(&self, file: &SourceFile) -> bool {
        let Some(input) = &self.input else {
            return false;
        };
        let bytes = file.bytes().unwrap_or_default();
        opens::use_of(
            input,
            &String::from_utf8_lossy(&bytes),
            Language::of(file.name().as_ref()),
        ) != Use::None
    }
}

impl Pupil {
    /// The source that the rules find, or else the one that is best named for the problem.
    pub fn hand_in(&self, wanted: &Wanted) -> HandIn<'_> {
        if let Some(reason) = &self.doubt {
            return HandIn::Unclear(reason.clone());
        }
        let found = self.found_by_the_rules(wanted);
        if !found.is_empty() {
            return the_one(&found).map_or(HandIn::Several(found), HandIn::Source);
        }
        if !self.unread_archives.is_empty() {
            return HandIn::Unclear(in_turn(self.unread_archives.clone()));
        }
        let best_named = self.best_named(wanted);
        match the_one(&best_named) {
            Some(file) if !wanted.places.is_empty() => HandIn::Misplaced(file),
            _ => HandIn::Nothing(self.instead(wanted, best_named)),
        }
    }

    /// A good name comes before a place, and no place before another.
    fn found_by_the_rules(&self, wanted: &Wanted) -> Vec<&SourceFile> {
        let (by_name, by_place): (Vec<&SourceFile>, Vec<&SourceFile>) = self
            .sources
            .iter()
            .partition(|file| wanted.takes_by_name(file));
        let named = self.fittest(by_name, wanted);
        if !named.is_empty() {
            return named;
        }
        by_place
            .into_iter()
            .filter(|file| self.has_at(file, &wanted.places, wanted))
            .collect()
    }

    fn best_named(&self, wanted: &Wanted) -> Vec<&SourceFile> {
        self.fittest(chain(&self.sources, &self.disguised), wanted)
    }

    fn fittest<'a>(
        &self,
        files: impl IntoIterator<Item = &'a SourceFile>,
        wanted: &Wanted,
    ) -> Vec<&'a SourceFile> {
        let fittest = files
            .into_iter()
            .filter_map(|file| Some((file, self.fitness(file, wanted)?)))
            .max_set_by_key(|&(_, fitness)| fitness);
        fittest.into_iter().map(|(file, _)| file).collect()
    }

    /// What lies there, where nothing is marked. Among several problems, only what is called after this one is worth naming.
    fn instead(&self, wanted: &Wanted, best_named: Vec<&SourceFile>) -> Vec<String> {
        if !wanted.is_one_of_several {
            let sources = chain(&self.sources, &self.disguised).map(SourceFile::place);
            return sources.chain(self.others.clone()).collect();
        }
        let is_called_so = |path: &&String| {
            wanted
                .names
                .is_own(file_of(path).split('.').next().unwrap_or_default())
        };
        let others = self.others.iter().filter(is_called_so).cloned();
        best_named
            .into_iter()
            .map(SourceFile::place)
            .chain(others)
            .collect()
    }

    /// Whether it is at one of these places, within any wrappers.
    pub fn has_at(&self, file: &SourceFile, places: &[String], wanted: &Wanted) -> bool {
        let wrappers = file
            .folders()
            .take_while(|folder| self.is_wrapper(folder, file, wanted))
            .count();
        let mut paths = (0..=wrappers).map(|skipped| file.within[skipped..].join("/"));
        paths.any(|path| places.iter().any(|place| wanted.is_place(&path, place)))
    }

    /// Whether a folder around the file comes from packing and unpacking. A zip's may say more than the name.
    fn is_wrapper(&self, folder: &str, file: &SourceFile, wanted: &Wanted) -> bool {
        let only_repeats_name = plain(without_copy_mark(folder)) == plain(file_of(&self.name));
        let is_from_unpacking = only_repeats_name && !wanted.is_place_declared;
        let is_from_packing = file.is_zipped && self.is_called(folder);
        is_from_unpacking || is_from_packing
    }

    /// `None` if it is, or may be, called after another problem.
    pub fn fitness(&self, file: &SourceFile, wanted: &Wanted) -> Option<Fitness> {
        let names = &wanted.names;
        let parts = file
            .folders()
            .chain([file.stem()])
            .map(without_copy_mark)
            .collect_vec();
        let problems = parts
            .iter()
            .filter_map(|part| Some(signature(names, part)?.problem))
            .collect_vec();
        if problems.iter().any(|problem| names.is_another(problem)) {
            return None;
        }
        let words = problems
            .iter()
            .flat_map(|problem| problem.split('-'))
            .unique()
            .count();
        let says_nothing = |part: &&str| {
            is_nondescript(part) || self.is_called(part) || wanted.is_mere_letter(part)
        };
        let names_no_problem = file.is_signed || parts.iter().all(says_nothing);
        let is_for_the_only_problem = names_no_problem && !wanted.is_one_of_several;
        (words > 0 || is_for_the_only_problem || wanted.is_opened_by(file)).then_some(Fitness {
            words,
            is_called_so: signature(names, file.stem()).is_some(),
            is_no_copy: !file.is_copy(),
        })
    }
}

/// A zip may lie beside what was unpacked from it.
fn the_one<'a>(files: &[&'a SourceFile]) -> Option<&'a SourceFile> {
    let contents = files.iter().map(|file| (file.name(), file.bytes().ok()));
    let is_one = files.len() == 1 || contents.into_iter().all_equal();
    files.first().copied().filter(|_| is_one)
}
