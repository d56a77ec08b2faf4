//! Who is a pupil, in a class as it is handed in.

use crate::common::{Desk, replaced, zipped};
use encoding_rs::GBK;
use itertools::Itertools;
use predicates::prelude::*;
use predicates::str::{contains, starts_with};

type Files = Vec<(String, Vec<u8>)>;

/// Hydro refuses a source of this length at once, so no compiler is needed.
fn sources(names: &str) -> Files {
    let source = |name: &str| {
        (
            name.to_owned(),
            (name.to_owned() + &" ".repeat(128 * 1024)).into_bytes(),
        )
    };
    names.split_whitespace().map(source).collect()
}

fn desk_with(files: &Files) -> Desk {
    let desk = Desk::with_case("1\n", "1\n");
    files
        .iter()
        .for_each(|(name, bytes)| desk.write(name, bytes));
    desk
}

fn grade(desk: &Desk, arguments: &str) -> assert_cmd::assert::Assert {
    desk.command(&["grade", "--judge", "hydro", "--data", "data"])
        .args(arguments.split(' '))
        .assert()
}

/// The rows, with each path cut down to its file's name.
fn rows(desk: &Desk, arguments: &str) -> Vec<String> {
    let printed = String::from_utf8(grade(desk, arguments).get_output().stdout.clone()).unwrap();
    let row = |line: &str| {
        line.split_whitespace()
            .map(|word| word.rsplit(['/', '\\']).next().unwrap())
            .join(" ")
    };
    printed.lines().map(row).collect()
}

fn within(folder: &str, files: Files) -> Files {
    files
        .into_iter()
        .map(|(name, bytes)| (format!("{folder}/{name}"), bytes))
        .collect()
}

/// A zip as Chinese Windows makes it: GBK names, with no UTF-8 flag.
fn from_windows(files: &Files) -> Vec<u8> {
    let stand_in = |index: usize, name: &str| {
        format!("{index:02}{}", "~".repeat(GBK.encode(name).0.len() - 2))
    };
    let plain = files
        .iter()
        .enumerate()
        .map(|(index, (name, bytes))| (stand_in(index, name), bytes));
    let mut zip = zipped(&plain.collect_vec());
    for (index, (name, _)) in files.iter().enumerate() {
        zip = replaced(&zip, stand_in(index, name).as_bytes(), &GBK.encode(name).0);
    }
    for record in zip
        .clone()
        .windows(4)
        .positions(|start| start == b"PK\x01\x02")
    {
        zip[record + 5] = 0;
    }
    zip
}

#[test]
#[cfg_attr(unix, ignore = "takes seconds")]
fn twelve_pupils_get_the_same_rows_in_every_form() {
    let pupils = [
        (
            "何静",
            "mine/mine.cpp coin/coin.cpp sum/sum.cpp",
            "0 CE; marked mine.cpp",
        ),
        ("刘洋", "未命名1.cpp", "0 CE"),
        (
            "吴昊",
            "mine.cpp mine(1).cpp",
            "0 CE; mine(1).cpp lies beside it, and was not marked; marked mine.cpp",
        ),
        ("周杰", "金币.cpp", "- not handed in; found 金币.cpp"),
        ("孙悦", "作业/Main.java", "0 CE"),
        ("张伟", "扫雷.cpp 金币.cpp", "0 CE; marked 扫雷.cpp"),
        ("李雷", "P2670.cpp P2669.cpp", "0 CE; marked P2670.cpp"),
        ("杨帆", "mine.cpp mine.exe out/mine.out", "0 CE"),
        (
            "王芳",
            "王芳_mine.cpp 王芳_coin.cpp",
            "0 CE; marked 王芳_mine.cpp",
        ),
        ("谢伟", "谢伟/mine.cpp", "0 CE"),
        ("赵敏", "a.cpp mine.py", "0 CE; marked mine.py"),
        (
            "陈晨",
            "mine.rar",
            "- not marked: cannot read mine.rar: only zip archives are read; unpack it first",
        ),
    ];
    let folders = pupils
        .iter()
        .flat_map(|(name, files, _)| within(name, sources(files)))
        .collect_vec();
    let zips = pupils
        .iter()
        .map(|(name, files, _)| (format!("{name}.zip"), from_windows(&sources(files))))
        .collect_vec();
    let desk = desk_with(
        &[
            within("class", folders.clone()),
            within("zips", zips.clone()),
        ]
        .concat(),
    );
    desk.write("one.zip", from_windows(&within("初一3班", folders)));
    desk.write("export.zip", zipped(&zips));
    let [zip_list, folder_list] = [("zips", ".zip"), ("class", "")].map(|(folder, end)| {
        pupils
            .iter()
            .map(|(name, ..)| format!("{folder}/{name}{end}"))
            .join(" ")
    });
    let wanted = pupils.map(|(name, _, row)| format!("{name} {row}"));
    for form in [
        "class",
        "one.zip",
        "export.zip",
        "zips",
        &zip_list,
        &folder_list,
    ] {
        assert_eq!(rows(&desk, &format!("noip-mine {form}")), wanted, "{form}");
    }
    grade(&desk, "noip-mine export.zip").code(1);
}

