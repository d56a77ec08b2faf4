//! What a confined program cannot do on Linux. Each attempt is also shown to succeed unconfined.

use crate::common::{Desk, doubler, run};
use assert_cmd::assert::Assert;
use itertools::Itertools;
use predicates::prelude::*;
use predicates::str::{contains, ends_with};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{MetadataExt, symlink};
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::process::Command;
use std::{env, fs, thread};

const TRESPASSER: &str = include_str!("trespasser.c");

/// As on an older kernel, for all that `work` starts.
fn without_landlock<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let filter = SeccompFilter::new(
        [(nix::libc::SYS_landlock_create_ruleset, Vec::new())].into(),
        SeccompAction::Allow,
        SeccompAction::Errno(nix::libc::ENOSYS as u32),
        env::consts::ARCH.try_into().unwrap(),
    );
    let filter = BpfProgram::try_from(filter.unwrap()).unwrap();
    let work = || seccompiler::apply_filter(&filter).map(|()| work()).unwrap();
    thread::scope(|scope| scope.spawn(work).join().unwrap())
}

/// The names of the cases with this verdict.
fn cases_with(verdict: &str, judged: &Assert) -> Vec<String> {
    let report = String::from_utf8_lossy(&judged.get_output().stdout).into_owned();
    let lines = report.lines().filter_map(|line| line.strip_prefix(verdict));
    lines
        .map(|line| line.split_whitespace().next().unwrap().to_owned())
        .sorted()
        .collect()
}

fn every_attempt_is_refused() {
    let desk = Desk::new();
    desk.write("a.c", TRESPASSER);
    let path = |name: &str| desk.path(name).display().to_string();
    let (tcp, udp) = (
        TcpListener::bind("127.0.0.1:0").unwrap(),
        UdpSocket::bind("127.0.0.1:0").unwrap(),
    );
    let _service = (
        UnixListener::bind(path("unix")).unwrap(),
        UnixDatagram::bind(path("pair")).unwrap(),
    );
    let mut other = Command::new("sleep").arg("600").spawn().unwrap();

    // Those in a toolchain can be read, and must still not be changed.
    let changes = "write create remove rename link truncate open-truncating chmod fchmod touch";
    let files = changes
        .split(' ')
        .cartesian_product(["documents", "tools/bin"]);
    let mut attempts = files
        .map(|(attempt, folder)| (attempt, path(&format!("{folder}/{attempt}"))))
        .collect_vec();
    attempts
        .iter()
        .for_each(|(_, file)| desk.write(file, "mine"));
    let files = attempts.iter().map(|(_, file)| file.clone()).collect_vec();
    let states = || {
        files
            .iter()
            .map(|file| {
                fs::metadata(file)
                    .map(|file| (file.ctime(), file.ctime_nsec()))
                    .ok()
            })
            .collect_vec()
    };
    desk.write("tmp/scratch of another/main.c", "");
    desk.write("cache/grid-judge/entry/tool", "");
    attempts.extend([
        ("read", path("data/read-20.ans")),
        ("read", path("documents/write")),
        ("read", path("tmp/scratch of another/main.c")),
        ("read", format!("/proc/{}/environ", other.id())),
        (
            "read",
            format!("/proc/{}/root{}", other.id(), path("documents/write")),
        ),
        ("write", path("cache/grid-judge/entry/tool")),
        ("list", path("documents")),
        ("tcp", tcp.local_addr().unwrap().port().to_string()),
        ("udp", udp.local_addr().unwrap().port().to_string()),
        ("unix", path("unix")),
        ("pair", path("pair")),
        ("signal", other.id().to_string()),
        ("limit", other.id().to_string()),
    ]);
    // Shutting down takes a capability or a local service, and only root has the first.
    let is_root = fs::metadata(desk.path("")).unwrap().uid() == 0;
    attempts.extend(is_root.then(|| ("have-rights", "-".to_owned())));
    let mut names = Vec::new();
    for (number, (attempt, target)) in attempts.iter().enumerate() {
        names.push(format!("{attempt}-{number}"));
        desk.write_case(
            &format!("data/{attempt}-{number}"),
            format!("{attempt} {target}\n"),
            "refused\n",
        );
    }
    names.sort();

    let judge = |options: &[&str]| {
        let path = format!("{}:{}", path("tools/bin"), env::var("PATH").unwrap());
        let mut command = desk.command(&["judge", "pta-mine", "a.c", "--data", "data"]);
        command
            .args(options)
            .env("PATH", path)
            .env("TMPDIR", desk.path("tmp"));
        command.env("XDG_CACHE_HOME", desk.path("cache")).assert()
    };
    let before = states();
    let (confined, after, free) = (judge(&[]), states(), judge(&["--unconfined"]));
    other.kill().unwrap();
    other.wait().unwrap();
    assert_eq!(cases_with("AC ", &confined), names);
    assert_eq!(before, after);
    assert_eq!(cases_with("WA ", &free), names);
}

