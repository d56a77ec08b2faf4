//! `scripts/grade --out`: the results, and the sheet and the pages that are made from them.

use super::earlier::{self, EARLIER_FOLDER};
use super::pupil_files;
use crate::base::fingerprint::Fingerprint;
use crate::base::{files, held};
use crate::class::RESULTS_FILE;
use crate::marking::results::{Ranked, Results};
use crate::report::page::{self, LINKS_FILE, LINKS_STYLE, PUPILS_FOLDER};
use crate::report::sheet::{self, Columns};
use anyhow::{Context, Result};
use fs4::{FileExt, TryLockError};
use itertools::{Itertools, chain};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

pub const PAGE_FILE: &str = "marks.html";
pub const LOCK_FILE: &str = ".lock";
const SHEET_FILE: &str = "marks.csv";
/// A run that is killed loses at most this much work.
const SAVED_EVERY: Duration = Duration::from_secs(3);

pub struct MarksFolder {
    folder: PathBuf,
    /// What an earlier run left, until that is kept or replaced.
    found: Option<EarlierRun>,
    /// The fingerprints of the sheet and the pages as they were last written. Any other has been edited.
    written: Vec<String>,
    last_saved: Instant,
    /// Keeps a second run out.
    _lock: File,
}

/// A `results.json`.
struct EarlierRun {
    bytes: Vec<u8>,
    /// `None` if it cannot be read.
    results: Option<Results>,
}

fn sheet_of(results: &Results) -> String {
    sheet::csv(results, results.pupils.len(), Columns::Ranking)
}

fn lock(folder: &Path) -> Result<File> {
    let path = folder.join(LOCK_FILE);
    let lock = File::options()
        .append(true)
        .create(true)
        .read(true)
        .open(&path)
        .with_context(|| files::cannot_write(&path))?;
    let shown = folder.display();
    // Some network disks have no locks at all.
    require!(
        !matches!(FileExt::try_lock(&lock), Err(TryLockError::WouldBlock)),
        "another run is writing to {shown}; wait for it, or choose another folder",
        "另一次评分正在往 {shown} 里写成绩。请等它结束，或者换一个文件夹"
    );
    Ok(lock)
}

impl EarlierRun {
    fn at(path: &Path) -> Result<Option<Self>> {
        if !path.exists() {
            return Ok(None);
        }
        let cannot_read = || files::cannot_read(path.display());
        let bytes = held::read(path).with_context(cannot_read)?;
        let results = Results::parse(&bytes).with_context(cannot_read)?;
        Ok(Some(Self { bytes, results }))
    }

    /// The results, if they are those of the sheet that was written.
    fn finished(&self) -> Option<&Results> {
        let results = self.results.as_ref()?;
        let sheet = Fingerprint::of([sheet_of(results)]);
        results.written.contains(&sheet).then_some(results)
    }

    /// Whether it holds a mark that these results, which may be under way, no longer do.
    fn is_lost_in(&self, new: &Results) -> bool {
        let lacks_marks = self.results.as_ref().is_none_or(|old| !new.covers(old));
        lacks_marks || self.finished().is_some_and(|old| new.changes(old))
    }

    fn differs_from(&self, new: &Results) -> bool {
        let is_other = |old: &Results| sheet_of(old) != sheet_of(new);
        self.is_lost_in(new) || self.finished().is_some_and(is_other)
    }
}

impl MarksFolder {
    /// It is an error if anything there cannot be written, as when Excel has the sheet open.
    pub fn open(folder: &Path) -> Result<Self> {
        files::make_folder(folder)?;
        let lock = lock(folder)?;
        let found = EarlierRun::at(&folder.join(RESULTS_FILE))?;
        let results = found.as_ref().and_then(|found| found.results.as_ref());
        let opened = Self {
            folder: folder.to_owned(),
            written: results.map_or(Vec::new(), |results| results.written.clone()),
            found,
            last_saved: Instant::now(),
            _lock: lock,
        };
        opened.ensure_writable()?;
        Ok(opened)
    }

    fn ensure_writable(&self) -> Result<()> {
        files::make_folder(&self.folder.join(PUPILS_FOLDER))?;
        let within = [PUPILS_FOLDER, EARLIER_FOLDER].map(|name| self.folder.join(name));
        for folder in chain([&self.folder], &within).filter(|folder| folder.exists()) {
            files::ensure_takes_files(folder)?;
        }
        let results = Some(self.folder.join(RESULTS_FILE)).filter(|path| path.exists());
        chain(results, self.published()).try_for_each(|path| files::ensure_writable(&path))
    }

