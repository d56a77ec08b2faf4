//! What a package declares decides, and what cannot be followed is refused.

use crate::common::{Desk, copying, judge_coin, run, zipped};
use flate2::write::GzEncoder;
use predicates::prelude::*;
use predicates::str::{contains, ends_with};
use std::io::Write;

/// Under `d/`, cases 1 and 2 that `coin` passes and a case 3 that it fails, and this file.
fn package(file: &str, text: impl AsRef<[u8]>) -> Desk {
    let desk = copying(&["d/1", "d/2"]);
    desk.write_case("d/3", "1\n", "2\n");
    desk.write(&format!("d/{file}"), text);
    desk
}

fn hydro_cases(numbers: &str) -> String {
    let cases = numbers
        .chars()
        .map(|n| format!("{{input: {n}.in, output: {n}.ans}},"));
    format!("cases: [{}]", cases.collect::<String>())
}

#[test]
fn hydro_reckons_subtasks_by_their_type_and_their_needs() {
    for (subtasks, score) in [
        (
            &[("score: 20", "1"), ("score: 80", "23")][..],
            "1: 20 of 20\nsubtask 2: 0 of 80\nscore: 20",
        ),
        (
            &[("type: max", "13"), ("type: sum", "23")],
            "1: 50 of 50\nsubtask 2: 25 of 50\nscore: 75",
        ),
        (
            &[("id: 7", "3"), ("if: [7]", "1"), ("time: 0", "2")],
            "7: 0 of 33\nsubtask 2: 0 of 33\nsubtask 3: 34 of 34\nscore: 34",
        ),
    ] {
        let subtasks = subtasks
            .iter()
            .map(|(keys, cases)| format!("- {{{keys}, {}}}\n", hydro_cases(cases)));
        let desk = package(
            "config.yaml",
            format!("subtasks:\n{}", subtasks.collect::<String>()),
        );
        judge_coin(&desk, "--data d").stdout(ends_with(format!(
            "\nsubtask {score} of 100\ncoin: 2 AC, 1 WA\n"
        )));
    }
}

#[rustfmt::skip]
#[test]
fn scores_are_reckoned_as_the_site_does() {
    let [first, last] = ["1", "23"].map(hydro_cases);
    for (file, text, score) in [
        ("config.yaml", format!("subtasks: [{{score: 0, {first}}}, {{score: 0, {last}}}]"), 50),
        ("config.yaml", format!("score: 7\nsubtasks: [{{score: 30, cases: [{{input: 1.in, score: 90}}]}}, {{{last}}}]"), 30),
        ("config.yml", "1.in: {score: 30}\n2.in: {score: 70, subtaskId: 1}\n3.in: {score: 70, subtaskId: 1}".into(), 30),
    ] {
        judge_coin(&package(file, text), "--data d").stdout(contains(format!("\nscore: {score} of 100\n")));
    }
    let unclear = package("config.yml", "1.in: {score: 30}\n2.in: {score: 9, subtaskId: 1}\n3.in: {score: 9, subtaskId: 1}");
    judge_coin(&unclear, "--data d").stdout(contains("no score is given").and(contains("score:").not()));
}

#[test]
fn only_the_listed_cases_are_run_and_as_they_are_paired() {
    let desk = package(
        "config.yaml",
        "time: 1000m\ndetail: true\ncases:\n- {input: 3.in, output: more/r.dat}",
    );
    desk.write("d/more/r.dat", "1\n");
    let notes = contains("1 s (from config.yaml) and 256 MB (the default")
        .and(contains("not among the cases"));
    judge_coin(&desk, "--data d")
        .success()
        .stdout(notes.and(ends_with("\ncoin: 1 AC\n")));
}

#[test]
fn an_export_of_several_problems_gives_the_one_that_is_named() {
    let desk = copying(&[]);
    let mut files = Vec::new();
    for (id, title, answer) in [(1, "coin", "1.0"), (2, "tree", "2")] {
        files.extend([
            (format!("{id}/problem.yaml"), format!("title: {title}")),
            (
                format!("{id}/testdata/config.yaml"),
                "checker_type: testlib\nchecker: rcmp6".into(),
            ),
            (format!("{id}/testdata/a1-1.in"), "1".into()),
            (format!("{id}/testdata/a1-1.out"), answer.into()),
            (format!("{id}/additional_file/coin9.in"), "".into()),
        ]);
    }
    desk.write("all.zip", zipped(&files));
    judge_coin(&desk, "--data all.zip").stdout(ends_with("coin: 1 AC\n"));
    run(&desk, "tree coin --data all.zip")
        .stdout(contains("line 1, word 1").and(ends_with("tree: 1 WA\n")));
    run(&desk, "sum coin --data all.zip")
        .code(2)
        .stderr(contains("none for sum"));
}

