//! What a slip cost, found by running the work with it mended.

use super::assessment::{Assessment, CaseResult, CompileError, Unfit};
use super::class_problem::spelt_out;
use super::results::Slip;
use super::{Detail, Marker};
use crate::base::bilingual::Bilingual;
use crate::base::words::all_of;
use crate::class::SourceFile;
use crate::diagnosis::Role;
use crate::habits::freopens::{self, Lack};
use crate::habits::opens;
use crate::habits::{self, FromWindows, Sighting};
use crate::judges::Standard;
use crate::judges::verdict::Verdict::MemoryLimitExceeded;
use crate::languages::mistake::Mistake;
use crate::languages::{Language, Message};
use crate::problem::Problem;
use crate::problem::scoring::Points;
use crate::run::source::Source;
use anyhow::Result;
use itertools::Itertools;

impl Marker<'_> {
    /// Whether it scored 0, and opens the wrong files, declares too much or is written for Windows.
    pub(super) fn has_plain_slip(&self, source: &Source, result: &Assessment) -> bool {
        let has_zero = result.score.points.0 == 0.0 && result.compile_error.is_none();
        let Some(language) = source.language().filter(|_| has_zero) else {
            return false;
        };
        let was_not_loaded = |case: &CaseResult| {
            let outcome = case.outcome.as_ref();
            outcome.is_some_and(|outcome| outcome.was_not_loaded())
        };
        let repairs = habits::noted_repairs(&source.text, language, self.problem);
        let is_for_windows = repairs
            .iter()
            .any(|(habit, _)| habit.mistake() == Mistake::WindowsOnly);
        self.files_mended(source).is_some()
            || result.cases.iter().any(was_not_loaded)
            || is_for_windows && !matches!(result.unfit_today, Some(Unfit::WindowsOnly(..)))
    }

    /// `result` is `None` for a source that is at none of the places.
    pub(super) fn slip(
        &self,
        file: &SourceFile,
        handed_in: &Source,
        places: &[String],
        result: Option<&Assessment>,
    ) -> Result<Option<Slip>> {
        let (Some(language), Some(mut source)) = (handed_in.language(), handed_in.afresh()) else {
            return Ok(None);
        };
        let actual = result.map_or(Points(0.0), |result| result.score.points);
        let mut mends = Vec::new();
        if result.is_none() {
            mends.push(Bilingual::of(|| {
                let places = spelt_out(places, file);
                say!("when saved as {places}", "存成 {places}")
            }));
        }
        if let Some(error) = result.and_then(|result| result.compile_error.as_ref()) {
            let Some((text, mend)) = refusal_mended(&source, language, self.problem, error) else {
                return self.slip_of_old_standard(&source);
            };
            mends.push(mend);
            source = source.variant(&text);
        }
        if actual.0 == 0.0
            && let Some((text, of_files)) = self.files_mended(&source)
        {
            source = source.variant(&text);
            mends.extend(of_files);
        }
        let mut latest = match result {
            Some(result) if mends.is_empty() => result.clone(),
            _ => verdicts(self, &source)?,
        };
        if result.is_some() && latest.compile_error.is_some() {
            return Ok(None);
        }
        let forgiving = Problem {
            forgives_declared_memory: true,
            ..self.problem.clone()
        };
        let mut marker = *self;
        if latest.has(MemoryLimitExceeded) {
            marker.problem = &forgiving;
            let tried = verdicts(&marker, &source)?;
            if tried.has(MemoryLimitExceeded) {
                marker = *self;
            } else {
                mends.push(both!(
                    "if its arrays counted only as far as it uses them",
                    "数组只算实际用到的部分"
                ));
                latest = tried;
            }
        }
        let mut repairs = habits::noted_repairs(&source.text, language, self.problem);
        if latest.is_accepted() {
            repairs.clear();
        }
        for (habit, text) in repairs {
            let tried = verdicts(&marker, &source.variant(&text))?;
            let is_due = actual.0 == 0.0
                && habit.mistake() == Mistake::WindowsOnly
                && !prints_alike(&tried, &latest);
            if is_due || tried.score.points.0 > latest.score.points.0 {
                mends.push(habit_mended(&habit));
                latest = tried;
                break;
            }
        }
        let points = latest.score.points;
        Ok((!mends.is_empty() && points.0 >= actual.0).then_some(Slip { points, mends }))
    }

    /// Gives the cause of a CE its score, where the judge can make the mend and the source then compiles.
    pub(super) fn score_refusal(&self, source: &Source, result: &mut Assessment) -> Result<()> {
        let (Some(language), Some(error)) = (source.language(), &result.compile_error) else {
            return Ok(());
        };
        let lead = result
            .explanations
            .iter_mut()
            .find(|told| told.role == Role::Lead);
        let (Some(lead), Some((text, _))) =
            (lead, refusal_mended(source, language, self.problem, error))
        else {
            return Ok(());
        };
        let mended = verdicts(self, &source.variant(&text))?;
        let is_whole = mended.cases.len() == self.problem.cases.names().len();
        if is_whole && !mended.score.is_unknown {
            lead.evidence = Some(mended.score.once_mended());
        }
        Ok(())
    }

    /// For a source that only an older compiler takes.
    fn slip_of_old_standard(&self, source: &Source) -> Result<Option<Slip>> {
        let ([judge], Some(Language::Cpp)) = (&self.problem.judges[..], source.language()) else {
            return Ok(None);
        };
        if !judge.collects_files || judge.has_old_compiler {
            return Ok(None);
        }
        let older = judge.varied(|_, offers| {
            for offer in offers
                .iter_mut()
                .filter(|offer| offer.language == Language::Cpp)
            {
                offer.flags = format!("{} {}", offer.flags, Standard::OLDEST_CPP.flag).leak();
            }
        });
        let problem = Problem {
            judges: vec![older],
            ..self.problem.clone()
        };
        let marker = Marker {
            problem: &problem,
            ..*self
        };
        let points = verdicts(&marker, source)?.score.points;
        let mends = vec![both!("when compiled as C++98", "按 C++98 编译")];
        Ok((points.0 > 0.0).then_some(Slip { points, mends }))
    }

    /// The text with its input and output where the one judge wants them, if they are not, and a clause on each change.
    fn files_mended(&self, source: &Source) -> Option<(String, Vec<Bilingual>)> {
        let (Some(language), [judge]) = (source.language(), &self.problem.judges[..]) else {
            return None;
        };
        let files = self.problem.files_on(judge);
        let mut openings = opens::find(&source.text, language);
        openings.retain(|opening| opening.is_live);
        let renamed = opens::mended(&source.text, &openings, files);
        let mut mends = Vec::new();
        if renamed.is_some() {
            mends.push(match files {
                Some((input, output)) => both!(
                    "with the files opened as {input} and {output}",
                    "把打开的文件改对（{input} 和 {output}）"
                ),
                None => both!("with the freopen removed", "删掉 freopen"),
            });
        }
        let text = renamed.as_ref().unwrap_or(&source.text);
        let Some(supplied) = files.and_then(|files| freopens::supplied(text, language, files))
        else {
            return Some((renamed?, mends));
        };
        mends.push(match supplied.lack {
            Lack::CommentedOut => both!("with the freopen restored", "恢复被注释掉的 freopen"),
            _ => both!("with the freopen added", "补上 freopen"),
        });
        Some((supplied.text, mends))
    }
}

