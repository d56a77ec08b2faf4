//! `scripts/grade --out`: the results, and the sheet and the page that are made from them.

use crate::class::RESULTS_FILE;
use crate::fingerprint::Fingerprint;
use crate::marking::results::Results;
use crate::report::{page, ranking};
use crate::{files, held};
use anyhow::{Context, Result};
use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

pub const PAGE_FILE: &str = "marks.html";
const SHEET_FILE: &str = "marks.csv";
/// A run that is killed loses at most this much work.
const SAVED_EVERY: Duration = Duration::from_secs(3);

pub struct Out {
    folder: PathBuf,
    pub earlier: Option<Results>,
    last_saved: Cell<Instant>,
}

impl Out {
    /// It is an error if a file there cannot be written, as when Excel has it open.
    pub fn open(folder: &Path) -> Result<Self> {
        files::make_folder(folder)?;
        for path in [RESULTS_FILE, SHEET_FILE, PAGE_FILE]
            .map(|name| folder.join(name))
            .iter()
            .filter(|path| path.exists())
        {
            files::ensure_writable(path)?;
        }
        let path = folder.join(RESULTS_FILE);
        let earlier = held::read(&path).map_or(Ok(None), |bytes| {
            Results::parse(&bytes).with_context(|| files::cannot_read(path.display()))
        })?;
        Ok(Self {
            folder: folder.to_owned(),
            earlier,
            last_saved: Cell::new(Instant::now()),
        })
    }

    /// Gives a note if the earlier results have more pupils or problems, and so are kept.
    pub fn begin(&self, results: &mut Results) -> Result<Option<String>> {
        let path = self.folder.join(RESULTS_FILE);
        let covered = self
            .earlier
            .as_ref()
            .filter(|earlier| results.covers(earlier));
        if let Some(earlier) = covered {
            results.written = earlier.written.clone();
            return Ok(None);
        }
        let note = path
            .exists()
            .then(|| files::keep_aside(&path))
            .transpose()?;
        self.save(results).map(|()| note)
    }

    pub fn save(&self, results: &Results) -> Result<()> {
        self.last_saved.set(Instant::now());
        files::replace(
            &self.folder.join(RESULTS_FILE),
            &serde_json::to_vec_pretty(results)?,
        )
    }

    pub fn save_now_and_then(&self, results: &Results) -> Result<()> {
        if self.last_saved.get().elapsed() < SAVED_EVERY {
            Ok(())
        } else {
            self.save(results)
        }
    }

    /// Writes all three files. Gives a note for each that holds more than can be made again, and is kept.
    pub fn publish(&self, results: &mut Results) -> Result<Vec<String>> {
        let (mut notes, mut written) = (Vec::new(), Vec::new());
        for (name, text) in [
            (SHEET_FILE, ranking::csv(results)),
            (PAGE_FILE, page::page(results)),
        ] {
            let path = self.folder.join(name);
            if held::read(&path).is_ok_and(|old| {
                old != text.as_bytes() && !results.written.contains(&Fingerprint::of([old]))
            }) {
                notes.push(files::keep_aside(&path)?);
            }
            written.push(Fingerprint::of([&text]));
            // Excel may have opened the sheet meanwhile, and the marks must not be lost for that.
            files::replace(&path, text.as_bytes())
                .or_else(|error| self.save(results).and(Err(error)))?;
        }
        results.written = written;
        self.save(results).map(|()| notes)
    }
}
