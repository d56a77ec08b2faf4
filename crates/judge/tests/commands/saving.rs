//! No script loses a user's file, and each can be stopped.

use crate::common::{self, Desk, wait_until};
use assert_cmd::cargo::cargo_bin;
use predicates::str::contains;
use std::process::{Command, Stdio};

#[test]
#[ignore = "takes seconds"]
fn an_input_or_a_file_of_another_kind_is_not_overwritten() {
    let desk = Desk::with_case("1 1\n*\n", "*\n");
    desk.write(
        "more.csv",
        "\u{feff}name,score,verdicts,file,my remarks\r\n",
    );
    for file in [
        "my.cpp",
        "data.zip",
        "notes.txt",
        "class/a.csv",
        "roster.csv",
    ] {
        desk.write(file, "kept");
    }
    for (arguments, file) in [
        ("grade noip-mine my.cpp --csv", "data.zip"),
        ("grade noip-mine my.cpp --csv", "notes.txt"),
        ("grade noip-mine my.cpp --csv", "roster.csv"),
        ("grade noip-mine my.cpp --csv", "more.csv"),
        ("grade noip-mine my.cpp --data data --csv", "data/only.ans"),
        ("grade noip-mine class/a.csv --csv", "class/../class/a.csv"),
    ] {
        let before = desk.read(file);
        let run = desk
            .command(&[])
            .args(arguments.split(' '))
            .arg(file)
            .assert();
        run.code(2).stderr(contains("would overwrite"));
        assert_eq!(desk.read(file), before);
    }
}

#[test]
#[ignore = "takes seconds"]
fn stress_keeps_an_answer_that_has_no_input() {
    let desk = Desk::new();
    desk.puppet("wrong", "print x");
    desk.write("seed-1.ans", "kept");
    let stress = ["stress", "noip-mine", "wrong", "--seed", "1", "--out", "."];
    desk.command(&stress).assert().code(1);
    assert_eq!(desk.read("seed-1.ans"), "kept");
    assert_eq!(desk.read("seed-1-2.ans"), "0\n");
}

fn start(desk: &Desk, arguments: &str) -> std::process::Child {
    let mut command = Command::new(cargo_bin!("judge"));
    command.envs(common::SETTINGS);
    command
        .args(arguments.split(' '))
        .current_dir(desk.path(""));
    command
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap()
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs sh and signals")]
fn the_csv_has_the_finished_rows_after_ctrl_c_or_a_closed_pipe() {
    let earlier = "\u{feff}name,score,verdicts,file\r\na,0,CE,\r\nb,0,CE,\r\n";
    for (is_interrupted, rows) in [(true, "m.csv"), (false, "m.csv"), (true, "m.partial.csv")] {
        let desk = Desk::with_case("1 1\n*\n", "*\n");
        if rows != "m.csv" {
            desk.write("m.csv", earlier);
        }
        desk.script("a", "echo '*'");
        desk.script(
            "b",
            &format!(": > '{}'; sleep 600", desk.path("hangs").display()),
        );
        let mut grade = start(
            &desk,
            "grade noip-mine a b --data data --csv m.csv --time-limit 99999 --unconfined",
        );
        if is_interrupted {
            wait_until(|| desk.path("hangs").exists() && desk.path(rows).exists());
            common::signal("INT", &grade.id().to_string());
        } else {
            drop(grade.stdout.take());
        }
        assert_eq!(grade.wait().unwrap().code(), Some(2));
        assert!(desk.read(rows).ends_with("\r\na,100,1 AC (Luogu),\r\n"));
        if rows != "m.csv" {
            assert_eq!(desk.read("m.csv"), earlier);
            assert!(
                start(&desk, "grade noip-mine a --data data --csv m.csv")
                    .wait()
                    .unwrap()
                    .success()
            );
            assert!(desk.read("m.csv").contains("a,100") && !desk.path(rows).exists());
        }
    }
}

#[test]
#[ignore = "needs Linux's /proc and signals, and takes seconds"]
fn data_stops_on_a_signal_even_in_a_read_that_blocks() {
    let desk = Desk::new();
    desk.write("data/1.ans", "");
    Command::new("mkfifo")
        .arg(desk.path("data/1.in"))
        .status()
        .unwrap();
    for (arguments, signal) in [
        ("data check noip-mine data", "TERM"),
        ("data make pta-mine --out made --count 10000", "INT"),
    ] {
        let mut script = start(&desk, arguments);
        // Its second thread starts once the signals are caught.
        let threads = format!("/proc/{}/task", script.id());
        wait_until(|| std::fs::read_dir(&threads).unwrap().count() > 1);
        common::signal(signal, &script.id().to_string());
        assert_eq!(script.wait().unwrap().code(), Some(2));
    }
    assert!(!desk.path("made").exists());
}
