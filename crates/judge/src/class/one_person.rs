//! Makes sure that an entry of a class is one person's work, and one version of it.

use super::collection::Home;
use super::people::{is_nondescript, is_personal, signature};
use super::pupil::Pupil;
use super::source_file::SourceFile;
use crate::base::words::a_few_of;
use crate::data::left_out::{LeftOut, Unused};
use crate::data::names::{Names, without_copy_mark};
use itertools::{Itertools, chain};
use std::collections::{BTreeMap, BTreeSet};

/// A source that may be for a problem.
struct Piece<'a> {
    /// `None` for a name such as `main.cpp`.
    problem: Option<&'a str>,
    /// The names in its path that are neither a problem's nor the entry's own.
    people: Vec<String>,
}

/// Such as `T1` or `第二题`, by which one pupil may sort the problems.
fn is_label(name: &str) -> bool {
    name.len() <= 2 && name.is_ascii() || name.contains('题')
}

impl Piece<'_> {
    fn is_by_another_than(&self, other: &Self) -> bool {
        let is_within = |inner: &Self, outer: &Self| inner.people.starts_with(&outer.people);
        let is_only_sorted = |piece: &Self| piece.people.iter().all(|name| is_label(name));
        let may_be_one_pupils =
            self.problem != other.problem && is_only_sorted(self) && is_only_sorted(other);
        !is_within(self, other) && !is_within(other, self) && !may_be_one_pupils
    }
}

impl Pupil {
    fn piece<'a>(&self, file: &SourceFile, names: &'a Names) -> Option<Piece<'a>> {
        let mut piece = Piece {
            problem: None,
            people: Vec::new(),
        };
        for part in chain(file.folders(), [file.stem()]) {
            let mut person = part.to_owned();
            if let Some(signature) = signature(names, part) {
                person = signature.person;
                piece.problem = Some(signature.problem);
            }
            if !person.is_empty() && is_personal(names, &person) && !self.is_called(&person) {
                piece.people.push(person);
            }
        }
        (piece.problem.is_some() || is_nondescript(file.stem())).then_some(piece)
    }

    /// What to tell the teacher, if it holds the work of several people and none of its own.
    pub(super) fn doubt_of_several(&self, names: &Names) -> Option<String> {
        let sources = self.sources.iter();
        let pieces = sources
            .filter_map(|file| self.piece(file, names))
            .collect_vec();
        let has_own_work = pieces.iter().any(|piece| piece.people.is_empty());
        let mut pairs = pieces.iter().array_combinations();
        if has_own_work || !pairs.any(|[one, other]| one.is_by_another_than(other)) {
            return None;
        }
        let people = pieces.iter().map(|piece| piece.people.join("/"));
        Some(several_people(people.unique()))
    }

    /// Whether it is a zip whose work all lies in the folders of these others.
    fn repeats(&self, pupils: &[&str], names: &Names) -> bool {
        let work = self
            .sources
            .iter()
            .filter(|file| self.piece(file, names).is_some());
        let owner = |file: &'_ SourceFile| {
            let is_another = |pupil: &&str| *pupil != self.name && file.folders().contains(pupil);
            pupils.iter().copied().find(is_another)
        };
        let owners: Option<BTreeSet<&str>> = work.map(owner).collect();
        // One other's folder may as well be a pupil's own slip.
        let fewest = (pupils.len() - 1).clamp(1, 2);
        self.zip.is_some() && owners.is_some_and(|owners| owners.len() >= fewest)
    }

    fn version(&self) -> BTreeSet<(&str, Option<Vec<u8>>)> {
        let sources = self.sources.iter();
        sources
            .map(|file| (file.name(), file.bytes().ok()))
            .collect()
    }
}

pub(super) fn several_people(people: impl IntoIterator<Item = impl ToString>) -> String {
    let people = a_few_of(people);
    say!(
        "it is unclear whether this is one pupil, or the pupils {people}; move those up, or keep one source for each problem",
        "分不清这是一个学生，还是 {people} 这几个学生。请把他们移到上一层，或者每道题只留一份代码"
    )
}

/// Takes out each zip that repeats the class.
pub(super) fn take_out_backups(pupils: &mut Vec<Pupil>, names: &Names) -> Vec<LeftOut> {
    let everybody = pupils.iter().map(|pupil| pupil.name.clone()).collect_vec();
    let everybody = everybody.iter().map(String::as_str).collect_vec();
    let backups = pupils.extract_if(.., |pupil| pupil.repeats(&everybody, names));
    backups
        .filter_map(|backup| Some(Unused::Backup.of(backup.zip?)))
        .collect()
}

/// `甲(1)` beside `甲` is a second version of 甲's work. Lemon and Cena rank each folder, so where
/// one of them has declared the roll, that holds only of zips.
pub(super) fn join_versions(pupils: &mut BTreeMap<Home, Pupil>, is_roll_declared: bool) {
    for home in pupils.keys().cloned().collect_vec() {
        let Some((name, around)) = home.split_last() else {
            continue;
        };
        let first_name = without_copy_mark(name);
        let first_home = [around, &[first_name.to_owned()]].concat();
        if first_name == name || !pupils.contains_key(&first_home) {
            continue;
        }
        let are_folders = pupils[&home].zip.is_none() && pupils[&first_home].zip.is_none();
        if is_roll_declared && are_folders {
            continue;
        }
        let second = pupils.remove(&home).expect("it was listed");
        let first = pupils.get_mut(&first_home).expect("it was found");
        let both_have_work = !first.sources.is_empty() && !second.sources.is_empty();
        if both_have_work && first.version() != second.version() {
            first.doubt = Some(say!(
                "{first_name} and {name} are two versions of this work; take one away, or rename one if they are two people's",
                "{first_name} 和 {name} 是两个不同的版本。请只留下一个；如果是两个人，请给其中一个改名"
            ));
        }
        first.absorb(second);
    }
}

#[cfg(test)]
mod tests {
    use crate::class::Pupil;
    use crate::class::item::{Content, Item, ItemKind};
    use crate::data::names::Names;

    fn holds_several(paths: &[&str]) -> bool {
        let mut entry = Pupil {
            name: "entry".to_owned(),
            ..Pupil::default()
        };
        for path in paths {
            let parts: Vec<String> = path.split('/').map(String::from).collect();
            let kind = ItemKind::Source(Content::Unpacked(Ok(Vec::new())));
            entry.take(Item::new(parts.clone(), path, kind), parts, false);
        }
        let names = Names::of(&["add".to_owned(), "tree".to_owned()]);
        entry.doubt_of_several(&names).is_some()
    }

    #[test]
    fn a_room_is_told_by_what_it_holds() {
        for room in [
            ["丙/add.cpp", "丁/add.cpp"],
            ["丙/add.cpp", "丁/tree/tree.cpp"],
            ["entry/01/add.cpp", "entry/02/add.cpp"],
            ["丙_add.cpp", "丁_tree.cpp"],
            ["收卷/丙/main.cpp", "收卷/丁/main.cpp"],
        ] {
            assert!(holds_several(&room), "{room:?}");
        }
    }

    #[test]
    fn one_pupil_may_sort_and_wrap_the_work() {
        for work in [
            &["T1/add.cpp", "T2/tree.cpp"][..],
            &["丁/add.cpp", "丁/tree.cpp"],
            &["old/add.cpp", "new/add.cpp"],
            &["add.cpp", "丙/add.cpp", "丁/add.cpp"],
            &["notes/chain.cpp", "other/queue.cpp"],
        ] {
            assert!(!holds_several(work), "{work:?}");
        }
    }
}
