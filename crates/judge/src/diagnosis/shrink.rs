//! Makes sure of a failure, and shrinks it.

use super::{Examiner, InputOrigin, JudgedCase, Shows};
use crate::base::bilingual::Bilingual;
use crate::data::Case;
use crate::judges::verdict::Verdict;
use crate::run::outcome::Outcome;
use crate::run::solution::Solution;
use anyhow::Result;
use std::time::{Duration, Instant};

const SHRINK_RUNS: u32 = 1200;
/// Runs that have to be stopped are slow, so shrinking ends after so many.
const MOST_STOPPED: u32 = 2;
/// How often a failure must come again to be believed, unless that takes longer than this.
const REPEATS: usize = 10;
const REPEATING: Duration = Duration::from_millis(1500);

/// What running failures again shows.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Repetition {
    #[default]
    Same,
    /// It fails each time, but something about it changes.
    Varies,
    SometimesPasses,
}

impl Repetition {
    /// Runs these failures again in turn, but not those that had to be stopped.
    pub fn of(solution: &Solution, failures: &[&JudgedCase]) -> Result<Self> {
        let start = Instant::now();
        let mut repetition = Self::Same;
        let has_ended = |failure: &&&JudgedCase| !failure.was_stopped() && failure.fault.is_none();
        let repeated = failures.iter().filter(has_ended).cycle().take(REPEATS);
        for failure in repeated.take_while(|_| start.elapsed() < REPEATING) {
            let again = solution.judge(&failure.case)?;
            repetition = repetition.max(Self::between(failure, &again));
            if again.was_stopped() || repetition == Self::SometimesPasses {
                break;
            }
        }
        Ok(repetition)
    }

    pub fn note(self) -> Option<Bilingual> {
        (self != Self::Same).then(|| {
            both!(
                "the result changes between runs of the same input",
                "同一组输入，每次运行的结果不一样。"
            )
        })
    }

    fn between(failure: &JudgedCase, again: &Outcome) -> Self {
        let first = &failure.outcome;
        if again.verdict == Verdict::Accepted
            || again.near_miss.is_some() && !failure.is_near_miss()
        {
            Self::SometimesPasses
        } else if !again.ends_like(first)
            || again.has_wrong_output() && again.output != first.output
        {
            Self::Varies
        } else {
            Self::Same
        }
    }
}

/// What a smaller failure must have in common with the first.
pub enum Likeness {
    /// Nothing, but that it is no less of a failure.
    Any,
    /// The verdict, and this mistake if one is named.
    Verdict(Option<Shows>),
}

/// A failure on its way to being small. It is whole at every step, so an interrupt loses nothing.
pub struct Shrinking {
    pub first: JudgedCase,
    smaller: Option<JudgedCase>,
}

impl Shrinking {
    pub fn new(first: JudgedCase) -> Self {
        Self {
            first,
            smaller: None,
        }
    }

    pub fn smallest(&self) -> &JudgedCase {
        self.smaller.as_ref().unwrap_or(&self.first)
    }

    /// Takes at most about so long, and less if the source's budget ends.
    pub fn shrink(
        &mut self,
        examiner: &Examiner,
        likeness: &Likeness,
        time: Duration,
    ) -> Result<()> {
        let shrunk = self.cut_down(examiner, likeness, Instant::now() + time);
        examiner.solution.source.budget.forgive(shrunk)
    }

    fn cut_down(&mut self, examiner: &Examiner, likeness: &Likeness, end: Instant) -> Result<()> {
        let knowledge = examiner.knowledge.filter(|_| self.first.is_sound);
        let Some(mut tree) = knowledge.and_then(|knowledge| knowledge.smaller(&self.first.case))
        else {
            return Ok(());
        };
        let mut has_candidate = tree.simplify();
        let mut runs = 0;
        let mut stopped = 0;
        while has_candidate && runs < SHRINK_RUNS && stopped < MOST_STOPPED && Instant::now() < end
        {
            let failure = self.try_case(examiner, likeness, &tree.current())?;
            runs += 1;
            stopped += u32::from(failure.as_ref().is_some_and(JudgedCase::was_stopped));
            let is_alike = |failure: &JudgedCase| {
                (self.first.is_near_miss() || !failure.is_near_miss())
                    && (matches!(likeness, Likeness::Any)
                        || failure.verdict() == self.first.verdict())
            };
            has_candidate = match failure.filter(is_alike) {
                Some(smaller) => {
                    self.smaller.insert(smaller).origin = InputOrigin::Shrunk;
                    tree.simplify()
                }
                None => tree.complicate(),
            };
        }
        // Chance may have led the shrinking astray, but the first failure still holds.
        if let (Some(smaller), Likeness::Any) = (&self.smaller, likeness)
            && Repetition::of(examiner.solution, &[smaller])? == Repetition::SometimesPasses
        {
            self.smaller = None;
        }
        Ok(())
    }

    fn try_case(
        &self,
        examiner: &Examiner,
        likeness: &Likeness,
        case: &Case,
    ) -> Result<Option<JudgedCase>> {
        if let Likeness::Verdict(Some(shows)) = likeness
            && !shows(case)
        {
            return Ok(None);
        }
        let check = self.first.fault.as_ref().map(|fault| fault.check);
        JudgedCase::failure(examiner, check.as_slice(), case, None)
    }
}
