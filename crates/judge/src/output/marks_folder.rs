//! `scripts/grade --out`: the results, and the sheet and the pages that are made from them.

use super::pupil_files;
use crate::base::fingerprint::Fingerprint;
use crate::base::{files, held};
use crate::class::RESULTS_FILE;
use crate::marking::results::Results;
use crate::report::page;
use crate::report::sheet::{self, Columns};
use anyhow::{Context, Result};
use fs4::{FileExt, TryLockError};
use std::cell::Cell;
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
    pub earlier: Option<Results>,
    last_saved: Cell<Instant>,
    /// Keeps a second run out.
    _lock: File,
}

impl MarksFolder {
    /// It is an error if a file there cannot be written, as when Excel has it open.
    pub fn open(folder: &Path) -> Result<Self> {
        files::make_folder(folder)?;
        let (lock, shown) = (folder.join(LOCK_FILE), folder.display());
        let lock = File::options()
            .append(true)
            .create(true)
            .read(true)
            .open(&lock)
            .with_context(|| files::cannot_write(&lock))?;
        // Some network disks have no locks at all.
        require!(
            !matches!(FileExt::try_lock(&lock), Err(TryLockError::WouldBlock)),
            "another run is writing to {shown}; wait for it, or choose another folder",
            "另一次评分正在往 {shown} 里写成绩。请等它结束，或者换一个文件夹"
        );
        for path in [RESULTS_FILE, SHEET_FILE, PAGE_FILE].map(|name| folder.join(name)) {
            if path.exists() {
                files::ensure_writable(&path)?;
            }
        }
        let path = folder.join(RESULTS_FILE);
        let earlier = held::read(&path).map_or(Ok(None), |bytes| {
            Results::parse(&bytes).with_context(|| files::cannot_read(path.display()))
        })?;
        Ok(Self {
            folder: folder.to_owned(),
            earlier,
            _lock: lock,
            last_saved: Cell::new(Instant::now()),
        })
    }

    /// Gives a note if the earlier results have more pupils or problems, and so are kept.
    pub fn begin(&self, results: &mut Results) -> Result<Option<String>> {
        if let Some(earlier) = self.earlier.as_ref().filter(|old| results.covers(old)) {
            results.written = earlier.written.clone();
            return Ok(None);
        }
        let path = self.folder.join(RESULTS_FILE);
        let note = path
            .exists()
            .then(|| files::keep_aside(&path))
            .transpose()?;
        self.save(results).map(|()| note)
    }

    pub fn save(&self, results: &Results) -> Result<()> {
        self.last_saved.set(Instant::now());
        let json = serde_json::to_vec_pretty(results)?;
        files::replace(&self.folder.join(RESULTS_FILE), &json)
    }

    pub fn save_now_and_then(&self, results: &Results) -> Result<()> {
        if self.last_saved.get().elapsed() < SAVED_EVERY {
            Ok(())
        } else {
            self.save(results)
        }
    }

    /// Writes all the files. Gives a note for each that holds more than can be made again, and is kept.
    pub fn publish(&self, results: &mut Results) -> Result<Vec<String>> {
        let notes = self.write_sheet_and_pages(results);
        // Excel may have opened the sheet meanwhile, and the marks must not be lost for that.
        self.save(results).and(notes)
    }

    fn write_sheet_and_pages(&self, results: &mut Results) -> Result<Vec<String>> {
        let pages = pupil_files::names(&results.pupils, "html");
        let mut notes =
            pupil_files::write_pages(&self.folder.join(page::PUPILS_FOLDER), results, &pages)?;
        let sheet = sheet::csv(results, results.pupils.len(), Columns::Ranking);
        let page = page::class_page(results, &pages);
        for (name, text) in [(SHEET_FILE, &sheet), (PAGE_FILE, &page)] {
            let is_as_written = |old: &[u8]| results.written.contains(&Fingerprint::of([old]));
            let kept = files::replace_keeping(&self.folder.join(name), text, is_as_written)?;
            let was_edited = kept.is_some() && name == SHEET_FILE && !results.written.is_empty();
            notes.extend(kept);
            notes.extend(was_edited.then(|| say!(
                "a mark that you correct lasts if it stands under `corrections` in contest.yaml, which --plan writes",
                "想让改过的分数一直有效，请把它写在 contest.yaml 的 `corrections` 下面（加上 --plan 可以生成这个文件）。"
            )));
        }
        results.written = vec![Fingerprint::of([sheet]), Fingerprint::of([page])];
        Ok(notes)
    }
}
