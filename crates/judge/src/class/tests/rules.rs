//! The rules of "Who the pupils are" in `scripts/docs/marking.md`, in their order, each on a list of paths.

use crate::class::item::{Content, Item, ItemKind};
use crate::class::lister::kind_of;
use crate::class::people::{other_problems, signature};
use crate::class::{Class, HandIn, Listing, Pupil, Wanted};
use crate::data::left_out::Unused;
use crate::data::names::Names;
use itertools::Itertools;

const ANYWHERE: &[&str] = &[];
const IN_A_CONTEST: &[&str] = &["coin", "coin/coin"];

fn names() -> Names {
    Names {
        own: vec!["coin".into()],
        others: vec!["tree".into()],
    }
}

fn parts(path: &str) -> Vec<String> {
    path.replace(".zip", "").split('/').map_into().collect()
}

/// A file holds its own path, or else what follows a `=`. It may lie in a zip, as in `wu.zip/coin.cpp`.
fn listing(name: &str, paths: &[&str]) -> Listing {
    let mut items = Vec::new();
    for path in paths {
        let (path, text) = path.split_once('=').unwrap_or((path, path));
        let kind = kind_of(path, || Content::Unpacked(Ok(text.into())));
        let mut item = Item::new(parts(path), format!("{name}/{path}"), kind);
        if let Some((zip, within)) = path.split_once(".zip/") {
            items.push(Item::new(
                parts(zip),
                format!("{name}/{zip}.zip"),
                ItemKind::Folder,
            ));
            item.parts_in_archive = Some(parts(within).len());
        }
        items.push(item);
    }
    Listing {
        path: format!("/nowhere/{name}").into(),
        items: Some(items),
        roll: None,
    }
}

fn class(paths: &[&str]) -> Class {
    Class::find(&names(), vec![listing("desk", paths)], &[]).unwrap()
}

fn wanted(places: &[&str]) -> Wanted {
    Wanted {
        names: names(),
        input: Some("coin.in".into()),
        is_one_of_several: !places.is_empty(),
        places: places.iter().copied().map_into().collect(),
        takes_any_case: false,
        is_place_declared: false,
    }
}

/// Each pupil, with what is marked for coin. `!` is a slip.
fn rows(class: &Class, wanted: &Wanted) -> Vec<String> {
    let row = |pupil: &Pupil| {
        let work = match pupil.hand_in(wanted) {
            HandIn::Source(file) => file.place(),
            HandIn::Misplaced(file) => file.place() + "!",
            HandIn::Nothing(_) => "-".into(),
            HandIn::Several(_) | HandIn::Unclear(_) => "?".into(),
        };
        format!("{} {work}", pupil.name)
    };
    class.pupils.iter().map(row).collect()
}

fn marked(paths: &[&str], places: &[&str]) -> Vec<String> {
    rows(&class(paths), &wanted(places))
}

fn reasons(paths: &[&str], places: &[&str]) -> Vec<Unused> {
    class(paths)
        .all_left_out(&[&wanted(places)])
        .iter()
        .map(|file| file.reason)
        .collect()
}

#[test]
fn in_a_contest_each_folder_or_zip_of_the_roll_is_a_pupil() {
    let paths = [
        "data/coin/1.in",
        "source/li/coin.cpp",
        "source/wu.zip/coin.cpp",
        "source/test/notes.doc",
        "source/coin.cpp",
    ];
    assert_eq!(
        marked(&paths, IN_A_CONTEST),
        ["li coin.cpp", "test -", "wu coin.cpp"]
    );
    assert_eq!(reasons(&paths, IN_A_CONTEST), [Unused::NoPupils]);
}

#[test]
fn a_folder_from_unpacking_costs_nothing_unless_a_package_gives_the_place() {
    let class = class(&["source/王芳/王芳/coin.cpp", "source/赵明/作业/coin.cpp"]);
    let mut wanted = wanted(IN_A_CONTEST);
    assert_eq!(
        rows(&class, &wanted),
        ["王芳 王芳/coin.cpp", "赵明 作业/coin.cpp!"]
    );
    wanted.is_place_declared = true;
    assert_eq!(
        rows(&class, &wanted),
        ["王芳 王芳/coin.cpp!", "赵明 作业/coin.cpp!"]
    );
}

#[test]
fn another_letter_case_or_an_added_txt_is_a_slip() {
    let class = class(&["source/li/Coin.cpp", "source/wu/coin.cpp.txt"]);
    let mut wanted = wanted(IN_A_CONTEST);
    assert_eq!(rows(&class, &wanted), ["li Coin.cpp!", "wu coin.cpp.txt!"]);
    wanted.takes_any_case = true;
    assert_eq!(rows(&class, &wanted), ["li Coin.cpp", "wu coin.cpp.txt!"]);
}

#[test]
fn a_zip_that_repeats_the_class_is_a_backup() {
    let paths = [
        "source/li/coin.cpp",
        "source/wu/coin.cpp",
        "source/all.zip/li/coin.cpp",
        "source/all.zip/wu/coin.cpp",
    ];
    assert_eq!(marked(&paths, IN_A_CONTEST), ["li coin.cpp", "wu coin.cpp"]);
    assert_eq!(reasons(&paths, IN_A_CONTEST), [Unused::Backup]);
}

