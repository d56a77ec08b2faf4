//! The plan for the one problem that a command names. A contest's settings hold wherever its data is used.

use super::contest_file::{CONTEST_FILE, LocatedFile, Said, unknown};
use super::corrections::{self, Claim};
use super::day::Surveyor;
use super::draft::{Purpose, Request};
use super::planner::Planner;
use super::resolve::Origin;
use super::site::{self, Holding, Site, has_folder, is_contest};
use super::wanted::wanted;
use super::{Choices, Draft, NamedProblem, Plan, PlannedProblem};
use crate::base::words::all_of;
use crate::class::{self, Listing};
use crate::data::layout::{is_data_folder, is_source_folder};
use crate::data::names::Names;
use crate::grids::check;
use crate::marking::class_problem::ClassProblem;
use crate::packages::{Confirmed, Data, Scope, Search};
use crate::report::invocation;
use anyhow::{Result, bail};
use itertools::{Itertools, izip};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// How far a pupil's source lies below the contest, as in `source/li/coin/coin.cpp`.
const DEPTH_OF_SOURCES: usize = 4;

/// One problem, as a contest has it.
struct InContest {
    /// With the contest's name for it, and never one of ours.
    named: NamedProblem,
    data: Data,
    said: Vec<Said>,
    claims: Vec<Claim>,
    site: Site,
}

/// What is known of the class, if one is marked.
#[derive(Default)]
struct Pupils<'a> {
    sources: Vec<&'a [String]>,
    files: Vec<Rc<LocatedFile>>,
}

impl NamedProblem {
    /// For one source of the user's own.
    pub fn draft(&self, choices: &Choices) -> Result<Draft> {
        let request = Request {
            named: self,
            choices,
            said: &[],
            purpose: Purpose::Practice,
        };
        let work = self.source.as_ref().map(|_| self.folder());
        match self.in_contest(choices, work, Pupils::default())? {
            Some(found) => Request {
                named: &found.named,
                said: &found.said,
                ..request
            }
            .draft(found.data),
            None => request.draft(self.data(choices, &self.search(choices))?),
        }
    }

    /// The contest whose data is meant, if anything sets it apart from plain data. Any source lies at `work`.
    fn site(
        &self,
        choices: &Choices,
        work: Option<&Path>,
        has_class_file: bool,
    ) -> Result<Option<Site>> {
        if let Some(data) = &choices.data {
            let mut site = Site::above(data, Holding::Data)?;
            if site.is_none() && site::may_be_one(data) {
                site = Some(Site::at(data, Holding::Data)?);
            }
            let is_set_apart = has_class_file || site::is_lemons_file(data);
            return Ok(site.filter(|site| is_set_apart || site.files().next().is_some()));
        }
        if self.ours.is_some() {
            let contest = work.and_then(contest_around);
            return contest
                .map(|contest| Site::around(&contest, Holding::Data))
                .transpose();
        }
        for (place, scope) in self.search(choices).places_near(self.folder()) {
            let mut site = Site::above(&place, Holding::Data)?;
            let may_be_contest = scope != Scope::Nearby || has_folder(&place, is_data_folder);
            if site.is_none() && may_be_contest && place.join(CONTEST_FILE).exists() {
                site = Some(Site::at(&place, Holding::Data)?);
            }
            if let Some(site) = site.filter(|site| site.files().next().is_some()) {
                return Ok(Some(site));
            }
        }
        Ok(None)
    }

    fn in_contest(
        &self,
        choices: &Choices,
        work: Option<&Path>,
        pupils: Pupils,
    ) -> Result<Option<InContest>> {
        let Some(site) = self.site(choices, work, !pupils.files.is_empty())? else {
            return Ok(None);
        };
        let surveyor = Surveyor {
            site: &site,
            holding: Holding::Data,
            ignores_config: choices.ignores_config,
            sources: pupils.sources,
            class_files: pupils.files,
            commanded: self.ours.is_none().then_some(&self.name),
        };
        let days = surveyor.days()?;
        corrections::ensure_all_known(&days.iter().collect_vec())?;
        let claims = corrections::claims(&days.iter().collect_vec());
        let neighbours = days.iter().flat_map(|day| &day.problems);
        let neighbours = neighbours
            .map(|problem| problem.name().to_owned())
            .collect_vec();
        let mut within = Vec::new();
        for (day, claims) in izip!(days, claims) {
            let problems = izip!(day.problems, claims).filter(|(problem, _)| problem.is_wanted);
            within.extend(problems.map(|(problem, claims)| (day.name.clone(), problem, claims)));
        }

        // `--data` may name the folder of just one problem, whatever the source is called.
        let is_pointed_at =
            choices.data.is_some() && within.len() == 1 && !self.is_among(&neighbours);
        let is_unmatched = choices.data.is_some() && !within.is_empty() && self.ours.is_none();
        within.retain(|(_, problem, _)| is_pointed_at || self.is_among(&problem.names));
        let name = &self.name;
        let days = all_of(within.iter().map(|(day, ..)| day));
        require!(
            within.len() < 2,
            "{name} is a problem of {days}; give --data only one of them",
            "{days} 里都有 {name} 这道题。请用 --data 只指定其中一个"
        );
        let Some((_, problem, claims)) = within.pop() else {
            if is_unmatched {
                bail!(unknown(name, neighbours.iter().map(String::as_str)));
            }
            return Ok(None);
        };
        let mut named = NamedProblem::called(problem.name());
        named.source = self.source.clone();
        let mut data = problem.data?;
        data.neighbours = neighbours;
        Ok(Some(InContest {
            named,
            data,
            said: problem.said,
            claims,
            site,
        }))
    }
}