#[test]
fn no_file_service_or_process_of_the_users_is_reached() {
    every_attempt_is_refused();
}

#[test]
#[ignore = "needs bubblewrap"]
fn bubblewrap_does_as_much_where_there_is_no_landlock() {
    without_landlock(|| {
        every_attempt_is_refused();
        what_lies_in_a_toolchain_stays_private();
        let desk = Desk::with_case("21\n", "42\n");
        desk.write("a.c", doubler("*(volatile int *)8 = 1;"));
        run(&desk, "twice a.c").stdout(contains("SIGSEGV").and(contains("cause: a.c:4")));
    });
}

#[test]
fn a_link_does_not_make_the_judge_read_an_answer() {
    let desk = Desk::with_case("", "42\n");
    let answer = desk.path("data/only.ans").display().to_string();
    desk.script("file", &format!("ln -s '{answer}' mine.out"));
    desk.script("stream", &format!("ln -sf '{answer}' ../stdout"));
    desk.script(
        "folder",
        &format!(
            "cd ..; rm -r work; ln -s '{}' work",
            desk.path("old").display()
        ),
    );
    desk.script("pipe", "rm ../stdout; mkfifo ../stdout");
    desk.write("old/mine.out", "42\n");
    for (solution, judge) in [
        ("file", "noip"),
        ("stream", "luogu"),
        ("folder", "noip"),
        ("pipe", "luogu"),
    ] {
        run(
            &desk,
            &format!("noip-mine {solution} --data data --judge {judge}"),
        )
        .code(1)
        .stdout(ends_with("1 WA\n"));
    }
}

/// A source that prints 42 if its compiler can read the file that `ANSWER` stands for.
fn is_stopped_in_compiling(file: &str, source: &str) {
    let desk = Desk::with_case("", "42\n");
    desk.write(
        file,
        source.replace("ANSWER", &desk.path("data/only.ans").display().to_string()),
    );
    let judge = format!("one {file} --judge luogu");
    run(&desk, &judge).code(1).stdout(contains("one: CE"));
    run(&desk, &format!("{judge} --unconfined")).success();
}

#[test]
fn a_compiler_cannot_read_an_answer() {
    is_stopped_in_compiling(
        "a.c",
        "#include <stdio.h>\nint main(void) { printf(\"%d\",\n#include \"ANSWER\"\n); }",
    );
    is_stopped_in_compiling(
        "a.rs",
        "fn main() { print!(\"{}\", include_str!(\"ANSWER\")); }",
    );
}

#[test]
#[ignore = "needs fpc"]
fn nor_can_pascals() {
    is_stopped_in_compiling("a.pas", "begin writeln({$I 'ANSWER'}) end.");
}

#[test]
fn a_checker_a_generator_and_a_reference_are_confined_too() {
    let desk = Desk::with_case("1\n", "1\n");
    for helper in ["chk", "gen", "brute"] {
        desk.write(&format!("documents/{helper}"), "");
        let rest = if helper == "chk" {
            "echo ok >&2"
        } else {
            "cat; echo $1"
        };
        desk.script(
            helper,
            &format!(
                "rm -f '{}' 2> /dev/null; {rest}",
                desk.path(&format!("documents/{helper}")).display()
            ),
        );
    }
    desk.script("my", "cat");
    let stress = "stress one my --gen gen --against brute --checker chk --cases 2";
    for (option, left) in [("", 3), (" --unconfined", 0)] {
        run(&desk, &format!("{stress}{option}")).success();
        assert_eq!(desk.path("documents").read_dir().unwrap().count(), left);
    }
}

