//! `scripts/grade` on a whole contest, and what `--out` holds.

use crate::common::{Desk, doubler, run, zipped};
use predicates::prelude::*;
use predicates::str::{contains, ends_with, starts_with};
use std::fs;

/// A contest of `coin` and `tree`, which both double a number, with two cases each.
pub fn contest() -> Desk {
    let desk = Desk::new();
    for problem in ["coin", "tree"] {
        desk.write_case(&format!("c/data/{problem}/{problem}1"), "0\n", "0\n");
        desk.write_case(&format!("c/data/{problem}/{problem}2"), "21\n", "42\n");
    }
    desk
}

fn opening(name: &str) -> String {
    format!(r#"freopen("{name}.in", "r", stdin); freopen("{name}.out", "w", stdout);"#)
}

pub fn right(name: &str) -> String {
    doubler(&opening(name))
}

/// It passes the first case alone.
pub fn half_right(name: &str) -> String {
    right(name).replace("2 * n", "3 * n")
}

/// Of a length that the contest refuses at once, so that no compiler is needed.
pub fn too_long(text: &str) -> String {
    text.to_owned() + &" ".repeat(101 * 1024)
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs gcc")]
fn every_problem_is_marked_and_ties_share_a_rank() {
    let desk = contest();
    desk.write("c/std.c", "the teacher's");
    desk.write("c/source/li/coin.c", right("coin"));
    desk.write("c/source/main/tree/tree.c", right("tree"));
    desk.write("c/source/王芳/coin.c", half_right("coin"));
    desk.write("c/source/王芳/coin1.in", "no data");
    fs::create_dir(desk.path("c/source/absent")).unwrap();
    let table = "Key: - not handed in.\nrank  name    coin  tree  total\n   \
                    1  li       100     -    100\n   \
                    1  main       -   100    100\n   \
                    3  王芳      50     -     50\n   \
                    4  absent     -     -      0\n";
    run(&desk, "grade c --csv m.csv")
        .success()
        .stdout(starts_with(table).and(contains("li, coin: 2 AC; today's contest takes only C++")))
        .stderr(contains("std.c: in no pupil's folder"));
    let rows = "\u{feff}rank,name,coin,tree,total\r\n1,li,100,0,100\r\n1,main,0,100,100\r\n3,王芳,50,0,50\r\n4,absent,0,0,0\r\n";
    assert_eq!(desk.read("m.csv"), rows);
}

#[test]
fn a_zip_or_a_class_with_data_is_a_contest_too_and_faulty_data_costs_only_its_problem() {
    let (desk, source) = (contest(), too_long(""));
    desk.write("class/li_coin.c", &source);
    desk.write("class/wu/tree.c", &source);
    run(&desk, "grade class --data c/data")
        .success()
        .stdout(contains("li      CE     -      0\n   1  wu       -    CE"));
    desk.write(
        "c.zip",
        zipped(&[
            ("c/data/coin/1.in", "1"),
            ("c/data/coin/1.ans", "2"),
            ("c/data/tree/1.in", "1"),
            ("c/src/li/coin.c", &source),
        ]),
    );
    run(&desk, "grade c.zip")
        .code(2)
        .stdout(contains("li      CE     ?     0+\n"))
        .stderr(contains("tree is not fully marked").and(contains("has no .ans")));
    run(&desk, "grade class").code(2).stderr(contains("--data"));
    run(&desk, "grade coin")
        .code(2)
        .stderr(contains("name the class too"));
}

#[test]
#[ignore = "needs g++, and takes seconds"]
fn a_slip_scores_what_the_contest_gives_and_its_cost_is_what_the_mended_work_got() {
    let desk = contest();
    let commented = |source: String| source.replacen("freopen", "//freopen", 1);
    let slips = [
        (
            "a/coin.cpp",
            commented(half_right("coin")),
            "a, coin: 0; 50 with the freopen restored\n",
        ),
        (
            "b/coin.cpp",
            doubler(""),
            "b, coin: 0; 100 with the freopen added\n",
        ),
        (
            "c/coin.cpp",
            right("cion"),
            "c, coin: 0; 100 with the files opened as coin.in and coin.out\n",
        ),
        (
            "d/Coin.cpp",
            right("coin"),
            "d, coin: 0; 100 when saved as coin/coin.cpp or coin.cpp\n",
        ),
        (
            "e/coin.cpp.txt",
            commented(right("coin")),
            "or coin.cpp, and with the freopen restored\n",
        ),
        (
            "f/work/a.cpp",
            right("coin"),
            "f, coin: 0; 100 when saved as",
        ),
        (
            "g/coin.cpp",
            format!(
                "int big[99999999];\n{}",
                doubler(&(opening("coin") + "big[rand() % 2] = 1;"))
            ),
            "g, coin: 0; 100 if its arrays",
        ),
    ];
    for (file, source, _) in &slips {
        desk.write(&format!("c/source/{file}"), source);
    }
    desk.write(
        "c/source/i/coin.cpp",
        right("coin")
            .replace("int n", "long long n")
            .replace("%d", "%I64d"),
    );
    desk.write(
        "c/source/h/coin.cpp",
        commented(right("coin")).replace("2 * n", "7"),
    );
    let graded = run(&desk, "grade c").success().stdout(
        contains("h, coin: 0; 0 with the freopen restored").and(contains(
            "i, coin: 0; 100 with line 5 and any like it mended (only Windows knows %I64d",
        )),
    );
    slips
        .iter()
        .fold(graded, |graded, (.., line)| graded.stdout(contains(*line)));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs gcc")]
fn a_second_run_judges_only_what_changed_and_says_what_moved() {
    let desk = contest();
    desk.script(
        "bin/gcc",
        &format!(
            "[ \"$1\" = --version ] || echo >> '{}'; PATH=${{PATH#*:}} exec gcc \"$@\"",
            desk.path("log").display()
        ),
    );
    desk.write("c/source/li/coin.c", half_right("coin"));
    desk.write("c/source/wu/tree.c", right("tree"));
    // What moved, and whether anything was compiled.
    let grade = |options: &str| {
        desk.write("log", "");
        let graded = desk
            .command(&["grade", "c", "--out", "c/source/成绩", "--unconfined"])
            .args(options.split_whitespace())
            .env("PATH", desk.bin_first())
            .assert();
        let printed = String::from_utf8(graded.success().get_output().stdout.clone()).unwrap();
        assert!(!printed.contains("成绩"));
        (
            printed
                .lines()
                .filter(|line| line.contains('→'))
                .collect::<String>(),
            !desk.read("log").is_empty(),
        )
    };
    assert_eq!(grade(""), ("".into(), true));
    assert_eq!(grade(""), ("".into(), false));
    assert_eq!(grade("--again wu"), ("".into(), true));
    assert!(!desk.path("c/source/成绩/earlier").exists());
    desk.write("c/source/li/coin.c", right("coin"));
    assert_eq!(grade(""), ("li, coin: 50 → 100".into(), true));
    desk.write("c/data/tree/tree2.ans", "41\n");
    assert_eq!(grade(""), ("wu, tree: 100 → 50".into(), true));
    assert_eq!(
        grade("--tolerance 0.1"),
        ("wu, tree: 50 → 100".into(), true)
    );
}

#[test]
fn what_cannot_be_made_again_is_kept() {
    let desk = contest();
    for pupil in ["li", "wu"] {
        desk.write(&format!("c/source/{pupil}/coin.c"), too_long(""));
    }
    let grade = |class: &str| {
        run(
            &desk,
            &format!("grade coin {class} --data c --judge csp --csv m.csv --feedback f --out o"),
        )
        .success()
    };
    grade("c");
    grade("c");
    assert!(!desk.path("m.kept-1.csv").exists() && !desk.path("o/earlier").exists());
    for (file, kept) in [
        ("m.csv", "m.kept-1.csv"),
        ("f/li.txt", "f/li.kept-1.txt"),
        ("o/marks.csv", "o/earlier/1/marks.csv"),
        ("o/pupils/li.html", "o/earlier/2/pupils/li.html"),
    ] {
        let corrected = desk.read(file).replacen('0', "60", 1);
        desk.write(file, &corrected);
        grade("c").stderr(contains(" kept ").count(1));
        assert_eq!(desk.read(kept), corrected);
    }
    grade("c/source/li");
    for kept in [
        "m.kept-2.csv",
        "o/earlier/3/marks.csv",
        "o/earlier/3/marks.html",
        "o/earlier/3/pupils/wu.html",
        "o/earlier/3/results.json",
    ] {
        assert!(desk.read(kept).contains("wu"));
    }
    assert!(!desk.path("o/pupils/wu.html").exists());
    run(&desk, "grade c --csv m.xlsx")
        .code(2)
        .stderr(contains("end in .csv"));
    run(&desk, "grade c --out o --again nobody")
        .code(2)
        .stderr(contains("not among the pupils"));
}

#[test]
fn results_of_each_version_open_and_those_of_a_later_one_are_left_alone() {
    let (desk, latest) = (contest(), include_str!("results-3.json"));
    for pupil in ["li", "wu"] {
        desk.write(&format!("c/source/{pupil}/coin.c"), too_long(""));
    }
    for stored in [
        include_str!("results-1.json"),
        include_str!("results-2.json"),
        latest,
    ] {
        desk.write("o/results.json", stored);
        run(&desk, "grade c --out o").success().stdout(
            contains("li, coin: 50 → 0\nli, tree: 0 → -\n").and(ends_with("wu, tree: 0 → -\n")),
        );
    }
    let later = latest.replacen("\"version\": 3", "\"version\": 4", 1);
    desk.write("o/results.json", &later);
    run(&desk, "grade c --out o")
        .code(2)
        .stderr(contains("from a later release"));
    assert_eq!(desk.read("o/results.json"), later);
}

#[test]
#[ignore = "needs gcc, and takes seconds"]
fn a_second_run_has_its_own_language_and_paths_and_replaces_reports_that_nobody_edited() {
    let desk = contest();
    desk.write("c/source/li/coin.c", half_right("coin"));
    desk.write("c/source/li/tree.c", right("tree"));
    run(&desk, "grade c --out o --feedback f").success();
    fs::rename(desk.path("c"), desk.path("moved")).unwrap();
    for language in ["en", "zh"] {
        run(
            &desk,
            &format!("grade moved --out o --feedback f --lang {language}"),
        )
        .success();
        let report = desk.read("f/li.txt");
        assert!(
            report.contains("moved/data/coin/coin2.in") && !report.contains("c/data"),
            "{report}"
        );
        assert_eq!(report.contains("takes only C++"), language == "en");
    }
    assert_eq!(desk.path("f").read_dir().unwrap().count(), 1);
}

#[test]
#[ignore = "needs gcc, and takes seconds"]
fn what_is_stored_of_a_mark_is_the_same_whichever_language_made_it() {
    let desk = contest();
    for (pupil, source) in [
        ("wrong", half_right("coin")),
        ("streams", doubler("")),
        ("misnamed", right("cion")),
        ("semicolon", right("coin").replacen(';', "", 1)),
        (
            "status",
            doubler(&opening("coin")).replace("return 0", "return 3"),
        ),
        ("long", too_long("")),
    ] {
        desk.write(&format!("c/source/{pupil}/coin.c"), source);
    }
    desk.write("c/source/misplaced/work/coin.c", right("coin"));
    let [english, chinese] = ["en", "zh"].map(|language| {
        run(
            &desk,
            &format!("grade c --out {language} --lang {language}"),
        )
        .success();
        let stored = desk.read(&format!("{language}/results.json"));
        let is_measured = |line: &&str| line.contains("time_ms") || line.contains("memory_bytes");
        let marks = stored
            .lines()
            .skip_while(|line| !line.contains("\"pupils\""));
        let marks = marks.take_while(|line| !line.contains("\"written\""));
        marks
            .filter(|line| !is_measured(line))
            .collect::<Vec<_>>()
            .join("\n")
    });
    assert_eq!(english, chinese);
    assert!(english.contains("with the freopen added") && english.contains("补上 freopen"));
}

#[test]
fn one_problem_says_of_an_absent_pupil_what_a_contest_does() {
    let desk = contest();
    desk.write("class/li/coin.c", too_long(""));
    desk.write("class/wu/notes.txt", "");
    run(
        &desk,
        "grade coin class --data c/data --judge csp --csv one.csv --out o",
    )
    .success();
    assert!(
        desk.read("one.csv").contains("\nwu,0,") && desk.read("o/marks.csv").contains(",wu,0,")
    );
}

#[test]
fn a_second_run_on_the_same_folder_is_refused_while_the_first_lasts() {
    let desk = contest();
    desk.write("c/source/li/coin.c", too_long(""));
    run(&desk, "grade c --out o").success();
    let first = fs::File::open(desk.path("o/.lock")).unwrap();
    fs4::FileExt::lock(&first).unwrap();
    run(&desk, "grade c --out o")
        .code(2)
        .stderr(contains("another run is writing"));
    drop(first);
    run(&desk, "grade c --out o").success();
}

#[test]
fn a_wrapper_that_repeats_the_pupils_name_costs_nothing_unless_a_package_gives_the_place() {
    let (desk, source) = (contest(), too_long(""));
    desk.write("c/source/an/an/coin.c", &source);
    desk.write("c/source/bo.zip", zipped(&[("bo/coin.c", &source)]));
    desk.write("c/source/cai/cai.zip", zipped(&[("cai/coin.c", &source)]));
    desk.write("c/source/di/disk/coin.c", &source);
    run(&desk, "grade c").stdout(contains(
        "an      CE     -      0\n   1  bo      CE     -      0\n   1  cai     CE     -      0\n   1  di      0!",
    ));
    let task = r#"{"sourceFileName": "coin", "testCases": [{"fullScore": 100, "timeLimit": 1000, "memoryLimit": 256,
        "inputFiles": ["coin/coin1.in"], "outputFiles": ["coin/coin1.ans"]}]}"#;
    desk.write("c/week.cdf", format!(r#"{{"tasks": [{task}]}}"#));
    run(&desk, "grade c").stdout(contains("an      0!      0\n   1  bo      CE"));
}

#[test]
fn a_room_and_a_pupil_with_two_versions_have_no_mark() {
    let (desk, source) = (contest(), too_long(""));
    desk.write("c/source/lab/an/coin.c", &source);
    desk.write("c/source/lab/bao/coin.c", &source);
    desk.write("c/source/li.zip", zipped(&[("coin.c", &source)]));
    desk.write("c/source/li(1).zip", zipped(&[("coin.c", "newer")]));
    desk.write("c/source/wu/coin.c", &source);
    desk.write("c/source/wu (2)/coin.c", &source);
    run(&desk, "grade c --csv m.csv").code(1).stdout(
        contains("or the pupils an and bao; move those up")
            .and(contains("li and li(1) are two versions")),
    );
    let rows = "total\r\n1,wu,0,0,0\r\n,lab,,,0\r\n,li,,,0\r\n";
    assert!(desk.read("m.csv").ends_with(rows));
}
