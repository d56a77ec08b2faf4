//! `contest.yaml`, corrections, and contests of two days.

use crate::common::{Desk, doubler, run, zipped};
use crate::contests::{contest, half_right, right, too_long};
use predicates::prelude::*;
use predicates::str::contains;

/// With the pupils li and 李四, who need no compiler.
fn with_pupils() -> Desk {
    let desk = contest();
    desk.write("c/source/li/coin.c", too_long(""));
    desk.write("c/source/李四/tree.c", too_long(""));
    desk
}

#[test]
#[ignore = "needs g++, and takes seconds"]
fn a_file_of_version_1_gives_each_problem_its_own_settings() {
    let desk = Desk::new();
    desk.write("c/contest.yaml", include_str!("contest-1.yaml"));
    for (case, answer) in [
        ("cases/first/a", "42"),
        ("data/split/1", "other"),
        ("data/area/1", "42.0000001"),
        ("data/tree/tree1", "42"),
        ("data/tree/tree2", "42"),
        ("data/tree/tree3", "43"),
        ("data/old/1", "42"),
    ] {
        desk.write_case(&format!("c/{case}"), "21\n", answer);
    }
    desk.write("c/data/tree/tree3.in", "22\n");
    desk.write("c/data/split/config.yaml", "mood: calm");
    desk.write("c/data/split/any.c", "int main(void) { return 0; }");
    desk.write(
        "c/source/li/coin.cpp",
        right("money").replace("2 * n", "FACTOR * n"),
    );
    for problem in ["split", "area", "tree"] {
        desk.write(&format!("c/source/li/{problem}.cpp"), doubler(""));
    }
    desk.write("c/source/李四/notes.txt", "");
    run(&desk, "grade c --csv m.csv")
        .success()
        .stderr(contains("2 s").and(contains("512 MB")))
        .stdout(contains("corrected from 0 to 40 (第 3 组数据有误)"));
    assert_eq!(
        desk.read("m.csv"),
        "\u{feff}rank,name,area,split,tree,coin,total\r\n1,li,100,100,30,50,280\r\n2,李四,0,0,0,40,40\r\n"
    );
}

#[test]
fn the_plan_marks_nothing_and_its_file_changes_nothing_and_is_never_written_over() {
    let desk = with_pupils();
    for language in ["en", "zh"] {
        let plan = run(&desk, &format!("grade c --plan --out o --lang {language}")).success();
        assert!(!desk.path("o/marks.csv").exists() && plan.get_output().stdout.len() > 100);
        let written = desk.read("c/contest.yaml");
        assert_eq!(written.contains("满分"), language == "zh");
        run(&desk, "grade c").success().stderr(contains(
            "100   1 s (default)  256 MB (default)  coin.in, coin.out  text        NOIP",
        ));

        let edited = written.replace("#time: 1s", "time: 3s");
        desk.write("c/contest.yaml", &edited);
        run(&desk, "grade c --plan")
            .success()
            .stdout(contains("3 s"));
        assert_eq!(desk.read("c/contest.yaml"), edited);
        std::fs::remove_file(desk.path("c/contest.yaml")).unwrap();
    }
}

#[test]
fn a_zips_settings_lie_beside_it_and_mark_no_zip_that_they_do_not_name() {
    let desk = Desk::new();
    let contest = zipped(&[
        ("c/data/coin/1.in", "1"),
        ("c/data/coin/1.ans", "2"),
        ("c/src/li/coin.c", &too_long("")),
    ]);
    desk.write("c.zip", &contest);
    desk.write("d.zip", &contest);
    run(&desk, "grade c.zip --plan").success();
    run(&desk, "grade d.zip").success();
    desk.write(
        "contest.yaml",
        desk.read("contest.yaml")
            .replace("#score: 100", "score: 70"),
    );
    run(&desk, "grade c.zip --plan")
        .success()
        .stdout(contains("1 (1)  70"));
    run(&desk, "grade d.zip")
        .code(2)
        .stderr(contains("contest.yaml is for c.zip; move d.zip"));
    for zips in ["[c.zip, D.zip]", "[]"] {
        let settings = format!("zips: {zips}\nproblems:\n  coin: {{score: 70}}");
        desk.write("contest.yaml", settings);
        run(&desk, "grade d.zip --plan")
            .success()
            .stdout(contains("1 (1)  70"));
    }
}

#[test]
fn it_is_read_as_notepad_saves_it() {
    let text = "problems:\r\n  coin: {data: \"data\\coin\", time: 1500ms, memory: 512MB}\r\ncorrections:\r\n  - {pupil: 李四, problem: coin, mark: 60}\r\n";
    let gbk = encoding_rs::GBK.encode(text).0.into_owned();
    let utf16 = format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [format!("\u{feff}{text}").into_bytes(), gbk, utf16] {
        let desk = with_pupils();
        desk.write("c/contest.yaml", bytes);
        run(&desk, "grade c")
            .success()
            .stdout(contains("1  李四   60*"))
            .stderr(contains("1.5 s").and(contains("512 MB")));
    }
}

