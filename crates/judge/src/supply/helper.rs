//! The user's generator or reference solution.

use crate::base::units::MIB;
use crate::base::words::Phrase;
use crate::judges::limits::Limits;
use crate::problem::private::Private;
use crate::run::launch::{Extras, Run, Stdin};
use crate::run::system;
use crate::run::tool::{Tool, ToolSource};
use anyhow::{Result, bail};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

/// Ample, since a brute force is slow and an input may be large.
const LIMITS: Limits = Limits {
    time: Duration::from_secs(30),
    memory: 512 * MIB,
};

pub struct Helper {
    tool: Tool,
    /// They follow the seed.
    arguments: Vec<String>,
}

/// The file and its arguments in `gen.py 10 20`. The file's own name may have blanks.
fn file_and_arguments(command: &Path) -> (&Path, Vec<String>) {
    let text = command.to_str().filter(|_| !command.exists()).unwrap_or("");
    for (at, _) in text.rmatch_indices(' ') {
        let file = Path::new(text[..at].trim_matches(['"', '\'']));
        if let Some(arguments) = shlex::split(&text[at..]).filter(|_| file.is_file()) {
            return (file, arguments);
        }
    }
    (command, Vec::new())
}

impl Helper {
    /// It may read and write these files in place of the streams.
    pub fn build(
        role: Phrase,
        command: &Path,
        files: Option<(String, String)>,
        private: &Arc<Private>,
    ) -> Result<Self> {
        let (path, arguments) = file_and_arguments(command);
        Ok(Self {
            tool: ToolSource::read(role, path)?.build(LIMITS, files, private)?,
            arguments,
        })
    }

    pub fn title(&self) -> String {
        self.tool.title()
    }

    /// Whether it takes any of this input from standard input, or does otherwise without it.
    pub fn heeds(&self, input: &[u8]) -> Result<bool> {
        let extras = Extras {
            arguments: &self.arguments,
            ..Extras::default()
        };
        let run = |input: &[u8]| self.tool.run(input, Stdin::Pipe, &extras);
        let trace = |run: Run| (run.ending.status(), run.ending.stdout, run.output_file);
        let fed = run(input)?;
        Ok(fed.ending.read_stdin || trace(fed) != trace(run(b"")?))
    }

    /// What it prints for this input and argument. `seed` is the generator's, for a complaint.
    pub fn output(&self, input: &[u8], argument: Option<String>, seed: u64) -> Result<Vec<u8>> {
        let extras = Extras {
            arguments: &[argument.as_slice(), &self.arguments].concat(),
            ..Extras::default()
        };
        let run = self.tool.run(input, Stdin::File, &extras)?;
        let written = run.output_file.as_ref().filter(|text| !text.is_empty());
        let output = written.unwrap_or(&run.ending.stdout);
        let reason = match (&run.abnormal_end, run.other_files.first()) {
            (Some((_, reason)), _) => reason.to_string(),
            (None, Some(file)) if output.is_empty() => say!(
                "it wrote {file}; let it print to standard output",
                "它把内容写到了 {file}，请改成输出到屏幕"
            ),
            _ => return Ok(system::as_on_linux(output.clone())),
        };
        let helper = self.tool.title();
        let words = self.tool.last_words(&run);
        bail!(say!(
            "{helper} failed with seed {seed}: {reason}{words}",
            "种子是 {seed} 时，{helper} 出错了：{reason}{words}"
        ))
    }
}
