//! Tells a habit that is the cause of a failure from one that is only worth a note.

use super::{Certainty, Explanation, Role};
use crate::habits::{self, Sighting};
use crate::judges::Judge;
use crate::languages::mistake::Mistake;
use crate::languages::{Language, Message};
use crate::problem::Problem;
use crate::run::build::Refusal;
use crate::run::flags;
use crate::run::solution::Solution;
use crate::run::source::Source;
use anyhow::Result;
use itertools::Itertools;
use std::ptr;

fn sightings(source: &Source, problem: &Problem, messages: &[Message]) -> Vec<Sighting> {
    let language = source.language();
    language.map_or(Vec::new(), |language| {
        habits::find(&source.text, language, problem, messages)
    })
}

/// Each habit once: where it is a cause, or else where it first stands.
fn explained(
    source: &Source,
    found: &[Sighting],
    is_cause: impl Fn(&Sighting) -> bool,
) -> Vec<Explanation> {
    let told = found
        .iter()
        .filter(|sighting| is_cause(sighting) || sighting.is_worth_a_note());
    let told = told.sorted_by_key(|sighting| (!is_cause(sighting), sighting.line));
    let explanation = |sighting: &Sighting| {
        let cause = as_cause(source, found, sighting);
        if is_cause(sighting) {
            cause
        } else {
            cause.taken_for(Certainty::Note)
        }
    };
    told.unique_by(|sighting| ptr::from_ref(sighting.habit))
        .map(explanation)
        .collect()
}

/// With the lines among `all` where the same stands, and must be changed too.
fn as_cause(source: &Source, all: &[Sighting], shown: &Sighting) -> Explanation {
    let is_alike = |other: &&Sighting| {
        other.is_live() && other.line != shown.line && other.advice() == shown.advice()
    };
    let others = all.iter().filter(is_alike).map(|other| other.line);
    Explanation::cause(shown.mistake(), shown.advice())
        .at(source, Some(shown.line))
        .also_at(others.filter(|_| shown.is_worth_a_note()).dedup().collect())
}

pub fn emptiness(source: &Source) -> Option<Explanation> {
    let text = both!(
        "the file is empty; was it saved?",
        "这个文件是空的，看看是不是忘了保存。"
    );
    let is_empty = source.language().is_some() && source.text.trim().is_empty();
    is_empty.then(|| Explanation::cause(Mistake::EmptyFile, text))
}

/// For a source that got CE. The first cause leads.
pub fn when_refused(
    source: &Source,
    problem: &Problem,
    judge: &Judge,
    refusal: &Refusal,
) -> Result<Vec<Explanation>> {
    let mut told = of_refusal(source, problem, judge, refusal)?;
    if let Some(first) = told
        .first_mut()
        .filter(|first| first.certainty == Certainty::Cause)
    {
        first.role = Role::Lead;
    }
    Ok(told)
}

fn of_refusal(
    source: &Source,
    problem: &Problem,
    judge: &Judge,
    refusal: &Refusal,
) -> Result<Vec<Explanation>> {
    if let (Refusal::Compiler(_), Some(cause)) = (refusal, emptiness(source)) {
        return Ok(vec![cause]);
    }
    let (mut messages, language) = match (refusal, source.language()) {
        (Refusal::Compiler(log), Some(language)) => (source.messages(log), language),
        (Refusal::OnlyOnLinux(lines), _) => {
            let found = sightings(source, problem, &[]);
            return Ok(explained(source, &found, |sighting| {
                sighting.differs_on_linux() && lines.contains(&sighting.line)
            }));
        }
        _ => return Ok(Vec::new()),
    };
    // What a compiler warns of in code that it could not parse is often not so.
    messages.retain(|message| message.is_error);
    let found = sightings(source, problem, &messages);
    let mut told = explained(source, &found, |sighting| sighting.is_refused_in(&messages));
    let Some(first) = messages.first() else {
        return Ok(told);
    };
    // Later errors often follow from the first, so only that one is put into words.
    let is_behind_it = |told: &Explanation| {
        told.certainty == Certainty::Cause
            && first.line.is_none_or(|line| told.line() <= Some(line))
    };
    if !told.iter().any(is_behind_it) {
        if let Some(offer) = judge.offer(language)
            && flags::is_older_than(offer)?
        {
            told.push(Explanation::new(Certainty::Note, Mistake::None, both!(
                "your compiler lacks part of a standard that the judge offers; if the error is about a newer feature, the judge may accept the source",
                "你的编译器比评测网站的旧。如果报错的是较新的语法，评测网站可能可以通过。"
            )));
        }
        if let Some(cause) = common_error(language, first) {
            told.insert(0, cause.at(source, first.line));
        }
    }
    Ok(told)
}

/// What to do about an error that beginners meet daily.
fn common_error(language: Language, error: &Message) -> Option<Explanation> {
    let mut common_errors = language.facts().common_errors.iter();
    let known =
        common_errors.find(|known| known.marks.iter().any(|mark| error.words.contains(mark)))?;
    let words = known
        .advice
        .words
        .about(error.subject().unwrap_or_default());
    Some(Explanation::cause(known.advice.mistake, words))
}

fn of_solution(solution: &Solution) -> Vec<Sighting> {
    let messages = solution.source.messages(&solution.program.log);
    sightings(solution.source, solution.problem, &messages)
}

/// Those that are worth a word even where they do no harm.
pub fn notes(solution: &Solution) -> Vec<Explanation> {
    explained(solution.source, &of_solution(solution), |_| false)
}

/// The same, without what only its compiler can show.
pub fn notes_on(source: &Source, problem: &Problem) -> Vec<Explanation> {
    explained(source, &sightings(source, problem, &[]), |_| false)
}

/// A change that may mend a solution.
pub struct Repair {
    /// What is said if it does.
    pub cause: Explanation,
    pub text: String,
    /// Whether what it changes is a mistake wherever it stands.
    pub is_always_due: bool,
}

pub fn repairs(solution: &Solution) -> Vec<Repair> {
    let source = solution.source;
    let found = of_solution(solution);
    let repair = |places: &[Sighting]| {
        let live = places.iter().find(|place| place.is_live());
        let shown = live.unwrap_or(&places[0]);
        Some(Repair {
            cause: as_cause(source, places, shown),
            text: habits::repaired(&source.text, places)?,
            is_always_due: shown.is_worth_a_note() && shown.mistake() == Mistake::WindowsOnly,
        })
    };
    found
        .chunk_by(|one, next| ptr::eq(one.habit, next.habit))
        .filter_map(repair)
        .chain(assignment_in_condition(source))
        .collect()
}

fn assignment_in_condition(source: &Source) -> Option<Repair> {
    let found = habits::assignment_in_condition(&source.text, source.language()?)?;
    let mended = &found.mended;
    let advice = match &found.comparison {
        Some(sign) => both!(
            "`{sign}` is worked out before `=`, so the variable gets 0 or 1; write `{mended}`",
            "`{sign}` 比 `=` 先算，变量得到的只是 0 或 1。要加上括号：`{mended}`。"
        ),
        None => both!(
            "a condition has =; a comparison is written `{mended}`",
            "条件里写的是 =，判断相等要写 `{mended}`。"
        ),
    };
    Some(Repair {
        cause: Explanation::cause(Mistake::Suspect, advice).at(source, Some(found.line)),
        text: found.text,
        is_always_due: false,
    })
}
