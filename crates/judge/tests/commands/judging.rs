//! `scripts/judge`: every verdict and exit status.

use crate::common::{self, Desk, plain_c};
use assert_cmd::assert::Assert;
use judge::grids::problems::PROBLEMS;
use predicates::prelude::*;
use predicates::str::{contains, ends_with, is_match, starts_with};

const PTA_ANSWER: &str = "Field #1:\n*1\n";

/// Judges a shell script on one case that has this answer.
fn judge_script(program: &str, answer: &str, body: &str, options: &[&str]) -> Assert {
    let desk = Desk::with_case("1 2\n*?\n", answer);
    desk.script("my solution", body);
    desk.command(&["judge", program, "my solution", "--data", "data"])
        .args(options)
        .assert()
}

fn judge_c(program: &str, main: &str) -> Assert {
    let desk = Desk::with_case("1 2\n*?\n", "*1\n");
    desk.write(
        "a.c",
        format!("#include <stdio.h>\n#include <stdlib.h>\nint main(void) {{ {main} }}"),
    );
    desk.command(&["judge", program, "a.c", "--data", "data"])
        .assert()
}

#[test]
#[ignore = "takes seconds"]
fn with_no_arguments_every_submission_is_judged() {
    let mut run = Desk::new()
        .command(&["judge", "--time-limit", "10000"])
        .assert()
        .success();
    for problem in PROBLEMS {
        run = run.stdout(is_match(format!(r"(?m)^{}: \d+ AC$", problem.name)).unwrap());
    }
    run.stdout(is_match(r"(?m)^AC +sample +\d+ ms +\d+\.\d MiB$").unwrap())
        .stdout(contains("\x1b").not());
}

#[test]
#[ignore = "needs gcc, and takes seconds"]
fn the_plain_c_solutions_are_accepted() {
    for program in ["noip-mine", "pta-mine", "xmu-gomoku"] {
        let desk = Desk::new();
        desk.write("my code/plain one.c", plain_c(program));
        desk.command(&["judge", program, "my code/plain one.c"])
            .assert()
            .success();
    }
}

