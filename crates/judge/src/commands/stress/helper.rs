//! The user's generator or reference solution.

use crate::limits::Limits;
use crate::run::launch::{Errand, Run, Stdin};
use crate::run::system;
use crate::run::tool::{Kit, Tool};
use crate::units::MIB;
use crate::words::Phrase;
use anyhow::{Result, bail};
use std::path::Path;
use std::time::Duration;

/// Ample, since a brute force is slow and an input may be large.
const LIMITS: Limits = Limits {
    time: Duration::from_secs(30),
    memory: 512 * MIB,
};

pub struct Helper(Tool);

impl Helper {
    /// It may read and write these files in place of the streams.
    pub fn build(role: Phrase, path: &Path, files: Option<(String, String)>) -> Result<Self> {
        Kit::read(role, path)?.build(LIMITS, files).map(Self)
    }

    /// What it prints for this input and argument. `seed` is the generator's, for a complaint.
    pub fn output(&self, input: &[u8], argument: Option<String>, seed: u64) -> Result<Vec<u8>> {
        let errand = Errand {
            arguments: argument.as_slice(),
            ..Errand::default()
        };
        let run = self.0.run(input, Stdin::File, &errand)?;
        let Run {
            ending,
            output_file,
            other_files,
            abnormal_end,
            ..
        } = &run;
        let output = output_file
            .as_ref()
            .filter(|text| !text.is_empty())
            .unwrap_or(&ending.stdout);
        let reason = match (abnormal_end, other_files.first()) {
            (Some((_, reason)), _) => reason.to_string(),
            (None, Some(file)) if output.is_empty() => say!(
                "it wrote {file}; let it print to standard output",
                "它把内容写到了 {file}，请改成输出到屏幕"
            ),
            _ => return Ok(system::as_on_linux(output.clone())),
        };
        let (helper, words) = (self.0.title(), self.0.last_words(&run));
        bail!(say!(
            "{helper} failed with seed {seed}: {reason}{words}",
            "种子是 {seed} 时，{helper} 出错了：{reason}{words}"
        ))
    }
}
