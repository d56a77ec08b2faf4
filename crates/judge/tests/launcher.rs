//! The files in `scripts/`. They call cargo, so this is a test binary of its own.

mod common;

use assert_cmd::Command;
use common::Desk;
use predicates::str::ends_with;
use std::env;

fn script(desk: &Desk) -> Command {
    let mut command = Command::new(judge::workspace().join("scripts/judge"));
    command.current_dir(desk.path(""));
    command
}

#[test]
#[ignore = "builds the tools again"]
fn a_script_works_inside_another_rust_project() {
    let desk = Desk::with_case("same\n", "same\n");
    desk.write(
        ".cargo/config.toml",
        "[build]\ntarget = \"no-such-target\"\n",
    );
    desk.write(
        "rust-toolchain.toml",
        "[toolchain]\nchannel = \"no-such-channel\"\n",
    );
    desk.script("echo", "cat");
    let mut command = script(&desk);
    command
        .args(["pta-mine", "echo", "--data", "data"])
        .env_remove("RUSTUP_TOOLCHAIN");
    command
        .env("RUSTC", "no-such-rustc")
        .env("CARGO_MANIFEST_DIR", desk.path(""));
    command
        .assert()
        .success()
        .stdout(ends_with("pta-mine: 1 AC\n"));
}

#[test]
fn a_failed_build_is_status_2_and_cargo_is_never_told_of_rustc() {
    let desk = Desk::new();
    desk.script("bin/cargo", "echo \"$RUSTC $*\" >&2; exit 101");
    let path = format!(
        "{}:{}",
        desk.path("bin").display(),
        env::var("PATH").unwrap()
    );
    let run = script(&desk).env("PATH", path).env("RUSTC", "old").assert();
    run.code(2)
        .stderr(" run --quiet --package judge -- locate\n");
}
