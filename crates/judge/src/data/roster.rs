//! Finds each student's solution, saved as `NAME.cpp` or as the contest's `NAME/mine/mine.cpp`.

use super::text;
use crate::judges::Language;
use crate::problems::Problem;
use anyhow::{Context, Result};
use itertools::Itertools;
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::path::{self, Path, PathBuf};
use walkdir::WalkDir;

pub struct Student {
    pub name: String,
    /// There should be exactly one.
    pub sources: Vec<PathBuf>,
}

pub struct Roster {
    /// In natural order.
    pub students: Vec<Student>,
    /// The files among the students' own that are in no known language.
    pub left_out: Vec<PathBuf>,
}

impl Roster {
    /// Each path is a solution, a student's folder, or a folder of those.
    pub fn find(problem: &Problem, paths: &[PathBuf]) -> Result<Self> {
        let task = problem.name.rsplit('-').next().unwrap_or(problem.name);
        let mut finder = Finder {
            task,
            sources: BTreeMap::new(),
            left_out: Vec::new(),
        };
        for path in paths {
            finder
                .add(path)
                .with_context(|| format!("cannot read {}", path.display()))?;
        }
        let students = finder
            .sources
            .into_iter()
            .map(|(name, sources)| Student { name, sources });
        let students = students
            .sorted_by(|a, b| natord::compare(&a.name, &b.name))
            .collect();
        Ok(Self {
            students,
            left_out: finder.left_out,
        })
    }
}

struct Finder<'a> {
    /// What a contest calls the problem's folder and file, such as `mine`.
    task: &'a str,
    sources: BTreeMap<String, Vec<PathBuf>>,
    left_out: Vec<PathBuf>,
}

impl Finder<'_> {
    fn add(&mut self, path: &Path) -> Result<()> {
        if !fs::metadata(path)?.is_dir() {
            return self.add_file(path);
        }
        let entries: Vec<PathBuf> = fs::read_dir(path)?
            .map_ok(|entry| entry.path())
            .try_collect()?;
        let entries = entries
            .into_iter()
            .filter(|entry| !is_hidden(entry))
            .sorted()
            .collect_vec();
        if entries
            .iter()
            .any(|entry| entry.is_dir() && self.is_task(entry.file_name()))
        {
            return self.add_student(path);
        }
        for entry in entries {
            if entry.is_dir() {
                self.add_student(&entry)?;
            } else if Language::of(&entry).is_some() {
                self.add_file(&entry)?;
            } else {
                self.left_out.push(entry);
            }
        }
        Ok(())
    }

    /// A file called `mine.cpp` or `Main.java` belongs to the student whose folder it is in.
    fn add_file(&mut self, file: &Path) -> Result<()> {
        let absolute = path::absolute(file)?;
        let folders = absolute.ancestors().skip(1).filter_map(Path::file_name);
        let mut names = absolute.file_stem().into_iter().chain(folders);
        let name =
            names.find(|&name| !self.is_task(Some(name)) && !name.eq_ignore_ascii_case("main"));
        self.note(name.unwrap_or_default(), vec![file.to_owned()]);
        Ok(())
    }

    fn add_student(&mut self, folder: &Path) -> Result<()> {
        let walk = WalkDir::new(folder)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter();
        let entries = walk.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.path()));
        let files = entries
            .flatten()
            .filter(|entry| entry.file_type().is_file());
        let sources = files
            .map(|entry| entry.into_path())
            .filter(|path| Language::of(path).is_some());
        let (mut chosen, others): (Vec<PathBuf>, Vec<PathBuf>) = sources
            .partition(|path| self.is_task(path.file_stem()) || self.is_task(parent_name(path)));
        if chosen.is_empty() {
            // `coin/coin.cpp` answers another problem of the contest.
            let is_other_task = |path: &PathBuf| {
                path.parent() != Some(folder) && parent_name(path) == path.file_stem()
            };
            chosen.extend(others.into_iter().filter(|path| !is_other_task(path)));
        }
        let named = match folder.file_name() {
            Some(_) => folder.to_owned(),
            None => folder.canonicalize()?,
        };
        self.note(named.file_name().unwrap_or_default(), chosen);
        Ok(())
    }

    fn note(&mut self, name: &OsStr, sources: Vec<PathBuf>) {
        let known = self.sources.entry(text::file_name(name)).or_default();
        known.extend(sources);
        *known = known
            .drain(..)
            .unique_by(|path| path::absolute(path).ok())
            .collect();
    }

    fn is_task(&self, name: Option<&OsStr>) -> bool {
        name.is_some_and(|name| name.eq_ignore_ascii_case(self.task))
    }
}

fn parent_name(path: &Path) -> Option<&OsStr> {
    path.parent()?.file_name()
}

fn is_hidden(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.') || text::is_litter(&name)
}
