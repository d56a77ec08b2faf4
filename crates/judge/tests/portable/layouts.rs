//! Test data in each layout, saved form and archive, and each refusal.

use crate::common::{Desk, replaced, zipped};
use itertools::Itertools;
use judge::packages::load;
use maintainers::testing::utf16;
use predicates::prelude::*;
use predicates::str::contains;
use std::io::{Cursor, Write};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// Names with their contents. A case's input and answer both have its number.
type Files<'a> = &'a [(&'a str, &'a str)];

/// A desk with these files in the folder `data`, and again in `data.zip`.
fn desk_with(files: Files) -> Desk {
    let desk = Desk::new();
    for (name, text) in files {
        desk.write(&format!("data/{name}"), text);
    }
    desk.write("data.zip", zipped(files));
    desk
}

/// Each case as `name=number`.
fn found(desk: &Desk, path: &str) -> String {
    let cases = load(&desk.path(path)).unwrap();
    assert!(cases.iter().all(|case| case.input == case.answer));
    cases
        .iter()
        .map(|case| format!("{}={}", case.name, case.input.escape_ascii()))
        .join(" ")
}

#[track_caller]
fn finds(files: Files, cases: &str) {
    let desk = desk_with(files);
    assert_eq!([found(&desk, "data"), found(&desk, "data.zip")], [cases; 2]);
}

#[track_caller]
fn refuses(desk: &Desk, path: &str, reason: &str) {
    let run = desk.command(&["data", "check", "noip-mine", path]).assert();
    run.code(2).stdout("").stderr(contains(reason));
}

#[test]
fn a_flat_folder_in_any_letter_case() {
    let files = [
        ("mine10.in", "10"),
        ("mine10.ans", "10"),
        ("mine10.out", "x"),
        ("MINE2.IN", "2"),
        ("mine2.Out", "2"),
        ("mine1.in", "1"),
        ("mine1.out", "1"),
        ("mine1.txt", "x"),
    ];
    finds(&files, "MINE2=2 mine1=1 mine10=10");
}

#[test]
fn hydros_text_files() {
    finds(
        &[
            ("input1.txt", "1"),
            ("OUTPUT1.TXT", "1"),
            ("2.txt", "2"),
            ("2.out", "2"),
            ("readme.txt", ""),
        ],
        "2=2 input1=1",
    );
}

#[test]
fn input_and_output_folders() {
    let files = [
        ("Input/input0.txt", "0"),
        ("Output/output0.txt", "0"),
        ("Input/a.in", "1"),
        ("Output/A.out", "1"),
        ("Input/7.txt", "7"),
        ("Output/7.txt", "7"),
    ];
    finds(&files, "7=7 a=1 input0=0");
}

#[test]
fn config_ini_says_which_files_pair() {
    let config = "2\r\nA.txt|y.txt|1|50|1024\r\nb.dat|X.TXT|1|50|1024\r\n";
    let files = [
        ("p/Config.ini", config),
        ("p/Input/a.txt", "1"),
        ("p/Output/y.txt", "1"),
        ("p/Input/b.dat", "2"),
        ("p/Output/x.txt", "2"),
    ];
    finds(&files, "a=1 b=2");
    for (config, reason) in [
        (
            "1\nlost.txt|y.txt|1|50|1024",
            "Input/lost.txt, which is missing",
        ),
        ("2\na.txt|y.txt|1|50|1024", "announces 2 cases, and lists 1"),
        ("1\na.txt", "must start with `input|output`"),
        ("[cases]", "the number of cases"),
    ] {
        refuses(
            &desk_with(&[
                ("Config.ini", config),
                ("Input/a.txt", ""),
                ("Output/y.txt", ""),
            ]),
            "data",
            reason,
        );
    }
}

#[test]
fn subfolders_without_the_litter_of_macos() {
    let files = [
        ("set/a/1.in", "1"),
        ("set/a/1.out", "1"),
        ("set/b/1.in", "2"),
        ("set/b/1.out", "2"),
        ("set/a/._1.in", ""),
        ("__MACOSX/set/2.in", ""),
    ];
    finds(&files, "a/1=1 b/1=2");
}

#[test]
fn a_single_input_finds_its_answer() {
    let desk = desk_with(&[
        ("1.in", "1"),
        ("1.OUT", "1"),
        ("lonely.in", ""),
        ("Input/input2.txt", "2"),
        ("Output/output2.txt", "2"),
    ]);
    assert_eq!(found(&desk, "data/1.in"), "1=1");
    assert_eq!(found(&desk, "data/Input/input2.txt"), "input2=2");
    refuses(
        &desk,
        "data/lonely.in",
        "lonely.in has no .ans or .out file",
    );
}

