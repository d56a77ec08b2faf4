//! Solutions that do not end: where they were, and that the judge does end.

use crate::common::{self, Desk, doubler};
use assert_cmd::Command;
use predicates::prelude::*;
use predicates::str::{contains, ends_with};

fn judge(file: &str, source: &str) -> assert_cmd::assert::Assert {
    let desk = Desk::with_case("21\n", "42\n");
    desk.write(file, source);
    desk.command(&["twice", file, "--judge", "luogu"])
        .assert()
        .code(1)
}

#[rustfmt::skip]
#[test]
#[ignore = "needs gcc's sanitizers, a JDK and python3"]
fn the_line_is_named_and_an_answer_that_was_printed() {
    let java = |body: &str| format!("class Main {{ public static void main(String[] a) throws Exception {{\n{body} }} }}");
    let (running, answered, flooding) = ("it was still running here", "on this case it prints the right answer, and then", "it prints far too much");
    for (file, source, line, cause) in [
        ("a.c", doubler("for (volatile int i = 0; i < 2; i = 0);"), 4, running),
        ("a.cpp", doubler("").replace("n); return 0;", "n); while (getchar() != 'q');"), 5, answered),
        ("a.cpp", doubler("for (;;) printf(\"%999d\", 1);"), 4, flooding),
        ("a.py", "n = 1\nwhile n: pass".into(), 2, running),
        ("a.py", "import time\nprint(42)\ntime.sleep(99)".into(), 3, answered),
        ("a.java", java("while (a.length == 0) {}"), 2, running),
        ("a.java", java("System.out.println(42); Thread.sleep(99999);"), 2, answered),
    ] {
        judge(file, &source).stdout(contains(format!("cause: {file}:{line}: {cause}")));
    }
}

#[test]
#[ignore = "needs sh, and takes seconds"]
fn a_search_whose_runs_hang_is_cut_short_with_a_note() {
    let desk = Desk::with_case("2 2\n*?\n??\n", "*1\n11\n");
    desk.script(
        "my",
        "read size; [ \"$size\" = '2 2' ] || sleep 9999; echo 0",
    );
    let mut command = desk.command(&[
        "noip-mine",
        "my",
        "--data",
        "data",
        "--time-limit",
        "9999999",
    ]);
    command.assert().code(1).stdout(
        contains("the WA, on case only")
            .and(contains("was cut short"))
            .and(ends_with("1 WA\n")),
    );
}

#[test]
#[ignore = "needs util-linux's script, for a terminal"]
fn only_on_a_terminal_three_timeouts_end_the_run() {
    let desk = Desk::new();
    desk.script("spin", "while :; do :; done");
    for number in 1..=5 {
        desk.write_case(&number.to_string(), "", "1");
    }
    let on_terminal = |rest: &str| {
        let line = format!(
            "'{}' spin --time-limit 50 {rest}",
            env!("CARGO_BIN_EXE_judge")
        );
        let mut command = Command::new("script");
        command
            .args(["-qec", &line, "/dev/null"])
            .envs(common::SETTINGS)
            .env("NO_COLOR", "1");
        command.current_dir(desk.path("")).assert()
    };
    on_terminal("")
        .code(1)
        .stdout(contains("with 2 cases not run").and(contains("spin: 3 TLE")));
    for rest in ["--all", "| cat"] {
        on_terminal(rest).stdout(contains("spin: 5 TLE"));
    }
}
