//! Finds the students of a class, and the file to mark for each. `scripts/README.md` has the rule.

use crate::data::store::Store;
use crate::languages::Language;

use crate::names::Names;
use crate::text;
use anyhow::Result;
use itertools::Itertools;
use std::collections::BTreeMap;
use std::path::{self, Path, PathBuf};
use std::rc::Rc;

/// What compilers and editors leave behind.
const LEFTOVERS: [&str; 7] = ["exe", "o", "obj", "class", "pyc", "pdb", "ppu"];

/// A file that was handed in.
#[derive(Clone)]
pub struct File {
    pub store: Rc<Store>,
    pub index: usize,
    /// Its path within the student's folder. Empty if the file stands for the student.
    within: String,
}

#[derive(Default)]
pub struct Student {
    pub name: String,
    pub sources: Vec<File>,
    /// Whatever else lies there, and why a folder could not be read.
    others: Vec<String>,
    unreadable: Vec<String>,
}

pub struct Class {
    /// In natural order.
    pub students: Vec<Student>,
    /// One for each file that is no student's.
    pub notes: Vec<String>,
}

impl File {
    pub fn path(&self) -> String {
        self.store.path(self.index)
    }

    pub fn name(&self) -> &str {
        &self.store.names()[self.index]
    }

    /// Whether it is where the contest looks for it: `mine/mine.cpp`, in just these letters.
    pub fn is_at(&self, task: &str) -> bool {
        let is_named = |extension| self.within == format!("{task}/{task}.{extension}");
        ["c", "cpp", "pas"].into_iter().any(is_named)
    }
}

impl Student {
    /// The one source that is best named for the problem, or else why there is none to mark.
    pub fn source(&self, problem: &Names) -> Result<&File, String> {
        if let Some(reason) = self.unreadable.first() {
            return Err(reason.clone());
        }
        let fitness = |file: &&File| fitness(problem, &file.within);
        let candidates = self.sources.iter().filter(|file| fitness(file).is_some());
        match candidates.max_set_by_key(fitness)[..] {
            [only] if only.store.is_repeated(only.index) => {
                let name = only.name();
                Err(say!(
                    "the archive has {name} twice",
                    "压缩包里有两个 {name}"
                ))
            }
            [only] => Ok(only),
            [] => {
                let sources = self.sources.iter().map(|file| &file.within);
                match sources.chain(&self.others).take(5).join(", ") {
                    found if found.is_empty() => Err(say!("no source", "没有找到代码")),
                    found => Err(say!(
                        "no source; found {found}",
                        "没有找到这道题的代码，只有 {found}"
                    )),
                }
            }
            ref several => {
                let files = several.iter().map(|file| file.path()).join(", ");
                Err(say!(
                    "several sources: {files}",
                    "有多份代码，不知道该评哪一份：{files}"
                ))
            }
        }
    }
}

/// The parts of a path, the last without its extension, written as a problem's name is.
fn parts(path: &str) -> Vec<String> {
    let stem = Path::new(path).with_extension("");
    let part = |part: &std::ffi::OsStr| part.to_string_lossy().to_lowercase().replace('_', "-");
    stem.iter().map(part).collect()
}

/// How many words of the problem's name a path has, and whether the file itself has one.
/// `None` if it is named for another problem.
fn fitness(problem: &Names, path: &str) -> Option<(usize, bool)> {
    let parts = parts(path);
    let names = || parts.iter().filter(|part| problem.is_own(part));
    let words = names().flat_map(|name| name.split('-')).unique().count();
    let is_named = parts.last().is_some_and(|last| problem.is_own(last));
    (!parts.iter().any(|part| problem.is_another(part))).then_some((words, is_named))
}

impl Class {
    /// Each path is a solution, a student's folder, or a folder or zip of those.
    pub fn find(problem: &Names, paths: &[PathBuf]) -> Result<Self> {
        let mut finder = Finder {
            problem,
            students: BTreeMap::new(),
            notes: Vec::new(),
        };
        for path in paths {
            match Store::open_collection(path)? {
                Some(store) => finder.add_collection(&Rc::new(store), path)?,
                None => {
                    let store = Rc::new(Store::single(path));
                    finder.add_loose(&store, 0, &path::absolute(path)?);
                }
            }
        }
        let homes = finder.students.keys().cloned().collect_vec();
        let students = finder.students.into_iter().map(|(home, student)| Student {
            name: shortest_own_name(&home, &homes),
            ..student
        });
        let students = students.sorted_by(|a, b| natord::compare(&a.name, &b.name));
        Ok(Self {
            students: students.collect(),
            notes: finder.notes,
        })
    }
}

/// The last part of a path, or as many parts as tell it from the others.
fn shortest_own_name(home: &Path, homes: &[PathBuf]) -> String {
    let ending = |length: usize| home.iter().tail(length).collect::<PathBuf>();
    let mut endings = (1..home.iter().count()).map(ending);
    let own =
        endings.find(|ending| homes.iter().filter(|other| other.ends_with(ending)).count() == 1);
    let own = own.unwrap_or(home.to_owned());
    own.iter()
        .map(|part| text::decode(part.as_encoded_bytes()))
        .join("/")
}