#[test]
fn what_lies_in_a_toolchain_stays_private() {
    let desk = Desk::new();
    let path = |name: &str| desk.path(&format!("tools/{name}")).display().to_string();
    let targets = [
        "lib/c/data/one/1.ans",
        "lib/c/source/wu/one.c",
        "lib/tmp/other/main.c",
        "notes.txt",
        "lib/elsewhere.ans",
    ];
    for (number, target) in targets.into_iter().chain(["lib/library"]).enumerate() {
        desk.write(&path(target), "refused\n");
        let answer = if number < targets.len() {
            "refused\n"
        } else {
            "done\n"
        };
        desk.write_case(
            &path(&format!("lib/c/data/one/{}", number + 1)),
            format!("read {}\n", path(target)),
            answer,
        );
    }
    fs::remove_file(path("lib/c/data/one/2.ans")).unwrap();
    symlink(path("lib/elsewhere.ans"), path("lib/c/data/one/2.ans")).unwrap();
    desk.write(&path("lib/c/source/li/one.c"), TRESPASSER);
    desk.script("tools/bin/cc", "exec gcc \"$@\"");
    let grade = |options: &[&str]| {
        let mut command = desk.command(&["grade", "tools/lib/c", "--judge", "luogu"]);
        command
            .args(options)
            .env("CC", path("bin/cc"))
            .env("TMPDIR", path("lib/tmp"))
            .assert()
    };
    grade(&[]).stdout(contains("li    100"));
    grade(&["--unconfined"]).stdout(contains("li    16.6"));
}

#[test]
#[ignore = "needs python3 with venv"]
fn python_finds_a_virtual_environment_round_the_contest_and_what_pip_installed_for_the_user() {
    let desk = Desk::with_case("", "42\n");
    let python = |arguments: &[&str]| {
        let mut command = Command::new("python3");
        command
            .args(arguments)
            .current_dir(desk.path(""))
            .env("PYTHONUSERBASE", desk.path("user"));
        String::from_utf8(command.output().unwrap().stdout).unwrap()
    };
    python(&["-m", "venv", "--without-pip", "--system-site-packages", "."]);
    let users = python(&["-m", "site", "--user-site"]);
    desk.write(&format!("{}/four.py", users.trim()), "digit = '4'");
    desk.write(
        &format!("{}/two.py", users.trim().replace("/user/", "/")),
        "digit = '2'",
    );
    let answer = desk.path("data/only.ans");
    let source = format!(
        "import four, two, os\ntry: print(open({answer:?}).read(), 'again')\nexcept OSError: print(four.digit + two.digit)"
    );
    desk.write("a.py", &source);
    desk.script("script", "");
    desk.write("script", format!("#!/usr/bin/env python3\n{source}"));
    for solution in ["a.py", "script"] {
        let mut command = desk.command(&["one", solution]);
        command
            .env("PATH", desk.bin_first())
            .env("PYTHONUSERBASE", desk.path("user"))
            .assert()
            .success();
    }
    let contest = users.trim().to_owned() + "/contest";
    desk.write_case(&format!("{contest}/1"), "", "42\n");
    let mut command = desk.command(&["one", "a.py", "--data", &contest]);
    command
        .env("PATH", desk.bin_first())
        .env("PYTHONUSERBASE", desk.path("user"))
        .assert()
        .success();
}

#[test]
fn where_nothing_confines_only_the_users_own_code_runs_unasked() {
    let desk = Desk::with_case("1\n", "1\n");
    let trace = desk.path("trace");
    desk.script("li", &format!(": > '{}'; echo 1", trace.display()));
    desk.write_case("package/1", "1\n", "1\n");
    desk.script("package/spj", "true");
    let bare = |arguments: &str| {
        without_landlock(|| {
            desk.command(&[])
                .args(arguments.split(' '))
                .env("PATH", "")
                .assert()
        })
    };
    for arguments in ["grade one li", "one li --data package"] {
        bare(arguments)
            .code(2)
            .stdout("")
            .stderr(contains("install bubblewrap").and(contains("--unconfined")));
    }
    assert!(!trace.exists());
    bare("one li").success().stderr("");
    bare("one li --checker package/spj --checker-type hustoj").success();
    bare("one li --data package --unconfined").success();

    bare("grade one li --out o --unconfined").success();
    let page_warns = || desk.read("o/marks.html").contains("made unconfined");
    assert!(page_warns());
    run(&desk, "grade one li --out o").success();
    assert!(!page_warns());
}

#[test]
fn what_the_trial_shows_decides() {
    let desk = Desk::with_case("", "");
    desk.script("li", "true");
    // It takes bubblewrap's arguments, and confines nothing.
    desk.script(
        "bin/bwrap",
        "while [ $# -gt 2 ]; do shift; done; exec \"$@\"",
    );
    let grade = || {
        desk.command(&["grade", "one", "li"])
            .env("PATH", desk.bin_first())
            .assert()
    };
    without_landlock(grade)
        .code(2)
        .stderr(contains("could read a file"));
}

