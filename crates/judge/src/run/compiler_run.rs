//! One run of a compiler, under limits.

use super::budget::JobKind;
use super::compilers::{self, Compiler};
use super::job::{self, Company};
use super::reason::Reason;
use super::source::Source;
use super::{confine, environment};
use crate::base::bilingual::Bilingual;
use crate::base::files;
use crate::base::units::MIB;
use crate::languages::Startup;
use crate::problem::private::Private;
use anyhow::{Context, Result};
use itertools::Itertools;
use sandbox::{Ending, Job};
use std::ffi::OsString;
use std::path::Path;

/// More than any real judge allows, so that a slow laptop gets no CE for being slow.
const COMPILE_SECONDS: u64 = 30;
const COMPILE_MEMORY: u64 = 2048 * MIB;

/// How a compiler's run went.
pub enum Compiled {
    /// With all that it printed.
    Succeeded(Vec<u8>),
    Failed(Vec<u8>),
    /// With a sentence on the limit that it broke.
    Stopped(Bilingual),
}

/// Runs the compiler of `source`'s language in `folder`. It may also read `cached`.
pub fn run(
    source: &Source,
    private: &Private,
    compiler: &Compiler,
    arguments: Vec<OsString>,
    folder: &Path,
    cached: Option<&Path>,
) -> Result<Compiled> {
    let language = source.language().expect("only a text is compiled");
    let mut variables = environment::for_compiler();
    variables.extend(compilers::xcode_sdk().map(|sdk| ("SDKROOT".into(), sdk.into())));
    let mut command: Vec<OsString> = vec![compiler.path.clone().into()];
    command.extend(compiler.flags.iter().map_into());
    if cfg!(windows) && language.is_c_or_cpp() {
        environment::find_dlls_beside(&mut variables, &compiler.path);
        // Under "Program Files", some builds of gcc cut the path of their manifest at the blank and
        // cannot link. So they find an empty one here first.
        files::write_scratch(&folder.join("default-manifest.o"), b"")?;
        command.push("-B./".into());
    }
    command.extend(arguments);
    let streams = source.new_folder()?;
    let mut job = Job::new(command, streams.path(), folder);
    job.limits.cpu_ms = COMPILE_SECONDS * 1000;
    job.memory = COMPILE_MEMORY;
    job.limits.maps_freely = matches!(language.facts().start, Startup::Class(_));
    job.confinement = confine::of(
        source,
        private,
        cached.as_slice(),
        &[folder, streams.path()],
    )?;
    let launch = job::Launch {
        stdin: b"",
        variables,
        budget: &source.budget,
        kind: JobKind::Compiler,
        company: Company::Any,
    };
    let name = &source.name;
    let ending = job::run(&mut job, launch)
        .with_context(|| say!("compiling {name}", "编译 {name} 时出错"))?;
    Ok(conclusion(&job, ending))
}

fn conclusion(job: &Job, ending: Ending) -> Compiled {
    let log = [&ending.stdout[..], &ending.stderr].concat();
    let [memory, size] = [job.memory, job.limits.file_size].map(|bytes| bytes / MIB);
    if let Some(reason) = Reason::of_unruly(ending.end) {
        return Compiled::Stopped(both!(
            "compiling was stopped: {reason}",
            "编译已中止：{reason}。"
        ));
    }
    match ending.status() {
        _ if ending.cost.memory > job.memory => Compiled::Stopped(both!(
            "compiling was stopped: it took over {memory} MiB of memory",
            "编译占用的内存超过了 {memory} MiB，已中止。"
        )),
        _ if ending.flooded => Compiled::Stopped(both!(
            "compiling was stopped: it took over {size} MiB in files",
            "编译生成的文件超过了 {size} MiB，已中止。"
        )),
        None => Compiled::Stopped(both!(
            "compiling was stopped: it took over {COMPILE_SECONDS} s of time",
            "编译用时超过了 {COMPILE_SECONDS} 秒，已中止。"
        )),
        Some(0) => Compiled::Succeeded(log),
        Some(_) => Compiled::Failed(log),
    }
}
