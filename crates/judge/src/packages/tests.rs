//! The rules of "Which cases are whose" in `scripts/docs/data.md`, each on a list of paths.

use super::survey::Survey;
use super::{Confirmed, Scope, Search};
use crate::data::left_out::Unused;
use crate::data::names::Names;
use crate::data::store::Store;
use itertools::Itertools;

/// Each `.in` gets an `.ans` with the same contents.
fn store(name: &str, paths: &[&'static str]) -> Store {
    let inputs = paths
        .iter()
        .filter(|path| path.contains(".in") && !path.contains(".yaml"));
    let answers = inputs.map(|input| &*input.replace(".in", ".ans").leak());
    Store::of_paths(name, &paths.iter().copied().chain(answers).collect_vec())
}

/// As `grade` sees it, where the pupils have handed in these sources.
fn contest(paths: &[&'static str], sources: &[&str]) -> Survey {
    let sources = sources
        .iter()
        .map(|source| vec![source.to_string()])
        .collect_vec();
    let confirmed = Confirmed::new(Names::default(), sources.iter().map(Vec::as_slice));
    Search::for_marks(confirmed, false)
        .survey(store("contest", paths), Scope::Contest)
        .unwrap()
}

/// As `judge coin.cpp` sees it.
fn for_coin(paths: &[&'static str], scope: Scope) -> anyhow::Result<Survey> {
    let confirmed = Confirmed::new(Names::of(&["coin".to_owned()]), []);
    Search {
        confirmed,
        ..Search::default()
    }
    .survey(store("folder", paths), scope)
}

/// Such as `coin: 1.in 2.in`, with a `?` after a problem that is in doubt.
fn problems(survey: &Survey) -> Vec<String> {
    let line = |problem: &super::FoundProblem| {
        let package = problem.package.as_ref().unwrap();
        let sign = if package.doubts.is_empty() { "" } else { "?" };
        let inputs = package.pairs().map(|pair| survey.store.name_of(pair.input));
        format!("{}{sign}: {}", problem.names[0], inputs.sorted().join(" "))
    };
    survey.problems.iter().map(line).collect()
}

fn reasons(survey: &Survey) -> Vec<Unused> {
    survey.left_out.iter().map(|file| file.reason).collect()
}

#[test]
fn a_packages_list_decides() {
    let survey = contest(
        &[
            "coin/config.yaml=cases: [{input: 2.in}]",
            "coin/1.in",
            "coin/2.in",
        ],
        &[],
    );
    assert_eq!(problems(&survey), ["coin: coin/2.in"]);
    assert!(reasons(&survey).contains(&Unused::NotListed));
}

#[test]
fn each_folder_of_a_contests_data_is_a_problem() {
    let survey = contest(
        &["data/big/1.in", "data/big/more/2.in", "data/tree/1.in"],
        &[],
    );
    assert_eq!(
        problems(&survey),
        [
            "big: data/big/1.in data/big/more/2.in",
            "tree: data/tree/1.in"
        ]
    );
}

#[test]
fn a_confirmed_name_is_a_problem_at_any_depth() {
    let paths = ["data/T1/coin1.in", "data/day1/tree/1.in"];
    assert_eq!(
        problems(&contest(&paths, &["coin.cpp", "tree.cpp"])),
        ["coin: data/T1/coin1.in", "tree: data/day1/tree/1.in"]
    );
    assert_eq!(
        problems(&contest(&paths, &[])),
        ["T1: data/T1/coin1.in", "day1: data/day1/tree/1.in"]
    );
}

#[test]
fn flat_files_are_divided_by_their_names() {
    let survey = for_coin(
        &["coin1.in", "ex_coin2.in", "coins1.in", "bit_coin1.in"],
        Scope::Named,
    )
    .unwrap();
    assert_eq!(
        problems(&survey),
        [
            "bit_coin: bit_coin1.in",
            "coin: coin1.in ex_coin2.in",
            "coins: coins1.in"
        ]
    );
}

#[test]
fn a_problems_number_is_not_split_and_a_cases_number_is_no_problem() {
    let sources = [vec!["P1001.cpp".to_owned()], vec!["1.cpp".to_owned()]];
    let confirmed = Confirmed::new(Names::default(), sources.iter().map(Vec::as_slice));
    assert_eq!(confirmed.in_input("P1001_2.in").as_deref(), Some("P1001"));
    for input in ["P10012.in", "1.in", "test_1.in"] {
        assert_eq!(confirmed.in_input(input), None, "{input}");
    }
}

#[test]
fn numbers_and_neutral_words_go_with_the_files_beside_them() {
    let survey = for_coin(&["coin1.in", "2.in", "big/3.in"], Scope::Named).unwrap();
    assert_eq!(problems(&survey), ["coin: 2.in big/3.in coin1.in"]);
}

#[test]
fn named_data_without_the_name_is_all_taken_unless_it_is_several_problems() {
    let one = ["sum1.in", "sum2.in"];
    assert_eq!(
        problems(&for_coin(&one, Scope::Named).unwrap()),
        ["coin: sum1.in sum2.in"]
    );
    assert!(for_coin(&["sum/1.in", "tree/1.in"], Scope::Named).is_err());
    let not_named = for_coin(&one, Scope::Usual).unwrap();
    assert!(not_named.problems.is_empty());
    assert_eq!(reasons(&not_named), [Unused::AnotherProblems; 2]);
}

#[test]
fn copies_handouts_and_stray_samples_are_left_out() {
    for (extra, reason) in [
        ("coin/old/coin1.in=1", Unused::Copy),
        ("down/coin/coin1.in=2", Unused::Sample),
        ("coin/T1样例.in=2", Unused::Sample),
    ] {
        let survey = for_coin(&["coin/coin1.in=1", extra], Scope::Named).unwrap();
        assert_eq!(problems(&survey), ["coin: coin/coin1.in"], "{extra}");
        assert_eq!(reasons(&survey), [reason], "{extra}");
    }
}

#[test]
fn samples_and_tests_add_up_and_two_versions_are_a_doubt() {
    let added = for_coin(&["samples/coin/1.in", "tests/coin/2.in"], Scope::Named).unwrap();
    assert_eq!(
        problems(&added),
        ["coin: samples/coin/1.in tests/coin/2.in"]
    );
    let versions = for_coin(&["new/coin/1.in", "old/coin/1.in"], Scope::Named).unwrap();
    assert_eq!(problems(&versions), ["coin?: new/coin/1.in old/coin/1.in"]);
}

#[test]
fn a_flat_file_that_no_source_confirms_is_a_doubt() {
    let paths = ["data/coin1.in", "data/chain1.in"];
    assert_eq!(
        problems(&contest(&paths, &["coin.cpp"])),
        ["chain: data/chain1.in", "coin?: data/coin1.in"]
    );
    assert_eq!(
        problems(&contest(&paths, &["coin.cpp", "chain.cpp"])),
        ["chain: data/chain1.in", "coin: data/coin1.in"]
    );
}

#[test]
fn a_solutions_own_output_is_an_answer_only_in_a_series() {
    let survey = |paths| {
        Search::default()
            .survey(Store::of_paths("coin", paths), Scope::Named)
            .unwrap()
    };
    let tried = survey(&["coin.cpp", "coin.in", "coin.out"]);
    assert!(tried.problems.is_empty());
    assert_eq!(reasons(&tried), [Unused::OwnOutput]);
    let series = survey(&[
        r#"std.cpp=int main() { freopen("2.out", "w", stdout); }"#,
        "1.in",
        "1.out",
        "2.in",
        "2.out",
    ]);
    assert_eq!(series.problems[0].package.as_ref().unwrap().cases.len(), 2);
}
