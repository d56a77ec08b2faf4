//! Which cases are a problem's, where no package lists them.

use crate::common::{Desk, copying, judge_coin, run};
use itertools::Itertools;
use predicates::prelude::*;
use predicates::str::{contains, ends_with};

/// The names of the cases that were run, and whether a note says that any was left out.
fn taken(desk: &Desk, arguments: &str) -> (String, bool) {
    let output = run(desk, arguments).success().get_output().stdout.clone();
    let text = String::from_utf8(output).unwrap();
    let names = text
        .lines()
        .filter_map(|line| line.strip_prefix("AC ")?.split_whitespace().next());
    (
        names.collect_vec().join(" "),
        text.contains("left out") || text.contains("passed over"),
    )
}

#[test]
fn a_name_counts_only_as_a_whole() {
    for (problem, cases, names, is_noted) in [
        ("p100", "p100_1 p1001_1 p1002_1", "p100_1", true),
        (
            "coin",
            "coin1 ex_coin1 coin2_3 coins1 bit_coin1 coin_change1",
            "coin1 coin2_3 ex_coin1",
            true,
        ),
        ("coin", "coin1 sample2 3", "3 coin1 sample2", false),
        ("coin", "coin1 3 zigzag", "3 coin1", true),
        ("coin", "down/coin/coin1 data/coin2", "coin2", true),
        ("coin", "coin/coin1 li/coin/coin1 tree/tree1", "coin1", true),
        (
            "coin",
            "subtask1/1 subtask2/1",
            "subtask1/1 subtask2/1",
            false,
        ),
        ("coin", "test_a1 test_b1", "test_a1 test_b1", false),
        ("coin", "star zigzag", "star zigzag", false),
    ] {
        let desk = copying(&[]);
        cases
            .split(' ')
            .for_each(|case| desk.write_case(&format!("d/{case}"), "1\n", "1\n"));
        assert_eq!(
            taken(&desk, &format!("{problem} coin --data d")),
            (names.to_owned(), is_noted),
            "{cases}"
        );
    }
}

#[test]
fn the_same_data_gives_the_same_cases_however_it_is_reached() {
    let desk = copying(&[
        "data/coin/coin1",
        "data/coin/2",
        "data/coin/T1样例",
        "data/tree/tree1",
    ]);
    for data in ["", " --data .", " --data data", " --data data/coin"] {
        assert_eq!(
            taken(&desk, &format!("coin coin{data}")),
            ("2 coin1".to_owned(), true),
            "{data}"
        );
    }
}

#[test]
fn several_problems_are_not_taken_for_one() {
    for (cases, named) in [
        (["d/T1/1", "d/T2/1"], "T1 and T2"),
        (["d/sum1", "d/tree1"], "sum and tree"),
    ] {
        judge_coin(&copying(&cases), "--data d")
            .code(2)
            .stderr(contains(named));
    }
}

#[test]
fn cases_in_a_second_place_are_mentioned() {
    let desk = Desk::new();
    for case in ["coin/1", "data/1", "data/2"] {
        desk.write_case(case, "1\n", "1\n");
    }
    desk.puppet("my", "copy-streams");
    run(&desk, "coin my")
        .stdout(contains("passed over 2 more cases").and(ends_with("coin: 1 AC\n")));
}

#[test]
fn an_old_output_beside_a_source_is_no_answer() {
    let desk = Desk::new();
    desk.puppet("my", "copy-streams");
    for file in ["coin.in", "coin.out", "coin.cpp"] {
        desk.write(&format!("coin/{file}"), "1\n");
    }
    for arguments in [
        "coin my",
        "coin my --data coin",
        "coin my --data coin/coin.in",
    ] {
        run(&desk, arguments)
            .code(2)
            .stderr(contains("own output").or(contains("a source beside it writes")));
    }
}

#[test]
fn a_pupils_own_comparing_script_is_no_checker() {
    let desk = copying(&["1"]);
    desk.write("check.cpp", "int main() { system(\"fc a b\"); }");
    judge_coin(&desk, "").success();
}

#[test]
fn an_answer_in_another_encoding_is_named() {
    let desk = copying(&[]);
    desk.write_case("1", "奇数\n", b"\xc6\xe6\xca\xfd\n");
    judge_coin(&desk, "").code(1).stdout(contains(
        "the answer file is in GBK and the output in UTF-8",
    ));
}
