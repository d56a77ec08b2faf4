//! Experiments that show what a wrong solution really does. Each problem's module chooses its own.
//!
//! An experiment looks at a few inputs first, and then tests what it saw on fresh ones. Only what
//! holds on those too, and agrees with every other run, becomes a pattern. The generator has a fixed seed, so a report repeats.

mod board_plan;
mod counts;
pub mod fields;
pub mod gomoku;
pub mod headings;
mod hypothesis;
mod minefields;
mod output;
mod rewrites;
mod symptoms;
mod wrong_counts;

pub use hypothesis::{Hypothesis, Test};

use crate::base::bilingual::Bilingual;
use crate::base::words::Phrase;
use crate::grids::board::Board;
use crate::languages::mistake::Mistake;
use crate::run::outcome::Outcome;
use anyhow::Result;
use fastrand::Rng;
use itertools::Itertools;
use symptoms::Symptom;

/// How many inputs an experiment looks at first, and how many fresh ones must then agree.
const FIRST_LOOK: usize = 8;
const FRESH: usize = 12;

/// Makes a random input of some kind.
pub type Draw<'a> = &'a dyn Fn(&mut Rng) -> Vec<Board>;
/// Writes an input.
pub type Write<'a> = &'a dyn Fn(&[Board]) -> String;
/// Right values, each with the one that was printed for it.
pub type Pairs = Vec<(String, String)>;
/// Runs the solution on each text, which stands for the boards beside it.
pub type RunInputs<'a> = &'a mut dyn FnMut(Vec<(Vec<Board>, String)>) -> Result<Vec<Trial>>;

/// What a problem knows about probing its solutions.
#[derive(Clone, Copy)]
pub struct Probes {
    /// Whether an output has the right numbers, in whatever layout.
    pub has_right_numbers: fn(&[Board], &str) -> bool,
    pub run: fn(&mut Lab) -> Result<()>,
}

/// One run of the solution.
#[derive(Clone)]
pub struct Trial {
    pub boards: Vec<Board>,
    /// `None` if it crashed or broke a limit.
    pub output: Option<String>,
    pub is_accepted: bool,
    pub has_right_numbers: bool,
    /// To show, if this becomes an example.
    pub outcome: Option<Outcome>,
}

impl Trial {
    fn cells(&self) -> usize {
        self.boards.iter().map(Board::area).sum()
    }
}

pub struct Lab<'a> {
    run: RunInputs<'a>,
    /// Writes an input as the statement does.
    input: fn(&[Board]) -> String,
    /// How the solution's language reads without minding blanks and line ends.
    sound_reading: Option<Phrase>,
    rng: Rng,
    /// Every run so far of an input that was written as the statement does.
    history: Vec<Trial>,
    claims: Vec<Hypothesis>,
}

/// The longest side of any of the boards.
fn longest_side(boards: &[Board]) -> usize {
    let sides = boards
        .iter()
        .map(|board| board.size().0.max(board.size().1));
    sides.max().unwrap_or(0)
}

pub fn wrong(trials: &[Trial]) -> Vec<&Trial> {
    trials
        .iter()
        .filter(|trial| !trial.has_right_numbers)
        .collect()
}

impl<'a> Lab<'a> {
    pub fn new(
        input: fn(&[Board]) -> String,
        sound_reading: Option<Phrase>,
        history: Vec<Trial>,
        run: RunInputs<'a>,
    ) -> Self {
        Self {
            sound_reading,
            run,
            input,
            rng: Rng::with_seed(1),
            history,
            claims: Vec::new(),
        }
    }

    /// The claims that no run has refuted, before them or after.
    pub fn conclude(self) -> impl Iterator<Item = Hypothesis> {
        self.claims
            .into_iter()
            .filter(move |hypothesis| hypothesis.survives(&self.history))
    }

    /// Gives whether it agrees with the runs so far.
    fn report(&mut self, hypothesis: Hypothesis) -> bool {
        let survives = hypothesis.survives(&self.history);
        self.claims.extend(survives.then_some(hypothesis));
        survives
    }

