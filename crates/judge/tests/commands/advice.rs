//! Advice is tried before it is given.

use crate::common::findings::Findings;
use crate::common::{Desk, run};
use crate::contests::{contest, right};
use assert_cmd::assert::Assert;
use judge::Certainty::{Note, Pattern};
use judge::Mistake;
use predicates::prelude::*;
use predicates::str::contains;

/// The source starts on line 2.
fn desk(source: &str, cases: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    for (number, (input, answer)) in (1..).zip(cases) {
        desk.write_case(&format!("data/{number}"), input, answer);
    }
    desk.write("t.cpp", format!("#include <cstdio>\n{source}"));
    desk
}

fn judge(source: &str, cases: &[(&str, &str)]) -> Assert {
    run(&desk(source, cases), "t.cpp --data data").code(1)
}

fn findings(source: &str, cases: &[(&str, &str)]) -> Findings {
    desk(source, cases).findings("t t.cpp --data data", 1)
}

/// A square's area, by the thousand.
const AREAS: &[(&str, &str)] = &[("100\n", "10\n"), ("100000\n", "10000000\n")];

#[test]
#[ignore = "needs g++, and takes seconds"]
fn a_narrowing_that_no_sanitizer_sees_is_found_with_its_line() {
    let main = r#"int main() { int a; scanf("%d", &a); printf("%d\n", square(a) / 1000); }"#;
    judge(
        &format!("int square(long long a) {{ return a * a; }}\n{main}"),
        AREAS,
    )
    .stdout(
        contains("cause: t.cpp:2: a `long long` is returned").and(contains("it scores 100 of 100")),
    );
    let both =
        "long long square(int a) { return a * a; }\nint thousands(int a) { return a / 1000; }\n";
    judge(
        &format!(
            "{both}{}",
            main.replace("square(a) / 1000", "thousands(square(a))")
        ),
        AREAS,
    )
    .stdout(contains("cause: t.cpp:2: a number is too large").and(contains("(also at t.cpp:4)")));
}

#[test]
#[ignore = "needs g++, and takes seconds"]
fn an_overflow_that_changes_no_output_is_only_a_note() {
    let source = "int unused;\nint main() { int a; scanf(\"%d\", &a); unused = a * a; printf(\"%d\\n\", a); }";
    let found = findings(source, &AREAS[1..]);
    assert_eq!(found.lines_of(Mistake::Overflow), [3]);
    assert_eq!(
        found.kinds(),
        [(Note, Mistake::Unknown), (Note, Mistake::Overflow)]
    );
}

#[test]
#[ignore = "needs g++, and takes seconds"]
fn an_assignment_in_a_condition_gets_the_mend_that_passes() {
    let with = |condition: &str| {
        format!(
            "int main() {{ int a, b, c = 0; scanf(\"%d%d\", &a, &b);\nif ({condition}) printf(\"%d\\n\", c); else puts(\"no\"); }}"
        )
    };
    judge(
        &with("c = a + b > 3"),
        &[("2 5\n", "7\n"), ("1 1\n", "no\n")],
    )
    .stdout(
        contains("cause: t.cpp:3: `>` is worked out before `=`")
            .and(contains("`(c = a + b) > 3`"))
            .and(contains("t.cpp:3").count(1)),
    );
    judge(&with("a = b"), &[("2 5\n", "no\n"), ("1 1\n", "0\n")]).stdout(contains(
        "cause: t.cpp:3: a condition has =; a comparison is written `a == b`",
    ));
}

#[test]
#[ignore = "needs g++, and takes seconds"]
fn a_second_mistake_does_not_hide_a_habit() {
    judge(
        r#"int main() { long long a; scanf("%lld", &a); printf("%I64d\n", a); }"#,
        AREAS,
    )
    .stdout(
        contains("cause: t.cpp:2: only Windows knows %I64d")
            .and(contains("it scores 0 of 100; that is not enough")),
    );
}

#[test]
#[ignore = "needs g++, and takes seconds"]
fn input_that_is_left_unread_is_named_only_where_it_is() {
    let sums = [("2\n3 4\n", "7\n"), ("3\n1 1 9\n", "11\n")];
    let printing = |reading: &str| {
        format!(
            "int main() {{ int n, a = 0; scanf(\"%d\", &n); {reading} printf(\"%d\\n\", n + a); }}"
        )
    };
    assert_eq!(
        findings(&printing(""), &sums).kinds()[0],
        (Pattern, Mistake::Reading)
    );
    findings(&printing("scanf(\"%d\", &a);"), &sums).lack(Mistake::Reading);
}

#[test]
#[ignore = "needs g++, and takes seconds"]
fn a_recursion_that_fills_the_stack_is_named() {
    let source = "int bits(int n) {\nif (n == 1) return 1;\nint rest = bits(n / 2);\nreturn rest * rest % 7 + 1; }\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", bits(n)); }";
    judge(source, &[("0\n", "0\n")])
        .stdout(contains("`bits` calls itself until the stack is full"));
}

#[test]
#[ignore = "needs g++, and takes seconds"]
fn a_compile_error_is_explained_from_its_first_error() {
    let source = "int f(int a) { if (a) a++; else }\nint main() { return f(1); }";
    judge(source, AREAS).stdout(contains(
        "cause: t.cpp:2: a value or a statement is missing",
    ));
    findings(source, AREAS).lack(Mistake::MissingReturn);
    let desk = Desk::with_case("1\n", "1\n");
    for file in ["t.cpp", "t.py"] {
        desk.write(file, "\r\n");
        run(&desk, &format!("{file} --data data"))
            .code(1)
            .stdout(contains("cause: the file is empty"));
    }
}

#[test]
#[ignore = "needs g++, and takes seconds"]
fn a_file_of_the_wrong_name_comes_before_the_crash_that_follows() {
    let desk = contest();
    desk.write("coin.cpp", "#include <cstdio>\nint main() { freopen(\"in.txt\", \"r\", stdin);\nint n; if (scanf(\"%d\", &n) != 1) *(volatile int *)0 = 1; }");
    run(&desk, "coin.cpp --data c --judge csp").code(1).stdout(
        contains("cause: coin.cpp:2:")
            .and(contains("in.txt"))
            .and(contains("coin.cpp:").count(1)),
    );
}

#[test]
#[ignore = "needs g++, and takes seconds"]
fn a_name_that_clashes_only_on_linux_is_a_slip() {
    let desk = contest();
    desk.write(
        "c/source/li/coin.cpp",
        format!("#include <string.h>\nint index;\n{}", right("coin")),
    );
    run(&desk, "grade c").stdout(contains("li, coin: 0; 100 with `index` on line 2"));
}

#[test]
#[ignore = "needs gcc, and takes seconds"]
fn explaining_does_not_build_again_what_marking_built() {
    let desk = contest();
    desk.script(
        "bin/gcc",
        &format!(
            "echo \"$@\" >> '{}'; PATH=${{PATH#*:}} exec gcc \"$@\"",
            desk.path("log").display()
        ),
    );
    desk.write(
        "c/source/li/coin.c",
        right("coin").replace("%d\\n", "%I64d\\n"),
    );
    desk.command(&["grade", "c", "--out", "o", "--unconfined"])
        .env("PATH", desk.bin_first())
        .assert()
        .stdout(contains("0; 100 with line"));
    // The source and its mended text.
    assert_eq!(desk.read("log").matches("-static").count(), 2);
}
