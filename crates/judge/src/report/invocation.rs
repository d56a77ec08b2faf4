//! Names a command as the user calls it: through a script, or through the executable alone.

use crate::run::system;
use std::env;

/// The launcher of the scripts sets this.
const BY_SCRIPT: &str = "JUDGE_BY_SCRIPT";

/// For a line that the user may copy, such as `scripts/stress` or `judge.exe stress`.
pub fn command(name: &str) -> String {
    if env::var_os(BY_SCRIPT).is_some() {
        return format!("{}{name}", system::scripts_folder());
    }
    let called =
        system::quote_program(&env::args_os().next().unwrap_or_default().to_string_lossy());
    // Judging is what the executable does unless it is told otherwise.
    if name == "judge" {
        called
    } else {
        format!("{called} {name}")
    }
}

pub fn usage(name: &str, arguments: &str) -> String {
    format!("{} {arguments}", command(name))
        .trim_end()
        .to_owned()
}