#[test]
fn no_case_is_skipped_in_silence() {
    for lonely in ["B.IN", "sub/2.in", "input2.txt", "Input/2.txt"] {
        let desk = desk_with(&[("sub/1.in", ""), ("sub/1.ans", ""), (lonely, "")]);
        refuses(&desk, "data", "has no .ans or .out file");
        refuses(&desk, "data.zip", &format!("data.zip/{lonely} has no"));
    }
    let desk = desk_with(&[
        ("1.in", "1 1\n*\n"),
        ("1.ans", "*\n"),
        ("2.ans", ""),
        ("old/3.in", ""),
        ("4.txt", ""),
    ]);
    let run = desk
        .command(&["data", "check", "noip-mine", "data.zip"])
        .assert()
        .success();
    run.stdout(contains("data.zip/2.ans: an answer without an input"))
        .stdout(contains("4.txt and data.zip/old/3.in: there is no answer"));
}

#[test]
fn how_a_file_was_saved_is_not_part_of_the_case() {
    let text = "a\r\nb\r\n";
    let marked = [
        format!("\u{feff}{text}").into_bytes(),
        utf16(text, u16::to_le_bytes),
        utf16(text, u16::to_be_bytes),
    ];
    let desk = Desk::new();
    for (number, bytes) in marked.iter().enumerate() {
        desk.write(&format!("data/{number}.in"), bytes);
        desk.write(
            &format!("data/{number}.ans"),
            [bytes, &b"\x1a"[..]].concat(),
        );
    }
    desk.write_case("data/3", text, "a\r\r\nb\n\x1a\r\n");
    for case in load(&desk.path("data")).unwrap() {
        assert_eq!(
            (&*case.input, &*case.answer),
            (text.as_bytes(), &b"a\nb\n"[..]),
            "{}",
            case.name
        );
    }
    let run = desk
        .command(&["data", "check", "noip-mine", "data"])
        .assert();
    run.stdout(
        contains("note: ")
            .count(1)
            .and(contains("0.in and 2 more from UTF-16")),
    );
}

#[test]
fn names_in_an_archive_may_be_gbk_or_point_anywhere() {
    let desk = Desk::new();
    let archive = zipped(&[
        ("ZZZZ\\1.in", "1"),
        ("ZZZZ\\1.out", "1"),
        ("../2.in", "2"),
        ("../2.out", "2"),
    ]);
    desk.write(
        "in/data.zip",
        replaced(&archive, b"ZZZZ", b"\xc9\xa8\xc0\xd7"),
    );
    assert_eq!(found(&desk, "in/data.zip"), "../2=2 扫雷/1=1");
    assert!(!desk.path("2.in").exists());
}

#[test]
fn a_damaged_encrypted_or_huge_archive_is_refused() {
    let whole = zipped(&[("1.in", &*"1 1\n*\n".repeat(9)), ("1.ans", "*\n")]);
    let directory = whole
        .windows(4)
        .position(|window| window == b"PK\x01\x02")
        .unwrap();
    let with = |offset: usize, new: &[u8]| {
        let mut bytes = whole.clone();
        bytes[offset..offset + new.len()].copy_from_slice(new);
        bytes
    };
    // In the directory's first record, the flags are at 8, the checksum at 16 and the size at 24.
    for (bytes, reason) in [
        (whole[..whole.len() / 2].to_vec(), "damaged"),
        (b"not a zip".to_vec(), "damaged"),
        (with(directory + 16, b"junk"), "1.in: the entry is damaged"),
        (with(directory + 24, &[3, 0, 0, 0]), "damaged"),
        (with(directory + 8, &[1]), "encrypted"),
        (with(directory + 24, &[0, 0, 0, 0x50]), "over 1024 MiB"),
    ] {
        let desk = Desk::new();
        desk.write("data.zip", bytes);
        refuses(&desk, "data.zip", reason);
    }
}

#[test]
#[cfg_attr(unix, ignore = "takes seconds")]
fn an_archive_of_too_many_entries_is_refused() {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for number in 0..=100_000 {
        archive
            .add_directory(number.to_string(), SimpleFileOptions::default())
            .unwrap();
    }
    let desk = Desk::new();
    desk.write("data.zip", archive.finish().unwrap().into_inner());
    refuses(&desk, "data.zip", "over 100000 entries");
}

#[test]
fn hydros_other_names_and_a_stale_out_beside_any_ans() {
    let files = [
        ("1.in.txt", "1"),
        ("1.out.txt", "1"),
        ("mine.in2", "2"),
        ("mine.ou2", "2"),
        ("3.in", "3"),
        ("3.out", "stale"),
        ("3.ANS", "3"),
        ("x4.in", "4"),
        ("x4.out", "stale"),
        ("X4.ans", "4"),
    ];
    finds(&files, "1=1 3=3 mine2=2 x4=4");
}

#[test]
fn a_cr_alone_ends_a_line() {
    let desk = desk_with(&[("1.in", "a\rb\r"), ("1.ans", "a\rb\r")]);
    assert_eq!(found(&desk, "data"), r"1=a\nb\n");
}

