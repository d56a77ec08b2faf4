//! `scripts/bundle`: a program as one file, which is compiled before it is handed out.

use anyhow::{Context, Result, bail, ensure};
use maintainers::bundle::{self, Form};
use maintainers::{rustc, workspace};
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

const HELP: &str = "Print a program as one source file, ready to submit

Usage: scripts/bundle PROGRAM [--short] [--out FILE]

  --short     The short submission, which has the plain reader
  --out FILE  Write to this file; Windows PowerShell's `>` would write UTF-16";

/// Those that the judges use.
const EDITIONS: [&str; 3] = ["2015", "2018", "2024"];

fn main() -> ExitCode {
    match run(env::args_os().skip(1)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn run(mut words: impl Iterator<Item = OsString>) -> Result<()> {
    let mut program = None;
    let mut form = Form::Whole;
    let mut out = None;
    while let Some(word) = words.next() {
        match &*word.to_string_lossy() {
            "-h" | "--help" => return Ok(writeln!(io::stdout(), "{HELP}")?),
            // For the launcher.
            "locate" => return Ok(writeln!(io::stdout(), "{}", env::current_exe()?.display())?),
            "--short" => form = Form::Short,
            "--out" => out = Some(PathBuf::from(words.next().context("--out needs a file")?)),
            joined if joined.starts_with("--out=") => out = Some(joined["--out=".len()..].into()),
            name if program.is_none() && !name.starts_with('-') => program = Some(name.to_owned()),
            other => bail!("{other} is not understood\n\n{HELP}"),
        }
    }
    let program = program.with_context(|| format!("name a program\n\n{HELP}"))?;
    let bundle = bundle::make(&workspace(), &program, form)?;
    ensure_it_compiles(&bundle)?;
    match out {
        Some(path) => {
            save(&bundle, &path).with_context(|| format!("cannot write {}", path.display()))
        }
        None => Ok(io::stdout().write_all(bundle.as_bytes())?),
    }
}

fn ensure_it_compiles(bundle: &str) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let compile = |source: &str, edition: &str| {
        fs::write(folder.path().join("bundle.rs"), source)?;
        let arguments = ["--emit=metadata", "--edition", edition, "bundle.rs"];
        let mut command = Command::new(rustc()?);
        command
            .args(arguments)
            .current_dir(&folder)
            .output()
            .context("cannot run rustc")
    };
    for edition in EDITIONS {
        let compiled = compile(bundle, edition)?;
        // An old compiler lacks the newer editions.
        let is_excused = || {
            Ok::<_, anyhow::Error>(
                edition != EDITIONS[0] && !compile("fn main() {}", edition)?.status.success(),
            )
        };
        ensure!(
            compiled.status.success() || is_excused()?,
            "the bundle does not compile in edition {edition}:\n{}",
            String::from_utf8_lossy(&compiled.stderr)
        );
    }
    Ok(())
}

/// Afterwards the file holds the whole bundle, or else what it held before.
fn save(bundle: &str, path: &Path) -> Result<()> {
    let real = fs::canonicalize(path).or_else(|_| path::absolute(path))?;
    if real.is_file() {
        let within = real
            .strip_prefix(workspace().join("crates").canonicalize()?)
            .unwrap_or("".as_ref());
        ensure!(
            within.iter().all(|part| part != "src"),
            "this would overwrite a source of the project's"
        );
        let old = fs::read(&real)?;
        let is_named_so = real.extension().is_some_and(|own| own == "rs");
        ensure!(
            is_named_so || old.is_empty() || old.starts_with(b"//! "),
            "this would overwrite a file that is not a Rust source"
        );
    } else if real.exists() {
        // Such as /dev/stdout.
        return Ok(fs::write(path, bundle)?);
    }
    let mut draft = tempfile::Builder::new()
        .make_in(real.with_file_name(""), |path| fs::File::create_new(path))?;
    draft.write_all(bundle.as_bytes())?;
    Ok(draft.into_temp_path().persist(real)?)
}
