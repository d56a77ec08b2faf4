//! Experiments that show what a wrong solution really does. Each problem's module chooses its own.
//!
//! An experiment looks at a few inputs first, and then tests what it saw on fresh ones. Only what
//! holds on those too becomes a pattern. The generator has a fixed seed, so a report repeats.

mod counts;
pub mod fields;
pub mod gomoku;
pub mod headings;
mod output;
mod rewrites;
mod sights;
mod wrong_counts;

use crate::board::Board;
use crate::words::Phrase;
use anyhow::Result;
use fastrand::Rng;
use itertools::Itertools;
use sights::Sight;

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
pub type Run<'a> = &'a mut dyn FnMut(Vec<(Vec<Board>, String)>) -> Result<Vec<Trial>>;

/// What a problem knows about probing its solutions.
#[derive(Clone, Copy)]
pub struct Probes {
    /// Whether an output has the right numbers, in whatever layout.
    pub has_right_numbers: fn(&[Board], &str) -> bool,
    pub run: fn(&mut Lab) -> Result<()>,
}

/// One run of the solution.
pub struct Trial {
    pub boards: Vec<Board>,
    /// `None` if it crashed or broke a limit.
    pub output: Option<String>,
    pub is_accepted: bool,
    pub has_right_numbers: bool,
}

/// Something that held on every input that was tried for it.
pub struct Pattern {
    pub text: String,
    pub evidence: String,
    pub note: Option<Phrase>,
}

pub struct Lab<'a> {
    run: Run<'a>,
    /// Writes an input as the statement does.
    input: fn(&[Board]) -> String,
    /// How the solution's language reads without minding blanks and line ends.
    sound_reading: Option<Phrase>,
    rng: Rng,
    pub patterns: Vec<Pattern>,
}

pub fn wrong(trials: &[Trial]) -> Vec<&Trial> {
    trials
        .iter()
        .filter(|trial| !trial.has_right_numbers)
        .collect()
}

/// The evidence of a pattern that held on so many inputs.
fn held_on(count: usize) -> String {
    say!("on {count} fresh inputs", "验证了 {count} 组数据")
}

impl<'a> Lab<'a> {
    pub fn new(input: fn(&[Board]) -> String, sound_reading: Option<Phrase>, run: Run<'a>) -> Self {
        Self {
            sound_reading,
            run,
            input,
            rng: Rng::with_seed(1),
            patterns: Vec::new(),
        }
    }

    pub fn report(&mut self, text: String, evidence: String) {
        self.patterns.push(Pattern {
            text,
            evidence,
            note: None,
        });
    }

    pub fn try_these(&mut self, inputs: Vec<Vec<Board>>, write: Write) -> Result<Vec<Trial>> {
        let with_text = |boards: Vec<Board>| (boards.clone(), write(&boards));
        (self.run)(inputs.into_iter().map(with_text).collect())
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
        look: fn(&Trial) -> Option<Sight>,
    ) -> Result<bool> {
        let ended = |trial: &&Trial| trial.output.is_some();
        let Ok(Some(sight)) = seen.iter().filter(ended).map(look).all_equal_value() else {
            return Ok(false);
        };
        let fresh = self.sample(FRESH, draw)?;
        let sights = fresh.iter().filter(ended).map(look).collect_vec();
        let holds =
            sights.len() >= FRESH / 4 && sights.iter().all(|other| other.as_ref() == Some(&sight));
        if holds {
            self.report(sight.describe(), held_on(sights.len()));
        }
        Ok(holds)
    }

    /// Reports `text` if writing the input in another way makes every wrong answer right.
    pub fn right_once(
        &mut self,
        seen: &[Trial],
        draw: Draw,
        text: &str,
        write: Write,
    ) -> Result<bool> {
        let failing = wrong(seen).into_iter().map(|trial| trial.boards.clone());
        let failing = failing.take(FIRST_LOOK).collect_vec();
        for some in failing.chunks(2) {
            if !wrong(&self.try_these(some.to_vec(), write)?).is_empty() {
                return Ok(false);
            }
        }
        if failing.is_empty() {
            return Ok(false);
        }
        let fresh = self.sample_as(2 * FRESH, draw, write)?;
        let holds = wrong(&fresh).is_empty();
        if holds {
            self.report(text.to_owned(), held_on(fresh.len()));
        }
        Ok(holds)
    }

    /// Reports inputs that differ in one thing from some that it gets right, if it gets them wrong.
    pub fn wrong_when_written(&mut self, when: &str, draw: Draw, write: Write) -> Result<bool> {
        if wrong(&self.sample_as(FIRST_LOOK, draw, write)?).is_empty() {
            return Ok(false);
        }
        let count = wrong(&self.sample_as(FRESH, draw, write)?).len();
        if count > 0 {
            self.report(
                say!("it can go wrong when {when}", "{when}时，程序会出错。"),
                say!(
                    "on {count} of {FRESH} such inputs",
                    "{FRESH} 组这样的数据错了 {count} 组"
                ),
            );
        }
        Ok(count > 0)
    }

    pub fn wrong_when(&mut self, when: &str, draw: Draw) -> Result<bool> {
        let input = self.input;
        self.wrong_when_written(when, draw, &input)
    }

    /// Adds a note to the pattern that was just reported.
    fn add_note(&mut self, note: Phrase) {
        self.patterns.last_mut().expect("one was reported").note = Some(note);
    }

    /// Looks for the size at which it starts to go wrong, between one that it gets right and `most`.
    pub fn limit(
        &mut self,
        (mut right, mut most): (usize, usize),
        describe: &dyn Fn(usize) -> String,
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
        self.wrong_when(&describe(most), &|rng| draw(rng, most))
    }

    /// Reports if what it prints follows from the right value alone.
    pub fn maps_values(
        &mut self,
        seen: &[Trial],
        draw: Draw,
        pairs: &dyn Fn(&Trial) -> Option<Pairs>,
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
        let (Some(map), Some(_)) = (
            map_of(&mut fresh.iter()),
            map_of(&mut seen.iter().chain(&fresh)),
        ) else {
            return Ok(false);
        };
        self.report(output::describe_map(&map), held_on(fresh.len()));
        Ok(true)
    }
}