#[test]
fn whatever_is_passed_over_gets_a_note() {
    let desk = Desk::new();
    let files = [
        ("1.in", "old"),
        ("Z.in", "1 1\n*\n"),
        ("1.ans", "*\n"),
        ("1.out", ""),
        ("b.txt", ""),
    ];
    desk.write("data.zip", replaced(&zipped(&files), b"Z.in", b"1.in"));
    desk.command(&["data", "check", "noip-mine", "data.zip"])
        .assert()
        .success()
        .stdout(contains("1.in: in the archive twice"))
        .stdout(
            contains("1.out: another file is the answer")
                .and(contains("b.txt: there is no answer")),
        );
}

#[test]
fn another_kind_of_archive_is_told_to_be_unpacked() {
    for (name, start) in [("data.7z", ""), ("data.RAR", ""), ("data.zip", "Rar!")] {
        let desk = Desk::new();
        desk.write(name, start);
        refuses(&desk, name, "unpack it");
    }
}

#[test]
fn in_and_out_folders_and_numbers_after_the_extension() {
    finds(
        &[
            ("in/a1.in", "1"),
            ("out/a1.out", "1"),
            ("in/2.txt", "2"),
            ("out/2.txt", "2"),
        ],
        "2=2 a1=1",
    );
    finds(&[("sum.in.1", "1"), ("sum.out.1", "1")], "sum1=1");
    refuses(
        &desk_with(&[("1.in", ""), ("out/1.out", "")]),
        "data",
        "1.in has no .ans",
    );
}

#[test]
fn a_dot_in_one_name_does_not_garble_the_others() {
    let mut zip = zipped(&[
        ("扫雷.in", "1"),
        ("扫雷.ans", "1"),
        ("买·提.in", "2"),
        ("买·提.ans", "2"),
    ]);
    // As some tools write it on Windows: UTF-8 without the flag.
    for record in zip
        .clone()
        .windows(4)
        .positions(|start| start == b"PK\x01\x02")
    {
        (zip[record + 5], zip[record + 9]) = (0, 0);
    }
    let desk = Desk::new();
    desk.write("data.zip", zip);
    assert_eq!(found(&desk, "data.zip"), "买·提=2 扫雷=1");
}

/// The cases of a zip of these files, each with these bytes in the field of its Unicode path.
fn found_with_unicode_paths(files: [(String, Vec<u8>); 2]) -> String {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, field) in files {
        let mut options = zip::write::FullFileOptions::default();
        options
            .add_extra_data(u16::from_le_bytes(*b"ZZ"), field, true)
            .unwrap();
        zip.start_file(name, options).unwrap();
        zip.write_all(b"1").unwrap();
    }
    let desk = Desk::new();
    desk.write(
        "data.zip",
        replaced(&zip.finish().unwrap().into_inner(), b"ZZ", b"up"),
    );
    found(&desk, "data.zip")
}

#[test]
fn a_stale_unicode_path_is_passed_over() {
    let files = ["1.in", "1.ans"].map(|name| (name.into(), b"\x01junkold.in".into()));
    assert_eq!(found_with_unicode_paths(files), "1=1");
}

#[test]
fn a_unicode_path_that_fits_gives_the_name() {
    let files = ["in", "ans"].map(|extension| {
        let (plain, mut checksum) = (format!("_.{extension}"), flate2::Crc::new());
        checksum.update(plain.as_bytes());
        let name = format!("雷.{extension}");
        let field = [&[1], &checksum.sum().to_le_bytes()[..], name.as_bytes()].concat();
        (plain, field)
    });
    assert_eq!(found_with_unicode_paths(files), "雷=1");
}

#[test]
fn a_zip_whose_directory_breaks_off_is_damaged() {
    let mut zip = zipped(&[("1.in", "1"), ("1.ans", "1"), ("2.in", "2"), ("2.ans", "2")]);
    let third = zip
        .windows(4)
        .positions(|start| start == b"PK\x01\x02")
        .nth(2)
        .unwrap();
    // The mark of a signature, which may end a directory.
    zip[third..third + 4].copy_from_slice(b"PK\x05\x05");
    let desk = Desk::new();
    desk.write("data.zip", zip);
    refuses(&desk, "data.zip", "damaged");
}

#[test]
fn a_link_in_a_zip_stands_for_its_file() {
    let linked = |target: &str| {
        let mut zip = ZipWriter::new_append(Cursor::new(zipped(&[
            ("a/1.in", "1"),
            ("a/1.ans", "1"),
            ("b/2.ans", "1"),
        ])))
        .unwrap();
        zip.add_symlink("b/2.in", target, SimpleFileOptions::default())
            .unwrap();
        let desk = Desk::new();
        desk.write("data.zip", zip.finish().unwrap().into_inner());
        desk
    };
    assert_eq!(found(&linked("../a/1.in"), "data.zip"), "a/1=1 b/2=1");
    for target in ["/a/1.in", "2.in", "../../1.in"] {
        let error = load(&linked(target).path("data.zip")).unwrap_err();
        assert!(format!("{error:#}").contains("it is a link"));
    }
}
