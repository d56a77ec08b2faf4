//! The time that everything after a solution's last case shares.

use crate::base::bilingual::Bilingual;
use crate::base::interrupt;
use crate::problem::checking::CheckerFailure;
use anyhow::{Result, bail};
use std::sync::Mutex;
use std::sync::MutexGuard;
use std::time::{Duration, Instant};

/// On the clock. Stopping a run and printing take the rest of twenty seconds.
const IN_ALL: Duration = Duration::from_millis(19_000);
/// Of that, for runs that have to be stopped.
const FOR_STOPPED_RUNS: Duration = Duration::from_millis(4_700);

/// Sets no limit until it is started.
#[derive(Default)]
pub struct Budget(Mutex<State>);

#[derive(Default)]
struct State {
    end: Option<Instant>,
    in_stopped_runs: Duration,
    was_cut_short: bool,
    is_patient: bool,
}

/// What is about to run.
#[derive(Clone, Copy, PartialEq)]
pub enum JobKind {
    Compiler,
    Solution,
}

impl Budget {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().expect("no holder panics")
    }

    /// Starting again changes nothing.
    pub fn start(&self) {
        self.state()
            .end
            .get_or_insert_with(|| Instant::now() + IN_ALL);
    }

    /// How long it may take. Any run of a solution may turn out to need stopping.
    pub fn allowance(&self, kind: JobKind) -> Option<Duration> {
        let state = self.state();
        let left = state.end?.saturating_duration_since(Instant::now());
        Some(match kind {
            JobKind::Compiler => left,
            JobKind::Solution if state.is_patient => left,
            JobKind::Solution => left.min(FOR_STOPPED_RUNS.saturating_sub(state.in_stopped_runs)),
        })
    }

    /// For runs that give a score, which needs those that have to be stopped too. Only the clock limits them.
    pub fn patiently<T>(&self, work: impl FnOnce() -> T) -> T {
        self.state().is_patient = true;
        let done = work();
        self.state().is_patient = false;
        done
    }

    pub fn charge_stopped_run(&self, time: Duration) {
        let mut state = self.state();
        if state.end.is_some() && !state.is_patient {
            state.in_stopped_runs += time;
        }
    }

    /// The error that ends whatever was being looked for.
    pub fn cut_short<T>(&self) -> Result<T> {
        self.state().was_cut_short = true;
        bail!(say!(
            "the time for explaining is over",
            "分析错因的时间用完了"
        ))
    }

    /// A search that was cut short has found nothing, which is no error.
    pub fn forgive<T: Default>(&self, result: Result<T>) -> Result<T> {
        match result {
            Err(_) if self.state().was_cut_short && !interrupt::has_come() => Ok(T::default()),
            // An experiment may hand a checker what the real cases never do.
            Err(error) if error.is::<CheckerFailure>() => Ok(T::default()),
            other => other,
        }
    }

    pub fn note(&self) -> Option<Bilingual> {
        self.state().was_cut_short.then(|| both!(
            "the search for the cause took too long and was cut short, so there may be more to find",
            "查找错因用时太长，已提前结束，可能还有没查出来的问题。"
        ))
    }
}
