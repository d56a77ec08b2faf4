//! The days of a contest, each with the class that is marked on it.

use super::day::{Day, Surveyor};
use super::planner::Planner;
use super::site::{self, Holding, Site, settings_path};
use crate::base::text;
use crate::base::words::all_of;
use crate::class::{self, Class, Listing, Wanted};
use crate::data::left_out::{LeftOut, Unused};
use crate::data::names::Names;
use crate::packages::NoCases;
use crate::report::invocation;
use anyhow::{Result, bail};
use itertools::Itertools;
use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Who came on one day.
pub(super) struct Attendance {
    pub day: String,
    pub class: Arc<Class>,
}

/// A day's problems, and the class that is marked on them.
pub(super) struct Sitting {
    pub day: Day,
    /// One for each of Arbiter's days, which share their data. None for a day that was not named.
    pub attendance: Vec<Attendance>,
    /// Where its settings are, or would be written.
    pub file: PathBuf,
    /// The name of its zip, if that file belongs beside it.
    pub zip: Option<String>,
    /// What that file's paths start from, if the data is the contest's own.
    pub root: Option<String>,
    /// The files whose corrections are for this class.
    pub correcting: Vec<PathBuf>,
    /// Those of them whose pupils are all here.
    pub fully_present: Vec<PathBuf>,
}

impl Planner<'_> {
    /// One for each day of the contest at this path, or of the data that its class is marked on.
    pub(super) fn sittings(&self, path: &Path) -> Result<Vec<Sitting>> {
        let given = path.display();
        let grade = invocation::command("grade");
        require!(
            site::may_be_one(path),
            "{given} is no folder or zip of a contest; for one problem, name the class too: {grade} PROBLEM CLASS",
            "{given} 不是比赛的文件夹或 zip。如果只评一道题，题目名后面还要写上学生的代码在哪里：{grade} 题目名 文件夹"
        );
        let sittings = match &self.choices.data {
            None => self.on_own_data(path)?,
            Some(data) => self.on_other_data(path, data)?,
        };
        if sittings.iter().all(|sitting| sitting.attendance.is_empty()) {
            let left_out = sittings
                .into_iter()
                .flat_map(|sitting| sitting.day.left_out);
            let place = self.choices.data.as_deref().unwrap_or(path);
            bail!(NoCases {
                sentence: site::no_data(place),
                left_out: left_out.collect()
            });
        }
        Ok(sittings)
    }

    fn on_own_data(&self, path: &Path) -> Result<Vec<Sitting>> {
        let site = Site::around(path, Holding::Class)?;
        let surveyor = Surveyor {
            site: &site,
            holding: Holding::Class,
            ignores_config: self.choices.ignores_config,
            sources: Vec::new(),
            class_files: Vec::new(),
            commanded: None,
        };
        let mut sittings = Vec::new();
        for mut day in surveyor.days()? {
            let mut listing = day.listing.take().expect("a class is listed");
            let models = day
                .problems
                .iter()
                .flat_map(|problem| &problem.models)
                .collect_vec();
            listing.remove(|path| !day.has_pupils || models.iter().any(|model| model.path == path));
            let mut sitting = self.sitting(day, listing, &site)?;
            let root = if site.path.is_dir() {
                ""
            } else {
                site.store.wrapping()
            };
            sitting.root = Some(root.to_owned());
            if site.part.is_some() {
                sitting.fully_present.clear();
            }
            sittings.push(sitting);
        }
        Ok(sittings)
    }

    fn on_other_data(&self, path: &Path, data: &Path) -> Result<Vec<Sitting>> {
        let class_site = Site::at(path, Holding::Class)?;
        let listing = || Listing::of_store(&class_site.store, &class_site.path);
        let first_listing = listing()?;
        let data_site = Site::around(data, Holding::Data)?;
        let surveyor = Surveyor {
            site: &data_site,
            holding: Holding::Data,
            ignores_config: self.choices.ignores_config,
            sources: first_listing.sources().collect(),
            class_files: class_site.files().cloned().collect(),
            commanded: None,
        };
        let days = surveyor.days()?;
        let mut unused_listing = Some(first_listing);
        let mut sittings = Vec::new();
        for mut day in days {
            day.has_pupils = true;
            let listing = match unused_listing.take() {
                Some(first) => first,
                None => listing()?,
            };
            let mut sitting = self.sitting(day, listing, &class_site)?;
            if data_site.owns_class(path) {
                sitting
                    .correcting
                    .extend(data_site.files().map(|file| file.identity()));
            }
            sittings.push(sitting);
        }
        Ok(sittings)
    }

    /// `site` is where the class lies.
    fn sitting(&self, day: Day, mut listing: Listing, site: &Site) -> Result<Sitting> {
        let mut data = day.problems.iter().flat_map(|problem| &problem.data);
        listing.roll = data.find_map(|data| data.package.pupils_folder);
        let mut attendance = Vec::new();
        if day.problems.iter().any(|problem| problem.is_wanted) {
            let names = names_of(&day, &listing);
            let has_pupils = day.has_pupils;
            for (day, listing) in listing.by_day(&day.name) {
                let class = if has_pupils {
                    self.class(&names, vec![listing])?
                } else {
                    Arc::default()
                };
                attendance.push(Attendance { day, class });
            }
        }
        let in_force = site
            .files_for(&day.folder)
            .next()
            .map(|file| file.path.clone());
        let own_files = site.files().map(|file| file.identity()).collect_vec();
        Ok(Sitting {
            attendance,
            file: in_force.unwrap_or(settings_path(&site.path)),
            zip: (!site.path.is_dir()).then(|| text::last_name(&site.path)),
            root: None,
            correcting: own_files.clone(),
            fully_present: own_files,
            day,
        })
    }

    pub(super) fn class(&self, names: &Names, listings: Vec<Listing>) -> Result<Arc<Class>> {
        let class = Class::find(names, listings, self.apart)?;
        require!(
            !class.pupils.is_empty(),
            "no solutions were found",
            "没有找到任何学生的代码"
        );
        Ok(Arc::new(class))
    }
}

