//! What a slip cost, found by running the work with it mended.

use super::class_problem::spelt_out;
use super::result::Assessment;
use super::results::Slip;
use super::{Detail, Marker};
use crate::class::File;
use crate::habits::{self, opens};
use crate::judges::verdict::Verdict;
use crate::problem::Problem;
use crate::problem::scoring::Points;
use crate::run::source::Source;
use anyhow::Result;

impl Marker<'_> {
    /// `result` is `None` for a source that is at none of the places.
    pub(super) fn slip(
        &self,
        file: &File,
        places: &[String],
        result: Option<&Assessment>,
    ) -> Result<Option<Slip>> {
        let mut source = file.read()?;
        let is_hopeless =
            result.is_some_and(|result| result.is_accepted() || result.compile_error.is_some());
        let Some(language) = source.language().filter(|_| !is_hopeless) else {
            return Ok(None);
        };
        let (actual, mut mends) = (
            result.map_or(Points(0.0), |result| result.score.points),
            Vec::new(),
        );
        if result.is_none() {
            let places = spelt_out(places, file);
            mends.push(say!("when saved as {places}", "存成 {places}"));
        }
        if actual.0 == 0.0 {
            source = self.with_files_mended(source, &mut mends)?;
        }
        let mut latest = match result {
            Some(result) if mends.is_empty() => result.clone(),
            _ => verdicts(self, &source)?,
        };
        let forgiving = Problem {
            forgives_declared_memory: true,
            ..self.problem.clone()
        };
        let mut marker = *self;
        if latest
            .cases
            .iter()
            .any(|case| case.verdict == Verdict::MemoryLimitExceeded)
        {
            let tried = verdicts(
                &Marker {
                    problem: &forgiving,
                    ..marker
                },
                &source,
            )?;
            if tried
                .cases
                .iter()
                .all(|case| case.verdict != Verdict::MemoryLimitExceeded)
            {
                mends.push(say!(
                    "if its arrays counted only as far as it uses them",
                    "数组只算实际用到的部分"
                ));
                (marker.problem, latest) = (&forgiving, tried);
            }
        }
        for (habit, text) in habits::noted_repairs(&source.text, language, self.problem) {
            let repaired = source.variant(&text)?;
            let tried = if latest.is_accepted() {
                break;
            } else {
                verdicts(&marker, &repaired)?
            };
            if tried.score.points.0 > latest.score.points.0 {
                let (line, advice) = (habit.line, habit.advice());
                let advice = advice.trim_end_matches('。');
                mends.push(say!(
                    "with line {line} and any like it mended ({advice})",
                    "改正第 {line} 行这种写法（{advice}）"
                ));
                latest = tried;
                break;
            }
        }
        let points = latest.score.points;
        Ok((points.0 > actual.0).then_some(Slip { points, mends }))
    }

    /// The source with its input and output where the one judge wants them.
    fn with_files_mended(&self, mut source: Source, mends: &mut Vec<String>) -> Result<Source> {
        let (Some(language), [judge]) = (source.language(), &self.problem.judges[..]) else {
            return Ok(source);
        };
        let (files, openings) = (
            self.problem.files_on(judge),
            opens::find(&source.text, language),
        );
        let live: Vec<_> = openings
            .into_iter()
            .filter(|opening| opening.is_live)
            .collect();
        if let Some(text) = opens::mended(&source.text, &live, files) {
            mends.push(match files {
                Some((input, output)) => say!(
                    "with the files opened as {input} and {output}",
                    "把打开的文件改对（{input} 和 {output}）"
                ),
                None => say!("with the freopen removed", "删掉 freopen"),
            });
            source = source.variant(&text)?;
        }
        if let Some((text, was_there)) =
            files.and_then(|files| opens::supplied(&source.text, language, files))
        {
            mends.push(match was_there {
                true => say!("with the freopen restored", "恢复被注释掉的 freopen"),
                false => say!("with the freopen added", "补上 freopen"),
            });
            source = source.variant(&text)?;
        }
        Ok(source)
    }
}

fn verdicts(marker: &Marker, source: &Source) -> Result<Assessment> {
    Marker {
        detail: Detail::Verdicts,
        checks: &[],
        ..*marker
    }
    .assess(source, &mut |_| Ok(()))
}
