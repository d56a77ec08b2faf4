//! What holds of any contest, tried on random ones of every form.

use crate::common::{Desk, doubler, run, zipped};
use itertools::{Itertools, iproduct};
use maintainers::testing::holds;
use proptest::array::uniform3;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;
use std::collections::BTreeMap;
use std::fs;

/// By their paths from the folder of the days.
type Files = BTreeMap<String, String>;

const PUPILS: [&str; 3] = ["li", "wu", "王芳"];
const CASES: [u8; 3] = [1, 2, 3];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Folders,
    Flat,
    Hydro,
    Lemon,
    Cena,
}

#[derive(Clone, Copy, Debug)]
enum Work {
    /// It is right on so many cases.
    RightUpTo(u8),
    /// It needs more than the first day's package gives.
    Greedy,
    /// It opens no file.
    Streams,
}

#[derive(Clone, Debug)]
struct Contest {
    /// Each day's form, and its one problem beside `tree`.
    days: Vec<(Form, &'static str)>,
    work: [Work; 3],
    is_zipped: bool,
}

fn contests() -> impl Strategy<Value = Contest> {
    use {Form::*, Work::*};
    let day = (
        select(&[Folders, Flat, Hydro, Lemon, Cena][..]),
        select(&["coin", "coin", "mine", "硬币：a"][..]),
    );
    let work = select(&[RightUpTo(1), RightUpTo(3), Greedy, Streams][..]);
    let class = prop_oneof![3 => uniform3(work), 1 => Just([Streams; 3])];
    let parts = (proptest::collection::vec(day, 1..=2), class, any::<bool>());
    parts.prop_map(|(days, work, is_zipped)| Contest {
        days,
        work,
        is_zipped,
    })
}

fn source(problem: &str, work: Work) -> String {
    let opening =
        format!(r#"freopen("{problem}.in", "r", stdin); freopen("{problem}.out", "w", stdout);"#);
    let filling =
        "static volatile char big[40 << 20]; for (int i = 0; i < 40 << 20; i += 999) big[i] = 1;";
    match work {
        Work::RightUpTo(last) => {
            doubler(&opening).replace("2 * n", &format!("n > {last} ? 0 : 2 * n"))
        }
        Work::Greedy => doubler(&(opening + filling)),
        Work::Streams => doubler(""),
    }
}

/// The files that declare a day's problems, with so many MB for each case.
fn declarations(form: Form, problems: [&str; 2], memory: usize) -> Vec<(String, String)> {
    let task = |name: &str| {
        let case = |number: u8| {
            json!({"fullScore": 10 * number, "timeLimit": 3000, "memoryLimit": memory,
                "inputFiles": [format!("{name}/{name}{number}.in")], "outputFiles": [format!("{name}/{name}{number}.ans")]})
        };
        json!({"sourceFileName": name, "inputFileName": format!("{name}.in"),
            "outputFileName": format!("{name}.out"), "testCases": CASES.map(case)})
    };
    let element = |name: &str| {
        let case = |number: u8| {
            format!(
                r#"<testcase timelimit="3" memorylimit="{}" score="20"><input filename="{name}\{name}{number}.in"/><output filename="{name}\{name}{number}.ans"/></testcase>"#,
                memory * 1024
            )
        };
        let cases = CASES.map(case).concat();
        format!(
            r#"<problem filename="{name}"><input filename="{name}.in"/><output filename="{name}.out"/>{cases}</problem>"#
        )
    };
    let config = |name: &str| {
        (
            format!("data/{name}/config.yaml"),
            format!("filename: {name}\nmemory: {memory}m"),
        )
    };
    match form {
        Form::Folders | Form::Flat => Vec::new(),
        Form::Hydro => problems.map(config).to_vec(),
        Form::Lemon => vec![(
            "week.cdf".into(),
            json!({"tasks": problems.map(task)}).to_string(),
        )],
        Form::Cena => vec![(
            "data/dataconf.xml".into(),
            format!("<cena>{}</cena>", problems.map(element).concat()),
        )],
    }
}

impl Contest {
    /// Where the first day's first problem has its cases.
    fn folder(&self) -> String {
        match self.days[0] {
            (Form::Flat, _) => "day1/data".to_owned(),
            (_, name) => format!("day1/data/{name}"),
        }
    }

    fn problem(&self) -> &str {
        self.days[0].1
    }

    fn class(&self, day: usize) -> String {
        let folder = if self.days[day - 1].0 == Form::Cena {
            "src"
        } else {
            "source"
        };
        format!("day{day}/{folder}")
    }

    fn files(&self) -> Files {
        let mut files = Files::new();
        for (day, &(form, problem)) in (1..).zip(&self.days) {
            let problems = [problem, "tree"];
            for (name, number) in iproduct!(problems, CASES) {
                let folder = if form == Form::Flat {
                    String::new()
                } else {
                    format!("{name}/")
                };
                let case = format!("day{day}/data/{folder}{name}{number}");
                files.insert(format!("{case}.in"), format!("{number}\n"));
                files.insert(format!("{case}.ans"), format!("{}\n", 2 * number));
            }
            for (path, text) in declarations(form, problems, 32 * day * day) {
                files.insert(format!("day{day}/{path}"), text);
            }
            let class = self.class(day);
            for (pupil, work) in PUPILS.iter().zip(self.work) {
                files.insert(
                    format!("{class}/{pupil}/{problem}.c"),
                    source(problem, work),
                );
            }
            files.insert(
                format!("{class}/li/tree.c"),
                source("tree", Work::RightUpTo(3)),
            );
        }
        files
    }

    /// Lays the files out afresh in `c`, and gives the arguments that name them.
    fn lay_out(&self, files: &Files, desk: &Desk) -> String {
        let _ = fs::remove_dir_all(desk.path("c"));
        let is_packed = |path: &str| self.is_zipped && path.starts_with("day");
        for (path, text) in files.iter().filter(|(path, _)| !is_packed(path)) {
            desk.write(&format!("c/{path}"), text);
        }
        if !self.is_zipped {
            return "c".to_owned();
        }
        let zip = |day: usize| {
            let own = files
                .iter()
                .filter(|(path, _)| path.starts_with(&format!("day{day}/")));
            desk.write(&format!("c/day{day}.zip"), zipped(&own.collect_vec()));
            format!("c/day{day}.zip")
        };
        (1..=self.days.len()).map(zip).join(" ")
    }
}

#[derive(Debug, PartialEq)]
struct Marks {
    status: Option<i32>,
    /// The cells of each row, by the pupil's name.
    rows: BTreeMap<String, BTreeMap<String, String>>,
}

/// With all that was printed.
fn grade(desk: &Desk, arguments: &str) -> (Marks, String) {
    let _ = fs::remove_file(desk.path("m.csv"));
    let graded = run(desk, &format!("grade {arguments} --csv m.csv"));
    let output = graded.get_output();
    let sheet = fs::read_to_string(desk.path("m.csv")).unwrap_or_default();
    let heading = sheet
        .lines()
        .next()
        .unwrap_or_default()
        .split(',')
        .map(String::from);
    let row = |line: &str| {
        let mut cells: BTreeMap<_, _> = heading
            .clone()
            .zip(line.split(',').map(String::from))
            .skip(1)
            .collect();
        cells.remove("total");
        (cells.remove("name").unwrap(), cells)
    };
    let marks = Marks {
        status: output.status.code(),
        rows: sheet.lines().skip(1).map(row).collect(),
    };
    let printed = [&output.stdout[..], &output.stderr].concat();
    (marks, String::from_utf8(printed).unwrap())
}

#[test]
#[ignore = "needs gcc, and takes a minute"]
fn an_unedited_plan_changes_no_mark_and_no_status() {
    holds(24, contests(), |contest| {
        let desk = Desk::new();
        let named = contest.lay_out(&contest.files(), &desk);
        let (before, printed) = grade(&desk, &named);
        prop_assert_eq!(before.rows.len(), PUPILS.len(), "{}", printed);
        run(&desk, &format!("grade {named} --plan")).success();
        let written = desk.read("c/contest.yaml");
        prop_assert_eq!(&grade(&desk, &named).0, &before);

        // The values are those that held, though stating them all does lift the guard.
        desk.write("c/contest.yaml", written.replace("\n    #", "\n    "));
        let (stated, printed) = grade(&desk, &named);
        prop_assert_eq!(stated.status, Some(0), "{}", printed);
        prop_assert!(before.status != Some(0) || stated == before);
        Ok(())
    });
}

const EDITS: usize = 8;

fn edit(number: usize, contest: &Contest, files: &mut Files) {
    let problem = contest.problem();
    let case = format!("{}/{problem}", contest.folder());
    let pupil = format!("{}/wu/{problem}.c", contest.class(1));
    let setting = |setting: &str| {
        (
            "contest.yaml".to_owned(),
            format!("problems:\n  {problem}: {{{setting}}}"),
        )
    };
    match number {
        0 => files.extend([(format!("{case}2.ans"), "0\n".to_owned())]),
        1 => files.extend([(format!("{case}3.in"), "7\n".to_owned())]),
        2 => files.extend([(pupil, source(problem, Work::RightUpTo(2)))]),
        3 => {
            let text = files.remove(&pupil).unwrap();
            files.insert(pupil + ".txt", text);
        }
        4 => files.extend([setting("files: false")]),
        5 => files.extend([setting("memory: 24m")]),
        6 => files.extend([setting("without: [1]")]),
        _ => files.extend([setting(
            "subtasks: [{score: 9, cases: [1]}, {score: 1, cases: [2-3]}]",
        )]),
    }
}

#[test]
#[ignore = "needs gcc, and takes a minute"]
fn after_any_one_edit_marking_again_equals_a_fresh_run() {
    holds(16, (contests(), 0..EDITS), |(contest, number)| {
        let desk = Desk::new();
        let mut files = contest.files();
        let named = contest.lay_out(&files, &desk);
        grade(&desk, &format!("{named} --out o"));
        edit(number, &contest, &mut files);
        contest.lay_out(&files, &desk);
        let (again, printed) = grade(&desk, &format!("{named} --out o"));
        prop_assert_eq!(again.rows.len(), PUPILS.len(), "{}", printed);
        prop_assert_eq!(again, grade(&desk, &named).0);
        Ok(())
    });
}

const STRAYS: usize = 10;

/// Adds one file or folder, and gives a word of its name.
fn add_stray(number: usize, contest: &Contest, files: &mut Files) -> &'static str {
    let folder = contest.folder();
    let problem = contest.problem();
    let class = contest.class(1);
    let right = source(problem, Work::RightUpTo(3));
    let case = |path: String| {
        vec![
            (format!("{path}.in"), "9".to_owned()),
            (format!("{path}.ans"), "0".to_owned()),
        ]
    };
    let file = |path: String, text: &str| vec![(path, text.to_owned())];
    let (word, added) = match number {
        0 => ("作废", case(format!("{folder}/作废/{problem}4"))),
        1 => ("samples", case(format!("{folder}/samples/{problem}1"))),
        2 => ("down", case(format!("day1/down/{problem}/{problem}1"))),
        3 => ("9.in", file(format!("{folder}/{problem}9.in"), "9")),
        4 => ("more.rar", file(format!("{folder}/more.rar"), "Rar!")),
        5 => (
            "cmp.c",
            file(
                format!("{folder}/cmp.c"),
                r#"int main(int c, char **v) { fopen(v[2], "r"); }"#,
            ),
        ),
        6 => (
            "gen.c",
            file(
                format!("{folder}/gen.c"),
                r#"int main(int c, char **v) { puts(v[2]); }"#,
            ),
        ),
        // Lemon and Cena rank each folder, so there a second version lies in the pupil's own.
        7 if matches!(contest.days[0], (Form::Lemon | Form::Cena, _)) => (
            "(1)",
            file(format!("{class}/li/{problem} (1).c"), &(right + "//")),
        ),
        7 => (
            "li(1)",
            file(format!("{class}/li(1)/{problem}.c"), &(right + "//")),
        ),
        8 => (
            "丁",
            ["丙", "丁"]
                .map(|pupil| (format!("{class}/lab/{pupil}/{problem}.c"), right.clone()))
                .to_vec(),
        ),
        _ => ("notes.txt", file(format!("{class}/li/notes.txt"), "")),
    };
    files.extend(added);
    word
}

#[test]
#[ignore = "needs gcc, and takes a minute"]
fn a_stray_changes_no_mark_or_makes_a_doubt_that_names_it() {
    holds(40, (contests(), 0..STRAYS), |(contest, number)| {
        let desk = Desk::new();
        let mut files = contest.files();
        let named = contest.lay_out(&files, &desk);
        let (before, _) = grade(&desk, &named);
        let word = add_stray(number, &contest, &mut files);
        contest.lay_out(&files, &desk);
        let (after, printed) = grade(&desk, &named);
        prop_assert!(
            before
                .rows
                .keys()
                .all(|pupil| after.rows.contains_key(pupil)),
            "{}",
            printed
        );
        for (pupil, cells) in &after.rows {
            for (problem, mark) in cells {
                let earlier = before.rows.get(pupil).and_then(|cells| cells.get(problem));
                // An entry that is there on one day has nothing on the other.
                let is_absent = !before.rows.contains_key(pupil)
                    && cells.values().contains(&String::new())
                    && mark == "0";
                let is_named_doubt = mark.is_empty() && printed.contains(word);
                prop_assert!(
                    earlier == Some(mark) || is_named_doubt || is_absent,
                    "{} {}\n{}",
                    pupil,
                    problem,
                    printed
                );
            }
        }
        Ok(())
    });
}
