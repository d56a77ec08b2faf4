//! Where `stress` gets its inputs, and their answers.

use super::helper::Helper;
use crate::data::Case;
use crate::grids::generate;
use crate::grids::problems::GridProblem;
use crate::marking::stress::Supply;
use anyhow::{Result, anyhow};
use std::cell::RefCell;
use std::hash::{BuildHasher, RandomState};

/// Each helper takes the place of that part of a problem of ours.
pub struct Programs {
    problem: Option<&'static GridProblem>,
    generator: Option<Helper>,
    reference: Option<Helper>,
    seed: u64,
    hasher: RandomState,
    /// A hash of each input that the user's generator gave.
    generated: RefCell<Vec<u64>>,
}

impl Programs {
    pub fn new(
        problem: Option<&'static GridProblem>,
        generator: Option<Helper>,
        reference: Option<Helper>,
        seed: u64,
    ) -> Self {
        Self {
            problem,
            generator,
            reference,
            seed,
            hasher: RandomState::new(),
            generated: RefCell::default(),
        }
    }

    fn problem(&self) -> &'static GridProblem {
        self.problem.expect("any other problem has both helpers")
    }

    /// The user's generator gets the seed for case 1, and one more for each further case.
    fn seed_of(&self, number: u32) -> u64 {
        match self.generator {
            Some(_) => self.seed.wrapping_add(u64::from(number) - 1),
            None => self.seed,
        }
    }

    /// A warning, if most of the generator's inputs were the same as the one before.
    pub fn note(&self) -> Option<String> {
        let generated = self.generated.borrow();
        let (count, repeats) = (
            generated.len(),
            generated
                .windows(2)
                .filter(|pair| pair[0] == pair[1])
                .count(),
        );
        (2 * repeats > count).then(|| say!(
            "the generator keeps giving the same input: {repeats} of {count} were like the one before; seed its random numbers with its argument, as in srand(atoi(argv[1]))",
            "数据生成器总是给出同样的输入：{count} 组里有 {repeats} 组和前一组一样。要用命令行参数做随机种子，比如 srand(atoi(argv[1]))。"
        ))
    }
}

impl Supply for Programs {
    fn inputs(&self) -> Box<dyn Iterator<Item = Result<Vec<u8>>> + '_> {
        let Some(generator) = &self.generator else {
            let problem = self.problem();
            return Box::new(
                generate::inputs(problem, self.seed)
                    .map(|boards| Ok((problem.input)(&boards).into())),
            );
        };
        Box::new((1..).map(|number| {
            let seed = self.seed_of(number);
            let input = generator.output(b"", Some(seed.to_string()), seed)?;
            self.generated
                .borrow_mut()
                .push(self.hasher.hash_one(&input));
            Ok(input)
        }))
    }

    fn case(&self, number: u32, input: Vec<u8>) -> Result<Case> {
        let seed = self.seed_of(number);
        let answer = match &self.reference {
            Some(reference) => reference.output(&input, None, seed)?,
            None => self.problem().answer(&input).map_err(|fault| {
                anyhow!(say!(
                    "with seed {seed} the generator's input is not legal: {fault}",
                    "种子是 {seed} 时，数据生成器给出的输入不符合题面，{fault}"
                ))
            })?,
        };
        Ok(Case {
            name: String::new(),
            input,
            answer,
        })
    }

    fn is_repeatable(&self) -> bool {
        self.generator.is_none() && self.reference.is_none()
    }
}
