//! Keeps a failing case for the user.

use super::Options;
use crate::base::files;
use crate::commands::print;
use crate::data::Case;
use crate::report::invocation;
use crate::run::system;
use crate::setup::NamedProblem;
use anyhow::Result;
use std::fs;
use std::path::Path;

/// Writes the pair without replacing a different one, and prints the command that replays it.
pub fn save(case: &Case, named: &NamedProblem, options: &Options, seed: u64) -> Result<()> {
    let folder = options
        .out
        .clone()
        .unwrap_or(Path::new("stress-failures").join(&named.name));
    let mut path = folder.join(format!("seed-{seed}.in"));
    for copy in 2.. {
        let fits = |path: &Path, bytes: &[u8]| {
            path.symlink_metadata().is_err() || fs::read(path).is_ok_and(|saved| saved == bytes)
        };
        if fits(&path, &case.input) && fits(&path.with_extension("ans"), &case.answer) {
            break;
        }
        path.set_file_name(format!("seed-{seed}-{copy}.in"));
    }
    files::make_folder(&folder)?;
    files::replace(&path.with_extension("ans"), &case.answer)?;
    files::replace(&path, &case.input)?;

    let quoted = |path: &Path| system::quote(&path.to_string_lossy());
    let mut replay = Vec::from_iter((!named.is_guessed).then(|| system::quote(&named.name)));
    replay.extend(named.source.as_deref().map(quoted));
    replay.push(format!("--data {}", quoted(&folder)));
    replay.extend(options.judging.arguments());
    let (path, command, arguments) = (
        path.display(),
        invocation::command("judge"),
        replay.join(" "),
    );
    print(&say!(
        "saved {path} and its .ans\nreplay: {command} {arguments}\n",
        "这组数据已存为 {path}，答案在同名的 .ans 里\n重新评测：{command} {arguments}\n"
    ))
}