    pub fn try_these(&mut self, inputs: Vec<Vec<Board>>, write: Write) -> Result<Vec<Trial>> {
        let is_plain = inputs
            .iter()
            .all(|boards| write(boards) == (self.input)(boards));
        let with_text = |boards: Vec<Board>| (boards.clone(), write(&boards));
        let trials = (self.run)(inputs.into_iter().map(with_text).collect())?;
        if is_plain {
            self.history.extend_from_slice(&trials);
        }
        Ok(trials)
    }

    pub fn sample_as(&mut self, count: usize, draw: Draw, write: Write) -> Result<Vec<Trial>> {
        let inputs = (0..count).map(|_| draw(&mut self.rng)).collect();
        self.try_these(inputs, write)
    }

    pub fn sample(&mut self, count: usize, draw: Draw) -> Result<Vec<Trial>> {
        let input = self.input;
        self.sample_as(count, draw, &input)
    }

    /// Reports what `look` sees, if it sees the same in every run that ends normally.
    fn always(
        &mut self,
        seen: &[Trial],
        draw: Draw,
        look: fn(&Trial) -> Option<Symptom>,
    ) -> Result<bool> {
        let ended = |trial: &&Trial| trial.output.is_some();
        let Ok(Some(symptom)) = seen.iter().filter(ended).map(look).all_equal_value() else {
            return Ok(false);
        };
        let mut fresh = self.sample(FRESH, draw)?;
        fresh.retain(|trial| trial.output.is_some());
        let differs = |trial: &Trial| look(trial).as_ref() != Some(&symptom);
        if fresh.len() < FRESH / 4 || fresh.iter().any(differs) {
            return Ok(false);
        }
        let text = Bilingual::of(|| symptom.describe());
        let shown = symptom.clone();
        let hypothesis = Hypothesis::new(symptom.mistake(), text, &fresh)
            .shown_by(move |boards| shown.spoils(boards));
        Ok(self.report(hypothesis.refuted_by(move |trial| {
            let differs = || trial.output.is_some() && look(trial).as_ref() != Some(&symptom);
            let should_have_failed = trial.is_accepted && symptom.spoils(&trial.boards);
            should_have_failed || symptom.is_absolute() && differs()
        })))
    }

    /// Reports `text` if writing the input in another way makes every wrong answer right.
    pub fn right_once(
        &mut self,
        seen: &[Trial],
        draw: Draw,
        text: &Bilingual,
        write: Write,
    ) -> Result<bool> {
        let failing = wrong(seen).into_iter().map(|trial| trial.boards.clone());
        let failing = failing.take(FIRST_LOOK).collect_vec();
        for some in failing.chunks(2) {
            if !wrong(&self.try_these(some.to_vec(), write)?).is_empty() {
                return Ok(false);
            }
        }
        // The control: what failed only by chance would pass however it is written.
        let as_usual = self.input;
        if wrong(&self.try_these(failing, &as_usual)?).is_empty() {
            return Ok(false);
        }
        let fresh = self.sample_as(2 * FRESH, draw, write)?;
        // Every failure so far is gone, so any is an example.
        let hypothesis = Hypothesis::new(Mistake::Reading, text.clone(), &fresh).shown_by(|_| true);
        Ok(wrong(&fresh).is_empty() && self.report(hypothesis))
    }

    /// Reports inputs that differ in one thing from some that it gets right, if it gets them wrong.
    fn wrong_when(&mut self, when: &Bilingual, draw: Draw) -> Result<bool> {
        let hypothesis = self.claim_wrong_when(when, draw)?;
        Ok(hypothesis.is_some_and(|hypothesis| self.report(hypothesis)))
    }

