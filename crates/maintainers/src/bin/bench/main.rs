//! `scripts/bench`. Given any other argument this is the judge, so that what is timed is optimised as this is.

#[cfg(target_os = "linux")]
mod meter;
#[cfg(target_os = "linux")]
mod row;
#[cfg(target_os = "linux")]
mod table;
#[cfg(target_os = "linux")]
mod waiting;

use std::env;
use std::process::ExitCode;

fn main() -> ExitCode {
    match env::args_os().nth(1) {
        Some(first) if first == "--help" || first == "-h" => {
            println!(
                "Measure the submissions beside plain C, and the judge (Linux only)\n\nUsage: scripts/bench"
            );
            ExitCode::SUCCESS
        }
        Some(_) => judge::commands::main(),
        None => match measure() {
            Ok(()) => ExitCode::SUCCESS,
            Err(error) => {
                eprintln!("error: {error:#}");
                ExitCode::from(2)
            }
        },
    }
}

fn measure() -> anyhow::Result<()> {
    #[cfg(target_os = "linux")]
    return table::print();
    #[cfg(not(target_os = "linux"))]
    anyhow::bail!("bench runs only on Linux, since it needs valgrind")
}
