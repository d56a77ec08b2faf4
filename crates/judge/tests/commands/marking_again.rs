//! What a kept mark rests on, and what a second run keeps of the first.

use crate::common::{Desk, run};
use crate::contests::{contest, right, too_long};
use assert_cmd::assert::Assert;
use predicates::str::contains;

/// Takes these steps, and then does as the machine's.
fn wrap_gcc(desk: &Desk, steps: &str) {
    let script = format!("{steps}\nPATH=${{PATH#*:}} exec gcc \"$@\"");
    desk.script("bin/gcc", &script);
}

fn grade(desk: &Desk) -> Assert {
    desk.command(&["grade", "c", "--out", "o", "--unconfined"])
        .env("PATH", desk.bin_first())
        .assert()
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs gcc")]
fn a_compile_error_does_not_outlast_its_compiler() {
    let desk = contest();
    desk.write("c/source/li/coin.c", right("coin") + "// new");
    wrap_gcc(
        &desk,
        "[ $1 = --version ] && echo old && exit; grep -q new main.c && exit 1",
    );
    grade(&desk).success().stdout(contains("li      CE"));
    wrap_gcc(&desk, "");
    grade(&desk).success().stdout(contains("li, coin: 0 → 100"));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs gcc")]
fn a_case_that_changes_during_a_run_leaves_no_mark() {
    let desk = contest();
    desk.write("c/source/li/coin.c", right("coin"));
    desk.write("c/source/li/tree.c", right("tree"));
    let answer = desk.path("c/data/coin/coin2.ans");
    wrap_gcc(&desk, &format!("echo 0 > '{}'", answer.display()));
    grade(&desk)
        .code(2)
        .stdout(contains("li       ?   100   100+"))
        .stderr(contains("coin2.ans was changed during this run"));
    desk.write("c/data/coin/coin2.ans", "42\n");
    wrap_gcc(&desk, "");
    grade(&desk).success().stdout(contains("li, coin: ? → 100"));
}

#[test]
fn the_judge_tells_its_version() {
    let line = format!("judge {}\n", env!("CARGO_PKG_VERSION"));
    run(&Desk::new(), "--version").success().stdout(line);
}

#[test]
fn other_marks_keep_the_whole_of_what_they_replace() {
    let desk = contest();
    desk.write("c/source/li/coin.c", too_long(""));
    run(&desk, "grade c --out o").success();
    let names = ["marks.csv", "marks.html", "pupils/li.html", "results.json"];
    let first = names.map(|name| desk.read(&format!("o/{name}")));
    desk.write(
        "c/contest.yaml",
        "corrections: [{pupil: li, problem: coin, mark: 5}]",
    );
    run(&desk, "grade c --out o").stderr(contains("are kept in o/earlier/1\n").count(1));
    run(&desk, "grade c --out o").success();
    let kept = names.map(|name| desk.read(&format!("o/earlier/1/{name}")));
    assert_eq!(kept, first);
    assert!(!desk.path("o/earlier/2").exists());
}

#[test]
fn a_folder_that_cannot_be_written_is_refused_before_any_marking() {
    let desk = contest();
    desk.write("c/source/li/coin.c", too_long(""));
    for obstacle in ["pupils", "earlier", "marks.csv/file"] {
        desk.write(&format!("o/{obstacle}"), "");
        run(&desk, "grade c --out o").code(2).stdout("");
        assert!(!desk.path("o/results.json").exists());
        std::fs::remove_dir_all(desk.path("o")).unwrap();
    }
}
