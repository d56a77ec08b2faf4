//! A cause is what was tested, it is said once, and its advice works.

use crate::common::findings::Findings;
use crate::common::{Desk, run};
use judge::Certainty::Cause;
use judge::Mistake;
use predicates::prelude::*;
use predicates::str::contains;

/// The report on C++ whose own text starts on line 2.
fn desk(code: &str, cases: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    for (number, (input, answer)) in (1..).zip(cases) {
        desk.write_case(&number.to_string(), input, answer);
    }
    desk.write("my.cpp", format!("#include <stdio.h>\n{code}"));
    desk
}

fn report(code: &str, cases: &[(&str, &str)]) -> assert_cmd::assert::Assert {
    run(&desk(code, cases), "my.cpp")
}

fn findings(code: &str, cases: &[(&str, &str)]) -> Findings {
    desk(code, cases).findings("my my.cpp --data .", 1)
}

const READ: &str = r#"int main() { int n; scanf("%d", &n);"#;

#[test]
#[ignore = "needs g++'s sanitizers"]
fn the_overflows_that_wider_integers_end_are_one_cause() {
    let hashing = format!(
        "{READ} volatile int h = 7;\nfor (int i = 0; i < 99; i++) h = h * 131 + i;\nprintf(\"%d\", n * n); }}"
    );
    let found = findings(&hashing, &[("70000", "4900000000")]);
    assert_eq!(found.kinds(), [(Cause, Mistake::Overflow)]);
    assert_eq!(found.lines_of(Mistake::Overflow), [4]);
    let twice = format!("{READ}\nvolatile int idle = n * n;\nprintf(\"%d\", n * n); }}");
    report(&twice, &[("70000", "4900000000")]).stdout(
        contains("cause: my.cpp:3: an integer overflows").and(contains("(also at my.cpp:4)")),
    );
    findings(&format!("{READ} puts(\"-1\"); }}"), &[("33", "8589934591")]).lack_any(Cause);
}

#[test]
#[ignore = "needs g++'s sanitizers"]
fn the_smallest_failure_is_shown_though_the_fault_is_in_a_larger_one() {
    report(
        &format!("{READ}\nprintf(\"%d\", n * n - 1); }}"),
        &[("70000", "4900000000"), ("2", "4")],
    )
    .stdout(contains("the WA, on case 2").and(contains(
        "(on case 1; case 2 fails without it, so mending this will not be enough)",
    )));
}

#[test]
#[ignore = "needs g++'s sanitizers"]
fn an_overrun_is_the_cause_of_a_crash_unless_something_else_is() {
    let filling = format!("volatile int a[10]; {READ}\nfor (int i = 0; i < n; i++) a[i] = 1; }}");
    report(&filling, &[("9000000", "1")])
        .stdout(contains("cause: my.cpp:3: index 10 is out of bounds for").and(contains("[10]")));
    let dividing = format!(
        "volatile int a[10]; {READ}\nvolatile int x = a[n];\nprintf(\"%d\", 7 / (n - 10)); }}"
    );
    report(&dividing, &[("10", "1")])
        .stdout(contains("fault: my.cpp:3: index 10").and(contains("my.cpp:4: division by zero")));
    let throwing = format!(
        "#include <vector>\nint dive(int k) {{ volatile char b[40] = {{}}; return k ? dive(k - 1) + b[0] : 0; }}\n{READ} return std::vector<int>(1).at(n + dive(2000000)); }}"
    );
    assert_eq!(
        findings(&throwing, &[("5", "1")]).kinds(),
        [(Cause, Mistake::OutOfBounds)]
    );
}

#[test]
#[ignore = "needs g++'s sanitizers"]
fn a_slow_solution_gets_its_loop_or_its_recursion_and_not_a_helper() {
    let add = "long add(long a, long b) { return (a + b) % 1000003 % 1000033; }\n";
    let recursion = format!(
        "{add}long f(int n)\n{{ return n < 2 ? 1 : add(f(n - 1), f(n - 2)); }}\n{READ} printf(\"%ld\", f(n)); }}"
    );
    report(&recursion, &[("70", "1")]).stdout(
        contains("cause: my.cpp:3: it was still running here").and(contains(
            "on case 1: the call of `f` on line 5 → `f` calling itself",
        )),
    );
    let looping = format!(
        "{add}{READ} long s = 0;\nfor (long i = 0; i < 1L * n * n; i++)\ns = add(s, i);\nprintf(\"%ld\", s); }}"
    );
    let large = format!("900000{}", " 1".repeat(200_000));
    report(&looping, &[("2", "6"), (&large, "1")]).stdout(
        contains("cause: my.cpp:4: it was still running here")
            .and(contains("one sample of its stack, on case 2")),
    );
}

#[test]
#[ignore = "needs g++"]
fn what_is_said_of_reading_and_writing_holds_for_every_run() {
    findings("int main() { puts(\"4\"); }", &[("", "3")])
        .lack(Mistake::Channel)
        .lack(Mistake::Reading);
    let files = r#"int main() { freopen("my.in", "r", stdin); freopen("my.out", "w", stdout); int n; scanf("%d", &n); if (n > 1) printf("%d", n); }"#;
    assert_eq!(
        findings(files, &[("1", "1"), ("2", "2")]).kinds(),
        [(judge::Certainty::Pattern, Mistake::LostOutput)]
    );
    let wrong_mode = files.replace("\"w\"", "\"x\"");
    assert_eq!(
        findings(&wrong_mode, &[("2", "2")]).kinds(),
        [(Cause, Mistake::FileName)]
    );
    report(&wrong_mode, &[("2", "2")])
        .stdout(contains(r#"my.cpp:2: "x" is no file mode; write "w""#));
}

#[test]
#[ignore = "needs g++"]
fn advice_names_every_place_and_works_when_followed() {
    report(
        "int main() { long long n; scanf(\"%I64d\", &n);\nprintf(\"%I64d\", n); }",
        &[("5", "5")],
    )
    .stdout(contains("write %lld (also at my.cpp:3)").and(contains("%I64d").count(1)));
    let (source, cases) = (
        "#include <string.h>\nint main() { char s[99]; gets(s); printf(\"%zu\", strlen(s)); }",
        [(" a b\r\n", "4")],
    );
    let advice = ["fgets(s, sizeof s, stdin)", r#"s[strcspn(s, "\r\n")] = 0"#];
    report(source, &cases).stdout(contains(advice[0]).and(contains(advice[1])));
    report(&source.replace("gets(s)", &advice.join("; ")), &cases).success();
}

#[test]
#[ignore = "needs g++, and takes seconds"]
fn in_a_contest_a_missing_freopen_and_a_huge_array_are_causes() {
    for (code, cause) in [
        (
            "int main() { while (getchar() != '1'); }",
            "cause: my.cpp:2: a freopen is missing",
        ),
        (
            "int b[9999];\nstatic volatile int a[1 << 27]; int main() { return a[0]; }",
            "cause: my.cpp:3: its global arrays take 513 MiB, and the limit is 256 MiB; the largest is `a`, with 51",
        ),
    ] {
        let desk = Desk::with_case("1\n", "1\n");
        desk.write("my.cpp", format!("#include <stdio.h>\n{code}"));
        run(&desk, "my.cpp --judge csp").stdout(contains(cause));
    }
}