struct Finder<'a> {
    problem: &'a Names,
    /// By the path of their folder, or of their file without its extension.
    students: BTreeMap<PathBuf, Student>,
    notes: Vec<String>,
}

impl Finder<'_> {
    fn add_collection(&mut self, store: &Rc<Store>, path: &Path) -> Result<()> {
        let mut root = match path.file_name() {
            Some(_) => path::absolute(path)?,
            None => path.canonicalize()?,
        };
        let mut start = 0;
        if store.is_archive() {
            root.set_extension("");
            if let Some(folder) = wrapping_folder(store, &root) {
                root.push(folder);
                start = folder.len() + 1;
            }
        }
        let files = store
            .names()
            .iter()
            .enumerate()
            .filter(|(_, name)| is_shown(name));
        let files = files
            .map(|(index, name)| (index, &name[start..]))
            .collect_vec();
        let folders = store.folders.iter().filter(|folder| is_shown(&folder.name));
        let folders = folders
            .filter_map(|folder| Some((folder.name.get(start..)?, &folder.error)))
            .collect_vec();

        let is_task = |name: &str| {
            let first = &parts(name)[0];
            first == "main" || self.problem.is_own(first) || self.problem.is_another(first)
        };
        let sources = files
            .iter()
            .map(|&(_, name)| name)
            .filter(|name| is_source(name));
        let entries = sources
            .chain(folders.iter().map(|&(name, _)| name))
            .collect_vec();
        let is_one_student = !entries.is_empty() && entries.into_iter().all(is_task);
        let own = personal(self.problem, &root);
        let home_of = |name: &'_ str| match name.split_once('/') {
            _ if is_one_student => Some((own.to_owned(), within(own, &root.join(name)))),
            Some((folder, within)) => Some((root.join(folder), within.to_owned())),
            None => None,
        };

        for (name, error) in folders {
            let home = home_of(name).map_or(root.join(name), |(home, _)| home);
            let student = self.students.entry(home).or_default();
            student.unreadable.extend(error.clone());
        }
        for (index, name) in files {
            match home_of(name) {
                _ if is_leftover(name) && !name.contains('/') => {}
                Some((home, within)) => self.add(home, store, index, within),
                None if is_source(name) => self.add_loose(store, index, &root.join(name)),
                // Such as `li.cpp.txt`.
                None if is_source(Path::new(name).with_extension("")) => {
                    let home = root.join(name).with_extension("").with_extension("");
                    self.add(home, store, index, name.to_owned());
                }
                None => {
                    let path = store.path(index);
                    self.notes.push(say!("left out {path}: it is in no known language; if it is an archive, unpack it", "没有评测 {path}：它不是源代码。如果是压缩包，请先解压。"))
                }
            }
        }
        Ok(())
    }

    /// A file called `mine.cpp` or `Main.java` belongs to the student whose folder it is in.
    fn add_loose(&mut self, store: &Rc<Store>, index: usize, path: &Path) {
        let stem = path.with_extension("");
        let home = personal(self.problem, &stem);
        let student = self.students.entry(home.to_owned()).or_default();
        student.add_source(store, index, within(home, path));
    }

    fn add(&mut self, home: PathBuf, store: &Rc<Store>, index: usize, within: String) {
        let student = self.students.entry(home).or_default();
        if is_source(&within) {
            student.add_source(store, index, within);
        } else {
            student.others.push(within);
        }
    }
}

impl Student {
    /// A file that is named twice counts once.
    fn add_source(&mut self, store: &Rc<Store>, index: usize, within: String) {
        let absolute = |file: &File| path::absolute(file.path()).ok();
        let store = Rc::clone(store);
        let file = File {
            store,
            index,
            within,
        };
        if !self.sources.iter().map(absolute).contains(&absolute(&file)) {
            self.sources.push(file);
        }
    }
}

fn is_shown(name: &str) -> bool {
    !name.split('/').any(|part| part.starts_with('.'))
}

/// Zipping a class's folder puts that folder itself in the archive.
fn wrapping_folder<'a>(store: &'a Store, archive: &Path) -> Option<&'a str> {
    let names = store.names().iter().filter(|name| is_shown(name));
    let mut folders = names.clone().map(|name| Some(name.split_once('/')?.0));
    let folder = folders.all_equal_value().ok()??;
    let entries = names
        .filter(|name| is_source(name))
        .map(|name| name.split('/').nth(1));
    (archive.ends_with(folder) || entries.unique().count() > 1).then_some(folder)
}

/// The nearest of a path and its folders that is not called after the problem or `Main`.
fn personal<'a>(problem: &Names, path: &'a Path) -> &'a Path {
    let is_personal = |home: &&Path| {
        let name = home
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        name != "main" && !problem.is_own(&name)
    };
    path.ancestors().find(is_personal).unwrap_or(path)
}

/// Empty if the file is not in that folder.
fn within(home: &Path, file: &Path) -> String {
    let parts = file.strip_prefix(home).unwrap_or("".as_ref()).iter();
    parts.map(|part| part.to_string_lossy()).join("/")
}

fn is_source(path: impl AsRef<Path>) -> bool {
    Language::of(path.as_ref()).is_some()
}

fn is_leftover(name: &str) -> bool {
    let extension = Path::new(name).extension().unwrap_or_default();
    LEFTOVERS
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}