#[test]
fn luogus_and_vijoss_scores_are_added_up() {
    for (file, text) in [
        (
            "config.yml",
            "1.in: {score: 10}\n2.ans: {score: 20}\n3.in: {score: 70}",
        ),
        (
            "Config.ini",
            "3\r\n1.in|1.ans|1|10\r\n2.in|2.ans|1|20\r\n3.in|3.ans|1|70\r\n",
        ),
    ] {
        judge_coin(&package(file, text), "--data d").stdout(contains("\nscore: 30 of 100\n"));
    }
}

#[test]
fn lemonlimes_test_cases_are_subtasks_that_may_depend() {
    let case = |score: u8, needs: &str, number: u8| {
        format!(
            r#"{{"fullScore": {score}, "timeLimit": 2500, "memoryLimit": 64, "inputFiles": [{needs}"x/{number}.in"], "outputFiles": ["x/{number}.ans"]}}"#
        )
    };
    let cases = [
        case(5, "", 1),
        case(10, "", 2),
        case(30, r#""2_lemon_SUbtaskDEPENDENCE_fLAg", "#, 1),
    ]
    .join(",");
    let desk = copying(&[]);
    desk.write_case("c/data/x/1", "1 2\n", "1    2\n");
    desk.write_case("c/data/x/2", "1 2\n", "1\n2\n");
    let task =
        r#""sourceFileName": "coin", "standardInputCheck": true, "standardOutputCheck": true"#;
    desk.write(
        "c/c.cdf",
        format!(r#"{{"tasks": [{{{task}, "testCases": [{cases}]}}]}}"#),
    );
    for data in ["c", "c/data", "c/data/x"] {
        judge_coin(&desk, &format!("--data {data}"))
            .stdout(contains("2.5 s (from c.cdf)").and(contains("\nscore: 5 of 45\n")));
    }
}

#[test]
fn cenas_list_keeps_a_stray_sample_out() {
    let xml = r#"<cena><contest><problem filename="coin" comparetype="1"><input filename="mine.in"/><output filename="mine.out"/>
        <testcase timelimit="1.5" memorylimit="65536" score="10"><input filename="coin\a.in"/><output filename="COIN\a.ans"/></testcase>
        </problem></contest></cena>"#;
    let mut packed = GzEncoder::new(Vec::new(), Default::default());
    packed.write_all(xml.as_bytes()).unwrap();
    let desk = copying(&["data/coin/a", "data/coin/coin1"]);
    desk.write("data/dataconf.xml", packed.finish().unwrap());
    desk.puppet("coin", "copy-files");
    for data in ["", "--data data/coin"] {
        judge_coin(&desk, data)
            .stdout(contains("1.5 s (from dataconf.xml) and 64 MB").and(ends_with("coin: 1 AC\n")));
    }
}

#[test]
fn icpc_compares_words_by_its_flags_and_scores_groups() {
    let desk = copying(&[]);
    desk.write_case("p/data/sample/1", "Yes 0.5\n", "yes\n0.5000001\n");
    desk.write_case("p/data/secret/g/1", "1\n", "1\n");
    desk.write_case("p/data/bad/1", "1\n", "2\n");
    desk.write("p/.timelimit", "3\n");
    desk.write("p/data/testdata.yaml", "on_reject: continue");
    desk.write(
        "p/data/secret/g/testdata.yaml",
        "accept_score: 40\ngrader_flags: min",
    );
    for (settings, end) in [
        ("validator_flags: float_tolerance 1e-6", "coin: 2 AC\n"),
        (
            "validator_flags: float_tolerance 1e-6 case_sensitive",
            "coin: 1 AC, 1 WA\n",
        ),
        (
            "type: scoring",
            "subtask secret/g: 40 of 40\nscore: 40 of 41\ncoin: 1 AC, 1 WA\n",
        ),
    ] {
        desk.write("p/problem.yaml", settings);
        judge_coin(&desk, "--data p").stdout(contains("3 s (from .timelimit)").and(ends_with(end)));
    }
    desk.write("p/data/testdata.yaml", "on_reject: break");
    judge_coin(&desk, "--data p")
        .stdout(contains("no score is given").and(contains("score:").not()));
    desk.write("p/include/c/gift.h", "");
    judge_coin(&desk, "--data p")
        .code(2)
        .stderr(contains("gift.h` cannot be followed"));
}

#[test]
fn uojs_limit_and_standard_checker_hold() {
    let desk = package(
        "problem.conf",
        "use_builtin_judger on\nuse_builtin_checker rcmp4\ntime_limit 3",
    );
    desk.write("d/3.ans", "1.00001\n");
    judge_coin(&desk, "--data d")
        .success()
        .stdout(contains("3 s (from problem.conf)"));
}

#[test]
fn what_cannot_be_followed_is_refused_and_only_an_interactor_cannot_be_ignored() {
    let aliases = (1..30).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}, *a{0}]\n", n - 1));
    let aliases = format!("a0: &a0 x\n{}", aliases.collect::<String>());
    let (deep, large) = (format!("a: {}", "[".repeat(40)), "#".repeat(2 << 20));
    for (file, text, reason) in [
        (
            "config.yaml",
            "checker_type: testlib\nchecker: chk.cc",
            "chk.cc, which is missing",
        ),
        ("config.yaml", "type: interactive", "needs an interactor"),
        ("interactor.cpp", "", "needs an interactor"),
        ("problem.conf", "interaction_mode on", "needs an interactor"),
        ("config.yaml", "type: submit_answer", "submit_answer"),
        ("checker.py", "", "does not say how it is called"),
        ("config.yaml", "time: soon", "`soon` is not a limit"),
        ("config.yaml", "time: [", "not YAML"),
        (
            "config.yaml",
            "time:2s\nmemory:128m",
            "a blank after the colon",
        ),
        ("config.yaml", "mood: calm", "`mood` cannot be followed"),
        (
            "config.yaml",
            "multi_pass: 2",
            "`multi_pass` cannot be followed",
        ),
        (
            "config.yml",
            "1.in: {mood: calm}",
            "`mood` cannot be followed",
        ),
        (
            "problem.conf",
            "use_builtin_checker wcmp\nmood calm",
            "`mood` cannot be followed",
        ),
        ("config.yaml", "memroy: 64m", "is it `memory`?"),
        ("config.yaml", "cases: 3", "`cases` has the wrong form"),
        ("config.yaml", &hydro_cases("14"), "4.in, which is missing"),
        ("config.yaml", "filename: ../x", "no plain name"),
        ("config.yaml", &aliases, "over 100000 values"),
        ("config.yaml", &deep, "nested over 32"),
        ("config.yaml", &large, "over 1 MiB"),
        ("config.yml", "4.in: {score: 1}", "4.in, which is missing"),
        ("dataconf.xml", &"<a>".repeat(40), "nested over 32"),
        ("c.cdf", "\x1a\x10", "not as Lemon or LemonLime"),
        ("data.yml", "subtasks: []", "SYZOJ"),
    ] {
        let desk = package(file, text);
        judge_coin(&desk, "--data d")
            .code(2)
            .stdout("")
            .stderr(contains(reason).and(contains(file)));
        if !file.starts_with("config") || reason.contains("interactor") {
            judge_coin(&desk, "--data d --ignore-config").code(if reason.contains("interactor") {
                2
            } else {
                1
            });
        }
    }
}