#[test]
#[ignore = "needs sh, and takes seconds"]
fn a_wrong_answer_shows_the_first_difference() {
    let detail = "     line 2, column 2\n     expected: *1\n     actual:   *2\n                ^\n";
    judge_script("pta-mine", PTA_ANSWER, r"printf 'Field #1:\n*2\n'", &[])
        .code(1)
        .stdout(contains(detail));
    judge_script("noip-mine", "*1\n", "true", &[])
        .code(1)
        .stdout(contains("actual:   (end of output)"));
    judge_script("noip-mine", "*1\n", r"printf '*\377\033'", &[]).stdout(contains(r"*\xff\u{1b}"));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs sh")]
fn a_long_line_is_cut_around_the_difference() {
    let (zeros, shown) = ("0".repeat(90), "0".repeat(32));
    let detail = format!(
        "column 91\n     expected: ...{shown}1\n     actual:   ...{shown}2\n{}^",
        " ".repeat(50)
    );
    judge_script(
        "noip-mine",
        &format!("{zeros}1"),
        &format!("echo {zeros}2"),
        &[],
    )
    .stdout(contains(detail));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs sh")]
fn pta_compares_bytes_unless_lenient() {
    judge_script("pta-mine", PTA_ANSWER, r"printf 'Field #1:\n*1'", &[]).success();
    for (output, shown) in [
        (
            r"Field #1:\n*1\n\n",
            "expected: (end of output)\n     actual:   (empty line)",
        ),
        (r"Field #1: \n*1\n", "actual:   Field·#1:·"),
        (r"Field #1:\r\n*1\r\n", r"actual:   Field·#1:\r"),
    ] {
        let body = format!("printf '{output}'");
        judge_script("pta-mine", PTA_ANSWER, &body, &[])
            .code(1)
            .stdout(starts_with("PE").and(contains(shown)));
        judge_script("pta-mine", PTA_ANSWER, &body, &["--lenient"]).success();
        judge_script("xmu-gomoku", PTA_ANSWER, &body, &[]).success();
    }
}

#[test]
#[ignore = "needs sh, and takes seconds"]
fn leniency_covers_only_the_ends_of_lines_and_of_the_file() {
    for output in [
        r" *1\n11",
        r"* 1\n11",
        r"*1\n\n11",
        r"\n*1\n11",
        r"*1\n11\n0",
    ] {
        judge_script("noip-mine", "*1\n11\n", &format!("printf '{output}'"), &[])
            .code(1)
            .stdout(starts_with("WA"));
    }
}

#[test]
#[ignore = "needs sh and gcc, and takes seconds"]
fn a_runtime_error_shows_the_status_and_the_end_of_standard_error() {
    judge_script(
        "noip-mine",
        "*1\n",
        "echo '*1'; seq 1000 1050 >&2; exit 3",
        &[],
    )
    .code(1)
    .stdout(
        starts_with("RE")
            .and(contains("status: 3"))
            .and(contains("1050")),
    )
    .stdout(contains("1000\n").not());
    judge_c("noip-mine", "abort();")
        .code(1)
        .stdout(starts_with("RE").and(contains("SIGABRT")));
}

#[test]
#[ignore = "needs sh, and takes seconds"]
fn spinning_and_sleeping_exceed_the_time_limit() {
    for (body, reason) in [
        ("while :; do :; done", "of CPU time"),
        ("sleep 600", "still running"),
    ] {
        let run = judge_script("pta-mine", "", body, &["--time-limit", "50"]);
        run.code(1).stdout(starts_with("TLE").and(contains(reason)));
    }
}

#[test]
#[ignore = "needs gcc, and fills much memory"]
fn the_memory_limit_is_the_problems() {
    let hog = |end: &str| {
        format!(
            "volatile char *p = malloc(80 << 20); for (int i = 0; i < 80 << 20; i += 4096) p[i] = 1; {end}"
        )
    };
    judge_c("pta-mine", &hog(r#"puts("*1");"#))
        .code(1)
        .stdout(starts_with("MLE"));
    judge_c("pta-mine", &hog("for (;;);"))
        .code(1)
        .stdout(starts_with("MLE"));
    judge_c("noip-mine", &hog(r#"puts("*1");"#))
        .success()
        .stdout(is_match(r" 8\d\.\d MiB").unwrap());
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs sh")]
fn the_memory_shown_leaves_out_the_judges_own() {
    let desk = Desk::with_case(&"x".repeat(40 << 20), "");
    desk.script("quiet", "true");
    let run = desk
        .command(&["judge", "pta-mine", "quiet", "--data", "data"])
        .assert();
    // The judge holds 40 MiB. What a process has before the solution replaces it varies by a few.
    run.success().stdout(is_match(r" \d\.\d MiB").unwrap());
}

#[test]
#[ignore = "needs sh, and takes seconds"]
fn flooding_any_file_exceeds_the_output_limit() {
    for body in ["yes", "yes > mine.out", "trap '' XFSZ; yes; sleep 600"] {
        judge_script("noip-mine", "", body, &[])
            .code(1)
            .stdout(starts_with("OLE"));
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs gcc")]
fn a_compile_error_shows_the_compilers_words() {
    judge_c("noip-mine", "no_such_name;")
        .code(1)
        .stdout(starts_with("noip-mine: CE").and(contains("no_such_name")));
}

#[test]
#[ignore = "needs gcc, and takes seconds"]
fn pta_and_hydro_refuse_a_long_source() {
    for (program, site, size, is_refused) in [
        ("pta-mine", "pta", 16_384, false),
        ("pta-mine", "pta", 16_385, true),
        ("noip-mine", "hydro", 131_072, false),
        ("noip-mine", "hydro", 131_073, true),
        ("noip-mine", "luogu", 131_073, false),
    ] {
        let source = "int main(void) { return 0; }".to_owned() + &" ".repeat(size - 28);
        let run = common::judge_doubler(program, "a.c", &source, &["--judge", site]);
        let report = String::from_utf8_lossy(&run.get_output().stdout);
        assert_eq!(
            report.contains(&format!("CE\n     the source is {size} bytes")),
            is_refused
        );
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs sh")]
fn cases_run_in_natural_order_with_either_kind_of_answer_file() {
    let desk = Desk::new();
    for (name, text) in [
        ("10.in", "a"),
        ("10.out", "b"),
        ("2.in", "a"),
        ("2.ans", "a"),
        ("2.out", "b"),
    ] {
        desk.write(&format!("my data/{name}"), text);
    }
    desk.script("echo", "cat");
    let run = desk
        .command(&["judge", "pta-mine", "echo", "--data", "my data"])
        .assert();
    run.code(1).stdout(
        is_match(r"^AC +2 .*\nWA +10 ")
            .unwrap()
            .and(ends_with("pta-mine: 1 AC, 1 WA\n")),
    );
}

#[test]
fn status_2_means_that_nothing_was_judged() {
    let desk = Desk::new();
    desk.write("lonely/a.in", "");
    desk.write("empty/notes.txt", "");
    for (arguments, reason) in [
        (&["sudoku"][..], "noip-mine, pta-mine and xmu-gomoku"),
        (&["pta-mine", "--data", "empty"], "no cases"),
        (
            &["pta-mine", "--data", "lonely"],
            "a.in has no .ans or .out file",
        ),
        (&["pta-mine", "--data", "nowhere"], "cannot read nowhere"),
        (&["--data", "lonely"], "PROGRAM"),
        (&["pta-mine", "missing.c"], "cannot read missing.c"),
        (&["pta-mine", "empty/notes.txt"], "is not executable"),
        (&["pta-mine", "--time-limit", "0"], "--time-limit"),
    ] {
        desk.command(&["judge"])
            .args(arguments)
            .assert()
            .code(2)
            .stdout("")
            .stderr(contains(reason));
    }
}

#[test]
fn without_a_source_the_submission_is_judged() {
    let desk = Desk::with_case("", "pasted\n");
    desk.write("crates/grid-core/src/lib.rs", "");
    desk.write(
        "crates/pta-mine/submission.rs",
        r#"fn main() { println!("pasted"); }"#,
    );
    let mut command = desk.command(&["judge", "pta-mine", "--data", "data"]);
    command
        .env("CARGO_MANIFEST_DIR", desk.path("crates/judge"))
        .assert()
        .success();
}
