//! The contest checks itself, by the teacher's own solutions.
#![cfg(target_os = "linux")]

use crate::common::{Desk, doubler, run};
use crate::contests::{contest, half_right, right, too_long};
use predicates::prelude::*;
use predicates::str::{contains, is_match};

fn has_line(cells: &str) -> impl Predicate<str> {
    let cells = cells.replace("(ms)", r"\(\d+ of 1000 ms\)");
    is_match(format!("(?m)^std  {cells}$")).unwrap()
}

#[test]
fn a_model_is_marked_where_teachers_keep_it_and_is_on_no_page() {
    for (coin, tree) in [
        ("data/coin/std.c", "data/tree/tree.c"),
        ("data/coin.c", "std/tree.c"),
        ("coin.c", "data/tree/any.c"),
    ] {
        let desk = contest();
        desk.write(&format!("c/{coin}"), doubler(""));
        desk.write(&format!("c/{tree}"), right("tree"));
        desk.write("c/data/coin/gen.c", "int main(void) { return 0; }");
        desk.write("c/source/li/coin.c", too_long(""));
        run(&desk, "grade c --out o")
            .success()
            .stdout(
                has_line("coin 100 (ms)  tree 100 (ms)").and(predicate::str::starts_with("std ")),
            )
            .stderr(contains("1 pupil\n"));
        assert!(
            desk.read("o/marks.csv")
                .ends_with("total\r\n1,li,0,0,0\r\n")
        );
        for page in ["marks.html", "pupils/li.html"].map(|page| desk.read(&format!("o/{page}"))) {
            assert!(!page.contains("std.c") && !page.contains("tree.c") && !page.contains(" ms)"));
        }
    }
}

#[test]
#[ignore = "needs gcc, and takes seconds"]
fn one_that_fails_or_is_slow_is_said_first_and_the_pupils_are_still_marked() {
    let desk = contest();
    desk.write("c/std/coin.c", half_right("coin"));
    let waiting = "while (clock() < CLOCKS_PER_SEC * 0.6);";
    desk.write(
        "c/std/tree.c",
        format!("#include <time.h>\n{}", doubler(waiting)),
    );
    desk.write("c/source/li/coin.c", right("coin"));
    let lines = "^warning: the model solution of coin, c/std/coin.c, gets WA on coin2; .* `checker`.*\n\
        warning: the model solution of tree, c/std/tree.c, takes \\d+ of 1000 ms on tree.; .*\nstd  coin 50 ";
    run(&desk, "grade c")
        .success()
        .stdout(is_match(lines).unwrap().and(contains("1  li     100")));
}

#[test]
fn a_folder_without_pupils_is_checked_alone_in_each_layout() {
    for (cases, model) in [
        ("data/coin", "data/coin/std.c"),
        ("data/coin", "std/coin.c"),
        ("coin/data", "coin/std.c"),
    ] {
        let desk = Desk::new();
        for (cases, model) in [
            (cases.to_owned(), model.to_owned()),
            (cases.replace("coin", "tree"), model.replace("coin", "tree")),
        ] {
            desk.write_case(&format!("c/{cases}/1"), "0", "0");
            desk.write_case(&format!("c/{cases}/2"), "21", "42");
            desk.write(&format!("c/{model}"), doubler(""));
        }
        desk.write_case("c/down/coin/1", "5", "10");
        desk.write("c/gen.c", "int main(void) { return 0; }");
        run(&desk, "grade c")
            .success()
            .stdout(has_line("coin 100 (ms)  tree 100 (ms)"));
        desk.write(&format!("c/{cases}/2.ans"), "41");
        run(&desk, "grade c --out o")
            .code(1)
            .stdout(has_line("coin 50 (ms)  tree 100 (ms)"));
        assert!(!desk.path("o").exists());
    }
}

#[test]
fn pupils_with_cases_of_their_own_are_no_problems() {
    let desk = Desk::new();
    desk.write_case("class/li/data/1", "1", "2");
    desk.write("class/li/std.c", doubler(""));
    desk.write("class/wu/coin.c", doubler(""));
    desk.write_case("class/wu/data/1", "1", "2");
    run(&desk, "grade class").code(2).stderr(contains("--data"));
}
