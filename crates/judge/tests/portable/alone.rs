//! The executable alone in a folder, with no checkout.

use crate::common::{self, Desk};
use assert_cmd::Command;
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::{contains, ends_with, is_match};
use std::env::consts::EXE_SUFFIX;
use std::fs::File;
use std::io::Read;

fn alone() -> Desk {
    let desk = Desk::new();
    common::copy_executable(
        env!("CARGO_BIN_EXE_judge"),
        &desk.path(&format!("oj{EXE_SUFFIX}")),
    );
    desk
}

fn run(desk: &Desk, arguments: &str) -> Assert {
    let mut command = Command::new(desk.path("oj"));
    command.envs(common::SETTINGS);
    command
        .args(arguments.split(' '))
        .current_dir(desk.path(""));
    command.env_remove("CARGO_MANIFEST_DIR").assert()
}

#[test]
fn it_carries_every_case() {
    let desk = alone();
    for problem in judge::grids::problems::PROBLEMS {
        let cases = judge::packages::load(&judge::data::testdata(problem.name)).unwrap();
        let summary = format!(": {} cases, all legal and right\n", cases.len());
        run(&desk, &format!("data check {}", problem.name))
            .success()
            .stdout(ends_with(summary));
    }
    desk.puppet("my", "print *\n");
    run(&desk, "noip-mine my --case single-mine")
        .success()
        .stdout(contains("built-in noip-mine/"));
    run(
        &desk,
        &format!("grade noip-mine my{EXE_SUFFIX} --case single-mine --unconfined"),
    )
    .stdout(contains("100"));
}

#[test]
#[cfg_attr(unix, ignore = "takes seconds")]
fn what_needs_the_checkout_says_so_and_commands_are_named_as_called() {
    let desk = alone();
    for arguments in ["noip-mine", "stress noip-mine"] {
        run(&desk, arguments)
            .code(2)
            .stderr(contains("needs a checkout"));
    }
    run(&desk, "--help")
        .stdout(contains("coin.cpp --gen").and(contains("bundle").or(contains("bench")).not()));
    let called = |rest: &str| {
        is_match(format!(r#"oj(\.exe)?['"]? {rest}"#))
            .unwrap()
            .and(contains("scripts").not())
    };
    run(&desk, "stress --help").stdout(called("stress PROGRAM"));
    desk.puppet("my", "exit 1");
    run(&desk, "stress noip-mine my --out found").stdout(called("noip-mine my --data found\n"));
}

#[test]
#[cfg_attr(unix, ignore = "takes seconds")]
fn a_zip_is_laid_out_for_hydros_uploader() {
    let names = "mine1.in mine1.out mine2.in mine2.out config.yaml";
    makes_zip(
        "noip-mine --judge hydro",
        names,
        "time: 1000ms\nmemory: 128m\nfilename: mine\n",
    );
}

#[test]
#[ignore = "makes cases for two problems"]
fn without_a_choice_it_is_for_the_problems_first_judge() {
    let names = "mine1.in mine1.out mine2.in mine2.out config.yml";
    makes_zip(
        "noip-mine",
        names,
        "\nmine2.in:\n  timeLimit: 1000\n  memoryLimit: 131072\n",
    );
    let names = "Input/1.in Output/1.out Input/2.in Output/2.out Config.ini";
    makes_zip(
        "xmu-gomoku",
        names,
        "2\n1.in|1.out|1|50|262144\n2.in|2.out|1|50|262144\n",
    );
}

#[test]
fn a_count_that_the_site_would_refuse_is_refused() {
    let desk = Desk::new();
    for (options, most) in [
        ("noip-mine --judge hydro --count 61", 60),
        ("xmu-gomoku --count 101", 100),
    ] {
        let run = desk
            .command(&["data", "make", "--out", "a.zip"])
            .args(options.split(' '))
            .assert();
        run.code(2)
            .stderr(contains(format!("at most {most} cases")));
        assert!(!desk.path("a.zip").exists());
    }
}

/// The zip has files of these names, and the last ends so.
fn makes_zip(options: &str, names: &str, last: &str) {
    let (desk, program) = (Desk::new(), options.split(' ').next().unwrap());
    let mut make = desk.command(&["data", "make", "--out", "a.zip", "--count", "2"]);
    make.args(options.split(' ')).assert().success();
    make.assert().code(2).stderr(contains("a.zip exists"));
    desk.command(&["data", "check", program, "a.zip"])
        .assert()
        .stdout(format!("{program}: 2 cases, all legal and right\n"));

    let mut zip = zip::ZipArchive::new(File::open(desk.path("a.zip")).unwrap()).unwrap();
    assert_eq!(zip.file_names().collect::<Vec<_>>().join(" "), names);
    let mut text = String::new();
    zip.by_index(zip.len() - 1)
        .unwrap()
        .read_to_string(&mut text)
        .unwrap();
    assert!(text.ends_with(last), "{text}");
}
