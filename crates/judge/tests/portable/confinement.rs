//! What confinement holds on every system, as far as Wine enforces it.

use crate::common::{Desk, is_wine, run};
use predicates::str::contains;
use std::env::consts::EXE_SUFFIX;

#[test]
fn the_contests_and_the_outputs_files_can_be_neither_read_nor_changed() {
    let desk = Desk::with_case("1\n", "2\n");
    let [answer, results] = ["data/only.ans", "out/results.json"].map(|name| desk.path(name));
    let (answer, results) = (answer.display(), results.display());
    desk.puppet("reader", &format!("try-to-copy {answer}"));
    desk.puppet(
        "spoiler",
        &format!("try-to-change {answer};try-to-remove {answer}"),
    );
    desk.puppet("spy", &format!("try-to-copy {results}"));
    let class = ["reader", "spoiler", "spy"]
        .map(|name| format!("{name}{EXE_SUFFIX}"))
        .join(" ");
    // Hydro gives RE where `mine.out` is missing, and WA where it is wrong.
    let options = "--data data --judge hydro --time-limit 9000";
    run(
        &desk,
        &format!("grade noip-mine {class} {options} --out out"),
    )
    .stdout(contains("0  1 RE").count(3));
    assert_eq!(desk.read("data/only.ans"), "2\n");

    run(&desk, &format!("noip-mine reader {options} --unconfined")).stdout(contains("1 AC"));
    run(&desk, &format!("noip-mine spy {options} --unconfined")).stdout(contains("1 WA"));
    run(&desk, &format!("noip-mine spoiler {options} --unconfined"));
    assert!(!desk.path("data/only.ans").exists());
}

#[test]
#[cfg(windows)]
fn a_solution_does_not_hold_the_privilege_to_shut_down() {
    let desk = Desk::with_case("", "shutdown: false\n");
    desk.puppet("my", "print-rights");
    let judge = "pta-mine my --data data --time-limit 9000";
    run(&desk, judge).success();
    run(&desk, &format!("{judge} --unconfined")).stdout(contains("shutdown: true"));
}

#[test]
fn grade_runs_only_where_the_users_files_cannot_be_changed() {
    let desk = Desk::with_case("", "");
    desk.write("document", "mine");
    desk.puppet(
        "li",
        &format!("try-to-change {}", desk.path("document").display()),
    );
    let graded = desk
        .command(&[])
        .args(["grade", "one", &format!("li{EXE_SUFFIX}")])
        .assert();
    if is_wine() {
        graded.code(2).stderr(contains("could change a file"))
    } else {
        graded.success()
    };
    assert_eq!(desk.read("document"), "mine");

    run(&desk, "one li --unconfined");
    assert_ne!(desk.read("document"), "mine");
}
