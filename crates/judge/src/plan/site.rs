//! A contest's folder or zip: its days, and the files of settings that hold there.

use super::contest_file::{CONTEST_FILE, ContestFile, LocatedFile};
use crate::base::words::all_of;
use crate::base::{files, text};
use crate::data::archive;
use crate::data::layout::{is_data_folder, is_source_folder};
use crate::data::paths::{file_of, folders_around};
use crate::data::store::{Store, name_within};
use crate::packages;
use anyhow::{Context, Result};
use itertools::{Itertools, chain};
use std::env;
use std::path::{self, Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

/// How far a contest's file lies above a case, as a rule.
const DEEPEST: usize = 5;

/// What a path is named for.
#[derive(Clone, Copy, PartialEq)]
pub enum Holding {
    /// It has the class.
    Class,
    /// It has only the data, so a file beside it may be for something else.
    Data,
}

pub struct Site {
    pub path: PathBuf,
    /// Without the files of settings, so that one changes nothing by being there.
    pub store: Arc<Store>,
    /// Their folders. Each is empty or ends in a slash.
    pub days: Vec<String>,
    /// The part of it that was named, if that is not all of it.
    pub part: Option<PathBuf>,
    /// Those that say anything, each with the folder that it holds for. The earlier wins.
    files: Vec<(String, Rc<LocatedFile>)>,
}

/// A `.cdf` stands for its folder, as that file sets it.
pub fn is_lemons_file(path: &Path) -> bool {
    path.is_file() && packages::is_lemons_file(&text::last_name(path))
}

/// The folder or the zip that a path names.
pub fn contest_at(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if is_lemons_file(path) && folder == Path::new("") => ".".as_ref(),
        Some(folder) if is_lemons_file(path) => folder,
        _ => path,
    }
}

/// Whether it is a folder, an archive or a `.cdf`.
pub fn may_be_one(path: &Path) -> bool {
    contest_at(path).is_dir() || archive::is_archive(path).unwrap_or(false)
}

/// Whether it has both data and pupils.
pub fn is_contest(path: &Path) -> bool {
    let store = Store::open_collection(contest_at(path)).ok().flatten();
    store.is_some_and(|store| packages::data_folder(&store, true).is_some())
}

/// In a folder, or beside a zip.
pub fn settings_path(contest: &Path) -> PathBuf {
    let contest = contest_at(contest);
    if contest.is_dir() {
        contest.join(CONTEST_FILE)
    } else {
        contest.with_file_name(CONTEST_FILE)
    }
}

pub fn title(path: &Path) -> Result<String> {
    let path = contest_at(path);
    let real = sandbox::real_path(path).or_else(|_| path::absolute(path))?;
    Ok(text::last_name(&real).trim_end_matches(".zip").to_owned())
}

pub fn no_data(path: &Path) -> String {
    let path = path.display();
    say!(
        "no problem's data was found in {path}; put each problem's in data/NAME/, or give --data",
        "在 {path} 里没有找到任何题目的数据。请把每道题的数据放在 data/题目名/ 里，或者用 --data 指定"
    )
}

/// Whether a folder of such a name lies directly in it.
pub fn has_folder(folder: &Path, is_so_called: fn(&str) -> bool) -> bool {
    files::entries(folder).any(|path| path.is_dir() && is_so_called(&text::last_name(&path)))
}

/// From the current folder if it lies there, for the sake of the messages.
pub fn shortened(real: &Path) -> PathBuf {
    let here = env::current_dir()
        .and_then(sandbox::real_path)
        .unwrap_or_default();
    match real.strip_prefix(here) {
        Ok(within) if within == Path::new("") => ".".into(),
        Ok(within) => within.to_owned(),
        Err(_) => real.to_owned(),
    }
}

/// A folder's file, unless it is there for the zips beside it.
fn file_of_folder(folder: &Path) -> Result<ContestFile> {
    let file = ContestFile::at(&folder.join(CONTEST_FILE))?;
    let is_for_zips = file.zips.iter().any(|zip| folder.join(zip).is_file());
    Ok(if is_for_zips {
        ContestFile::default()
    } else {
        file
    })
}

/// Whether a folder has settings for what lies at this path within it.
fn has_settings_for(folder: &Path, within: &str) -> Result<bool> {
    let has_package =
        || files::entries(folder).any(|path| packages::is_contest_file(&text::last_name(&path)));
    let file = file_of_folder(folder)?;
    if !file.says_anything() {
        return Ok(is_data_folder(within) && has_package());
    }
    let first = within.split('/').next().unwrap_or_default();
    let is_listed = file.problems.iter().any(|entry| {
        let data = Path::new(
            entry
                .data
                .as_ref()
                .unwrap_or(&entry.key)
                .trim_start_matches("./"),
        );
        data.starts_with(within) || Path::new(within).starts_with(data)
    });
    let is_day = has_folder(&folder.join(first), is_data_folder);
    Ok(is_data_folder(first) || is_listed || is_day && !has_folder(folder, is_data_folder))
}

