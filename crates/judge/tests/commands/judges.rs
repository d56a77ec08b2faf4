//! What differs between the real judges, apart from their comparisons and compilers.

use crate::common::{self, Desk, OPEN_MINE_IN, OPEN_MINE_OUT, doubler, judge_doubler};
use judge::grids::problems::PROBLEMS;
use predicates::str::{contains, ends_with};

#[test]
#[ignore = "compiles each submission for every judge"]
fn our_submissions_pass_under_every_judge_that_takes_rust() {
    for problem in PROBLEMS {
        for site in problem.judges.iter().filter(|site| site.takes_rust()) {
            let desk = Desk::new();
            // The verdict must not hang on how busy the machine is.
            let arguments = [
                "judge",
                problem.name,
                "--judge",
                site.key,
                "--time-limit",
                "10000",
            ];
            desk.command(&arguments).assert().success();
        }
    }
}

#[test]
fn a_judge_that_does_not_host_the_problem_is_status_2() {
    for script in ["judge", "stress"] {
        let run = Desk::new()
            .command(&[script, "pta-mine", "--judge", "luogu"])
            .assert();
        run.code(2)
            .stdout("")
            .stderr("error: Luogu does not host pta-mine; choose pta\n");
    }
}

#[test]
fn a_language_that_the_judge_does_not_take_is_a_compile_error() {
    let run = Desk::new()
        .command(&["judge", "noip-mine", "--judge", "noip"])
        .assert();
    run.code(1)
        .stdout("noip-mine: CE\n     NOIP takes no Rust\n");
}

#[test]
#[ignore = "needs gcc, and tries every way on every judge"]
fn a_chosen_judge_offers_only_its_own_way() {
    let files = format!("{OPEN_MINE_IN}{OPEN_MINE_OUT}");
    for (opening, verdicts) in [
        ("", ["AC", "RE", "WA"]),
        (&*files, ["WA", "AC", "AC"]),
        (OPEN_MINE_IN, ["WA", "RE", "WA"]),
        (OPEN_MINE_OUT, ["WA", "WA", "WA"]),
    ] {
        for (site, verdict) in ["luogu", "hydro", "noip"].into_iter().zip(verdicts) {
            let run = judge_doubler("noip-mine", "a.c", &doubler(opening), &["--judge", site]);
            run.stdout(ends_with(format!("noip-mine: 1 {verdict}\n")));
        }
    }
}

#[test]
#[ignore = "needs gcc, and takes seconds"]
fn without_a_choice_the_judge_that_suits_is_followed_and_named() {
    let files = format!("{OPEN_MINE_IN}{OPEN_MINE_OUT}");
    for (opening, status, note) in [
        (
            "",
            0,
            "Luogu; reads standard input and prints to standard output: right for Luogu, not for Hydro or NOIP\n",
        ),
        (
            &*files,
            0,
            "Hydro; reads mine.in and writes mine.out: right for Hydro and NOIP, not for Luogu\n",
        ),
        (
            &format!("#ifndef ONLINE_JUDGE\n{files}\n#endif"),
            0,
            "Luogu; right for Luogu, Hydro and NOIP\n",
        ),
        (
            &format!("{files} puts(\"x\");"),
            1,
            "Hydro; reads mine.in and writes mine.out\n",
        ),
        (
            OPEN_MINE_IN,
            1,
            "Hydro; reads mine.in and prints to standard output: right for no judge",
        ),
        (
            OPEN_MINE_OUT,
            1,
            "Luogu; reads standard input and writes mine.out: right for no judge",
        ),
    ] {
        judge_doubler("noip-mine", "a.c", &doubler(opening), &[])
            .code(status)
            .stdout(contains(format!("\nnote: followed {note}")));
    }
}

#[test]
#[ignore = "needs gcc, and takes seconds"]
fn stress_follows_a_judge_too() {
    let desk = Desk::new();
    let opening = format!("main(void) {{{OPEN_MINE_IN}{OPEN_MINE_OUT}");
    desk.write(
        "a.c",
        common::plain_c("noip-mine").replace("main(void) {", &opening),
    );
    let stress = ["stress", "noip-mine", "a.c", "--cases", "5"];
    desk.command(&stress)
        .assert()
        .success()
        .stdout(contains("note: followed Hydro"));
    let on_luogu = desk.command(&stress).args(["--judge", "luogu"]).assert();
    on_luogu.code(1).stdout(ends_with("--judge luogu\n"));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs sh")]
fn only_vijos_gives_a_pipe_and_removes_carriage_returns() {
    for (program, answer) in [("xmu-gomoku", "pipe\n2\n"), ("pta-mine", "file\n3\n")] {
        let desk = Desk::with_case("1\r\n", answer);
        desk.script(
            "probe",
            "if [ -p /dev/stdin ]; then echo pipe; else echo file; fi; wc -c",
        );
        desk.command(&["judge", program, "probe", "--data", "data"])
            .assert()
            .success();
    }
}

#[test]
#[ignore = "needs gcc, and takes seconds"]
fn the_folder_is_read_only_on_pta_and_vijos() {
    let source = doubler(r#"if (!fopen("debug.txt", "w")) return 1;"#);
    for (program, verdict) in [
        ("noip-mine", "AC"),
        ("pta-mine", "RE"),
        ("xmu-gomoku", "RE"),
    ] {
        judge_doubler(program, "a.c", &source, &[]).stdout(ends_with(format!("1 {verdict}\n")));
    }
}

#[test]
#[ignore = "needs sh and gcc, and takes seconds"]
fn the_stack_is_the_judges_and_not_the_shells() {
    let desk = Desk::with_case("21\n", "42\n");
    desk.write("a.c", doubler("volatile char deep[20 << 20]; deep[0] = 1;"));
    let judge = assert_cmd::cargo::cargo_bin!("judge").display();
    for (program, shell_kib, verdict) in [("noip-mine", 4096, "AC"), ("pta-mine", 60_000, "RE")] {
        desk.script(
            "shell",
            &format!("ulimit -Ss {shell_kib}; exec '{judge}' \"$@\""),
        );
        let mut shell = assert_cmd::Command::new("sh");
        shell.envs(common::SETTINGS);
        shell
            .args(["shell", "judge", program, "a.c", "--data", "data"])
            .current_dir(desk.path(""));
        shell.assert().stdout(ends_with(format!("1 {verdict}\n")));
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs sh")]
fn standard_error_is_never_too_long_and_is_bounded_on_disk() {
    let desk = Desk::with_case("", "small\n");
    let body = "yes | head -c 60000000 >&2\n[ \"$(du -sk .. | cut -f1)\" -lt 1000 ] && echo small";
    desk.script("chatty", body);
    let mut command = desk.command(&["judge", "pta-mine", "chatty", "--data", "data"]);
    command.args(["--time-limit", "10000"]).assert().success();
}
