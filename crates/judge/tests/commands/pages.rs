//! The class's page, and each pupil's.

use crate::common::{doubler, run, zipped};
use crate::contests::{contest, half_right, right, too_long};
use itertools::Itertools;
use predicates::str::starts_with;
use std::fs;

#[test]
fn names_and_sources_are_text_and_nothing_is_fetched() {
    let desk = contest();
    let source = too_long("</script><script>alert(1)</script>");
    desk.write(
        "class.zip",
        zipped(&[("<img src=x>&#/coin.c", source), ("li/a.txt", "".into())]),
    );
    run(&desk, "grade class.zip --data c/data --out o").success();
    let (class, own) = (
        desk.read("o/marks.html"),
        desk.read("o/pupils/_img src=x_&#.html"),
    );
    assert!(class.contains(r#"href="pupils/_img%20src=x_&amp;%23.html#p0""#));
    assert!(
        own.contains("<title>&lt;img src=x&gt;&amp;#")
            && own.contains("&lt;/script&gt;&lt;script&gt;alert(1)")
    );
    for sign in ["<script", "<img", "http", "url(", ":has("] {
        assert!(!class.contains(sign) && !own.contains(sign), "{sign}");
    }
}

#[test]
fn every_name_gets_a_page_and_that_of_one_who_has_gone_is_kept_apart() {
    let desk = contest();
    let grade = |pupils: &[&str]| {
        let sources = pupils
            .iter()
            .map(|pupil| (format!("{pupil}/coin.c"), too_long("")))
            .collect_vec();
        desk.write("class.zip", zipped(&sources));
        run(&desk, "grade class.zip --data c/data --out o").success();
        let pages = fs::read_dir(desk.path("o/pupils")).unwrap();
        pages
            .map(|page| {
                page.unwrap()
                    .file_name()
                    .into_string()
                    .unwrap()
                    .to_lowercase()
            })
            .sorted()
            .join(" ")
    };
    assert_eq!(
        grade(&["Li", "li", "con", "wu"]),
        "_con.html li.html li_.html links.css wu.html"
    );
    desk.write(
        "o/pupils/wu.html",
        desk.read("o/pupils/wu.html") + "Well done!",
    );
    assert_eq!(grade(&["li", "an"]), "an.html li.html links.css");
    assert!(
        desk.read("o/earlier/1/pupils/wu.html")
            .ends_with("Well done!")
    );
}

#[test]
#[ignore = "needs g++, and takes seconds"]
fn the_class_sees_who_made_which_mistake_and_each_pupil_only_their_own_work() {
    let desk = contest();
    desk.write_case("c/data/coin/coin2", "654321\n", "1308642\n");
    let pupils = [
        ("Alba", right("coin")),
        ("Bruno", half_right("coin")),
        ("Chen", right("coin").replace("return 0;\n}", "return 0\n}")),
        ("Dara", doubler("")),
        (
            "Emil",
            right("coin")
                .replace("int n", "long long n")
                .replace("%d\\n", "%I64d\\n")
                .replace("%d", "%lld")
                .replace(
                    "int main(void) {",
                    "int main(void) {\nif (rand() < 0) printf(\"%I64d\", 1LL);",
                ),
        ),
    ];
    for (name, source) in &pupils {
        desk.write(
            &format!("c/source/{name}/coin.cpp"),
            format!("{source}// {name}'s secret"),
        );
    }
    desk.write("c/source/Fay/notes.txt", "");
    let contest = desk.path("c");
    desk.command(&["grade", contest.to_str().unwrap(), "--out", "o"])
        .assert()
        .success()
        .stdout(starts_with(
            "Key: ! has a slip; - not handed in; CE does not compile.\nrank  name   coin  tree  total\n   \
             1  Alba    100     -    100\n   2  Bruno    50     -     50\n   3  Chen     CE     -      0\n   3  Dara     0!     -      0\n",
        ));

    let class = desk.read("o/marks.html");
    for private in ["secret", "654321", "freopen", contest.to_str().unwrap()] {
        assert!(!class.contains(private), "{private}");
    }
    assert!(
        class
            .contains(r#"a semicolon is missing (1)</b> <span class="pupil">Chen<a class="open" href="pupils/Chen.html#p0-5""#)
    );
    let (_, rows) = class.split_once("Why 5 pupils lost marks").unwrap();
    let (rows, _) = rows.split_once("<h2>").unwrap();
    for name in ["Alba", "Bruno", "Chen", "Dara", "Emil", "Fay"] {
        let count = rows.matches(&format!(">{name}<")).count();
        assert_eq!(count, usize::from(name != "Alba"), "{name}");
    }
    assert!(class.contains("0! <small>(100)</small>"));
    for (range, count) in [("50–74", 1), ("1–24", 0), ("0", 3), ("not handed in", 1)] {
        let row = class
            .split_once(&format!("<th>{range}</th>"))
            .unwrap()
            .1
            .split_once("</td>")
            .unwrap()
            .0;
        assert!(row.ends_with(&format!(" {count}")), "{range}: {row}");
    }

    for (name, _) in &pupils {
        let page = desk.read(&format!("o/pupils/{name}.html"));
        assert!(
            pupils
                .iter()
                .all(|(other, _)| page.contains(other) == (other == name))
        );
        assert_eq!(page.contains("no cause was found"), *name == "Bruno");
        assert!(!page.contains('`'));
    }
    let page = desk.read("o/pupils/Emil.html");
    assert!(page.contains("total 0, rank 3 of 6") && page.contains("<dt>WA</dt> <dd>wrong answer"));
    assert!(page.contains(r##"<a href="#p0-4">Line 4</a> <code>if (rand()"##));
    assert!(["4", "6"].iter().all(|line| page.contains(&format!(
        r#"<li class="marked"><a class="anchor" id="p0-{line}">"#
    ))));
}

#[test]
fn a_page_gives_the_reason_for_no_mark_without_the_teachers_path() {
    let desk = contest();
    desk.write("c/source/wu/coin.c", "");
    desk.write("c/source/wu/coin.cpp", "");
    desk.write("c/source/he.rar", "Rar!");
    desk.write("c/source/an.zip", "damaged");
    desk.write(
        "c/source/li.zip",
        zipped(&[("coin.c", ""), ("coin.cpp", "")]),
    );
    let contest = desk.path("c");
    desk.command(&["grade", contest.to_str().unwrap(), "--out", "o"])
        .assert()
        .code(1);
    for (name, reason) in [
        ("wu", "several sources: coin.c and coin.cpp"),
        ("li", "several sources: coin.c and coin.cpp"),
        ("he", "cannot read he.rar"),
        ("an", "cannot read an.zip"),
    ] {
        let page = desk.read(&format!("o/pupils/{name}.html"));
        assert!(page.contains(reason) && !page.contains("my desk"), "{page}");
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs gcc")]
fn the_lead_comes_first_and_stands_at_its_line_and_a_subtask_says_why_it_lost() {
    let desk = contest();
    desk.write(
        "c/contest.yaml",
        "version: 1\nproblems:\n  coin:\n    subtasks:\n      - {cases: [1-2], score: 100}\n",
    );
    desk.write("c/source/li/coin.c", half_right("coin"));
    desk.write("c/source/wu/coin.c", doubler(""));
    run(&desk, "grade c --out o").success();
    let page = desk.read("o/pupils/li.html");
    assert!(page.contains("<b>Subtask 1: 0 of 100</b> Its worst case decides, and 1 of 2 failed."));
    let page = desk.read("o/pupils/wu.html");
    let (above, below) = page.split_once(r#"class="cases""#).unwrap();
    let (_, at_line) = below.split_once(r#"id="p0-3""#).unwrap();
    let (at_line, _) = at_line.split_once("</li>").unwrap();
    assert!(above.contains("a freopen is missing") && at_line.contains("a freopen is missing"));
    assert!(page.contains("<dt>!</dt>"));
}
