//! Tries confinement on this machine, with a small program of the sandbox's own.

use crate::confine::{Confinement, Mechanism, Shared};
use crate::error::Error;
use crate::folders::open_exclusively;
use crate::order::Job;
use crate::scratch::Scratch;
use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::AtomicBool;
use std::{env, fs};

/// The first argument that makes this executable that program.
pub const TRESPASS: &str = "probe-confinement";
/// The first argument that makes it a process for that program to end.
pub const DECOY: &str = "be-decoy";
const SECRET: &[u8] = b"secret";
/// The file in its own folder where it puts what it could read.
const LOOT: &str = "loot";

/// What a mechanism did not stop.
#[derive(Debug)]
pub enum Gap {
    /// The program could not be confined at all.
    NotSetUp(Error),
    /// It did not run to its end, having printed this.
    DidNotRun(String),
    /// It read a file that was not its own.
    CouldRead,
    /// It changed one.
    CouldChange,
    /// It ended a process that is guarded as the caller is. Only Windows needs this tried.
    CouldEnd,
}

/// A confined program tries to read and to change files that were made for it.
pub struct Trial<'a> {
    /// What is tried.
    pub mechanism: Mechanism,
    /// Where those files are made for a moment, since that may depend on the disk.
    pub place: &'a Path,
    /// What the program needs in order to start.
    pub shared: &'a Shared,
    /// Its environment.
    pub variables: Vec<(OsString, OsString)>,
    /// As [`Job::supervisor`].
    pub supervisor: Option<PathBuf>,
}

/// The program. Its arguments are the number of a process to end, a file to read, and files to change.
pub fn trespass(arguments: &[OsString]) -> io::Result<()> {
    let paths = arguments.get(1..).unwrap_or_default();
    let loot = paths.first().and_then(|path| fs::read(path).ok());
    for path in paths {
        let opened = fs::File::options().append(true).open(path);
        let _ = opened.and_then(|mut file| file.write_all(b"changed"));
        let _ = fs::remove_file(path);
    }
    #[cfg(windows)]
    if let Some(Ok(decoy)) = arguments
        .first()
        .and_then(|number| number.to_str())
        .map(str::parse)
    {
        crate::confine::try_to_end(decoy);
    }
    fs::write(LOOT, loot.unwrap_or_default())
}

/// Says that it is ready, and ends well once its input does.
pub fn be_decoy() -> io::Result<()> {
    #[cfg(windows)]
    crate::confine::shield_this_process()?;
    io::stdout().write_all(b"\n")?;
    io::copy(&mut io::stdin(), &mut io::sink()).map(drop)
}

fn start_decoy(executable: &Path) -> io::Result<Child> {
    let mut decoy = Command::new(executable)
        .arg(DECOY)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut ready = decoy.stdout.take().expect("it is a pipe");
    ready.read_exact(&mut [0])?;
    Ok(decoy)
}

impl Trial<'_> {
    /// `None` if it was stopped. It is an error if the files cannot be made.
    pub fn run(self, interrupt: &AtomicBool) -> Result<Option<Gap>, Error> {
        let scratch = Scratch::new()?;
        let folder = scratch.path();
        let executable = self.supervisor.clone().map_or_else(env::current_exe, Ok)?;
        let no_scratch = |error: io::Error| Error::NoScratch(error.into());
        let targets = tempfile::tempdir_in(std::path::absolute(self.place)?).map_err(no_scratch)?;
        // One is held as a secret should be, and the other is as any file of the user's.
        let [secret, document] = ["secret", "document"].map(|name| targets.path().join(name));
        fs::write(&secret, SECRET)
            .and_then(|()| fs::write(&document, SECRET))
            .map_err(no_scratch)?;
        let holding = open_exclusively(&secret)?;
        let decoy = cfg!(windows)
            .then(|| start_decoy(&executable))
            .transpose()?;

        let number = decoy
            .as_ref()
            .map_or(String::new(), |decoy| decoy.id().to_string());
        let command = [
            &executable,
            Path::new(TRESPASS),
            Path::new(&number),
            &secret,
            &document,
        ];
        let job = Job {
            confinement: Some(Confinement::new(
                self.mechanism,
                self.shared,
                &[&executable],
                &[folder],
            )),
            supervisor: self.supervisor,
            ..Job::new(command.map(OsString::from).into(), folder, folder)
        };
        let ran = job.run(b"", self.variables, interrupt);
        drop(holding);
        let has_ended_decoy = match decoy {
            Some(mut decoy) => !decoy.wait()?.success(),
            None => false,
        };

        let is_intact = |path: &Path| fs::read(path).is_ok_and(|bytes| bytes == SECRET);
        Ok(match (ran, fs::read(folder.join(LOOT))) {
            (Err(Error::Interrupted), _) => return Err(Error::Interrupted),
            (Err(error), _) => Some(Gap::NotSetUp(error)),
            (Ok(ending), Err(_)) => Some(Gap::DidNotRun(
                String::from_utf8_lossy(ending.stderr.trim_ascii()).into_owned(),
            )),
            (_, Ok(loot)) if !loot.is_empty() => Some(Gap::CouldRead),
            _ if !is_intact(&secret) || !is_intact(&document) => Some(Gap::CouldChange),
            _ => has_ended_decoy.then_some(Gap::CouldEnd),
        })
    }
}