/// The folder at or above this path that has both data and pupils.
fn contest_around(work: &Path) -> Option<PathBuf> {
    let real = sandbox::real_path(work).ok()?;
    let mut folders = real.ancestors().take(DEPTH_OF_SOURCES);
    let contest = folders.find(|folder| {
        has_folder(folder, is_data_folder) && has_folder(folder, is_source_folder)
    })?;
    Some(site::shortened(contest))
}

impl Planner<'_> {
    /// It is an error if the first is a contest that is called after no problem of its own, and so no problem's name.
    pub fn ensure_no_contest(&self, first: &Path, class: &[PathBuf]) -> Result<()> {
        if self.choices.data.is_some() || !is_contest(first) {
            return Ok(());
        }
        let named = NamedProblem::called(&site::title(first)?);
        let sittings = self.sittings(first).unwrap_or_default();
        let mut problems = sittings.iter().flat_map(|sitting| &sitting.day.problems);
        let other = class
            .iter()
            .find(|path| !is_contest(path))
            .unwrap_or(&class[0])
            .display();
        let contest = first.display();
        let grade = invocation::command("grade");
        require!(
            sittings.is_empty() || problems.any(|problem| named.is_among(&problem.names)),
            "{other} has no data of its own; to mark it on that of {contest}: {grade} {other} --data {contest}",
            "{other} 里没有数据。要用 {contest} 的数据和设置来评它，请这样写：{grade} {other} --data {contest}"
        );
        Ok(())
    }

    /// A contest's problem is marked as in the whole contest. Any other source counts wherever it lies.
    pub fn one_problem(&self, named: &NamedProblem, class: &[PathBuf]) -> Result<Plan> {
        let class_site = match class {
            [only] if only.is_dir() || is_contest(only) => Some(Site::at(only, Holding::Class)?),
            _ => None,
        };
        let files = class_site
            .iter()
            .flat_map(Site::files)
            .cloned()
            .collect_vec();
        let may_have_data = class_site.as_ref().is_some_and(Site::has_pupils)
            || !files.is_empty() && named.ours.is_none();
        if self.choices.data.is_none() && may_have_data {
            let sittings = self.sittings(&class[0])?;
            let mut problems = sittings.iter().flat_map(|sitting| &sitting.day.problems);
            if named.ours.is_none() || problems.any(|problem| named.is_among(&problem.names)) {
                return self.of_sittings(class, sittings, Some(named));
            }
        }
        self.homework(named, class, files)
    }

    /// `files` are those that lie with the class.
    fn homework(
        &self,
        named: &NamedProblem,
        class: &[PathBuf],
        files: Vec<Rc<LocatedFile>>,
    ) -> Result<Plan> {
        let choices = self.choices;
        let listings = Listing::of_all(class)?;
        let sources = || listings.iter().flat_map(Listing::sources);
        let own_files = files.iter().map(|file| file.identity()).collect_vec();
        let pupils = Pupils {
            sources: sources().collect(),
            files,
        };
        let mut names = named.names();
        let (named, mut data, said, claims) =
            match named.in_contest(choices, Some(&class[0]), pupils)? {
                Some(mut found) => {
                    let is_own_class = class.iter().all(|path| found.site.owns_class(path));
                    found.claims.retain(|claim| {
                        is_own_class || own_files.contains(&claim.file().identity())
                    });
                    names = found.named.names();
                    (found.named, found.data, found.said, found.claims)
                }
                None => {
                    let search = Search {
                        confirmed: Confirmed::new(names.clone(), sources()),
                        is_for_marks: true,
                        ..named.search(choices)
                    };
                    (
                        named.clone(),
                        named.data(choices, &search)?,
                        Vec::new(),
                        Vec::new(),
                    )
                }
            };
        names.others.extend(Names::of(&data.neighbours).own);
        names
            .others
            .extend(class::other_problems(&names, sources()));
        let mut left_out = std::mem::take(&mut data.left_out);
        let request = Request {
            named: &named,
            choices,
            said: &said,
            purpose: Purpose::Homework,
        };
        let (settings, mut ready) = self.ready(request.draft(data)?)?;
        if let Some(ours) = named.ours {
            let notes = check::notes_for_marking(ours, &ready.problem.cases)?;
            ready.problem.notes.extend(notes);
        }
        left_out.extend(ready.problem.description.left_out.clone());
        let mut column = ClassProblem {
            name: named.name.clone(),
            class: self.class(&names, listings)?,
            wanted: wanted(names, Some(&ready.problem), false),
            advised_places: Vec::new(),
            corrections: HashMap::new(),
            models: Vec::new(),
            knowledge: named.knowledge(&ready.problem),
            checks: choices.checks,
            ready: Ok(ready),
        };
        if settings.rules.origin != Origin::ContestFile {
            column.advised_places = std::mem::take(&mut column.wanted.places);
        }
        for claim in &claims {
            claim.apply(&mut column)?;
        }
        left_out.extend(column.class.all_left_out(&[&column.wanted]));
        Ok(Plan {
            title: site::title(&class[0])?,
            problems: vec![PlannedProblem {
                column,
                settings: Some(settings),
                link: None,
            }],
            left_out,
            notes: Vec::new(),
        })
    }
}
