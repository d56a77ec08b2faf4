//! Contests as Lemon and Cena leave them. The rules are those of each program's own source.

use crate::common::{Desk, doubler, run, zipped};
use crate::contests::{right, too_long};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use predicates::prelude::*;
use predicates::str::contains;
use serde_json::json;
use std::io::Write;

/// `coin` doubles a number. It has no settings yet.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write_case("c/data/coin/1", "1\r\n", "2\r\n");
    desk.write_case("c/data/coin/2", "500\r\n", "1000\r\n");
    desk
}

/// Qt's `QDataStream`.
#[derive(Default)]
struct Stream(Vec<u8>);

impl Stream {
    fn numbers(mut self, numbers: &[u32]) -> Self {
        self.0
            .extend(numbers.iter().flat_map(|number| number.to_be_bytes()));
        self
    }

    fn texts(mut self, texts: &[&str]) -> Self {
        for text in texts {
            let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            // Qt tells a text that was never set from an empty one.
            self = self.numbers(&[if text.is_empty() {
                u32::MAX
            } else {
                bytes.len() as u32
            }]);
            self.0.extend(bytes);
        }
        self
    }

    fn packed(self) -> Vec<u8> {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(&self.0).unwrap();
        let packed = encoder.finish().unwrap();
        let lengths = Self::default().numbers(&[packed.len() as u32 + 4, self.0.len() as u32]);
        [&b"\x20\x11\x11\x27\0\0"[..], &lengths.0, &packed].concat()
    }
}

/// `coin` in subfolders, with 30 and 70 points, 2 s and 128 MB, and two decimals in mode 3.
fn binary(mode: u32) -> Vec<u8> {
    let mut stream = Stream::default().texts(&["周赛"]).numbers(&[1]);
    stream = stream.texts(&["金币", "coin", "coin.in", "coin.out"]);
    stream.0.extend([0, 0]);
    stream = stream
        .numbers(&[256, mode])
        .texts(&[""])
        .numbers(&[2])
        .texts(&[""]);
    stream = stream
        .numbers(&[1])
        .texts(&["g++", "default", "out"])
        .numbers(&[2]);
    for (score, case) in [(30, "coin/1"), (70, "coin\\2")] {
        stream = stream
            .numbers(&[score, 2000, 128, 1])
            .texts(&[&format!("{case}.in")]);
        stream = stream.numbers(&[1]).texts(&[&format!("{case}.ans")]);
    }
    stream.numbers(&[0]).packed()
}

fn lemonlime(set: &str) -> String {
    let case = |number: u8| {
        json!({"fullScore": 50.0, "timeLimit": 1000, "memoryLimit": 256,
            "inputFiles": [format!("coin/{number}.in")], "outputFiles": [format!("coin/{number}.ans")]})
    };
    let task = json!({"sourceFileName": "coin", "inputFileName": "coin.in", "outputFileName": "coin.out",
        "compilerConfiguration": {"g++": set}, "testCases": [case(1), case(2)]});
    json!({"tasks": [task]}).to_string()
}

/// One case of 100 points. `more` stands in the problem and in the case.
fn cena(attributes: &str, more: [&str; 2]) -> String {
    let [of_problem, of_case] = more;
    format!(
        r#"<cena><problem title="金币" filename="coin\coin" {attributes}><input filename="coin.in"/>{of_problem}<output filename="coin.out"/>
        <testcase timelimit="1" memorylimit="128000" score="100"><input filename="coin\1.in"/>{of_case}<output filename="coin\1.ans"/></testcase></problem></cena>"#
    )
}

/// The last column of the sheet, in the order of the names.
fn totals(desk: &Desk) -> Vec<String> {
    let sheet = desk.read("m.csv");
    let mut rows: Vec<Vec<&str>> = sheet
        .lines()
        .skip(1)
        .map(|row| row.split(',').collect())
        .collect();
    rows.sort_by_key(|row| row[1]);
    rows.iter()
        .map(|row| row[row.len() - 1].to_owned())
        .collect()
}