#[test]
#[cfg_attr(unix, ignore = "takes seconds")]
fn a_source_of_absurd_size_is_refused() {
    let desk = copying(&["1"]);
    desk.write("coin.c", " ".repeat(9 << 20));
    run(&desk, "coin.c")
        .code(2)
        .stderr(contains("coin.c has 9 MiB"));
}

#[rustfmt::skip]
#[test]
fn limits_come_from_the_options_or_else_the_package() {
    for (file, config, options, limits) in [
        ("config.yaml", "time: 1500ms\nmemory: 128m", "", "1.5 s (from config.yaml) and 128 MB (from config.yaml)"),
        ("config.yaml", "\u{feff}time: 2s\r\n", " --memory-limit 64", "2 s (from config.yaml) and 64 MB (from --memory-limit)"),
        ("config.yml", "1.in:\n  timeLimit: 3000\n2.ans:\n  memoryLimit: 131072", "", "1 to 3 s (from config.yml where it gives one, and else the default) and 128 to 256 MB"),
        ("Config.ini", "2\n1.in|1.ans|2|50|65536\n2.in|2.ans|2|50|65536", " --time-limit 900", "0.9 s (from --time-limit) and 64 MB (from Config.ini)"),
    ] {
        let desk = copying(&["d/1", "d/2"]);
        desk.write(&format!("d/{file}"), config);
        judge_coin(&desk, &format!("--data d{options}")).success().stdout(contains(limits));
    }
}

#[test]
fn each_case_is_held_to_its_own_limit() {
    let desk = copying(&["d/1", "d/2"]);
    desk.puppet("coin", "hold-mib 40;copy-streams");
    let config = "subtasks:\n- memory: 32m\n  cases: [{input: 1.in}]\n- cases: [{input: 2.in}]";
    desk.write("d/config.yaml", config);
    // Wine cannot show the peak memory of a run that ends by itself.
    let summary = if cfg!(windows) {
        "\n"
    } else {
        "coin: 1 AC, 1 MLE\n"
    };
    judge_coin(&desk, "--data d").stdout(ends_with(summary));
}
