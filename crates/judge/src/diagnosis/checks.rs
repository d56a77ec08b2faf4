//! Runs a case again in ways that take luck away.

use super::warnings::{self, Warning};
use super::{Certainty, Explanation, Knowledge, bounds, endless};
use crate::base::bilingual::Bilingual;
use crate::base::words::{Phrase, phrase};
use crate::data::Case;
use crate::judges::verdict::Verdict;
use crate::languages::CheckedBuild;
use crate::languages::mistake::Mistake;
use crate::languages::{Damage, Incident, Language, Topic};
use crate::run::launch::RunMode;
use crate::run::outcome::Outcome;
use crate::run::solution::{Environment, Solution};
use anyhow::{Result, anyhow};
use itertools::Itertools;
use sandbox::Ending;
use std::collections::BTreeSet;
use std::sync::{Mutex, OnceLock};

macro_rules! address_options {
    ($more:literal) => {
        concat!(
            "detect_leaks=0:alloc_dealloc_mismatch=0:allocator_may_return_null=1:",
            "handle_abort=1:handle_sigill=1:handle_sigtrap=1",
            $more
        )
    };
}

/// With this the sanitizers report each fault and go on.
const GOING_ON: Environment = &[
    ("ASAN_OPTIONS", address_options!(":halt_on_error=0")),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
];
/// A checked build needs more stack, and gets so many times as much where the real one had enough.
const ROOMY_STACK: u64 = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Check {
    /// The address and undefined-behaviour sanitizers, or the language's range and overflow checks.
    Sanitizers,
    /// Unset memory holds garbage, where it often happens to hold zeros.
    Garbage,
    /// The input has CRLF line ends.
    Crlf,
}

impl Check {
    pub const ALL: [Self; 3] = [Self::Sanitizers, Self::Garbage, Self::Crlf];

    fn environment(self) -> Environment {
        match self {
            Self::Sanitizers => &[
                ("ASAN_OPTIONS", address_options!("")),
                ("UBSAN_OPTIONS", "print_stacktrace=1:halt_on_error=1"),
            ],
            // glibc then fills what `malloc` and `new` hand out.
            Self::Garbage => &[("MALLOC_PERTURB_", "165")],
            Self::Crlf => &[],
        }
    }
}

impl Fault {
    /// One that only the sanitizers could have placed or told apart from others.
    pub(super) fn unplaced(check: Check, explanation: Explanation) -> Self {
        Self {
            check,
            line: None,
            damage: None,
            explanation,
        }
    }
}

/// A fault that a check has shown.
#[derive(Clone)]
pub struct Fault {
    pub check: Check,
    pub line: Option<usize>,
    /// What the sanitizers found.
    pub damage: Option<Damage>,
    pub explanation: Explanation,
}

/// A solution, with the checked builds of it that were needed so far.
pub struct Examiner<'a> {
    pub solution: &'a Solution<'a>,
    pub knowledge: Option<&'a dyn Knowledge>,
    sanitized: Cache<Option<Solution<'a>>>,
    garbled: Cache<Option<Solution<'a>>>,
    zeroed: Cache<Option<Solution<'a>>>,
    checking: Cache<Option<CheckedBuild>>,
    warnings: Cache<Vec<Warning>>,
    /// What could not be checked on this machine.
    gaps: Mutex<BTreeSet<Bilingual>>,
}

const NO_SANITIZERS: Phrase = phrase(
    "the sanitizers or range checks are missing or do not work here, so they were left out",
    "这台电脑的编译器做不了越界和溢出检查，这项检查已跳过。",
);
const NO_CHECKED_BUILD: Phrase = phrase(
    "it does not compile with the sanitizers or range checks, so they were left out",
    "打开越界和溢出检查后程序编译不过，这项检查已跳过。",
);
const NO_GARBAGE: Phrase = phrase(
    "this compiler cannot fill unset memory with garbage (gcc 12 can), so that was left out",
    "这个编译器查不了未初始化的变量（gcc 12 起可以），这项检查已跳过。",
);

impl<'a> Examiner<'a> {
    pub fn new(solution: &'a Solution<'a>, knowledge: Option<&'a dyn Knowledge>) -> Self {
        Self {
            knowledge,
            solution,
            sanitized: OnceLock::new(),
            garbled: OnceLock::new(),
            zeroed: OnceLock::new(),
            checking: OnceLock::new(),
            warnings: OnceLock::new(),
            gaps: Mutex::default(),
        }
    }

    /// A note for each check that could not be made.
    pub fn gaps(&self) -> Vec<Bilingual> {
        let gaps = self.gaps.lock().expect("no holder panics");
        gaps.iter().cloned().collect()
    }

