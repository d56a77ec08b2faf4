//! A problem that is known only by its data, and the other names of ours.

use crate::common::{Desk, copying, doubler, judge_coin, run, zipped};
use predicates::prelude::*;
use predicates::str::{contains, ends_with, starts_with};
use std::env::consts::EXE_SUFFIX;

#[test]
fn cases_are_found_beside_the_source_or_in_a_folder_there() {
    for cases in [
        ["coin1", "2"],
        ["data/1", "data/sample"],
        ["data/coin/1", "data/coin/2"],
    ] {
        judge_coin(&copying(&cases), "").success().stdout(
            contains("1 s (the default")
                .and(contains("256 MB (the default"))
                .and(ends_with("\ncoin: 2 AC\n")),
        );
    }
    let desk = copying(&["work/sum/a", "work/sum/b"]);
    desk.puppet("work/my", "copy-streams");
    run(&desk, "sum work/my")
        .success()
        .stdout(ends_with("\nsum: 2 AC\n"));
}

#[test]
fn another_problems_cases_and_the_solutions_own_files_are_not_taken() {
    let desk = copying(&["sum1"]);
    desk.write("coin.in", "1\n");
    desk.write("coin.out", "its own wrong answer\n");
    let notes = || {
        contains("sum1.in").and(contains(
            "coin.in: its .out file is probably the solution's own output",
        ))
    };
    judge_coin(&desk, "")
        .code(2)
        .stdout("")
        .stderr(notes().and(contains("--data")).and(contains("xmu-gomoku")));
    desk.write("coin2.in", "2\n");
    desk.write("coin2.out", "2\n");
    judge_coin(&desk, "").success().stdout(
        contains("coin.in: its .out file is probably")
            .and(contains("AC   sum1").not())
            .and(ends_with("coin: 1 AC\n")),
    );
    judge_coin(&desk, "--data .")
        .success()
        .stdout(contains("coin.in: its .out file is probably"));
}

#[test]
fn of_a_contests_data_only_the_problems_own_is_run() {
    let desk = copying(&[]);
    let files = [
        ("coin/coin1.in", "1"),
        ("coin/coin1.ans", "1"),
        ("mine/mine1.in", "1 1\n*\n"),
        ("mine/mine1.ans", "*\n"),
    ];
    desk.write("all.zip", zipped(&files));
    desk.write(
        "flat.zip",
        zipped(&files.map(|(name, text)| (&name[5..], text))),
    );
    desk.puppet("my", "print *\n");
    for data in ["all.zip", "flat.zip"] {
        judge_coin(&desk, &format!("--data {data}"))
            .success()
            .stdout(ends_with("coin: 1 AC\n"));
        run(&desk, &format!("mine my --data {data}"))
            .success()
            .stdout(ends_with("noip-mine: 1 AC\n"));
    }
    run(&desk, "sum my --data all.zip")
        .code(2)
        .stderr(contains("coin and mine, and none for sum"));
}

#[test]
fn our_problems_have_other_names() {
    let desk = Desk::new();
    for (name, case, answer, problem) in [
        ("p2670", "single-mine", "*", "noip-mine"),
        ("MINE", "single-mine", "*", "noip-mine"),
        ("Gomoku", "single-point", "0", "xmu-gomoku"),
        ("五子棋", "single-point", "0", "xmu-gomoku"),
    ] {
        desk.puppet(name, &format!("print {answer}"));
        for arguments in [format!("{name} ./{name}"), format!("./{name}{EXE_SUFFIX}")] {
            run(&desk, &format!("{arguments} --case {case}"))
                .stdout(ends_with(format!("{problem}: 1 AC\n")));
        }
    }
    desk.write("扫雷.cpp", "");
    run(&desk, "扫雷.cpp")
        .code(2)
        .stderr(contains("noip-mine (on Luogu) or pta-mine (on PTA)"));
    for arguments in [
        "noip-mnie 扫雷.cpp",
        "stress noip-mnie 扫雷.cpp",
        "grade noip-mnie 扫雷.cpp",
    ] {
        run(&desk, arguments)
            .code(2)
            .stderr(contains("pta-mine and xmu-gomoku").and(contains("--data")));
    }
}

#[test]
#[cfg_attr(unix, ignore = "takes seconds")]
fn large_cases_pass_through_files_and_a_long_line_is_cut() {
    let (desk, line) = (Desk::new(), "7 ".repeat(9 << 20));
    desk.write_case("d/1", format!("{line}1\n"), format!("{line}2\n"));
    desk.write("d/config.yaml", "filename: mine\ntime: 20s");
    desk.puppet("coin", "copy-files");
    let run = judge_coin(&desk, "--data d --judge hydro")
        .stdout(contains("column 18874369").and(contains("·7·2\n")));
    assert!(run.get_output().stdout.len() < 2000);
}