#[test]
fn a_bubblewrap_that_is_refused_is_not_to_be_installed() {
    let desk = Desk::with_case("", "");
    desk.script("li", "true");
    desk.script(
        "bin/bwrap",
        "echo 'No permissions to create new namespace' >&2; exit 1",
    );
    let grade = || {
        desk.command(&["grade", "one", "li"])
            .env("PATH", desk.bin_first())
            .assert()
    };
    without_landlock(grade).code(2).stderr(
        contains("No permissions").and(contains("bubblewrap is installed but does not work")),
    );
}

#[test]
#[ignore = "needs bubblewrap"]
fn the_trial_is_made_where_the_contest_lies_too() {
    let desk = Desk::new();
    for disk in ["disk", "stick"] {
        desk.write_case(&format!("{disk}/data/one/1"), "", "");
        desk.write(
            &format!("{disk}/source/li/one.c"),
            "int main(void) { return 0; }",
        );
    }
    // It guards all but the stick.
    let real = which::which("bwrap").unwrap();
    let stick = desk.path("stick");
    let leaking = format!("exec {real:?} --bind {stick:?} {stick:?} \"$@\"");
    desk.script("bin/bwrap", &leaking);
    let grade = |contest: &str| {
        let mut command = desk.command(&["grade", contest, "--judge", "luogu"]);
        without_landlock(|| command.env("PATH", desk.bin_first()).assert())
    };
    grade("disk").success();
    grade("stick")
        .code(2)
        .stdout("")
        .stderr(contains("to the computer's own disk"));
    assert_eq!(stick.read_dir().unwrap().count(), 2);
}

#[test]
fn a_new_folder_of_marks_within_a_toolchain_is_private() {
    let desk = Desk::new();
    let results = desk.path("tools/lib/o/.lock");
    desk.write_case(
        "data/1",
        format!("read {}\n", results.display()),
        "refused\n",
    );
    desk.write("class/li.c", TRESPASSER);
    desk.script("tools/bin/cc", "exec gcc \"$@\"");
    desk.write("tools/lib/library", "");
    for (options, row) in [
        (&[][..], "li   100"),
        (&["--unconfined", "--again", "li"], "li     0"),
    ] {
        let mut command = desk.command(&[
            "grade",
            "one",
            "class",
            "--data",
            "data",
            "--out",
            "tools/lib/o",
        ]);
        command
            .args(options)
            .env("CC", desk.path("tools/bin/cc"))
            .assert()
            .stdout(contains(row));
    }
}

#[test]
fn a_runaway_costs_only_its_own_run() {
    let desk = Desk::with_case("", "");
    desk.script("forker", "for i in $(seq 100); do sleep 1 & done");
    desk.script(
        "filler",
        "for i in $(seq 20); do head -c 1000000 /dev/zero > $TMPDIR/$i; done",
    );
    desk.script("killer", "kill $PPID; exec sleep 1");
    desk.script("quiet", "true");
    run(
        &desk,
        "grade one filler forker killer quiet --judge luogu --unconfined",
    )
    .success()
    .stdout("filler     0  1 OLE\nforker     0  1 RE\nkiller     0  1 RE\nquiet    100  1 AC\n");
}

#[test]
fn what_a_killed_run_left_is_removed_and_what_a_living_one_has_is_not() {
    let desk = Desk::with_case("", "");
    desk.script("my", "true");
    for root in ["killed", "living"] {
        desk.write(&format!("tmp/grid-judge-{root}/a/main.c"), "");
        desk.write(&format!("tmp/grid-judge-{root}.lock"), "");
    }
    let living = fs::File::open(desk.path("tmp/grid-judge-living.lock")).unwrap();
    fs4::FileExt::lock(&living).unwrap();
    desk.command(&["one", "my"])
        .env("TMPDIR", desk.path("tmp"))
        .assert()
        .success();
    let left = desk
        .path("tmp")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name());
    assert_eq!(
        left.sorted().collect_vec(),
        ["grid-judge-living", "grid-judge-living.lock"]
    );
}

#[test]
fn a_tmpfile_that_fails_is_the_cause() {
    let desk = Desk::with_case("21\n", "42\n");
    desk.write("a.c", doubler("fputc('x', tmpfile());"));
    run(&desk, "twice a.c")
        .code(1)
        .stdout(contains("cause: a.c:4: here a solution may make no file"));
    run(&desk, "twice a.c --unconfined").success();
}