impl Site {
    /// Just this folder or zip.
    pub fn at(named: &Path, holding: Holding) -> Result<Self> {
        let path = contest_at(named);
        let with_files = Store::open_collection(path)?.with_context(|| no_data(path))?;
        let mut store = with_files.clone();
        store.retain(|name| file_of(name) != CONTEST_FILE);
        if is_lemons_file(named) {
            let chosen = text::last_name(named);
            store.retain(|name| name == chosen || !packages::is_contest_file(file_of(name)));
        }
        let mut site = Self {
            path: path.to_owned(),
            days: packages::days(&store),
            store: Arc::new(store),
            part: None,
            files: Vec::new(),
        };
        if !path.is_dir() {
            site.read_file_beside(holding)?;
        }
        let wrappers = chain(folders_around(site.store.wrapping()), [""]).map(String::from);
        for folder in chain(site.days.clone(), wrappers.collect_vec()).unique() {
            let Some(index) = with_files.find(&format!("{folder}{CONTEST_FILE}")) else {
                continue;
            };
            let path = PathBuf::from(with_files.path(index));
            let file = match holding {
                Holding::Data if folder.is_empty() && site.path.is_dir() => {
                    file_of_folder(&site.path)?
                }
                _ => ContestFile::of(&with_files.read(index)?, &path)?,
            };
            site.add(&folder, path, file, &folder);
        }
        if site.files.is_empty() && (holding == Holding::Class || site.has_pupils()) {
            ensure_not_misnamed(&settings_path(path))?;
        }
        Ok(site)
    }

    /// The contest whose settings hold for the data or the day at this path, if that is part of one.
    pub fn above(path: &Path, holding: Holding) -> Result<Option<Self>> {
        let Ok(real) = sandbox::real_path(path) else {
            return Ok(None);
        };
        let outermost_first = real
            .ancestors()
            .skip(1)
            .take(DEEPEST)
            .collect_vec()
            .into_iter()
            .rev();
        for folder in outermost_first {
            let within = name_within(folder, &real);
            if !has_settings_for(folder, &within)? {
                continue;
            }
            let mut site = Self::at(&shortened(folder), holding)?;
            if site.has_place_for(&within, holding) {
                site.part = Some(site.path.join(real.strip_prefix(folder)?));
                return Ok(Some(site));
            }
        }
        Ok(None)
    }

    /// That contest, or else just this folder or zip.
    pub fn around(path: &Path, holding: Holding) -> Result<Self> {
        match Self::above(path, holding)? {
            Some(site) => Ok(site),
            None => Self::at(path, holding),
        }
    }

    /// A contest of its own may lie in a folder whose file is for something else.
    fn has_place_for(&self, within: &str, holding: Holding) -> bool {
        let folder = format!("{within}/");
        let is_day = self.days.contains(&folder) || self.store.wrapping().starts_with(&folder);
        let first = self.path.join(within.split('/').next().unwrap_or_default());
        let is_in_day = self.days.len() > 1 || !self.store.wrapping().is_empty();
        is_day || holding == Holding::Data && (is_in_day || !has_folder(&first, is_source_folder))
    }

    /// Last week's settings and corrections may lie in the same folder as this week's zip.
    fn read_file_beside(&mut self, holding: Holding) -> Result<()> {
        let path = settings_path(&self.path);
        let file = ContestFile::at(&path)?;
        let zip = text::last_name(&self.path);
        let is_for_any = file.zips.is_empty() && (holding == Holding::Class || self.has_pupils());
        if file.names_zip(&zip) || is_for_any {
            let root = self.store.wrapping().to_owned();
            self.add("", path, file, &root);
            return Ok(());
        }
        let path = path.display();
        let meant = all_of(&file.zips);
        require!(
            holding == Holding::Data || !file.says_anything(),
            "{path} is for {meant}; move {zip} to a folder of its own, or add it to `zips` there if the same settings hold",
            "{path} 是 {meant} 的设置。请把 {zip} 单独放进一个文件夹；如果它也用这些设置，就把它的名字加到 `zips` 里"
        );
        Ok(())
    }

    fn add(&mut self, folder: &str, path: PathBuf, file: ContestFile, root: &str) {
        if file.says_anything() {
            let located = LocatedFile {
                path,
                file,
                contest: self.path.clone(),
                store: Arc::clone(&self.store),
                root: root.to_owned(),
            };
            self.files.push((folder.to_owned(), Rc::new(located)));
        }
    }

    pub fn has_pupils(&self) -> bool {
        packages::data_folder(&self.store, true).is_some()
    }

    pub fn files(&self) -> impl Iterator<Item = &Rc<LocatedFile>> {
        self.files.iter().map(|(_, file)| file)
    }

    pub fn files_for(&self, day: &str) -> impl Iterator<Item = &Rc<LocatedFile>> {
        let in_force = self
            .files
            .iter()
            .filter(move |(folder, _)| day.is_empty() || day.starts_with(folder));
        in_force.map(|(_, file)| file)
    }

    /// Whether the pupils at this path are its own, or some of them.
    pub fn owns_class(&self, class: &Path) -> bool {
        let (Ok(site), Ok(class)) = (sandbox::real_path(&self.path), sandbox::real_path(class))
        else {
            return false;
        };
        let within = name_within(&site, &class);
        let is_whole = within.is_empty() || self.days.contains(&format!("{within}/"));
        class.starts_with(&site) && (is_whole || within.split('/').take(2).any(is_source_folder))
    }
}

fn ensure_not_misnamed(proper: &Path) -> Result<()> {
    for path in ["yaml.txt", "yml"].map(|extension| proper.with_extension(extension)) {
        let misnamed = path.display();
        require!(
            !path.exists(),
            "{misnamed} must be called {CONTEST_FILE}",
            "请把 {misnamed} 改名为 {CONTEST_FILE}"
        );
    }
    Ok(())
}