#[test]
#[ignore = "needs gcc, and takes seconds"]
fn the_name_gives_the_files_on_any_judge() {
    let desk = Desk::with_case("21\n", "42\n");
    desk.write(
        "twice.c",
        doubler(r#"freopen("twice.in", "r", stdin); freopen("twice.out", "w", stdout);"#),
    );
    run(&desk, "twice.c")
        .success()
        .stdout(contains("right for NOIP, not for Luogu"));
    assert_eq!(desk.findings("twice twice.c --data data", 0).kinds(), []);
    desk.write("my.c", doubler(""));
    for (site, verdict) in [
        ("luogu", "AC"),
        ("hydro", "AC"),
        ("csp", "WA"),
        ("noip", "WA"),
        ("pta", "AC"),
        ("vijos", "AC"),
    ] {
        run(&desk, &format!("twice my.c --judge {site}"))
            .stdout(ends_with(format!("twice: 1 {verdict}\n")));
    }
}

#[test]
#[ignore = "needs gcc's sanitizers"]
fn what_needs_no_knowledge_of_the_input_is_explained() {
    for (input, answer, source, cause) in [
        (
            "2000000000\n",
            "4000000000\n",
            doubler(""),
            Some("twice.c:5: an integer overflows; use `long long`"),
        ),
        (
            "3000000001\n",
            "6000000002\n",
            doubler("").replace("2 * n", "n / 2 * 4 + 2"),
            Some("use `long long`"),
        ),
        (
            "1\n",
            "2\n",
            doubler("printf(\"Enter n: \");"),
            Some("it prints `Enter n:`"),
        ),
        (
            "1\n",
            "1 2\n",
            doubler("puts(\"1\");"),
            Some("blanks or line ends"),
        ),
        (
            "1\n",
            "Yes\n",
            doubler("getchar(); puts(\"YES\"); return 0;"),
            Some("capital and small"),
        ),
        (
            "1\n",
            "Yes\n",
            doubler("getchar(); puts(\"No\"); return 0;"),
            None,
        ),
        ("1\n", "4000000000\n", doubler(""), None),
    ] {
        let desk = Desk::with_case(input, answer);
        desk.write("twice.c", source);
        let run = run(&desk, "twice.c").code(1);
        run.stdout(
            contains("cause: ")
                .count(usize::from(cause.is_some()))
                .and(contains(cause.unwrap_or(""))),
        );
    }
}

#[test]
#[ignore = "needs sh, and takes seconds"]
fn stress_takes_a_generator_and_a_reference() {
    let desk = Desk::new();
    desk.script("gen", "echo $((1000 / $1))");
    desk.script("same", "echo 7");
    desk.script("right", "read n; echo $((n * 2))");
    desk.script("twice", "read n; echo $((n < 200 ? n : n * 2))");
    desk.script("crash", "echo trouble >&2; exit 3");
    let stress = |arguments: &str| run(&desk, &format!("stress {arguments} --seed 1 --cases 20"));

    stress("twice --gen gen --against right")
        .code(1)
        .stdout(starts_with(
            "twice: WA on case 11 with seed 1\nnote: it is twice that fails",
        ))
        .stdout(ends_with(
            "replay: scripts/judge twice --data stress-failures/twice\n",
        ));
    assert_eq!(
        ["in", "ans"].map(|end| desk.read(&format!("stress-failures/twice/seed-1.{end}"))),
        ["90\n", "180\n"]
    );
    run(&desk, "twice --data stress-failures/twice").code(1);

    stress("right --gen gen --against right").success();
    stress("right --gen same --against right")
        .code(2)
        .stdout("")
        .stderr(contains("only 1 of 20 differed"));
    stress("right --gen gen --against same")
        .code(2)
        .stderr(contains(
            "the reference solution same did not read the input",
        ));
    desk.script("my gen", "echo $(($1 + $2 * $3))");
    desk.command(&[
        "stress",
        "twice",
        "--gen",
        "my gen 10 '20'",
        "--against",
        "right",
    ])
    .args(["--seed", "0", "--cases", "20"])
    .assert()
    .success();
    stress("right --gen crash --against right")
        .code(2)
        .stderr(contains("the generator crash failed with seed 1").and(contains("trouble")));
    stress("right --gen gen --against crash")
        .code(2)
        .stderr(contains("the reference solution crash failed"));
    stress("noip-mine right --gen gen")
        .code(2)
        .stderr(contains("generator's input is not legal"));
}

#[test]
fn a_plain_report_has_one_note() {
    judge_coin(&copying(&["1"]), "")
        .success()
        .stdout(contains("note: ").count(1));
}

#[test]
fn a_name_of_luogus_means_its_rules() {
    let desk = copying(&["1"]);
    desk.write("config.yaml", "filename: mine");
    desk.puppet("my", "copy-files");
    run(&desk, "P1115 my").success();
    run(&desk, "P1115 my --ignore-config")
        .code(1)
        .stdout(contains("followed Luogu"));
}

#[test]
fn a_class_is_marked_on_any_data() {
    let desk = copying(&["d/1", "d/2"]);
    desk.puppet("li", "copy-streams");
    run(&desk, &format!("grade coin li{EXE_SUFFIX} --data d"))
        .success()
        .stdout("li   100  2 AC (Luogu)\n");
}
