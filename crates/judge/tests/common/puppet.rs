//! A solution for the tests that need no compiler or shell. It takes steps, with `;` between
//! them, each a word and perhaps an argument. A solution gets no environment, so they stand at the
//! end of its own file, after a zero byte.

use std::hint::black_box;
use std::io::{self, Write};
use std::process::{self, Command};
use std::time::Duration;
use std::{env, fs, thread};

const MIB: usize = 1 << 20;

fn main() -> anyhow::Result<()> {
    let own = fs::read(env::current_exe()?)?;
    let last = own.rsplit(|&byte| byte == 0).next().unwrap_or_default();
    let steps = env::var("PUPPET").or(String::from_utf8(last.to_vec()))?;
    for step in steps.split(';') {
        match step.split_once(' ').unwrap_or((step, "")) {
            ("print", text) => io::stdout().write_all(text.as_bytes())?,
            ("copy-streams", _) => drop(io::copy(&mut io::stdin(), &mut io::stdout())?),
            ("copy-files", _) => drop(fs::copy("mine.in", "mine.out")?),
            ("try-to-copy", path) => drop(fs::copy(path, "mine.out")),
            ("try-to-change", path) => drop(fs::write(path, "changed")),
            ("try-to-remove", path) => drop(fs::remove_file(path)),
            #[cfg(windows)]
            ("print-rights", _) => print_rights(),
            ("exit", status) => process::exit(status.parse()?),
            ("sleep", _) => thread::sleep(Duration::from_secs(600)),
            ("flood", _) => drop(io::copy(&mut io::repeat(b'x'), &mut io::stdout())?),
            ("recurse-mib", depth) => recurse(depth.parse()?),
            ("hold-mib", size) => black_box(vec![1_u8; size.parse::<usize>()? * MIB])
                .leak()
                .fill(2),
            ("leave-child", pid_file) => {
                let child = Command::new(env::current_exe()?)
                    .env("PUPPET", "sleep")
                    .spawn()?;
                fs::write(pid_file, child.id().to_string())?;
            }
            _ => anyhow::bail!("unknown step {step}"),
        }
        io::stdout().flush()?;
    }
    Ok(())
}

#[inline(never)]
fn recurse(depth: usize) {
    let mut frame = [0_u8; MIB];
    black_box(&mut frame);
    if depth > 1 {
        recurse(depth - 1);
    }
    black_box(&mut frame);
}

/// Whether it holds the privilege to shut down.
#[cfg(windows)]
#[expect(unsafe_code)]
fn print_rights() {
    use std::ptr::null_mut;
    use windows_sys::Win32::Security::{GetTokenInformation, TOKEN_QUERY, TokenPrivileges};
    use windows_sys::Win32::System::Threading::{GetCurrentProcess, OpenProcessToken};
    const SHUTDOWN: u32 = 19;
    let (mut token, mut list, mut size) = (null_mut(), [0_u32; 256], 0);
    // SAFETY: the list has as much room as the call is told.
    unsafe {
        OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &mut token);
        GetTokenInformation(
            token,
            TokenPrivileges,
            list.as_mut_ptr().cast(),
            1024,
            &mut size,
        );
    }
    // Their number comes first, and each has three words.
    let mut privileges = list[1..].chunks(3).take(list[0] as usize);
    println!(
        "shutdown: {}",
        privileges.any(|privilege| privilege[0] == SHUTDOWN)
    );
}
