//! Where `stress` gets its inputs, and their answers.

mod helper;

use crate::base::words::{Phrase, phrase};
use crate::data::Case;
use crate::grids::generate;
use crate::grids::problems::GridProblem;
use crate::marking::stress::Supply;
use crate::problem::Problem;
use anyhow::{Result, anyhow};
use helper::Helper;
use itertools::Itertools;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;

const GENERATOR: Phrase = phrase("the generator", "数据生成器");
const REFERENCE: Phrase = phrase("the reference solution", "参考程序");
const TRIED_FOR_READING: u32 = 8;
/// So few different inputs are as good as one.
const FEW: usize = 3;

/// Each helper takes the place of that part of a problem of ours.
pub struct Programs {
    problem: Option<&'static GridProblem>,
    generator: Option<Helper>,
    reference: Option<Helper>,
    seed: u64,
    hasher: RandomState,
    /// A hash of each input that the user's generator gave, by its number.
    generated: RefCell<BTreeMap<u32, u64>>,
}

impl Programs {
    /// The generator may write the problem's input file. It is an error if the reference reads nothing.
    pub fn build(
        ours: Option<&'static GridProblem>,
        problem: &Problem,
        generator: Option<&Path>,
        reference: Option<&Path>,
        seed: u64,
    ) -> Result<Self> {
        let files = &problem.files;
        let as_output = files.clone().map(|(input, _)| (String::new(), input));
        let generator =
            generator.map(|path| Helper::build(GENERATOR, path, as_output, &problem.private));
        let reference_at = |path| Helper::build(REFERENCE, path, files.clone(), &problem.private);
        let programs = Self {
            problem: ours,
            generator: generator.transpose()?,
            reference: reference.map(reference_at).transpose()?,
            seed,
            hasher: RandomState::new(),
            generated: RefCell::default(),
        };
        programs.ensure_reference_reads()?;
        Ok(programs)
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

    /// It is an error if the reference solution pays no heed to the first few inputs.
    fn ensure_reference_reads(&self) -> Result<()> {
        let Some(reference) = &self.reference else {
            return Ok(());
        };
        let mut is_unread = false;
        for (number, input) in (1..=TRIED_FOR_READING).zip(self.inputs()) {
            let input = input?;
            // This names a crash.
            reference.output(&input, None, self.seed_of(number))?;
            if reference.heeds(&input)? {
                return Ok(());
            }
            is_unread |= !input.trim_ascii().is_empty();
        }
        let reference = reference.title();
        require!(
            !is_unread,
            "{reference} did not read the input, so its answers mean nothing; let it read standard input, and remove any freopen",
            "{reference} 没有读取输入，它给出的答案不能用。请让它从键盘（标准输入）读数据，删掉里面的 freopen"
        );
        Ok(())
    }

    /// It is an error if the generator's inputs were nearly all alike, since passing them shows nothing.
    pub fn ensure_variety(&self) -> Result<()> {
        let generated = self.generated.borrow();
        let count = generated.len();
        let different = generated.values().unique().count();
        let repeats = count - generated.values().dedup().count();
        let mostly_repeats = 2 * repeats > count;
        let has_few_kinds = different <= FEW && count >= 4 * FEW;
        require!(
            !mostly_repeats && !has_few_kinds,
            "the generator keeps giving the same input: only {different} of {count} differed, so nothing was shown; seed its random numbers with its argument, as in srand(atoi(argv[1]))",
            "数据生成器总是给出同样的输入：{count} 组里只有 {different} 种，这样对拍没有意义。要用命令行参数做随机种子，比如 srand(atoi(argv[1]))"
        );
        Ok(())
    }
}

impl Supply for Programs {
    fn inputs(&self) -> Box<dyn Iterator<Item = Result<Vec<u8>>> + '_> {
        let Some(generator) = &self.generator else {
            let problem = self.problem();
            let inputs = generate::inputs(problem, self.seed);
            return Box::new(inputs.map(|boards| Ok((problem.input)(&boards).into())));
        };
        Box::new((1..).map(|number| {
            let seed = self.seed_of(number);
            let input = generator.output(b"", Some(seed.to_string()), seed)?;
            let hash = self.hasher.hash_one(&input);
            self.generated.borrow_mut().insert(number, hash);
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
