//! What an experiment claims, and what would show that to be wrong.

use super::Trial;
use crate::base::bilingual::Bilingual;
use crate::base::words::Phrase;
use crate::grids::board::Board;
use crate::languages::mistake::Mistake;
use std::rc::Rc;

/// A test of an input.
pub type Test = Rc<dyn Fn(&[Board]) -> bool>;

pub struct Hypothesis {
    pub mistake: Mistake,
    pub text: Bilingual,
    pub evidence: Bilingual,
    pub note: Option<Phrase>,
    /// Whether an input, if it fails, shows this mistake. Without this, only the example does.
    pub shows: Option<Test>,
    /// The smallest failure that it rests on.
    pub example: Option<Trial>,
    refutes: Box<dyn Fn(&Trial) -> bool>,
}

impl Hypothesis {
    /// One that held on these fresh trials.
    pub fn new(mistake: Mistake, text: Bilingual, trials: &[Trial]) -> Self {
        let count = trials.len();
        let failures = trials.iter().filter(|trial| !trial.is_accepted);
        Self {
            mistake,
            text,
            evidence: both!("on {count} fresh inputs", "验证了 {count} 组数据"),
            note: None,
            shows: None,
            example: failures
                .min_by_key(|trial| (trial.has_right_numbers, trial.cells()))
                .cloned(),
            refutes: Box::new(|_| false),
        }
    }

    pub fn shown_by(mut self, shows: impl Fn(&[Board]) -> bool + 'static) -> Self {
        self.example.take_if(|example| !shows(&example.boards));
        self.shows = Some(Rc::new(shows));
        self
    }

    pub fn refuted_by(mut self, refutes: impl Fn(&Trial) -> bool + 'static) -> Self {
        self.refutes = Box::new(refutes);
        self
    }

    /// By this hypothesis, such an input gets wrong numbers.
    pub fn dooming(self, dooms: impl Fn(&[Board]) -> bool + Clone + 'static) -> Self {
        self.shown_by(dooms.clone())
            .refuted_by(move |trial| trial.has_right_numbers && dooms(&trial.boards))
    }

    pub fn survives(&self, history: &[Trial]) -> bool {
        !history.iter().any(&self.refutes)
    }
}
