//! The rules of LemonLime and Cena that need a compiler.

use crate::common::{Desk, doubler, run};
use crate::contests::right;
use predicates::prelude::*;
use predicates::str::contains;

/// A contest of LemonLime's with one case of `coin`, which has these further keys.
fn lemon(keys: &str) -> Desk {
    let desk = Desk::new();
    desk.write_case("c/data/1", "21\n", "42\n");
    let case = r#"{"fullScore": 100, "timeLimit": 300, "memoryLimit": 256, "inputFiles": ["1.in"], "outputFiles": ["1.ans"]}"#;
    let task =
        r#""sourceFileName": "coin", "standardInputCheck": true, "standardOutputCheck": true"#;
    desk.write(
        "c/c.cdf",
        format!(r#"{{"tasks": [{{{task}, {keys} "testCases": [{case}]}}]}}"#),
    );
    desk
}

#[test]
#[ignore = "needs g++, and takes seconds"]
fn lemonlime_takes_any_letter_case_and_the_tasks_choice_of_compilers() {
    let desk = lemon(r#""compilerConfiguration": {"g++": "C++17 O2", "gcc": "disable"},"#);
    desk.write(
        "c/source/li/Coin.CPP",
        doubler("static_assert(__cplusplus == 201703L && __OPTIMIZE__);"),
    );
    desk.write("c/source/wu/coin.c", doubler(""));
    run(&desk, "grade c --csv m.csv").success();
    assert!(desk.read("m.csv").ends_with("1,li,100,100\r\n2,wu,0,0\r\n"));
    let desk = lemon(r#""mood": 1,"#);
    desk.write("coin.c", "");
    run(&desk, "coin.c --data c")
        .code(2)
        .stderr(contains("`mood` cannot be followed"));
}

#[test]
#[ignore = "needs gcc, and takes seconds"]
fn a_run_that_is_only_just_too_slow_is_named() {
    let desk = lemon("");
    for (pupil, ms) in [("li", 340), ("wu", 900)] {
        let wait = format!("while (clock() < CLOCKS_PER_SEC / 1000 * {ms});");
        desk.write(
            &format!("c/source/{pupil}/coin.c"),
            format!("#include <time.h>\n{}", doubler(&wait)),
        );
    }
    run(&desk, "grade c").success().stdout(
        contains("li, coin: 1 TLE; the time on 1 is so near the limit")
            .and(contains(", coin: ").count(1)),
    );
}

#[test]
#[ignore = "needs g++, and takes seconds"]
fn what_worked_on_cena_works_with_a_remark() {
    let desk = Desk::new();
    desk.write_case("c/data/1", "21\r\n", "42\r\n");
    desk.write("c/data/dataconf.xml", r#"<cena><contest><problem filename="coin" comparetype="1"><input filename="coin.in"/><output filename="coin.out"/>
        <testcase timelimit="1" memorylimit="65536" score="100"><input filename="1.in"/><output filename="1.ans"/></testcase></problem></contest></cena>"#);
    let sources = [
        right("coin")
            .replace("int n", "long long n")
            .replace("%d", "%I64d"),
        right("coin")
            .replace("int n", "__int64 n")
            .replace("%d", "%lld"),
        right("coin").replace(
            r#"if (scanf("%d", &n) != 1) return 0;"#,
            "char s[9]; gets(s); n = atoi(s);",
        ),
        format!(
            "#include <string.h>\n#include <math.h>\nint index, y1;\n{}",
            right("coin")
        ),
        right("Coin"),
        format!(
            "#include <algorithm>\nusing namespace std;\nint rank;\n{}",
            right("coin").replace("2 * n", "2 * n + rank")
        ),
    ];
    for (pupil, source) in sources.iter().enumerate() {
        desk.write(&format!("c/src/p{pupil}/coin.cpp"), source);
    }
    run(&desk, "grade c").success().stdout(
        contains(" 100    100\n")
            .count(6)
            .and(contains("would fail in today's contest").count(6)),
    );
}
