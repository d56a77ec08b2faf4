//! How a contest's data is divided among its problems, and the plan that shows it.

use crate::common::{Desk, run, zipped};
use itertools::Itertools;
use predicates::prelude::*;
use predicates::str::contains;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::subsequence;
use serde_json::Value;

/// The contest refuses a source of this length at once, so no compiler is needed.
fn hand_in(desk: &Desk, sources: &str) {
    sources
        .split_whitespace()
        .for_each(|source| desk.write(&format!("c/{source}"), " ".repeat(101 * 1024)));
}

/// Each case holds its own path, so that none is a copy.
fn contest(cases: &str, sources: &str) -> Desk {
    let desk = Desk::new();
    cases
        .split(' ')
        .for_each(|case| desk.write_case(&format!("c/{case}"), case, case));
    hand_in(&desk, sources);
    desk
}

fn results(desk: &Desk) -> Value {
    serde_json::from_str(&desk.read("o/results.json")).unwrap()
}

/// Each problem's name and number of cases, and then the number of files left out.
fn plan(desk: &Desk) -> String {
    run(desk, "grade c --out o").success();
    let results = results(desk);
    let problem = |column: &Value| {
        format!(
            "{}={}",
            column["name"].as_str().unwrap(),
            column["plan"]["cases"].as_array().unwrap().len()
        )
    };
    format!(
        "{} -{}",
        results["problems"]
            .as_array()
            .unwrap()
            .iter()
            .map(problem)
            .join(" "),
        results["left_out"].as_array().unwrap().len()
    )
}

#[test]
#[cfg_attr(unix, ignore = "takes seconds")]
fn a_folder_in_the_data_is_a_problem_unless_the_sources_confirm_a_name_below_it() {
    for (cases, sources, wanted) in [
        (
            "data/group/1 data/2357/1 data/T1/T1_1",
            "source/li/T1.c",
            "2357=1 T1=1 group=1 -0",
        ),
        (
            "数据/field/Field1 数据/field/1",
            "source/li/field.c",
            "field=2 -0",
        ),
        (
            "data/coin/链/coin1 data/coin/菊花/coin1",
            "source/li/coin.c",
            "coin=2 -0",
        ),
        (
            "data/T1/coin1 data/T1/2 data/T2/tree1",
            "source/li/coin.c",
            "T2=1 coin=2 -0",
        ),
        (
            "data/day1/coin/1 data/day1/tree/1",
            "source/li/coin/Main.java",
            "coin=1 tree=1 -0",
        ),
        (
            "data/coin1 data/coin2 data/group1",
            "source/li/coin.c source/wu/group.c",
            "coin=2 group=1 -0",
        ),
        (
            "data/coin1 data/big2 data/3",
            "source/li/coin.c source/wu/3.c",
            "coin=3 -0",
        ),
        (
            "data/coin/1 data/2 down/coin1 source/li/coin1",
            "source/li/coin.c",
            "coin=1 -3",
        ),
    ] {
        assert_eq!(plan(&contest(cases, sources)), wanted, "{cases}");
    }
}

#[test]
fn what_is_unclear_and_could_change_a_mark_is_status_2() {
    for (cases, named) in [
        (
            "data/pear1 data/chain1",
            "chain1.in may be pear's or another problem's",
        ),
        ("data/pear/pear1 data/pear/原/pear1", "two versions"),
        ("data/pear/1 data/pear/old/1", "two versions"),
        ("data/T1/pear/1 data/final/pear/2", "two versions"),
    ] {
        let desk = contest(cases, "source/li/pear.c");
        for command in ["grade c", "grade pear c --data c/data"] {
            run(&desk, command).code(2).stderr(contains(named));
        }
    }
    for (file, text, reason) in [
        ("data/pear/config.yaml.txt", "", "with .txt added"),
        ("c.cdf.txt", "", "with .txt added"),
        ("c.cdf", "", "it is empty"),
        ("c.cdf", "// x", "line 1"),
    ] {
        let desk = contest("data/pear/1", "source/li/pear.c");
        desk.write(&format!("c/{file}"), text);
        run(&desk, "grade c").code(2).stderr(contains(reason));
    }
}

#[test]
fn a_file_that_a_source_beside_it_writes_is_no_answer() {
    let desk = contest("data/pear/pear1", "source/li/pear.c");
    for file in ["pear2.in", "pear2.out"] {
        desk.write(&format!("c/data/pear/{file}"), "");
    }
    assert_eq!(plan(&desk), "pear=2 -0");
    desk.write(
        "c/data/pear/std.c",
        r#"int main() { freopen("pear2.out", "w", stdout); }"#,
    );
    run(&desk, "grade c")
        .code(2)
        .stderr(contains("pear2.in has no .ans"));
}

