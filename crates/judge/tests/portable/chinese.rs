//! The judge in Chinese, and what stays the same in both languages.

use crate::common::{Desk, doubler, judge_doubler, plain_c};
use itertools::Itertools;
use predicates::prelude::*;
use predicates::str::{contains, is_match};
use unicode_width::UnicodeWidthStr;

const CHINESE: [&str; 2] = ["--lang", "zh"];

fn printed(desk: &Desk, arguments: &str) -> (String, Option<i32>) {
    let output = desk
        .command(&[])
        .args(arguments.split(' '))
        .output()
        .unwrap();
    (
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        output.status.code(),
    )
}

/// Three small English words in a row.
fn has_english(text: &str) -> bool {
    is_match(r"\b[a-z]+ [a-z]+ [a-z]+\b").unwrap().eval(text)
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux's locale variables")]
fn the_system_chooses_the_language_and_lang_overrides_it() {
    for (locale, arguments, start) in [
        ("zh_CN.UTF-8", "", "错误："),
        ("zh_TW.UTF-8", "", "错误："),
        ("ja_JP.UTF-8", "", "error: "),
        ("zh_CN.UTF-8", "--lang en", "error: "),
        ("C", "--lang=zh", "错误："),
    ] {
        let desk = Desk::new();
        let mut command = desk.command(&["judge", "noip-mine", "missing.c"]);
        command
            .env_remove("JUDGE_LANG")
            .env_remove("LANGUAGE")
            .env("LC_ALL", locale);
        command
            .args(arguments.split_whitespace())
            .assert()
            .code(2)
            .stderr(predicates::str::starts_with(start));
    }
}

#[test]
fn help_and_common_errors_have_no_english() {
    let desk = Desk::new();
    for arguments in [
        "--help",
        "help grade",
        "judge --help",
        "stress -h",
        "data --help",
        "data make --help",
        "data check --help",
        "grade",
        "noip-mine missing.c",
        "noip-mine --judge x",
        "noip-mine --thorogh",
        "noip-mine --time-limit 1s",
        "noip-mine --data",
        "data check noip-mine .",
        "pta-mine --judge luogu",
    ] {
        let (text, _) = printed(&desk, &format!("--lang zh {arguments}"));
        let prose = text
            .lines()
            .filter(|line| !line.contains("scripts"))
            .join("\n");
        assert!(
            !prose.is_ascii() && !has_english(&prose),
            "{arguments}: {text}"
        );
    }
}

#[test]
fn only_the_prose_differs_and_columns_line_up() {
    let desk = Desk::new();
    desk.puppet("my", "print 答案 7\n");
    for name in ["第一组", "b"] {
        desk.write_case(&format!("data/{name}"), "1 1\n*\n", "答案 *\n");
    }
    let [(english, status), (chinese, same_status)] =
        ["en", "zh"].map(|code| printed(&desk, &format!("noip-mine my --data data --lang {code}")));
    assert_eq!(
        (status, english.lines().last()),
        (same_status, chinese.lines().last())
    );
    assert!(has_english(&english) && !has_english(&chinese), "{chinese}");
    for report in [english, chinese] {
        let columns_before =
            |line: &str, mark: &str| line.split_once(mark).map(|(start, _)| start.width());
        let cases = report.lines().filter(|line| line.starts_with("WA "));
        assert_eq!(
            cases.map(|line| columns_before(line, " ms")).collect_vec(),
            [Some(17); 2]
        );
        let (actual, marker) = report
            .lines()
            .tuple_windows()
            .find(|(_, next)| next.ends_with('^'))
            .unwrap();
        assert_eq!(
            columns_before(actual, "7"),
            columns_before(marker, "^"),
            "{report}"
        );
    }
}

#[test]
#[ignore = "needs gcc, and takes seconds"]
fn a_class_gets_its_reports_in_chinese_and_the_same_columns() {
    let desk = Desk::with_case("2 2\n??\n?*\n", "11\n1*\n");
    desk.write(
        "class/王芳.c",
        plain_c("noip-mine").replace("mines++", "mines += !(r > row && c > column)"),
    );
    let grade = "grade noip-mine class --data data --feedback out --csv m.csv --lang";
    printed(&desk, &format!("{grade} zh"));
    let (report, csv) = (desk.read("out/王芳.txt"), desk.read("m.csv"));
    assert!(
        report.contains("\n规律：数地雷时总是漏掉右下角的格子。（") && !has_english(&report),
        "{report}"
    );
    assert!(csv.starts_with(
        "\u{feff}name,score,verdicts,file,explanation\r\n王芳,0,1 WA (Luogu),,规律："
    ));
    assert!(csv.ends_with("右下角的格子。\r\n"), "{csv}");
    assert_eq!(
        printed(&desk, &format!("{grade} en")).1,
        Some(0),
        "its own report is known in either language"
    );
}

/// The advice stands at the line, above the tool's own words.
fn is_explained(
    file: &str,
    source: &str,
    line: usize,
    [english, chinese]: [&str; 2],
    own_words: &str,
) {
    judge_doubler("pta-mine", file, source, &[])
        .stdout(contains(format!("cause: {file}:{line}: {english}")).and(contains(own_words)));
    judge_doubler("pta-mine", file, source, &CHINESE)
        .stdout(contains(format!("错因：{file} 第 {line} 行：{chinese}")).and(contains(own_words)));
}

const SEMICOLON: [&str; 2] = ["the compiler expects a semicolon", "这里缺少分号"];
const BRACKET: [&str; 2] = ["the compiler expects a bracket", "这里缺少括号"];
const BRACE: [&str; 2] = ["a { was never closed", "有一个 `{` 没有配对"];
const UNDECLARED: [&str; 2] = ["`cuont` is not declared", "`cuont` 在这里没有定义"];

#[test]
#[ignore = "needs gcc, and takes seconds"]
fn daily_errors_in_c() {
    for (first, line, advice) in [
        ("puts(\"\")", 4, SEMICOLON),
        ("puts(\"\";", 4, BRACKET),
        ("{", 6, BRACE),
        ("cuont = 1;", 4, UNDECLARED),
    ] {
        is_explained("a.c", &doubler(first), line, advice, "error: ");
    }
}

#[rustfmt::skip]
#[test]
#[ignore = "needs every compiler, and gcc's sanitizers"]
fn daily_errors_and_exceptions_in_every_language() {
    let java = |body: &str| format!("class Main {{ public static void main(String[] a) {{\n{body} }} }}");
    for (file, source, line, advice, own_words) in [
        ("a.cpp", doubler("cuont = 1;"), 4, UNDECLARED, "was not declared"),
        ("a.cpp", doubler("{"), 6, BRACE, "at end of input"),
        ("a.cpp", doubler("static int k; scanf(\"%d\", k);"), 4, ["scanf needs an &", "scanf 的变量前面漏了"], "expects argument"),
        ("a.java", java("int b = 1"), 2, SEMICOLON, "';' expected"),
        ("a.java", java("cuont = 1;"), 2, UNDECLARED, "cannot find symbol"),
        ("a.java", java("a[0] = null;"), 2, ["an index lies outside", "下标越界"], "ArrayIndexOutOfBounds"),
        ("a.pas", "begin\ncuont := 1 end.".into(), 2, UNDECLARED, "Identifier not found"),
        ("a.rs", "fn main() {\nlet a = 1 let b = 2; }".into(), 2, SEMICOLON, "error: expected"),
        ("a.py", "if 1:\nprint(1)".into(), 2, ["the line after a colon", "冒号的下一行"], "IndentationError"),
        ("a.py", "a = 1\n  b = 2".into(), 2, ["the indentation is wrong", "缩进不对"], "unexpected indent"),
        ("a.py", "input()\ninput()".into(), 2, ["it reads on after", "输入已经读完了"], "EOFError"),
    ] {
        is_explained(file, &source, line, advice, own_words);
    }
}