#[test]
fn in_a_flat_folder_the_files_of_one_name_are_one_pupils() {
    let desk = desk_with(&within(
        "class",
        sources("王芳_coin.cpp 王芳_walk.cpp 李雷_walk.cpp 张伟coin.cpp coin-li.cpp bitcoin.cpp"),
    ));
    std::fs::remove_dir_all(desk.path("data")).unwrap();
    desk.write_case("data/coin1", "1\n", "1\n");
    desk.write_case("data/walk1", "1\n", "1\n");
    let wanted = [
        "bitcoin 0 CE",
        "li 0 CE",
        "张伟 0 CE",
        "李雷 - not handed in; found 李雷_walk.cpp",
        "王芳 0 CE; marked 王芳_coin.cpp",
    ];
    assert_eq!(rows(&desk, "coin class"), wanted);
}

#[test]
#[cfg_attr(unix, ignore = "takes seconds")]
fn the_pupils_are_found_apart_from_the_problem_and_nobody_is_lost() {
    for (files, wanted, note) in [
        (
            "3班_coin.c 3班_张三.c li_coin.c li_hua.c wang_hua.c",
            "3班 0 CE|3班_张三 0 CE|li 0 CE|li_hua 0 CE|wang_hua 0 CE",
            "",
        ),
        (
            "li_coin.c li_tree.c wu_coin.c wu_tree.c xu_tree.c",
            "li 0 CE; marked li_coin.c|wu 0 CE; marked wu_coin.c|xu - not handed in; found xu_tree.c",
            "wu_tree.c: called after no problem",
        ),
        (
            "U12_coin_R5e1210.c U13_coin_R5e1310.c 3班_coin_li.c",
            "3班_li 0 CE|U12 0 CE|U13 0 CE",
            "",
        ),
        (
            "coin.c coin(wrong).c",
            "class - not marked: several sources: coin(wrong).c and coin.c",
            "1 pupil",
        ),
        (
            "std.c 3班/张三.c 3班/李四_coin.c",
            "张三 0 CE|李四 0 CE",
            "std.c: by the name, the teacher's",
        ),
        (
            "1班/li/coin.c 1班/wu/tree.c 2班/xu/main.c",
            "li 0 CE|wu - not handed in; found tree.c|xu 0 CE",
            "",
        ),
        (
            "east/li/coin.c east/wu/coin.c west/xu/coin.c west/yu/coin.c",
            "li 0 CE|wu 0 CE|xu 0 CE|yu 0 CE",
            "",
        ),
        (
            "li/coin/coin.c li/tree/tree.c wu/tree/tree.c wu/sum/sum.c",
            "li 0 CE; marked coin.c|wu - not handed in; found sum.c and tree.c",
            "tree.c",
        ),
        (
            "li.c li/coin.c wu/coin.c.txt",
            "li 0 CE; marked coin.c|wu - not handed in; found coin.c.txt",
            "li.c: another source",
        ),
        (
            "li/coin.c marks/results.json data/1.in data/chk.cpp wu/coin.c",
            "li 0 CE|wu 0 CE",
            "chk.cpp: in no pupil's folder",
        ),
    ] {
        let desk = desk_with(&within("class", sources(files)));
        assert_eq!(rows(&desk, "coin class").join("|"), wanted);
        grade(&desk, "coin class").stderr(contains(note));
    }
    let desk = desk_with(&within(
        "class",
        sources("li/coin.c east/wu/coin.c east/xu/tree.c"),
    ));
    grade(&desk, "coin class").code(1).stdout(contains(
        "unclear whether this is one pupil, or the pupils wu and xu",
    ));
}

