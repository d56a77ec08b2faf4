//! The files in `scripts/`. They call cargo, so this is a test binary of its own.

mod common;

use assert_cmd::Command;
use common::Desk;
use predicates::str::{contains, ends_with};
use std::env::{self, consts::EXE_SUFFIX};
use std::fs;

fn script(name: &str, desk: &Desk) -> Command {
    let extension = if cfg!(windows) { "cmd" } else { "" };
    let path = judge::base::checkout::workspace()
        .join("scripts")
        .join(name)
        .with_extension(extension);
    let mut command = Command::new(path);
    command.envs(common::SETTINGS);
    command.current_dir(desk.path("")).env_remove("MSYSTEM");
    command
}

/// A script whose cargo is the puppet, which finds the tools built already.
fn with_fake_cargo(name: &str, desk: &Desk, status: i32) -> Command {
    let tools = desk.path(&format!("built 好/debug/judge{EXE_SUFFIX}"));
    if !tools.exists() {
        desk.puppet("bin/cargo", "");
        fs::create_dir_all(tools.parent().unwrap()).unwrap();
        common::copy_executable(env!("CARGO_BIN_EXE_judge"), &tools);
    }
    let mut command = script(name, desk);
    command
        .env("PATH", desk.bin_first())
        .env("CARGO_TARGET_DIR", desk.path("built 好"));
    command.env(
        "PUPPET",
        format!("print {}\n;exit {status}", tools.display()),
    );
    command
}

#[test]
fn every_script_passes_on_its_arguments_and_its_status() {
    let desk = Desk::new();
    for name in ["data", "grade", "judge", "stress"] {
        let help = with_fake_cargo(name, &desk, 0).arg("--help").assert();
        let usage = format!("Usage: scripts{}{name}", std::path::MAIN_SEPARATOR);
        help.success().stdout(contains(usage));
    }
    desk.write_case("my 数据/1", "1 1\n*\n", "0\n");
    for (folder, status) in [("my 数据", 1), ("missing", 2)] {
        with_fake_cargo("data", &desk, 0)
            .args(["check", "noip-mine", folder])
            .assert()
            .code(status);
    }
    let own_cases = with_fake_cargo("data", &desk, 0)
        .args(["check", "pta-mine"])
        .env("CARGO_MANIFEST_DIR", desk.path(""))
        .assert();
    own_cases.success();
}

#[test]
fn a_failed_build_is_status_2() {
    with_fake_cargo("judge", &Desk::new(), 101)
        .arg("--help")
        .assert()
        .code(2);
}

#[test]
#[ignore = "needs sh, and builds the tools again"]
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
    let mut command = script("judge", &desk);
    command
        .args(["pta-mine", "echo", "--data", "data"])
        .env_remove("RUSTUP_TOOLCHAIN");
    command
        .env("RUSTC", "no-such-rustc")
        .assert()
        .success()
        .stdout(ends_with("pta-mine: 1 AC\n"));
}

#[test]
fn without_cargo_a_script_says_what_to_install() {
    let (desk, inherited) = (Desk::new(), env::var_os("PATH").unwrap());
    let lacks_cargo =
        |folder: &std::path::PathBuf| !folder.join(format!("cargo{EXE_SUFFIX}")).exists();
    let mut path: Vec<_> = env::split_paths(&inherited).filter(lacks_cargo).collect();
    if cfg!(unix) {
        // The two tools that a script needs may share cargo's folder.
        for tool in ["dirname", "readlink"] {
            desk.script(
                &format!("bin/{tool}"),
                &format!("PATH=/usr/bin:/bin exec {tool} \"$@\""),
            );
        }
        path.push(desk.path("bin"));
    }
    let run = script("judge", &desk)
        .env("PATH", env::join_paths(path).unwrap())
        .assert();
    run.code(2).stderr(contains("Install Rust"));
}
