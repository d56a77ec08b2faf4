//! A contest's settings hold wherever its data is used.

use crate::common::{Desk, run};
use crate::contests::{contest, right, too_long};
use predicates::prelude::*;
use predicates::str::{contains, ends_with};

const CORRECTION: &str = "corrections: [{pupil: li, problem: coin, mark: 7}]";

/// Where `coin` reads `money.in`, and only a tolerance lets its second answer pass.
fn with_settings() -> Desk {
    let desk = contest();
    desk.write("c/data/coin/coin2.ans", "42.0001\n");
    let settings = "problems:\n  coin: {filename: money, tolerance: 1e-3, score: 50}";
    desk.write("c/contest.yaml", format!("{settings}\n{CORRECTION}"));
    for folder in ["c/source/li", "mended/li", "."] {
        desk.write(&format!("{folder}/coin.c"), right("money"));
    }
    desk
}

#[test]
#[ignore = "needs gcc, and takes seconds"]
fn a_pupil_at_home_gets_what_the_contest_gives() {
    let desk = with_settings();
    desk.write("c/coin.c", right("money"));
    desk.write("my.c", right("money"));
    for command in [
        "coin.c --data c",
        "coin.c --data c/data",
        "my.c --data c/data/coin",
        "c/coin.c",
    ] {
        run(&desk, command)
            .success()
            .stdout(ends_with("coin: 2 AC\n"));
    }
    run(&desk, "coin.c --data c/data/coin/coin2.in").stdout(ends_with("coin: 1 AC\n"));
    run(&desk, "coin.c --data c --tolerance 0").stdout(ends_with("coin: 1 AC, 1 WA\n"));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs gcc")]
fn mended_work_gets_the_settings_and_only_the_contests_own_class_the_corrections() {
    let desk = with_settings();
    for (command, row) in [
        ("mended --data c", "1,li,50,0,50"),
        ("mended --data c/data", "1,li,50,0,50"),
        ("coin mended --data c", "li,50,"),
        ("c/source --data c", "1,li,7,0,7"),
        ("coin c", "li,7,"),
        ("coin c/source/li --data c/data/coin", "li,7,"),
    ] {
        run(&desk, &format!("grade {command} --csv m.csv")).success();
        assert!(
            desk.read("m.csv").contains(&format!("\n{row}")),
            "{command}"
        );
    }
    run(&desk, "grade c mended")
        .code(2)
        .stderr(contains("grade mended --data c"));
}

#[test]
fn a_contests_own_mine_is_not_replaced_by_ours() {
    let desk = Desk::new();
    desk.write_case("c/data/mine/theirs", "1", "1");
    desk.write("c/source/li/mine.c", too_long(""));
    for command in ["grade mine c", "grade noip-mine c", "grade mine c/source"] {
        run(&desk, command).success().stderr(contains("1 (theirs)"));
    }
    run(&desk, "c/source/li/mine.c --judge csp").stdout(contains("the cases in c get"));
}

#[test]
fn a_file_for_something_else_does_not_hold() {
    let desk = Desk::new();
    desk.puppet("pack/coin/coin", "copy-streams");
    desk.write_case("pack/coin/data/1", "1", "1");
    desk.write("pack/week.zip", "");
    for text in [
        "name: Finals\nduration: 5h\nproblems: [coin]",
        "zips: [week.zip]\nproblems:\n  coin: {time: 9s}",
    ] {
        desk.write("pack/contest.yaml", text);
        run(&desk, "pack/coin/coin --data pack/coin")
            .success()
            .stdout(contains("1 s (the default)").and(ends_with("1 AC\n")));
    }
}