const WITH_NEXT: &str = "#include <algorithm>\nusing namespace std;\nint next[9];\n";

fn using_next() -> String {
    format!(
        "{WITH_NEXT}{}",
        right("coin").replace("2 * n", "2 * n + next[0]")
    )
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs g++")]
fn a_binary_file_is_read_with_its_old_compiler_and_its_absolute_tolerance() {
    let desk = desk();
    desk.write("c/week.cdf", binary(3));
    desk.write("c/source/a/coin/coin.cpp", using_next());
    let nearly = right("coin").replace(r#""%d\n", 2 * n"#, r#""%f\n", 2.002 * n"#);
    desk.write("c/source/b/coin/coin.c", nearly);
    desk.write("c/source/c/coin.c", right("coin"));
    run(&desk, "grade c --csv m.csv")
        .success()
        .stdout(contains("it compiles only as C++98"))
        .stderr(contains(
            "2 s   128 MB  coin.in, coin.out  within 1e-2  Lemon ",
        ));
    assert_eq!(totals(&desk), ["100", "30", "0"]);
}

#[test]
fn a_binary_file_that_is_cut_damaged_or_too_large_is_refused() {
    let desk = desk();
    desk.write("c/source/a/coin.c", "");
    let whole = binary(1);
    let mut flipped = whole.clone();
    flipped[40] ^= 0xff;
    let short_of_tasks = Stream::default()
        .texts(&["a"])
        .numbers(&[u32::MAX])
        .packed();
    let huge = [&whole[..10], &[0x7f; 4], &whole[14..]].concat();
    let mut endless = Stream::default().texts(&["a"]).numbers(&[u32::MAX]);
    endless.0.resize(1 << 20, 0);
    let cuts =
        [5, 12, 30, whole.len() - 1].map(|length| (whole[..length].to_vec(), "cut off or damaged"));
    let others = [
        (flipped, "cut off or damaged"),
        (short_of_tasks, "cut off or damaged"),
        (huge, "over 32 MiB"),
        (endless.packed(), "over 100000 values"),
    ];
    for (bytes, message) in cuts.into_iter().chain(others) {
        desk.write("c/week.cdf", bytes);
        run(&desk, "grade c")
            .code(2)
            .stderr(contains("week.cdf").and(contains(message)));
    }
}

#[test]
#[ignore = "needs g++, and takes seconds"]
fn lemonlimes_default_is_unoptimised_and_an_old_source_is_a_slip() {
    let desk = desk();
    desk.write("c/week.cdf", lemonlime("default"));
    let unoptimised = format!(
        "#ifdef __OPTIMIZE__\n#error\n#endif\nint idle() {{}}\n{}",
        right("coin")
    );
    desk.write("c/source/a/coin.cpp", unoptimised);
    desk.write("c/source/b/coin.cpp", using_next());
    desk.write(
        "c/source/c/coin.cpp",
        format!("int constexpr;\n{}", right("coin")),
    );
    run(&desk, "grade c --csv m.csv").success().stdout(
        contains("a, coin: 2 AC; the function that ends on line 4 returns no value")
            .and(contains("b, coin: 0; 100 with `next` renamed"))
            .and(contains("c, coin: 0; 100 when compiled as C++98")),
    );
    assert_eq!(totals(&desk), ["100", "0", "0"]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs g++")]
fn the_wizards_sets_are_followed_and_flags_settle_any_other() {
    let desk = desk();
    desk.write("c/source/a/notes.c", "");
    desk.write("c/contest.yaml", "");
    for (set, flags) in [
        ("C++17 O2", "-std=c++17 -O2 -lm"),
        ("C++14 UB Catching", "-std=c++14 -fsanitize=undefined -lm"),
    ] {
        desk.write("c/week.cdf", lemonlime(set));
        run(&desk, "grade c --plan")
            .success()
            .stdout(contains(flags));
    }
    desk.write("c/week.cdf", lemonlime("ours"));
    run(&desk, "grade c --plan")
        .code(2)
        .stderr(contains("`g++: ours`").and(contains("`flags`")));
    desk.write("c/contest.yaml", "problems:\n  coin: {flags: -O1}");
    run(&desk, "grade c --plan")
        .success()
        .stdout(contains("-lm -O1"));
}

#[test]
fn the_file_whose_pupils_are_there_decides_and_naming_one_chooses_it() {
    let desk = desk();
    let follows = |named: &str, rules: &str| {
        let row = predicate::str::is_match(format!("words +{rules} +1 ")).unwrap();
        run(&desk, &format!("grade {named} --plan"))
            .success()
            .stdout(row)
    };
    let without_tasks = Stream::default().texts(&[""]).numbers(&[0, 0]).packed();
    desk.write("c/empty.cdf", without_tasks);
    desk.write("c/data/dataconf.xml", cena("", ["", ""]));
    desk.write("c/source/a/coin/coin.c", "");
    desk.write("c/src/b/coin/coin.c", "");
    follows("c", "Cena").stdout(contains("a/coin/coin.c: in no pupil's folder"));
    desk.write("c/week.cdf", binary(1));
    run(&desk, "grade c").code(2).stderr(contains(
        "week.cdf and c/data/dataconf.xml set this contest differently",
    ));
    follows("c/week.cdf", "Lemon").stdout(contains("b/coin/coin.c: in no pupil's folder"));
    std::fs::remove_dir_all(desk.path("c/src")).unwrap();
    desk.write("c/copy.cdf", binary(1));
    follows("c", "Lemon");
    desk.write("c/copy.cdf", lemonlime("default"));
    run(&desk, "grade c").code(2).stderr(contains(
        "copy.cdf and c/week.cdf set this contest differently",
    ));
    follows("c/copy.cdf", "LemonLime");
}

#[test]
fn a_zip_that_repeats_the_class_is_a_backup_and_one_pupils_zip_counts() {
    let desk = desk();
    let source = too_long("");
    let class = ["an/coin.c", "bao/coin.c"].map(|path| (path, &source));
    for (path, text) in class {
        desk.write(&format!("c/source/{path}"), text);
    }
    desk.write("c/source/03-14 17-05.zip", zipped(&class));
    desk.write("c/source/cai.zip", zipped(&[("coin.c", &source)]));
    run(&desk, "grade c")
        .success()
        .stdout(contains("cai "))
        .stderr(contains("3 pupils").and(contains("17-05.zip: a backup")));
}

#[test]
fn lemon_ranks_a_second_folder_as_it_is() {
    let desk = desk();
    desk.write("c/week.cdf", binary(1));
    desk.write("c/source/an/coin/coin.c", "first");
    desk.write("c/source/an(1)/coin/coin.c", "second");
    run(&desk, "grade c --plan").stdout(contains("2 pupils"));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs gcc")]
fn cena_compares_and_takes_a_status_in_its_own_way() {
    let desk = desk();
    desk.write("c/data/coin/1.ans", "2 2\r\n");
    let printing = |text: &str| right("coin").replace(r#""%d\n", 2 * n"#, &format!("{text:?}"));
    let sources = [
        printing("2 2\n"),
        printing("  2   2 \n\n"),
        printing("2\t2\n"),
        printing("2 2\n").replace("return 0", "return 1"),
        doubler("return 1;"),
    ];
    for (pupil, source) in ('a'..).zip(sources) {
        desk.write(&format!("c/src/{pupil}/coin/coin.c"), source);
    }
    desk.write("c/data/dataconf.xml", cena(r#"comparetype="1""#, ["", ""]));
    run(&desk, "grade c --csv m.csv").stdout(contains("d, coin: 1 AC; it ends with the status 1"));
    assert_eq!(totals(&desk), ["100", "100", "0", "100", "0"]);
    run(&desk, "grade coin c").stdout(contains("e     0  1 RE"));
    desk.write("c/data/dataconf.xml", cena(r#"comparetype="0""#, ["", ""]));
    run(&desk, "grade c --csv m.csv").success();
    assert_eq!(totals(&desk), ["100", "0", "0", "100", "0"]);
}

#[test]
#[ignore = "needs g++, and takes seconds"]
fn cenas_library_brings_in_more_headers() {
    let desk = desk();
    desk.write("c/data/dataconf.xml", cena("", ["", ""]));
    let clearing = right("coin").replace("int n;", "int n; memset(&n, 0, sizeof n);");
    desk.write(
        "c/src/a/coin/coin.cpp",
        format!("#include <algorithm>\n{clearing}"),
    );
    desk.write("c/src/b/coin/coin.cpp", clearing);
    run(&desk, "grade c --csv m.csv").stdout(contains("a, coin: 1 AC; memset on line 6 was taken"));
    assert_eq!(totals(&desk), ["100", "0"]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs gcc")]
fn cena_gives_each_input_and_calls_its_checker() {
    let desk = desk();
    desk.write("c/data/coin/rate1.txt", "7");
    let inputs = [
        r#"<input filename="rate.txt"/>"#,
        r#"<input filename="coin\rate1.txt"/>"#,
    ];
    desk.write(
        "c/data/dataconf.xml",
        cena(r#"comparetype="2" customchecker="coin\cmp.exe""#, inputs),
    );
    let checker = r#"#include <stdio.h>
        #include <stdlib.h>
        int main(int count, char **words) {
            int printed, answer;
            fscanf(fopen("coin.out", "r"), "%d", &printed);
            fscanf(fopen(words[2], "r"), "%d", &answer);
            fprintf(fopen("score.log", "w"), "%d", atoi(words[1]) * answer / printed);
        }"#;
    desk.write("c/data/coin/cmp.c", checker);
    let reading = r#"fscanf(fopen("rate.txt", "r"), "%d", &n); printf"#;
    desk.write(
        "c/src/a/coin/coin.c",
        right("coin").replace("printf", reading),
    );
    run(&desk, "grade c --csv m.csv").success();
    assert_eq!(totals(&desk), ["14"]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs gcc")]
fn a_contest_hides_the_crs_of_an_input_and_a_site_does_not() {
    let desk = desk();
    let minding = |source: String| source.replace("2 * n", "getchar() == 10 ? 2 * n : 0");
    desk.write("files.c", minding(right("coin")));
    desk.write("streams.c", minding(doubler("")));
    run(&desk, "coin files.c --data c --judge csp").success();
    run(&desk, "coin streams.c --data c --judge luogu")
        .code(1)
        .stdout(contains("coin: 2 WA"));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs gcc")]
fn uoj_has_its_names_its_macro_and_its_extra_tests_and_vijos_no_checker() {
    let desk = Desk::new();
    for (start, number, answer) in [("", 1, "2"), ("", 2, "0"), ("ex_", 1, "0")] {
        desk.write(&format!("uoj/{start}input{number}.txt"), "1");
        desk.write(&format!("uoj/{start}output{number}.txt"), answer);
    }
    desk.write(
        "uoj/problem.conf",
        "use_builtin_checker ncmp\nn_tests 1\nn_ex_tests 1",
    );
    desk.write("coin.c", doubler("#ifndef ONLINE_JUDGE\nreturn 1;\n#endif"));
    run(&desk, "coin.c --data uoj").stdout(contains("score: 97 of 100\ncoin: 1 AC, 1 WA"));

    desk.write_case("vijos/1", "1", "2");
    desk.write("vijos/Config.ini", "1\n1.in|1.ans|1|100");
    desk.write("vijos/spj.c", "int main(void) { return 1; }");
    desk.write("coin.c", doubler(""));
    run(&desk, "coin.c --data vijos")
        .success()
        .stdout(contains("spj.c is not run"));
}
