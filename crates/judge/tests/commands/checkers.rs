//! Checkers under each convention, tolerances, and today's contest.

use crate::common::{Desk, doubler, run, zipped};
use judge::Certainty::Cause;
use predicates::prelude::*;
use predicates::str::{contains, ends_with};

/// The input is `in`, the answer `ans`, and `my` prints `out`.
fn desk() -> Desk {
    let desk = Desk::with_case("in\n", "ans\n");
    desk.script("my", "read word; echo out");
    desk
}

#[test]
#[cfg_attr(not(unix), ignore = "needs sh")]
fn each_convention_gets_its_files_and_gives_its_verdict() {
    for (convention, files, reply, verdict) in [
        ("testlib", "$1 $2 $3:in out ans", "echo ok fine >&2", "AC"),
        ("testlib", "$1:in", "echo wrong answer no >&2; exit 1", "WA"),
        (
            "testlib",
            "$1:in",
            "echo 'partially correct (0) no' >&2",
            "WA",
        ),
        ("testlib", "$1:in", "echo points 0.25 >&2; exit 7", "PC"),
        (
            "lemon",
            "$1 $2 $3:in out ans",
            "echo $(($4 / 4)) > $5",
            "PC",
        ),
        ("hustoj", "$1 $2 $3:in ans out", "exit 0", "AC"),
        ("hustoj", "$1:in", "exit 1", "WA"),
        ("syzoj", "input user_out answer:in out ans", "echo 25", "PC"),
        ("qduoj", "$1 $2:in out", "exit 0", "AC"),
        ("kattis", "$1 $2 -:in ans out", "exit 42", "AC"),
        ("kattis", "$1:in", "exit 43", "WA"),
    ] {
        let (desk, (files, texts)) = (desk(), files.split_once(':').unwrap());
        desk.script(
            "chk",
            &format!("[ \"$(echo $(cat {files}))\" = '{texts}' ] || kill -9 $$; {reply}"),
        );
        let score = if verdict == "PC" {
            "score: 25 of 100\n"
        } else {
            ""
        };
        run(
            &desk,
            &format!("coin my --judge luogu --checker chk --checker-type {convention}"),
        )
        .stdout(
            contains("the checker chk is run")
                .and(ends_with(format!("{score}coin: 1 {verdict}\n"))),
        );
    }
}

#[test]
fn a_checkers_own_failure_is_never_the_solutions() {
    for (convention, reply, reason) in [
        (
            "testlib",
            "echo FAIL bad answer >&2; exit 3",
            "FAIL bad answer",
        ),
        ("testlib", "exit 0", "gave no verdict"),
        ("hustoj", "kill -SEGV $$", "SIGSEGV"),
        ("lemon", "echo 100 > $5; exit 1", "status 1"),
        ("syzoj", "echo 101", "gave no verdict"),
        ("kattis", "exit 0", "status 0"),
    ] {
        let desk = desk();
        desk.script("chk", reply);
        run(
            &desk,
            &format!("coin my --checker chk --checker-type {convention}"),
        )
        .code(2)
        .stdout("")
        .stderr(contains("the checker chk failed on case only").and(contains(reason)));
    }
}

#[test]
fn a_packages_checker_sees_the_files_beside_it_and_its_message_is_shown() {
    let desk = desk();
    desk.write(
        "p.zip",
        zipped(&[
            (
                "config.yaml",
                "checker_type: kattis\nchecker: {file: v/chk.sh}",
            ),
            (
                "v/chk.sh",
                "#!/bin/sh\ncat words.txt > $3/judgemessage.txt; exit 43",
            ),
            ("v/words.txt", "too short"),
            ("1.in", "1\n"),
            ("1.ans", "OUT\n"),
        ]),
    );
    run(&desk, "coin my --data p.zip").code(1).stdout(
        contains("the package's checker chk.sh is run")
            .and(contains("the checker says: too short"))
            .and(contains("other outputs may be right too")),
    );
    desk.findings("coin my --data p.zip", 1).lack_any(Cause);
}

#[test]
fn stress_and_grade_take_a_tolerance_and_a_checker() {
    let desk = Desk::with_case("1\n", "0.3333333\n");
    desk.script("gen", "echo $1");
    desk.script("my", "read n; echo 0.333");
    desk.script("right", "read n; echo 0.3333333");
    desk.script("chk", "echo points 0.5 >&2");
    let stress = "stress coin my --gen gen --against right --cases 3";
    run(&desk, &format!("{stress} --tolerance 1e-3")).success();
    run(&desk, &format!("{stress} --tolerance 1e-4"))
        .code(1)
        .stdout(ends_with(" --tolerance 1e-4\n"));
    run(&desk, "grade coin my --data data --checker chk").stdout(contains("50  1 PC"));
}

#[test]
#[ignore = "needs g++ and Python, and takes seconds"]
fn a_checker_is_compiled_once_and_says_where_to_get_testlib() {
    let desk = desk();
    desk.write(
        "chk.cpp",
        "#include \"testlib.h\"\nint main() { fputs(VERDICT, stderr); }",
    );
    let judge = || {
        desk.command(&["coin", "my", "--checker", "chk.cpp", "--unconfined"])
            .env("XDG_CACHE_HOME", desk.path("cache"))
            .env("PATH", desk.bin_first())
            .assert()
    };
    judge()
        .code(2)
        .stderr(contains("needs testlib.h; get it from").and(contains("beside chk.cpp")));
    desk.write(
        "data/lib/testlib.h",
        "#include <cstdio>\n#define VERDICT \"ok\"",
    );
    desk.script(
        "bin/g++",
        &format!(
            "echo \"$*\" >> '{}'; PATH=${{PATH#*:}} exec g++ \"$@\"",
            desk.path("log").display()
        ),
    );
    judge().success();
    judge().success();
    assert_eq!(desk.read("log").matches("main.cpp").count(), 1);

    desk.write("chk.py", "raise ValueError('no')");
    run(&desk, "coin my --checker chk.py --checker-type hustoj")
        .code(2)
        .stderr(contains("ValueError"));
}

#[test]
#[ignore = "needs g++, and takes seconds"]
fn todays_contest_optimises_and_counts_declared_memory() {
    let desk = Desk::with_case("21\n", "42\n");
    let solution = doubler(
        r#"freopen("twice.in", "r", stdin); freopen("twice.out", "w", stdout); data[rand()%2] = 1;"#,
    );
    let start = "#include <iterator>\n#ifndef __OPTIMIZE__\n#error\n#endif\nusing namespace std;\n";
    for (size, verdict) in [("9", "AC"), ("100000000", "MLE")] {
        desk.write("twice.cpp", format!("{start}int data[{size}];\n{solution}"));
        run(&desk, "twice.cpp --judge csp").stdout(ends_with(format!("twice: 1 {verdict}\n")));
    }
    desk.write("twice.c", format!("int data[9];\n{solution}"));
    run(&desk, "twice.c")
        .success()
        .stdout(contains("takes only C++"));
}