    /// Makes one check on a case that had this right outcome.
    pub fn check(&self, check: Check, case: &Case, outcome: &Outcome) -> Result<Option<Fault>> {
        match check {
            Check::Sanitizers => self.sanitize(case, outcome),
            Check::Garbage => {
                let is_lacking = self.garbage_flags().is_some() && self.garbled()?.is_none();
                self.note_gap(is_lacking.then_some(NO_GARBAGE));
                self.fill_with_garbage(case, outcome, false)
            }
            Check::Crlf => self.feed_crlf(case),
        }
    }

    /// Makes the checks if the outcome is right. Adds each fault that is not yet among `known`, and
    /// gives those that it added.
    pub fn new_faults<'k>(
        &self,
        checks: &[Check],
        case: &Case,
        outcome: &Outcome,
        known: &'k mut Vec<Fault>,
    ) -> Result<&'k [Fault]> {
        let old = known.len();
        for &check in checks.iter().filter(|_| outcome.is_right_in_substance()) {
            let is_known = |line| {
                known
                    .iter()
                    .any(|fault| (fault.check, fault.line) == (check, line))
            };
            // Only the sanitizers can tell one fault from another.
            if check != Check::Sanitizers && is_known(None) {
                continue;
            }
            if let Some(fault) = self.check(check, case, outcome)?
                && !is_known(fault.line)
            {
                known.push(fault);
            }
        }
        Ok(&known[old..])
    }

    /// Makes the checked builds ahead of their use, which is where an error shows.
    pub(super) fn prepare(&self) {
        let _ = self.sanitized();
        let _ = self.warnings();
    }

    /// The best way to check indices that works here.
    fn checking(&self) -> Result<&Option<CheckedBuild>> {
        cached(&self.checking, || match self.solution.source.language() {
            Some(language) if language.is_c_or_cpp() => {
                let chosen =
                    bounds::choose(self.solution, language, Check::Sanitizers.environment())?;
                self.note_gap(chosen.map_or(Some(NO_SANITIZERS), |chosen| chosen.gap));
                Ok(chosen)
            }
            language => {
                Ok(language.and_then(|language| language.facts().checked_builds.first().copied()))
            }
        })
    }

    fn sanitized(&self) -> Result<&Option<Solution<'a>>> {
        cached(&self.sanitized, || {
            let flags = self.checking()?.map(|checking| checking.flags);
            let built = self.build(flags, Check::Sanitizers.environment())?;
            self.note_gap((flags.is_some() && built.is_none()).then_some(NO_CHECKED_BUILD));
            Ok(built)
        })
    }

    /// A checked build that goes on after a fault and can say where it is, if there is one.
    pub(super) fn going_on(&self, plain: &Outcome) -> Result<Option<Solution<'a>>> {
        let can_go_on = self.checking()?.is_some_and(|way| way.can_go_on);
        let sanitized = self.sanitized()?.as_ref().filter(|_| can_go_on);
        Ok(sanitized.map(|sanitized| sanitized.with_environment(GOING_ON, stack_factor(plain))))
    }

    pub(super) fn zeroed(&self) -> Result<&Option<Solution<'a>>> {
        let flags = self
            .solution
            .source
            .facts()
            .and_then(|facts| facts.zero_flags);
        cached(&self.zeroed, || self.build(flags, &[]))
    }

    pub(super) fn garbled(&self) -> Result<&Option<Solution<'a>>> {
        cached(&self.garbled, || {
            self.build(self.garbage_flags(), Check::Garbage.environment())
        })
    }

    fn garbage_flags(&self) -> Option<&'static str> {
        self.solution.source.facts()?.garbage_flags
    }

    fn note_gap(&self, gap: Option<Phrase>) {
        let mut gaps = self.gaps.lock().expect("no holder panics");
        gaps.extend(gap.map(Bilingual::from));
    }

    /// The compiler's warnings that point to bugs.
    pub(super) fn warnings(&self) -> Result<&[Warning]> {
        Ok(cached(&self.warnings, || warnings::of(self.solution))?)
    }

    /// The first fault on a case that had this plain outcome.
    pub(super) fn sanitize(&self, case: &Case, plain: &Outcome) -> Result<Option<Fault>> {
        let Some(sanitized) = self.sanitized()? else {
            return Ok(None);
        };
        let roomy =
            sanitized.with_environment(Check::Sanitizers.environment(), stack_factor(plain));
        let ending = roomy.run(case, RunMode::Real)?.ending;
        let has_failed = !matches!(ending.status(), None | Some(0));
        let first = self.faults_in(&ending, plain)?.into_iter().next();
        Ok(first.filter(|_| has_failed))
    }

    /// What a checked run reported, on a case that had this plain outcome.
    pub(super) fn faults_in(&self, ending: &Ending, plain: &Outcome) -> Result<Vec<Fault>> {
        let Some(language) = self.solution.source.language() else {
            return Ok(Vec::new());
        };
        // Pascal reports on standard output.
        let last_output = &ending.stdout[ending.stdout.len().saturating_sub(4096)..];
        let printed = [last_output, &ending.stderr].concat();
        let incidents = (language.facts().incidents)(&String::from_utf8_lossy(&printed));
        let is_real = |incident: &Incident| match incident.damage {
            Damage::FullStack(_) => may_have_full_stack(plain),
            // That is the signal that halted it.
            Damage::Aborted(None) => ending.status().is_some(),
            _ => true,
        };
        let real = incidents.into_iter().filter(is_real);
        real.map(|incident| self.fault_of(incident, language, plain))
            .collect()
    }

    fn fault_of(&self, incident: Incident, language: Language, plain: &Outcome) -> Result<Fault> {
        let Incident { line, damage } = incident;
        // It may have stopped at something harmless, long before what goes wrong in the real run.
        let certainty = if damage.is_fatal() && !plain.ended_normally {
            Certainty::Cause
        } else {
            Certainty::Fault
        };
        let recursion = match &damage {
            Damage::FullStack(lines) => endless::recursion(self.solution.source, lines),
            _ => None,
        };
        let wide = language.facts().wide_integer.unwrap_or_default();
        let text = recursion.unwrap_or_else(|| Bilingual::of(|| damage.describe(wide)));
        let mut explanation = Explanation::new(certainty, damage.mistake(), text)
            .at(self.solution.source, line)
            .quoting(damage.words());
        if let Some(warning) = self.format_behind(&damage, line)? {
            explanation = warning.explanation.clone().taken_for(certainty);
        }
        Ok(Fault {
            check: Check::Sanitizers,
            line,
            damage: Some(damage),
            explanation,
        })
    }

    /// The warning of a `scanf` or a `printf` on this line, if that can do such damage.
    fn format_behind(&self, damage: &Damage, line: Option<usize>) -> Result<Option<&Warning>> {
        if !damage.is_fatal() && !damage.is_overrun() {
            return Ok(None);
        }
        let code = line.and_then(|line| self.solution.source.line(line));
        // As `%lld` does to an `int`.
        let overruns_plain_variable =
            damage.is_overrun() && code.is_some_and(|code| !code.contains('['));
        let can_do_it = |warning: &&Warning| match warning.topic {
            Topic::MissingAmpersand => damage.is_fatal(),
            _ => warning.explanation.mistake == Mistake::FormatString && overruns_plain_variable,
        };
        let mut on_its_line = self
            .warnings()?
            .iter()
            .filter(|warning| warning.explanation.line() == line);
        Ok(on_its_line.find(can_do_it))
    }

    /// The lines where another text of the source has an overflow, on this case.
    pub(super) fn overflows_of(
        &self,
        text: &str,
        case: &Case,
        plain: &Outcome,
    ) -> Result<Vec<Option<usize>>> {
        let Some(way) = self.checking()? else {
            return Ok(Vec::new());
        };
        let variant = self.solution.source.variant(text);
        let checked = self
            .solution
            .checked_in_place(&variant, way.flags, GOING_ON)?;
        let Some(checked) = checked else {
            return Ok(Vec::new());
        };
        let mut faults = self.faults_in(&checked.run(case, RunMode::Halted)?.ending, plain)?;
        faults.retain(|fault| fault.explanation.mistake == Mistake::Overflow);
        Ok(faults.iter().map(|fault| fault.line).collect())
    }

    fn feed_crlf(&self, case: &Case) -> Result<Option<Fault>> {
        if self.solution.judge.hides_returns || case.input.contains(&b'\r') {
            return Ok(None);
        }
        let lines = case.input.split(|&byte| byte == b'\n').collect_vec();
        let with_crlf = case.with_input(lines.join(&b"\r\n"[..]));
        let outcome = self.solution.judge(&with_crlf)?;
        if outcome.is_right_in_substance() {
            return Ok(None);
        }
        let verdict = outcome.verdict.code();
        let judge = self.solution.judge.title();
        let text = both!(
            "with CRLF line ends in the input it gets {verdict}; {judge} passes the CRs on if its data has them",
            "输入换成 Windows 的换行符（CRLF）后，结果是 {verdict}。如果{judge}的数据是这种换行符，就会出错。"
        );
        let explanation = Explanation::new(Certainty::Fault, Mistake::Reading, text);
        Ok(Some(Fault::unplaced(Check::Crlf, explanation)))
    }

    fn build(&self, flags: Option<&str>, environment: Environment) -> Result<Option<Solution<'a>>> {
        flags.map_or(Ok(None), |flags| self.solution.checked(flags, environment))
    }
}

fn may_have_full_stack(plain: &Outcome) -> bool {
    plain.has_bad_access() || plain.verdict == Verdict::MemoryLimitExceeded
}

fn stack_factor(plain: &Outcome) -> u64 {
    if may_have_full_stack(plain) {
        1
    } else {
        ROOMY_STACK
    }
}

/// Made once, by whichever thread comes first.
type Cache<T> = OnceLock<Result<T>>;

fn cached<T>(cell: &Cache<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    cell.get_or_init(make)
        .as_ref()
        .map_err(|error| anyhow!("{error:#}"))
}
