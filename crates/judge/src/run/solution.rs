//! A solution that is built for one judge.

use super::build::{self, Build, Recipe};
use super::program::Program;
use super::source::Source;
use super::system;
use crate::judges::Judge;
use crate::languages::Startup;
use crate::problem::Problem;
use anyhow::Result;
use std::sync::Arc;

pub type Environment = &'static [(&'static str, &'static str)];

pub struct Solution<'a> {
    pub source: &'a Source,
    pub judge: &'static Judge,
    pub problem: &'a Problem,
    pub program: Arc<Program>,
    /// The environment of a checked build. Having one also gives it more time and memory.
    pub(super) checking: Option<Environment>,
    stack_factor: u64,
}

impl<'a> Solution<'a> {
    /// Each text is built once for each judge.
    pub fn build(
        source: &'a Source,
        judge: &'static Judge,
        problem: &'a Problem,
    ) -> Result<Build<Self>> {
        let builds = || source.builds.lock().expect("no holder panics");
        let key = (std::ptr::from_ref(judge).addr(), source.text.clone());
        if let Some(program) = builds().get(&key).cloned() {
            return Ok(Build::Ready(Self::running(source, judge, problem, program)));
        }
        let solution = match build::build(source, problem, judge)? {
            Build::Ready(program) => Self::of(source, judge, problem, program)?,
            Build::Refused(refusal) => return Ok(Build::Refused(refusal)),
        };
        builds().insert(key, Arc::clone(&solution.program));
        Ok(Build::Ready(solution))
    }

    /// Another source in its place. `None` if that does not compile.
    pub fn with_source<'b>(&'b self, source: &'b Source) -> Result<Option<Solution<'b>>> {
        Solution::build(source, self.judge, self.problem).map(Build::ready)
    }

    /// The same source under the same judge, built with more flags. `None` if it does not compile so.
    pub fn checked(&self, flags: &str, environment: Environment) -> Result<Option<Self>> {
        self.checked_in_place(self.source, flags, environment)
    }

    /// As `checked`, but of another source in the same language.
    pub fn checked_in_place<'b>(
        &self,
        source: &'b Source,
        flags: &str,
        environment: Environment,
    ) -> Result<Option<Solution<'b>>>
    where
        'a: 'b,
    {
        let recipe = Recipe {
            source,
            problem: self.problem,
            judge: self.judge,
            offer: self.program.offer.expect("only a source is built again"),
            standard: self.program.standard,
            renames: self.program.renames,
        };
        let Some(program) = recipe.build_with(flags)?.ready() else {
            return Ok(None);
        };
        let built = Solution::of(source, self.judge, self.problem, program)?;
        Ok(Some(built.with_environment(environment, 1)))
    }

    fn of(
        source: &'a Source,
        judge: &'static Judge,
        problem: &'a Problem,
        mut program: Program,
    ) -> Result<Self> {
        if source
            .facts()
            .is_none_or(|facts| facts.start == Startup::Executable)
        {
            let executable = program.command[0].as_ref();
            let folder = program.folder.path();
            program.command[0] =
                system::with_stack(executable, folder, stack(judge, problem))?.into();
        }
        Ok(Self::running(source, judge, problem, Arc::new(program)))
    }

    pub(super) fn running(
        source: &'a Source,
        judge: &'static Judge,
        problem: &'a Problem,
        program: Arc<Program>,
    ) -> Self {
        Self {
            source,
            judge,
            problem,
            program,
            checking: None,
            stack_factor: 1,
        }
    }

    /// The same build, under other terms.
    pub fn on<'b>(&'b self, problem: &'b Problem) -> Solution<'b> {
        Solution::running(self.source, self.judge, problem, Arc::clone(&self.program))
    }

    /// The same checked build in another environment, and with so many times the stack.
    pub fn with_environment(&self, environment: Environment, stack_factor: u64) -> Self {
        Self {
            program: Arc::clone(&self.program),
            checking: Some(environment),
            stack_factor,
            ..*self
        }
    }

    pub(super) fn stack(&self) -> u64 {
        stack(self.judge, self.problem) * self.stack_factor
    }

    /// The names of the input and the output, if this judge uses files.
    pub fn files(&self) -> Option<(&str, &str)> {
        self.problem.files_on(self.judge)
    }
}

fn stack(judge: &Judge, problem: &Problem) -> u64 {
    judge.stack.unwrap_or(problem.limits.memory)
}