#[rustfmt::skip]
#[test]
fn a_mistake_is_refused_with_its_line() {
    let desk = with_pupils();
    for (text, message) in [
        ("problems:\n  coin:\n    tiem: 2s", "line 3: `tiem` is no setting; is it `time`?"),
        ("problems:\n  cion: {time: 2s}", "line 2: there is no cion; is it coin?"),
        ("problems:\n  coin:\n    time：2s", "line 3: write `time: `"),
        ("problems:\n\tcoin: {}", "line 2: it has a tab"),
        ("problems:\n  coin:\n    time: 2", "line 3: `time: 2` needs a unit"),
        ("problems:\n  coin:\n    time: 1s\n    time: 2s", "line 4: `time` stands twice"),
        ("problems:\n  coin:\n    subtasks: [{cases: [1]}]", "line 3: no subtask has"),
        ("corrections:\n  - {pupil: lu, problem: coin, mark: 1}", "line 2: there is no lu; is it li?"),
        ("corrections:\n  - {pupil: li, problem: coin, mark: 101}", "line 2: 101 is over the full score"),
        ("version: 2", "from a later release"),
        ("rules: noip\n---\nrules: luogu", "line 2: a second document"),
        ("problems:\n  coin: {time: 2s}\n  Coin: {score: 5}", "line 3: `Coin` stands twice"),
        ("problems:\n  coin:\n    filename: money.in", "line 3: `filename` is the stem"),
        ("problems:\n  coin:\n    files: false\n    filename: a", "line 4: `filename` does not go with"),
        ("problems:\n  sum:\n    data: data/sum", "line 2: there is no data/sum\nif sum has gone"),
        ("problems:\n  coin:\n    subtasks: [{cases: [1-3]}]", "line 3: there is no case 3"),
        ("problems:\n  coin:\n    without: [old]", "line 3: there is no case old"),
        ("problems:\n  coin:\n    checker: chk.c", "line 3: it names chk.c, which is missing"),
        ("problems:\n  coin (day2): {time: 2s}", "line 2: there is no coin (day2)"),
    ] {
        desk.write("c/contest.yaml", text);
        run(&desk, "grade c").code(2).stdout("").stderr(contains("contest.yaml").and(contains(message)));
    }
}

#[test]
fn a_correction_lasts_and_an_edited_sheet_says_where() {
    let desk = with_pupils();
    run(&desk, "grade c --out o").success();
    desk.write(
        "o/marks.csv",
        desk.read("o/marks.csv").replacen('0', "60", 1),
    );
    run(&desk, "grade c --out o").stderr(contains("under `corrections` in contest.yaml"));
    desk.write(
        "c/contest.yaml",
        "corrections: [{pupil: 李四, problem: tree, mark: 60, reason: by appeal}]",
    );
    for _ in 0..2 {
        run(&desk, "grade c --out o").success();
        assert!(
            desk.read("o/marks.csv")
                .ends_with("1,李四,0,60,60\r\n2,li,0,0,0\r\n")
        );
        assert!(
            desk.read("o/marks.html")
                .contains("corrected from 0 to 60 (by appeal)")
        );
    }
}

#[test]
fn a_correction_counts_where_the_data_is_at_fault() {
    let desk = with_pupils();
    desk.write("c/data/tree/tree3.in", "1\n");
    desk.write(
        "c/contest.yaml",
        "corrections: [{pupil: li, problem: tree, mark: 60}]",
    );
    run(&desk, "grade c --out o")
        .code(2)
        .stdout(contains("CE   60*     60\n"));
    assert!(desk.read("o/pupils/li.html").contains("total 60,"));
}