#[test]
fn the_plan_comes_before_the_marks_and_stands_on_the_page() {
    let desk = contest(
        "data/coin/coin1 data/coin/coin2 data/tree/1",
        "source/li/coin.c source/wu/coin.c source/coin.c",
    );
    desk.write(
        "c/data/tree/config.yaml",
        "time: 2s\nmemory: 64m\nchecker_type: testlib\nchecker: rcmp6",
    );
    (0..50).for_each(|number| desk.write(&format!("c/source/li/{number}x.c"), ""));
    let graded = run(&desk, "grade c --out o --all").success();
    let shown = String::from_utf8_lossy(&graded.get_output().stderr)
        .split(' ')
        .filter(|word| !word.is_empty())
        .join(" ");
    let rows = "coin 2 (coin1 ... coin2) 100 1 s (default) 256 MB (default) coin.in, coin.out text NOIP 2 -std=c++14 -O2 -static -\n\
                tree 1 (1) 100 2 s 64 MB the streams within 1e-6 Hydro 0 -std=c++14 -O2 -\n2 pupils\n";
    assert!(
        contains(rows)
            .and(contains("and 47 more"))
            .and(contains("coin.c: in no pupil's folder"))
            .eval(&shown),
        "{shown}"
    );
    assert!(
        desk.read("o/marks.html")
            .contains("<small>time</small> 2 s</span> <span><small>memory</small> 64 MB")
    );
}

#[test]
fn an_entry_of_a_zip_that_is_never_needed_stops_nothing() {
    let (desk, source) = (Desk::new(), " ".repeat(101 * 1024));
    let mut zip = zipped(&[
        ("data/coin/1.in", "1"),
        ("data/coin/1.ans", "1"),
        ("source/li/coin.c", &source),
        ("source/li/notes.doc", ""),
    ]);
    // The method of the last entry becomes bzip2.
    let record = zip
        .windows(4)
        .rposition(|start| start == b"PK\x01\x02")
        .unwrap();
    zip[record + 10] = 12;
    desk.write("c.zip", zip);
    run(&desk, "grade c.zip").success();
}

const WORDS: &[&str] = &[
    "coin", "group", "sub", "2357", "T1", "T2", "test", "max", "day", "set", "sample", "a", "树",
    "P1001", "random", "secret",
];

#[derive(Clone, Copy, Debug)]
enum Form {
    Numbers,
    Named,
    Kinds,
    Flat,
    InLabelledFolder,
    InDay,
}

/// The cases of the problem at this index.
fn cases(form: Form, name: &str, index: usize) -> Vec<String> {
    let paths = match form {
        Form::Numbers => "NAME/1 NAME/2",
        Form::Named => "NAME/NAME_1 NAME/chain1 NAME/zigzag",
        Form::Kinds => "NAME/链/1 NAME/big/1 NAME/star/NAME_1",
        Form::Flat => "NAME_1 NAME_2 NAME_10",
        Form::InLabelledFolder => "taskINDEX/NAME_1 taskINDEX/2",
        Form::InDay => "round1/NAME/1 round1/NAME/2",
    };
    paths
        .split(' ')
        .map(|path| {
            path.replace("INDEX", &index.to_string())
                .replace("NAME", name)
        })
        .collect()
}

#[test]
#[cfg_attr(unix, ignore = "tries many trees")]
fn every_input_is_one_problems_or_listed_and_a_name_changes_nothing() {
    use Form::*;
    let names = || subsequence(WORDS, 3).prop_shuffle();
    let forms = vec(
        proptest::sample::select(&[Numbers, Named, Kinds, Flat, InLabelledFolder, InDay][..]),
        1..=3,
    );
    maintainers::testing::holds(
        if cfg!(windows) { 4 } else { 150 },
        (forms, names(), names()),
        |(forms, names, others)| {
            for names in [names, others] {
                let wanted = forms
                    .iter()
                    .zip(&names)
                    .enumerate()
                    .map(|(index, (&form, &name))| (name, cases(form, name, index)))
                    .collect_vec();
                let all = wanted
                    .iter()
                    .flat_map(|(_, cases)| cases)
                    .map(|case| format!("data/{case}"))
                    .join(" ");
                let desk = contest(
                    &format!("{all} down/1"),
                    &wanted
                        .iter()
                        .map(|(name, _)| format!("source/li/{name}.c"))
                        .join(" "),
                );
                let columns = wanted
                    .iter()
                    .sorted_by(|one, other| natord::compare(one.0, other.0))
                    .map(|(name, cases)| format!("{name}={}", cases.len()));
                prop_assert_eq!(
                    plan(&desk),
                    format!("{} -1", columns.format(" ")),
                    "{}",
                    all
                );
            }
            Ok(())
        },
    );
}