/// The text without what a newer compiler, or one on Linux, refuses, and a clause on that.
fn refusal_mended(
    source: &Source,
    language: Language,
    problem: &Problem,
    error: &CompileError,
) -> Option<(String, Bilingual)> {
    let from_windows = habits::from_windows(&source.text, language, None, true);
    if let Some(FromWindows {
        text,
        first: Some((code, line)),
    }) = from_windows
    {
        let mend = both!(
            "with `{code}` on line {line}, and any like it, changed to suit Linux",
            "改掉第 {line} 行的 `{code}` 这类在 Linux 上通不过的写法"
        );
        return Some((text, mend));
    }
    let messages = source.messages(&error.log.join("\n"));
    let mut refused = habits::find(&source.text, language, problem, &messages);
    refused.retain(|habit| habit.is_refused_in(&messages));
    if let Some(text) = habits::repaired(&source.text, &refused) {
        return Some((text, habit_mended(&refused[0])));
    }
    let clashes = messages
        .iter()
        .filter(|message| message.is_error && message.words.contains("reference to"));
    let names = clashes.filter_map(Message::subject).unique().collect_vec();
    let text = habits::renamed(&source.text, language, &names)?;
    let mend = Bilingual::of(|| {
        let names = all_of(names.iter().map(|name| format!("`{name}`")));
        say!("with {names} renamed", "给 {names} 换个名字")
    });
    Some((text, mend))
}

fn habit_mended(habit: &Sighting) -> Bilingual {
    Bilingual::of(|| {
        let line = habit.line;
        let advice = habit.advice();
        let advice = advice.text().trim_end_matches('。');
        say!(
            "with line {line} and any like it mended ({advice})",
            "改正第 {line} 行这种写法（{advice}）"
        )
    })
}

/// As far as their failures were kept.
fn prints_alike(one: &Assessment, other: &Assessment) -> bool {
    let output = |case: &CaseResult| case.outcome.as_ref().map(|outcome| outcome.output.clone());
    one.cases
        .iter()
        .map(output)
        .eq(other.cases.iter().map(output))
}

fn verdicts(marker: &Marker, source: &Source) -> Result<Assessment> {
    Marker {
        detail: Detail::Verdicts,
        checks: &[],
        ..*marker
    }
    .assess(source, &mut |_| Ok(()))
}