    pub fn earlier(&self) -> Option<&Results> {
        self.found.as_ref()?.results.as_ref()
    }

    /// The sheet and the pages that are there now.
    fn published(&self) -> Vec<PathBuf> {
        let of_class = [SHEET_FILE, PAGE_FILE].map(|name| self.folder.join(name));
        let of_pupils = files::entries(self.folder.join(PUPILS_FOLDER))
            .filter(|path| files::has_extension(path, &["html"]) || path.ends_with(LINKS_FILE));
        chain(of_class, of_pupils)
            .filter(|path| path.exists())
            .collect()
    }

    fn is_edited(&self, path: &Path) -> bool {
        held::read(path).is_ok_and(|bytes| !self.written.contains(&Fingerprint::of([bytes])))
    }

    /// Copies all that is there, and gives the notes on that.
    fn keep(&mut self) -> Result<Vec<String>> {
        let results = match &self.found {
            Some(found) => Some(found.bytes.clone()),
            None => held::read(self.folder.join(RESULTS_FILE)).ok(),
        };
        let published = self.published();
        let mut notes = vec![earlier::keep(&self.folder, &published, results)?];
        if !self.written.is_empty() && self.is_edited(&self.folder.join(SHEET_FILE)) {
            notes.push(say!(
                "a mark that you correct lasts if it stands under `corrections` in contest.yaml, which --plan writes",
                "想让改过的分数一直有效，请把它写在 contest.yaml 的 `corrections` 下面（加上 --plan 可以生成这个文件）。"
            ));
        }
        // These can now be replaced.
        let contents = published.iter().flat_map(held::read);
        self.written = contents.map(|bytes| Fingerprint::of([bytes])).collect();
        self.found = None;
        Ok(notes)
    }

    /// Saves results that are under way. Gives the notes, if what was there is kept.
    pub fn save(&mut self, results: &Results) -> Result<Vec<String>> {
        let mut notes = Vec::new();
        if matches!(&self.found, Some(found) if found.is_lost_in(results)) {
            notes = self.keep()?;
        }
        let stored = Results {
            written: self.written.clone(),
            ..results.clone()
        };
        let json = serde_json::to_vec_pretty(&stored)?;
        files::replace(&self.folder.join(RESULTS_FILE), &json)?;
        self.last_saved = Instant::now();
        Ok(notes)
    }

    pub fn save_now_and_then(&mut self, results: &Results) -> Result<Vec<String>> {
        if self.last_saved.elapsed() < SAVED_EVERY {
            return Ok(Vec::new());
        }
        self.save(results)
    }

    /// Writes all the files. Gives the notes, if what was there is kept.
    pub fn publish(&mut self, results: &Results) -> Result<Vec<String>> {
        let differs = matches!(&self.found, Some(found) if found.differs_from(results));
        let mut notes = Vec::new();
        if differs || self.published().iter().any(|path| self.is_edited(path)) {
            notes = self.keep()?;
        }
        self.found = None;
        let written = self.write_sheet_and_pages(results);
        // Excel may have opened the sheet meanwhile, and the marks must not be lost for that.
        self.save(results)?;
        written.map(|()| notes)
    }

    fn write_sheet_and_pages(&mut self, results: &Results) -> Result<()> {
        let texts = self.texts(results);
        let fingerprints = texts.iter().map(|(_, text)| Fingerprint::of([text]));
        let fingerprints = fingerprints.collect_vec();
        // If this breaks off, each file is either the old one or the new one.
        self.written.extend(fingerprints.clone());
        for old in self.published() {
            if texts.iter().all(|(path, _)| *path != old) {
                files::remove(&old)?;
            }
        }
        for (path, text) in &texts {
            files::replace(path, text.as_bytes())?;
        }
        self.written = fingerprints;
        Ok(())
    }

    /// The sheet and each page, with its path.
    fn texts(&self, results: &Results) -> Vec<(PathBuf, String)> {
        let names = pupil_files::names(&results.pupils, "html");
        let mut texts = vec![
            (self.folder.join(SHEET_FILE), sheet_of(results)),
            (
                self.folder.join(PAGE_FILE),
                page::class_page(results, &names),
            ),
            (
                self.folder.join(PUPILS_FOLDER).join(LINKS_FILE),
                LINKS_STYLE.to_owned(),
            ),
        ];
        for Ranked { rank, index, pupil } in results.ranking() {
            let path = self.folder.join(PUPILS_FOLDER).join(&names[index]);
            texts.push((path, page::pupil_page(results, rank, pupil)));
        }
        texts
    }
}
