//! A pupil who has only the samples.

use crate::common::{self, Desk, doubler, run};
use assert_cmd::Command;
use predicates::prelude::*;
use predicates::str::contains;

/// `\x04` is the terminal's end of input.
fn on_terminal(desk: &Desk, arguments: &str, typed: &str) -> assert_cmd::assert::Assert {
    let mut command = Command::new("script");
    command.args([
        "-qec",
        &format!("'{}' {arguments}", env!("CARGO_BIN_EXE_judge")),
        "/dev/null",
    ]);
    command
        .envs(common::SETTINGS)
        .env("NO_COLOR", "1")
        .current_dir(desk.path(""))
        .write_stdin(typed)
        .assert()
}

#[test]
#[ignore = "needs util-linux's script, for a terminal"]
fn a_sample_is_asked_for_once_and_only_of_a_person() {
    let desk = Desk::new();
    desk.script("sum", "read a b; echo $((a + b))");
    let asks = || contains("Paste");
    run(&desk, "sum").code(2).stderr(asks().not());
    on_terminal(&desk, "sum | cat", "").stdout(asks().not());
    on_terminal(&desk, "sum", "3\u{a0}4\n\n\x04\x04")
        .success()
        .stdout(asks().and(contains("nothing was compared):\r\n     7")));
    on_terminal(&desk, "sum", "7\n\x04")
        .success()
        .stdout(contains("sum: 1 AC"));
    assert_eq!(
        [desk.read("sum_sample1.in"), desk.read("sum_sample1.ans")],
        ["3 4\n", "7\n"]
    );
    run(&desk, "sum").success();
}

#[test]
#[ignore = "needs gcc and Python"]
fn a_left_over_freopen_fails_under_a_name_of_luogus_and_helpers_see_their_modules() {
    let desk = Desk::with_case("21\n", "42\n");
    desk.write(
        "P1115.c",
        doubler(r#"freopen("P1115.in", "r", stdin); freopen("P1115.out", "w", stdout);"#),
    );
    run(&desk, "P1115.c")
        .code(1)
        .stdout(contains("remove this freopen"));
    run(&desk, "P1115.c --judge csp").success();

    desk.write("tools/dice.py", "import sys\nnumber = sys.argv[1]");
    desk.write("tools/gen.py", "import dice\nprint(dice.number)");
    desk.write("tools/factor.h", "#define FACTOR 2");
    desk.write(
        "tools/right.c",
        format!(
            "#include \"factor.h\"\n{}",
            doubler("").replace("2 * n", "FACTOR * n")
        ),
    );
    run(
        &desk,
        "stress P1115.c --gen tools/gen.py --against tools/right.c --judge csp --cases 5 --seed 1",
    )
    .success();
}
