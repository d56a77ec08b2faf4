//! `--thorough`: faults that pass by luck, and sound solutions that must pass.

use crate::common::findings::doubler_findings;
use crate::common::{Desk, doubler, judge_doubler, plain_c};
use predicates::prelude::*;
use predicates::str::{contains, ends_with};

/// Passes plainly, with one line of advice, and fails the checks of both scripts with this fault.
#[track_caller]
fn passes_by_luck(program: &str, edits: &[(&str, &str)], fault: &str) {
    let desk = Desk::new();
    let mut source = plain_c(program);
    for (right, wrong) in edits {
        assert!(source.contains(right));
        source = source.replace(right, wrong);
    }
    desk.write("my.c", source);
    desk.command(&["judge", program, "my.c"])
        .assert()
        .success()
        .stdout(contains("--thorough").count(1));
    let thorough = desk
        .command(&["judge", program, "my.c", "--thorough"])
        .assert();
    thorough.code(1).stdout(
        contains(fault)
            .count(1)
            .and(predicates::str::is_match(r"(?m)^[a-z-]+: \d+ AC(, \d+ faults?)?$").unwrap()),
    );

    let stress = desk
        .command(&[
            "stress",
            program,
            "my.c",
            "--thorough",
            "--seed",
            "1",
            "--out",
            "found",
        ])
        .assert();
    stress
        .code(1)
        .stdout(contains(fault).and(ends_with("--data found --thorough\n")));
    desk.command(&["judge", program, "my.c", "--data", "found", "--thorough"])
        .assert()
        .code(1);
}

#[test]
#[ignore = "needs gcc 12 and its sanitizers"]
fn reading_outside_an_array_is_named_with_its_line() {
    passes_by_luck(
        "noip-mine",
        &[("c >= 0 && ", "")],
        "my.c:16: index -1 is out of bounds",
    );
}

#[test]
#[ignore = "needs gcc 12 and its sanitizers"]
fn an_unset_variable_is_named() {
    passes_by_luck(
        "xmu-gomoku",
        &[("change = 0", "change")],
        "memory that it never set",
    );
    let source = doubler(
        "int sum; for (int i = getchar() - '2'; i < 1; i++) sum += ungetc('2', stdin) - '2'; if (sum) return 0;",
    );
    judge_doubler("pta-mine", "a.c", &source, &["--thorough"])
        .code(1)
        .stdout(contains(": a.c:4: it uses memory").and(contains("`sum`")));
}

#[test]
#[ignore = "needs gcc 12 and its sanitizers"]
fn an_unset_block_from_malloc_is_found() {
    let source = doubler("int *volatile cells = malloc(4000); if (cells[500]) return 0;");
    judge_doubler("pta-mine", "a.c", &source, &["--thorough"])
        .code(1)
        .stdout(contains("never set"));
}

#[test]
#[ignore = "needs gcc, and runs both scripts on every case"]
fn skipping_one_character_at_a_line_end_is_found() {
    let by_character = "for (int c = (getchar(), 0); c < columns; c++) field[row][c] = getchar();";
    passes_by_luck(
        "noip-mine",
        &[(
            "if (scanf(\"%s\", field[row]) != 1) return 1;",
            by_character,
        )],
        "with CRLF line ends",
    );
}

#[test]
#[ignore = "needs gcc, and takes seconds"]
fn crlf_is_tried_only_where_the_judge_passes_it_on() {
    let source = "#include <stdio.h>\nint main(void) { getchar(); getchar(); if (getchar() == 10) puts(\"42\"); }";
    judge_doubler("pta-mine", "a.c", source, &["--thorough"]).code(1);
    judge_doubler("xmu-gomoku", "a.c", source, &["--thorough"]).success();
}

#[test]
#[ignore = "needs gcc 12 and its sanitizers"]
fn warnings_leaks_and_a_slow_checked_build_are_no_faults() {
    let slow = "#ifdef __SANITIZE_ADDRESS__\nfor (;;);\n#endif";
    let source = doubler(&format!(
        "char *volatile lost = malloc(9); lost = 0; if (lost); 1;\n{slow}"
    ));
    let desk = Desk::with_case("21\n", "42\n");
    desk.write("a.c", source);
    let found = desk.findings("pta-mine a.c --data data --thorough --time-limit 100", 0);
    assert_eq!(found.lack_notes().kinds(), []);
}

#[test]
#[ignore = "needs gcc 12 and its sanitizers"]
fn right_solutions_in_c_and_rust_pass() {
    for program in ["noip-mine", "pta-mine", "xmu-gomoku"] {
        let short =
            judge::base::checkout::workspace().join(format!("crates/{program}/submission.rs"));
        for source in [judge::base::checkout::plain_c_source(program), short] {
            let desk = Desk::new();
            let file = source.file_name().unwrap().to_str().unwrap();
            desk.write(file, std::fs::read(&source).unwrap());
            desk.findings(&format!("{program} {file} --thorough"), 0)
                .lack_notes();
        }
    }
}

#[test]
#[ignore = "needs g++, a JDK, python3 and fpc"]
fn right_solutions_in_the_other_languages_pass() {
    let cpp = "#include <bits/stdc++.h>\nint main() { std::string s; std::cin >> s; std::vector<int> v(2, std::stoi(s)); std::cout << v[0] + v[1]; }";
    let java = "class Main { public static void main(String[] a) { System.out.println(2 * new java.util.Scanner(System.in).nextInt()); } }";
    for (file, source) in [
        ("a.cpp", cpp),
        ("a.java", java),
        ("a.py", "print(2 * int(input()))"),
        (
            "a.pas",
            "procedure p; var n: longint; begin readln(n); writeln(2 * n) end; begin p end.",
        ),
    ] {
        let found = doubler_findings(&format!("pta-mine {file} --thorough"), source, 0);
        assert_eq!(found.lack_notes().kinds(), []);
    }
}