#[test]
fn a_loose_source_is_signed_by_what_stands_beside_its_problem() {
    let names = names();
    let person = |stem| signature(&names, stem).map(|signature| signature.person);
    for stem in [
        "王芳_coin",
        "Coin-王芳",
        "王芳coin",
        "王芳_coin_R5e1210",
        "王芳_coin(改)",
        "王芳_coin (1)",
    ] {
        assert_eq!(person(stem).as_deref(), Some("王芳"), "{stem}");
    }
    for stem in ["bitcoin", "coins", "coin2"] {
        assert_eq!(person(stem), None, "{stem}");
    }
}

#[test]
fn a_word_that_two_pupils_sign_is_another_problem() {
    let sources = [
        "li_coin.c",
        "wu_coin.c",
        "li_sum.c",
        "wu_sum.c",
        "li_draft.c",
    ]
    .map(parts);
    assert_eq!(
        other_problems(&names(), sources.iter().map(Vec::as_slice)),
        ["sum"]
    );
}

#[test]
fn for_one_problem_a_name_that_says_nothing_will_do_and_another_problems_is_listed() {
    let paths = ["li/Main.java", "li/tree.cpp", "wu/tree.cpp", "std.cpp"];
    assert_eq!(marked(&paths, ANYWHERE), ["li Main.java", "wu -"]);
    // wu's is named in wu's own row.
    assert_eq!(
        reasons(&paths, ANYWHERE),
        [Unused::Teachers, Unused::NotBeingMarked]
    );
}

#[test]
fn a_source_that_opens_the_input_is_for_the_problem_whatever_it_is_called() {
    let paths = [
        r#"li/guess.cpp=freopen("coin.in", "r", stdin);"#,
        "wu/guess.cpp",
    ];
    assert_eq!(marked(&paths, ANYWHERE), ["li guess.cpp", "wu -"]);
}

#[test]
fn classes_within_a_class_keep_namesakes_apart() {
    let paths = ["3班/wu/coin.cpp", "4班/wu/coin.cpp", "4班/li_coin.cpp"];
    assert_eq!(
        marked(&paths, ANYWHERE),
        ["3班/wu coin.cpp", "4班/wu coin.cpp", "li li_coin.cpp"]
    );
}

#[test]
fn what_is_named_is_one_pupils_work_unless_it_has_pupils() {
    assert_eq!(
        marked(&["coin.cpp", "sum(wrong).cpp"], ANYWHERE),
        ["desk coin.cpp"]
    );
    let several = |one: &[&str], other: &[&str]| {
        let listings = vec![listing("east", one), listing("west", other)];
        rows(
            &Class::find(&names(), listings, &[]).unwrap(),
            &wanted(ANYWHERE),
        )
    };
    assert_eq!(
        several(&["draft/coin.cpp"], &["coin.cpp"]),
        ["east draft/coin.cpp", "west coin.cpp"]
    );
    assert_eq!(
        several(&["li/coin.cpp"], &["li/coin.cpp"]),
        ["east/li coin.cpp", "west/li coin.cpp"]
    );
}

#[test]
fn several_peoples_work_is_never_one_pupils() {
    for roll in ["source/", ""] {
        let paths = ["li/coin.cpp", "机房2/丙/coin.cpp", "机房2/丁/coin.cpp"]
            .map(|path| format!("{roll}{path}"));
        let paths = paths.each_ref().map(String::as_str);
        assert_eq!(marked(&paths, IN_A_CONTEST), ["li coin.cpp", "机房2 ?"]);
    }
}

#[test]
fn among_pupils_a_folder_of_people_is_a_doubt_even_if_only_one_did_the_problem() {
    let paths = ["li/coin.c", "east/wu/coin.c", "east/xu/sum.c"];
    assert_eq!(marked(&paths, ANYWHERE), ["east ?", "li coin.c"]);
}

#[test]
fn two_versions_are_a_doubt_unless_they_are_the_same() {
    let with_second = |second| {
        marked(
            &["source/li/coin.cpp", "source/甲.zip/coin.cpp=1", second],
            IN_A_CONTEST,
        )
    };
    assert_eq!(
        with_second("source/甲(1).zip/coin.cpp=1"),
        ["li coin.cpp", "甲 coin.cpp"]
    );
    assert_eq!(
        with_second("source/甲(1).zip/coin.cpp=2"),
        ["li coin.cpp", "甲 ?"]
    );
}

#[test]
fn two_sources_that_are_named_equally_well_are_a_doubt_and_a_copy_gives_way() {
    assert_eq!(
        marked(
            &["source/乙/coin.cpp", "source/乙/coin/coin.cpp"],
            IN_A_CONTEST
        ),
        ["乙 ?"]
    );
    assert_eq!(
        marked(&["乙/coin.cpp", "乙/coin (1).cpp", "li/a.c"], ANYWHERE),
        ["li a.c", "乙 coin.cpp"]
    );
}
