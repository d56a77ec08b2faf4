//! The patterns that need no knowledge of the problem.

use crate::common::{Desk, run};
use itertools::Itertools;

/// The patterns for cases written `input>answer>output`, where `/` is a line end.
fn patterns(cases: &str) -> Vec<String> {
    let (desk, mut script) = (Desk::new(), "read n; case $n in\n".to_owned());
    for (number, case) in cases.replace('/', "\n").split('|').enumerate() {
        let (input, answer, output) = case.split('>').collect_tuple().unwrap();
        desk.write_case(&number.to_string(), format!("{input}\n"), answer);
        script += &match output {
            "spin" => format!("{input}) while :; do :; done;;\n"),
            _ => format!("'{input}') echo '{output}';;\n"),
        };
    }
    desk.script("my", &(script + "esac"));
    let output = run(&desk, "my --judge luogu --time-limit 100")
        .code(1)
        .get_output()
        .stdout
        .clone();
    String::from_utf8(output)
        .unwrap()
        .lines()
        .filter_map(|line| Some(line.strip_prefix("pattern: ")?.to_owned()))
        .collect()
}

fn holds(rows: &[(&str, &str, &str)]) {
    for (cases, words, count) in rows {
        let found = patterns(cases);
        assert!(
            matches!(&found[..], [only] if only.contains(words) && only.contains(&format!("({count} case"))),
            "{cases}: {found:?}"
        );
    }
}

#[test]
#[ignore = "takes seconds"]
fn each_row_gives_what_it_counted() {
    holds(&[
        (
            "1>1>7|2>2>7|3>7>7",
            "the same, `7`, on every case",
            "3 of 3",
        ),
        ("1>5>5|2>2>|3>3>3", "without printing anything", "1 of 3"),
        (
            "1>Impossible>0|2>2>2",
            "sometimes has `Impossible`",
            "1 of 2",
        ),
        ("1>No>No|2>2>No|3>3>3", "prints `No` where", "1 of 3"),
        ("1>4>-1|2>2>2", "a negative number, such as -1", "1 of 2"),
        ("1>-4>0|2>2>2", "sometimes negative", "1 of 2"),
        (
            "1>1>1|2>1>1|3>1>1|4>1>1|5>1>1|6>1>1|7>1>1|80>1>2|90>2>1|100>1>3|110>3>1|120>1>1",
            "is at most 7, and fails only",
            "7 of 12",
        ),
        ("1>4 5>1/4 5", "more printed before or after", "1 of 1"),
        ("1>4/5>4", "stops before the end", "1 of 1"),
        (
            "1>odd/2>odd2",
            "a line end is missing after `odd`",
            "1 of 1",
        ),
        (
            "1>0.33>0.3333",
            "it prints 4, and the answer has 2",
            "1 of 1",
        ),
        ("1>1>2|2>5>6|3>8>9", "just 1 above", "3 of 3"),
        ("1>9>2|2>9>3|3>9>4|4>8>5|5>7>6", "always below", "5 of 5"),
        (
            "1>1>1|2>2>2|50>3>9|60>9>4",
            "first number is at most 2 where it passes, and at least 50",
            "2 of 4",
        ),
        ("1>1>1|2>2>spin", "too slow", "1 of 2"),
    ]);
}

#[test]
fn what_a_run_contradicts_or_chance_explains_is_not_said() {
    for cases in [
        "1>4>-1|2>-2>-2",
        "1>1>1|2>5>4",
        // A mode of 1 against 2, and sizes that are all but the same.
        "1 1>1>1|1 2>2>2|2 1>3>9|2 2>9>4",
        "8789>1>1|8790>2>2|8791>3>9|8792>9>4",
        "1>1>1|9>2>2|5>3>9|60>9>4",
        "1>0.33>0.3433",
        "1>2.5>2",
        "1>1>2|2>5>3",
    ] {
        assert_eq!(patterns(cases), [""; 0], "{cases}");
    }
}