    /// The same, where `is_such` knows other inputs that have that one thing.
    fn wrong_when_such(
        &mut self,
        when: &Bilingual,
        draw: Draw,
        is_such: impl Fn(&[Board]) -> bool + 'static,
    ) -> Result<bool> {
        let hypothesis = self.claim_wrong_when(when, draw)?;
        Ok(hypothesis.is_some_and(|hypothesis| self.report(hypothesis.shown_by(is_such))))
    }

    fn claim_wrong_when(&mut self, when: &Bilingual, draw: Draw) -> Result<Option<Hypothesis>> {
        if wrong(&self.sample(FIRST_LOOK, draw)?).is_empty() {
            return Ok(None);
        }
        let fresh = self.sample(FRESH, draw)?;
        let count = wrong(&fresh).len();
        let text = both!("it can go wrong when {when}", "{when}时，程序会出错。");
        let mut hypothesis = Hypothesis::new(Mistake::SpecialCase, text, &fresh);
        hypothesis.evidence = both!(
            "on {count} of {FRESH} such inputs",
            "{FRESH} 组这样的数据错了 {count} 组"
        );
        // So rare a failure may well have another cause.
        Ok((count >= FRESH / 4).then_some(hypothesis))
    }

    /// Adds a note to the pattern that was just reported.
    fn add_note(&mut self, note: Phrase) {
        self.claims.last_mut().expect("one was reported").note = Some(note);
    }

    /// Looks for the size at which it starts to go wrong, between one that it gets right and `most`.
    pub fn limit(
        &mut self,
        (mut right, mut most): (usize, usize),
        describe: &dyn Fn(usize) -> Bilingual,
        size_of: fn(&[Board]) -> usize,
        draw: &dyn Fn(&mut Rng, usize) -> Vec<Board>,
    ) -> Result<bool> {
        let mut fails = |size: usize| -> Result<bool> {
            Ok(!wrong(&self.sample(4, &|rng| draw(rng, size))?).is_empty())
        };
        if !fails(most)? {
            return Ok(false);
        }
        while right + 1 < most {
            let middle = right.midpoint(most);
            if fails(middle)? {
                most = middle;
            } else {
                right = middle;
            }
        }
        let below = self.sample(FIRST_LOOK, &|rng| draw(rng, right))?;
        if !wrong(&below).is_empty() {
            return Ok(false);
        }
        self.wrong_when_such(&describe(most), &|rng| draw(rng, most), move |boards| {
            size_of(boards) >= most
        })
    }

    /// Reports if what it prints follows from the right value alone.
    pub fn maps_values(
        &mut self,
        seen: &[Trial],
        draw: Draw,
        values: fn(&[Board]) -> Vec<String>,
        pairs: fn(&Trial) -> Option<Pairs>,
    ) -> Result<bool> {
        let map_of = |trials: &mut dyn Iterator<Item = &Trial>| {
            let all: Vec<_> = trials.map(pairs).collect::<Option<_>>()?;
            let map = all.into_iter().flatten().unique().sorted().collect_vec();
            let is_function = map.iter().map(|(right, _)| right).all_unique();
            (is_function && map.iter().any(|(right, given)| right != given)).then_some(map)
        };
        if map_of(&mut seen.iter()).is_none() {
            return Ok(false);
        }
        let fresh = self.sample(seen.len(), draw)?;
        let holds_on_all = map_of(&mut seen.iter().chain(&fresh)).is_some();
        let Some(mut map) = map_of(&mut fresh.iter()).filter(|_| holds_on_all) else {
            return Ok(false);
        };
        let text = Bilingual::of(|| output::describe_map(&map));
        let hypothesis = Hypothesis::new(Mistake::WrongValues, text, &fresh);
        map.retain(|(right, given)| right != given);
        let is_changed = move |value: &String| map.iter().any(|(right, _)| right == value);
        let shows = is_changed.clone();
        let hypothesis = hypothesis.shown_by(move |boards| values(boards).iter().any(&shows));
        Ok(self.report(hypothesis.refuted_by(move |trial| {
            let mut all = pairs(trial).into_iter().flatten();
            all.any(|(right, given)| right == given && is_changed(&right))
        })))
    }
}
