//! What lies among a problem's data is accounted for, or the problem has no marks.

use crate::common::{Desk, run, zipped};
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;

const LEMONS_CHECKER: &str = r#"int main(int c, char **v) { fopen(v[2], "r"); fopen(v[5], "w"); }"#;
const UNKNOWN_CHECKER: &str = r#"int main(int c, char **v) { fopen(v[2], "r"); }"#;

/// `coin` and `tree`, with two cases each.
fn contest() -> Desk {
    let desk = Desk::new();
    for problem in ["coin", "tree"] {
        for number in ["1", "2"] {
            let case = format!("c/data/{problem}/{problem}{number}");
            desk.write(&format!("{case}.in"), number);
            desk.write(&format!("{case}.out"), number);
        }
        desk.write(&format!("c/source/li/{problem}.c"), "");
    }
    desk
}

fn plan(desk: &Desk) -> Assert {
    let planned = run(desk, "grade c --plan");
    // A test may have written none, or want another.
    let _ = std::fs::remove_file(desk.path("c/contest.yaml"));
    planned
}

fn is_withheld(problem: &str) -> impl Predicate<str> {
    predicate::str::is_match(format!("(?m)^{problem} +in doubt")).unwrap()
}

#[test]
fn a_checker_is_known_by_what_it_does() {
    for place in ["coin/any-name.c", "coin/spj/coin.c", "coin_judge.c"] {
        let desk = contest();
        desk.write(&format!("c/data/{place}"), LEMONS_CHECKER);
        desk.write(
            "c/data/tree/gen.c",
            r#"int main(int c, char **v) { freopen(v[2], "w", stdout); }"#,
        );
        plan(&desk)
            .success()
            .stdout(contains(".c (lemon)").count(1).and(contains(" text ")));
    }
}

#[test]
fn a_checker_that_may_be_anothers_or_is_called_in_no_known_way_is_a_doubt() {
    for (place, code, named) in [
        ("coin/cmp.c", UNKNOWN_CHECKER, "the checker cmp.c"),
        ("chk.c", LEMONS_CHECKER, "chk.c may be the checker of coin"),
        (
            "spj/coin.c",
            LEMONS_CHECKER,
            "coin.c may be the checker of coin",
        ),
    ] {
        let desk = contest();
        desk.write(&format!("c/data/{place}"), code);
        plan(&desk)
            .code(2)
            .stdout(is_withheld("coin"))
            .stderr(contains(named));
    }
}

#[test]
fn a_checker_beside_the_data_is_named() {
    let desk = Desk::with_case("1", "1");
    desk.write("coin.c", "");
    desk.write("verify.c", LEMONS_CHECKER);
    run(&desk, "coin.c")
        .code(2)
        .stderr(contains("verify.c may be the checker of coin").and(contains("--checker")));
}

#[test]
fn a_zip_is_read_in_place_unless_it_repeats_what_lies_beside_it() {
    let desk = contest();
    let cases = [("1.in", "1"), ("1.ans", "1")];
    desk.write("c/data/sum.zip", zipped(&cases));
    desk.write(
        "c/data/walk/all.zip",
        zipped(&cases.map(|(name, _)| (name, "7"))),
    );
    let backup = [("coin1.in", "1"), ("coin1.out", "1")];
    desk.write("c/data/coin/data.zip", zipped(&backup));
    plan(&desk).success().stdout(
        contains("coin     2 (")
            .and(contains("sum      1 ("))
            .and(contains("walk     1 ("))
            .and(contains("data.zip: a backup")),
    );
}

#[test]
fn another_archive_is_a_doubt_of_its_own_problem() {
    for archive in ["coin.rar", "coin/more.7z", "coin/damaged.zip"] {
        let desk = contest();
        desk.write(&format!("c/data/{archive}"), "Rar!");
        let name = archive.rsplit('/').next().unwrap();
        plan(&desk)
            .code(2)
            .stdout(is_withheld("coin").and(contains("tree     2 (")))
            .stderr(contains(format!("{name} may hold cases")));
    }
}

#[test]
fn an_answer_of_a_series_counts_though_a_source_wrote_it() {
    let desk = contest();
    desk.write(
        "c/data/coin/std.c",
        r#"int main() { freopen("coin2.out", "w", stdout); }"#,
    );
    plan(&desk).success().stdout(contains("coin     2 ("));
}

#[test]
fn one_input_with_two_answers_is_a_doubt_unless_both_may_be_right() {
    let desk = contest();
    desk.write_case("c/data/coin/again", "2\r\n", "2.001");
    plan(&desk)
        .code(2)
        .stdout(is_withheld("coin"))
        .stderr(contains("again.in and ").and(contains("coin2.in are one input")));
    for setting in ["tolerance: 0.01", "without: [again]", "checker: chk.c"] {
        desk.write("c/chk.c", "");
        desk.write(
            "c/contest.yaml",
            format!("problems:\n  coin: {{{setting}}}"),
        );
        plan(&desk).success();
    }
}

#[test]
fn cases_in_a_subfolder_count_only_on_the_teachers_word() {
    let desk = contest();
    desk.write_case("c/data/coin/作废/coin2", "7", "7");
    desk.write_case("c/data/coin/more/coin3", "3", "3");
    desk.write("c/data/coin/作废/coin9.in", "no answer");
    desk.write_case("c/data/coin/samples/1", "5", "5");
    plan(&desk).code(2).stdout(is_withheld("coin"));
    for (without, cases) in [
        ("作废", 3),
        ("作废, more", 2),
        ("作废, 1-2", 1),
        ("作废/coin2, 9", 3),
    ] {
        desk.write(
            "c/contest.yaml",
            format!("problems:\n  coin: {{without: [{without}]}}"),
        );
        plan(&desk)
            .success()
            .stdout(contains(format!("coin     {cases} (")));
    }
    std::fs::remove_dir_all(desk.path("c/data/coin/作废")).unwrap();
    plan(&desk).code(2).stderr(contains("`without: [more]`"));
    desk.write("c/contest.yaml", "problems:\n  coin: {without: []}");
    plan(&desk).success().stdout(contains("coin     4 ("));
}

#[test]
fn a_package_keeps_its_full_score_without_a_case() {
    let desk = contest();
    let subtask =
        |number: u8, score: u8| format!("{{score: {score}, cases: [{{input: coin{number}.in}}]}}");
    let config = format!("subtasks: [{}, {}]", subtask(1, 20), subtask(2, 60));
    desk.write("c/data/coin/config.yaml", config);
    desk.write("c/contest.yaml", "problems:\n  coin: {without: [1]}");
    let row = predicate::str::is_match(r"coin +1 \(coin2\) +80 ").unwrap();
    plan(&desk).success().stdout(row);
}