#[test]
fn an_empty_folder_of_a_tools_is_no_pupil() {
    let desk = desk_with(&sources("root/class/li.c root/class/wu.c"));
    std::fs::create_dir(desk.path("root/output")).unwrap();
    desk.write(
        "li.zip",
        zipped(&[sources("li/mine.c"), vec![("out/".into(), vec![])]].concat()),
    );
    assert_eq!(rows(&desk, "noip-mine root"), ["li 0 CE", "wu 0 CE"]);
    assert_eq!(rows(&desk, "noip-mine li.zip"), ["li 0 CE"]);
}

#[test]
fn a_name_is_read_as_its_archives_maker_meant_it() {
    // In GBK this name is valid UTF-8 too.
    let desk = desk_with(&vec![(
        "class.zip".into(),
        from_windows(&sources("谢伟.cpp li.cpp")),
    )]);
    assert_eq!(rows(&desk, "noip-mine class.zip"), ["li 0 CE", "谢伟 0 CE"]);
    desk.write("class.zip", zipped(&sources("лΰ.cpp li.cpp")));
    assert_eq!(rows(&desk, "noip-mine class.zip"), ["li 0 CE", "лΰ 0 CE"]);
}

#[test]
fn an_archive_that_cannot_be_read_costs_only_its_own_pupil() {
    let plain = zipped(&sources("mine.c"));
    // In the directory's record, the flags are at 8 and the size at 24.
    let with = |zip: &[u8], offset: usize, new: &[u8]| {
        let record = zip
            .windows(4)
            .rposition(|start| start == b"PK\x01\x02")
            .unwrap();
        [
            &zip[..record + offset],
            new,
            &zip[record + offset + new.len()..],
        ]
        .concat()
    };
    let wrapped = |zip: Vec<u8>, _| zipped(&[("more.zip", zip)]);
    let class = [
        ("a.7z", vec![], "only zip archives"),
        ("b.zip", with(&plain, 8, &[1]), "encrypted"),
        ("c.zip", b"no zip".to_vec(), "damaged"),
        (
            "d.zip",
            (0..3).fold(plain.clone(), wrapped),
            "within 4 other archives",
        ),
        (
            "e.zip",
            with(&wrapped(plain.clone(), 0), 24, &[0, 0, 0, 0x20]),
            "over 256 MiB",
        ),
        ("f.zip", (0..2).fold(plain, wrapped), "0 CE"),
    ];
    let desk = desk_with(&vec![(
        "class.zip".into(),
        zipped(&class.clone().map(|(name, bytes, _)| (name, bytes))),
    )]);
    for (row, (name, _, reason)) in rows(&desk, "noip-mine class.zip").iter().zip_eq(class) {
        assert!(row.starts_with(&name[..1]) && row.contains(reason), "{row}");
    }
    grade(&desk, "noip-mine class.zip").code(1);
}

#[test]
fn no_name_keeps_a_pupil_from_a_report_that_opens_with_the_score() {
    let long = "长".repeat(200);
    let desk = desk_with(&vec![(
        "class.zip".into(),
        zipped(&sources(&format!("{long}1.c {long}2.c nul.c"))),
    )]);
    grade(&desk, "noip-mine class.zip --feedback out").success();
    assert_eq!(desk.path("out").read_dir().unwrap().count(), 3);
    let start = "Report for nul\nScore: 0 of 100; CE\nFile: class.zip/nul.c\n\nnoip-mine: CE\n";
    assert!(starts_with(start).eval(&desk.read("out/_nul.txt")));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs sh")]
fn pupils_are_marked_side_by_side_and_shown_in_order() {
    let desk = Desk::with_case("", "1\n");
    let mark = desk.path("b has run").display().to_string();
    desk.script(
        "a",
        &format!("for try in $(seq 50); do [ -e '{mark}' ] && echo 1 && break; sleep 0.1; done"),
    );
    desk.script("b", &format!(": > '{mark}'"));
    let is_parallel = std::thread::available_parallelism().unwrap().get() > 1;
    let first = if is_parallel { "a   100" } else { "a     0" };
    let run = desk
        .command(&[
            "grade",
            "one",
            "a",
            "b",
            "--judge",
            "luogu",
            "--time-limit",
            "9000",
            "--unconfined",
        ])
        .assert();
    run.stdout(starts_with(first).and(contains("\nb     0")));
}