#[test]
fn one_checker_for_several_problems_is_refused() {
    let desk = with_pupils();
    desk.write("chk.c", "");
    run(&desk, "grade c --checker chk.c")
        .code(2)
        .stderr(contains("`checker` in contest.yaml"));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs gcc")]
fn a_setting_that_nobody_gave_does_not_zero_a_class() {
    let desk = contest();
    for pupil in ["a", "b", "c"] {
        desk.write(&format!("c/source/{pupil}/coin.c"), doubler(""));
    }
    desk.write("c/source/a/tree.c", right("tree"));
    run(&desk, "grade c --out o --csv all.csv")
        .code(2)
        .stdout(contains("1  a        ?   100   100+\n"))
        .stderr(contains("give coin `files: false`"));
    for sheet in ["all.csv", "o/marks.csv"] {
        let rows = "1,a,,100,100\r\n2,b,,0,0\r\n2,c,,0,0\r\n";
        assert!(desk.read(sheet).ends_with(rows));
    }
    assert!(desk.read("o/pupils/b.html").contains("coin · ?"));
    for (files, total) in [(false, ",100\r\n"), (true, ",0\r\n")] {
        desk.write(
            "c/contest.yaml",
            format!("problems: {{coin: {{files: {files}}}}}"),
        );
        run(&desk, "grade c --csv m.csv").success();
        assert!(desk.read("m.csv").ends_with(total));
    }
}

#[test]
#[ignore = "needs gcc, and takes seconds"]
fn two_days_give_one_ranking() {
    let desk = Desk::new();
    for (day, problem) in [("day1", "coin"), ("day2", "tree")] {
        for data in [format!("both/{day}/data"), "arbiter/data".to_owned()] {
            desk.write_case(&format!("{data}/{problem}/{problem}1"), "0\n", "0\n");
            desk.write_case(&format!("{data}/{problem}/{problem}2"), "21\n", "42\n");
        }
        for class in [
            format!("both/{day}/source"),
            format!("arbiter/players/{day}"),
        ] {
            desk.write(
                &format!("{class}/li/{problem}/{problem}.c"),
                half_right(problem),
            );
            if day == "day1" {
                desk.write(&format!("{class}/wu/coin/coin.c"), half_right("coin"));
            }
        }
    }
    for contest in ["both/day1 both/day2", "both", "arbiter"] {
        run(&desk, &format!("grade {contest}"))
            .success()
            .stdout(contains(
                "1  li      50    50    100\n   2  wu      50     -     50\n",
            ))
            .stderr(contains(
                "only on day1: wu; if that is a spelling, rename the folder\n",
            ));
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs gcc")]
fn totals_are_added_before_they_are_rounded() {
    let desk = contest();
    for problem in ["coin", "tree"] {
        desk.write_case(&format!("c/data/{problem}/{problem}3"), "1\n", "3\n");
        desk.write(&format!("c/source/li/{problem}.c"), right(problem));
    }
    run(&desk, "grade c").stdout(contains("66.6  66.6  133.3\n"));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs g++")]
fn a_flag_that_the_compiler_rejects_is_refused_with_its_line() {
    let desk = with_pupils();
    desk.write("c/contest.yaml", "problems:\n  coin:\n    flags: －O2");
    run(&desk, "grade c")
        .code(2)
        .stderr(contains("line 3: the compiler rejects `－O2`"));
}

#[test]
fn the_table_shows_what_a_chinese_keyboard_typed() {
    let desk = with_pupils();
    desk.write_case("c/data/coin/coin3", "3\n", "6\n");
    desk.write(
        "c/contest.yaml",
        "problems:\n  coin:\n    time: 2秒\n    tolerance: 0.5\n    subtasks:\n      \
         - {score: 0, cases: [1]}\n      - {score: 30, cases: [1，2]}\n      - {score: 30, cases: 2-3}",
    );
    run(&desk, "grade c --plan").success().stdout(
        contains("60    2 s ")
            .and(contains("within 0.5"))
            .and(contains("-std=c++14 -O2 -static  0 + 30 + 30\n")),
    );
}

#[test]
fn a_problem_of_one_day_has_a_key_of_its_own() {
    let desk = Desk::new();
    for day in ["day1", "day2"] {
        desk.write_case(&format!("c/{day}/data/a/1"), "1", "2");
        desk.write(&format!("c/{day}/source/li/a.c"), too_long(""));
    }
    run(&desk, "grade c --plan").success();
    let written = desk.read("c/contest.yaml");
    assert!(written.contains("'a (day1)':") && written.contains("'a (day2)':"));
    desk.write(
        "c/contest.yaml",
        "problems:\n  a: {score: 10, time: 2s}\n  a（day2）: {score: 20}",
    );
    run(&desk, "grade c --plan")
        .stdout(contains("1 (1)  10    2 s").and(contains("(day2)  1 (1)  20    2 s")));
    run(&desk, "grade c/day2 --plan")
        .stdout(contains("1 (1)  20    2 s").and(contains("1 (1)  10").not()));
}

#[test]
fn a_file_that_the_second_release_wrote_keeps_its_meaning() {
    let desk = with_pupils();
    desk.write(
        "c/contest.yaml",
        "\u{feff}version: 1\r\nrules: noip  # noip\r\n\r\nproblems:\r\n  coin:\r\n    data: data/coin\r\n    \
         time: 3s\r\n    memory: 64m\r\n    score: 100\r\n    files: false\r\n\r\ncorrections:\r\n",
    );
    for command in ["grade c", "grade coin c", "grade coin c --data c/data"] {
        let row = predicate::str::is_match("100 +3 s +64 MB +the streams +text +NOIP").unwrap();
        run(&desk, command).success().stderr(row);
    }
}
