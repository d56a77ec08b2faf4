//! All that a verdict needs to know about a problem.

use crate::judges::Judge;
use crate::units::MIB;
use std::collections::HashMap;
use std::time::Duration;

#[derive(Clone, Copy, PartialEq)]
pub struct Limits {
    /// CPU time.
    pub time: Duration,
    /// Resident bytes.
    pub memory: u64,
}

#[derive(Clone)]
pub struct Terms {
    pub name: String,
    /// Of two that suit a solution equally, the earlier is followed.
    pub judges: Vec<&'static Judge>,
    /// The input and the output on a judge that uses files.
    pub files: Option<(String, String)>,
    pub allowance: Limits,
    /// For the cases that have their own, by name.
    pub allowances: HashMap<String, Limits>,
    /// Whether the time holds as it is, even where a judge gives some language more.
    pub is_time_fixed: bool,
    /// In bytes, beyond twice the answer.
    pub output_limit: u64,
    pub lenient: bool,
    /// What to tell someone who prints an empty last line, if the real judge may accept one.
    pub last_line_note: Option<String>,
}

impl Terms {
    /// What holds for a problem of which only the name is known.
    pub fn new(name: &str, judges: &[&'static Judge]) -> Self {
        Self {
            name: name.to_owned(),
            judges: judges.to_vec(),
            files: Some(Self::files_called(name)),
            allowance: Limits {
                time: Duration::from_secs(1),
                memory: 256 * MIB,
            },
            allowances: HashMap::new(),
            is_time_fixed: false,
            output_limit: 16 * MIB,
            lenient: false,
            last_line_note: None,
        }
    }

    pub fn files_called(name: &str) -> (String, String) {
        (format!("{name}.in"), format!("{name}.out"))
    }

    pub fn files(&self) -> Option<(&str, &str)> {
        self.files
            .as_ref()
            .map(|(input, output)| (input.as_str(), output.as_str()))
    }

    /// The names of the input and the output, if this judge uses files.
    pub fn files_on(&self, judge: &Judge) -> Option<(&str, &str)> {
        self.files().filter(|_| judge.uses_files())
    }

    pub fn allowance_for(&self, case: &str) -> Limits {
        self.allowances.get(case).copied().unwrap_or(self.allowance)
    }

    /// Changes the allowance of every case.
    pub fn allow(&mut self, change: impl Fn(&mut Limits)) {
        self.allowances
            .values_mut()
            .chain([&mut self.allowance])
            .for_each(change);
    }

    pub fn fix_time(&mut self, time: Duration) {
        self.allow(|allowance| allowance.time = time);
        self.is_time_fixed = true;
    }
}