impl Sitting {
    /// Of its data, and of its class's work.
    pub fn left_out(self, wanted: &[Wanted]) -> Vec<LeftOut> {
        if self.attendance.is_empty() {
            return Vec::new();
        }
        // A checker or a model answer among the data is nobody's, and needs no word.
        let is_among_data = |file: &LeftOut| {
            file.reason == Unused::NoPupils && self.day.data_files.contains(&file.path)
        };
        let wanted = wanted.iter().collect_vec();
        let classes = self.attendance.iter();
        let of_pupils = classes.flat_map(|attendance| attendance.class.all_left_out(&wanted));
        let mut left_out = self.day.left_out.clone();
        left_out.extend(of_pupils.filter(|file| !is_among_data(file)));
        left_out
    }

    /// Of Arbiter's days, the one on which the problem was set.
    pub fn attendance_for(&self, wanted: Wanted) -> &Attendance {
        let absence = |attendance: &&Attendance| Reverse(attendance.class.count_handed_in(&wanted));
        self.attendance
            .iter()
            .min_by_key(absence)
            .expect("its day was named")
    }
}

/// The day's problems, and any others that the pupils' files show.
fn names_of(day: &Day, listing: &Listing) -> Names {
    let mut names = Names::of(day.problems.iter().map(|problem| &problem.names[0]));
    names.others = class::other_problems(&names, listing.sources());
    names
}

/// A note on the pupils who came on only one of several days, which may be a spelling.
pub(super) fn one_day_only(sittings: &[Sitting]) -> Vec<String> {
    let days = sittings
        .iter()
        .flat_map(|sitting| &sitting.attendance)
        .collect_vec();
    let pupils = days.iter().flat_map(|attendance| &attendance.class.pupils);
    let counts = pupils.counts_by(|pupil| &pupil.name);
    let note = |Attendance { day, class }: &&Attendance| {
        let names = class.pupils.iter().map(|pupil| &pupil.name);
        let names = all_of(names.filter(|name| counts[name] == 1));
        (days.len() > 1 && !names.is_empty()).then(|| {
            say!(
                "only on {day}: {names}; if that is a spelling, rename the folder",
                "只在 {day} 里出现的学生：{names}。如果是名字写得不一样，请改一下文件夹名。"
            )
        })
    };
    days.iter().filter_map(note).collect()
}
