//! How a source file becomes a command.

use crate::difference::printable;
use crate::problems::Problem;
use anyhow::{Context, Result};
use itertools::Itertools;
use std::ffi::OsString;
use std::path::{self, Path};
use std::process::Command;
use std::{env, fs};

/// A row of the table. In a command, `{name}` is the copied source's name without its extension,
/// `{dir}` its folder, `{flags}` the real judge's rustc flags and `{printed}` the build's output.
pub struct Language {
    pub extension: &'static str,
    build: &'static [&'static str],
    run: &'static [&'static str],
}

const NATIVE: &[&str] = &["{dir}/main"];

pub const RUST: Language = Language {
    extension: "rs",
    build: &["rustc", "{flags}", "{name}.rs", "-o", "main"],
    run: NATIVE,
};

pub const LANGUAGES: [Language; 6] = [
    RUST,
    Language {
        extension: "c",
        build: &[
            "gcc",
            "-O2",
            "-DONLINE_JUDGE",
            "{name}.c",
            "-o",
            "main",
            "-lm",
        ],
        run: NATIVE,
    },
    Language {
        extension: "cpp",
        build: &["g++", "-O2", "-DONLINE_JUDGE", "{name}.cpp", "-o", "main"],
        run: NATIVE,
    },
    // Left alone, the JVM sizes its heap by the machine and outgrows the problems' limits.
    Language {
        extension: "java",
        build: &["javac", "-encoding", "UTF-8", "{name}.java"],
        run: &[
            "java",
            "-XX:+UseSerialGC",
            "-Xmn4m",
            "-XX:TieredStopAtLevel=1",
            "-XX:-UsePerfData",
            "-cp",
            "{dir}",
            "{name}",
        ],
    },
    // Runs the interpreter itself: a version manager's shim can cost a third of PTA's limit.
    Language {
        extension: "py",
        build: &[
            "python3",
            "-c",
            "import py_compile, sys; py_compile.compile('{name}.py') or sys.exit(1); print(sys.executable)",
        ],
        run: &["{printed}", "{dir}/{name}.py"],
    },
    Language {
        extension: "pas",
        build: &["fpc", "-O2", "-dONLINE_JUDGE", "{name}.pas", "-omain"],
        run: NATIVE,
    },
];

/// The command that runs the solution, or the compiler's complaint.
pub type Built = Result<Vec<OsString>, String>;

impl Language {
    /// Builds `source` in `folder`. An error means that the compiler could not be started.
    pub fn build(
        &self,
        problem: &Problem,
        name: &str,
        source: &[u8],
        folder: &Path,
    ) -> Result<Built> {
        fs::write(folder.join(name).with_extension(self.extension), source)?;
        let compiler = match self.build[0] {
            "rustc" => rustc()?,
            other => other.into(),
        };
        let arguments = self.build[1..].iter().flat_map(|&word| match word {
            "{flags}" => problem
                .rustc_flags
                .iter()
                .map(|&flag| flag.to_owned())
                .collect(),
            _ => vec![word.replace("{name}", name)],
        });
        let output = Command::new(&compiler)
            .args(arguments)
            .current_dir(folder)
            .output();
        let output = output.with_context(|| {
            format!(
                "cannot run {}, which .{} files need",
                compiler.display(),
                self.extension
            )
        })?;
        if !output.status.success() {
            return Ok(Err(printable(&[output.stdout, output.stderr].concat())
                .iter()
                .take(40)
                .join("\n")));
        }
        let (folder, printed) = (
            folder.to_string_lossy(),
            String::from_utf8_lossy(&output.stdout),
        );
        let fill = |word: &&str| {
            word.replace("{name}", name)
                .replace("{dir}", &folder)
                .replace("{printed}", printed.trim())
        };
        Ok(Ok(self.run.iter().map(fill).map_into().collect()))
    }
}

/// `RUSTC`, in a form that still works from another folder.
pub fn rustc() -> Result<OsString> {
    let named = env::var_os("RUSTC")
        .filter(|name| !name.is_empty())
        .unwrap_or("rustc".into());
    let is_path = Path::new(&named).components().count() > 1;
    Ok(if is_path {
        path::absolute(named)?.into()
    } else {
        named
    })
}

/// Compiles a bundle as its judge would, so that a broken one is never handed out.
pub fn ensure_compiles(problem: &Problem, bundle: &str) -> Result<()> {
    let folder = tempfile::tempdir()?;
    match RUST.build(problem, "main", bundle.as_bytes(), folder.path())? {
        Ok(_) => Ok(()),
        // An old compiler may lack the judge's edition, which is no fault of the bundle.
        Err(complaint) if complaint.contains("--edition") => Ok(()),
        Err(complaint) => anyhow::bail!("the bundle does not compile:\n{complaint}"),
    }
}
