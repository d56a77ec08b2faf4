//! Random trees of folders and zips.

use crate::class::{Class, HandIn, Listing, Pupil, Wanted};
use crate::data::left_out::Unused;
use crate::data::names::Names;
use itertools::Itertools;
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::select;
use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

#[derive(Clone, Debug)]
enum Node {
    File(&'static str),
    Folder(Tree),
    Zip(Tree),
}

type Tree = BTreeMap<&'static str, Node>;

const STEMS: &[&str] = &[
    "li",
    "class",
    "王芳",
    "mine",
    "coin",
    "Main",
    "out",
    "output",
    "未命名1",
    "mine(1)",
    "王芳_mine",
    "王芳_sum",
    "王芳_coin",
    "3班",
    "3班_li",
    "li_hua",
    "std",
    "src",
    "data",
    "a b",
    "_",
    "İ",
];

fn trees() -> impl Strategy<Value = Tree> {
    let within = |node: BoxedStrategy<Node>| btree_map(select(STEMS), node, 0..4);
    let file = select(&["cpp", "cpp", "py", "exe", "txt", "cpp.txt", "rar", "zip"][..])
        .prop_map(Node::File);
    let node = file.prop_recursive(4, 24, 3, move |node| {
        prop_oneof![
            within(node.clone()).prop_map(Node::Folder),
            within(node).prop_map(Node::Zip)
        ]
    });
    within(node.boxed())
}

/// Each file or empty folder with its contents. Every source holds a number of its own.
fn files(tree: &Tree, sources: &mut usize) -> Vec<(String, Option<Vec<u8>>)> {
    let mut all = Vec::new();
    for (stem, node) in tree {
        match node {
            Node::File(extension) => {
                *sources += usize::from(["cpp", "py"].contains(extension));
                all.push((
                    format!("{stem}.{extension}"),
                    Some(sources.to_string().into()),
                ));
            }
            Node::Folder(tree) => {
                all.push((stem.to_string(), None));
                all.extend(
                    files(tree, sources)
                        .into_iter()
                        .map(|(name, bytes)| (format!("{stem}/{name}"), bytes)),
                );
            }
            Node::Zip(tree) => {
                all.push((format!("{stem}.zip"), Some(zipped(&files(tree, sources)))))
            }
        }
    }
    all
}

fn zipped(files: &[(String, Option<Vec<u8>>)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default();
    for (name, bytes) in files {
        match bytes {
            Some(bytes) => {
                zip.start_file(name, options).unwrap();
                zip.write_all(bytes).unwrap();
            }
            None => zip.add_directory(name, options).unwrap(),
        }
    }
    zip.finish().unwrap().into_inner()
}

fn write(root: &Path, files: &[(String, Option<Vec<u8>>)]) {
    fs::create_dir_all(root).unwrap();
    for (name, bytes) in files {
        match bytes {
            Some(bytes) => fs::write(root.join(name), bytes).unwrap(),
            None => fs::create_dir_all(root.join(name)).unwrap(),
        }
    }
}

#[test]
#[cfg_attr(unix, ignore = "tries many trees")]
fn every_source_is_marked_or_listed_and_a_zip_is_read_as_its_folder_is() {
    let names = Names {
        own: vec!["mine".into()],
        others: vec!["coin".into()],
    };
    let wanted = Wanted {
        names: names.clone(),
        input: None,
        is_one_of_several: false,
        places: Vec::new(),
        takes_any_case: false,
        is_place_declared: false,
    };
    let cases = if cfg!(windows) { 40 } else { 400 };
    maintainers::testing::holds(cases, vec(trees(), 1..=3), |trees| {
        let desk = tempfile::tempdir().unwrap();
        let mut sources = 0;
        let roots = ["class", "li", "mine"].map(|name| desk.path().join("desk").join(name));
        for (tree, root) in trees.iter().zip(&roots) {
            let files = files(tree, &mut sources);
            write(root, &files);
            fs::write(root.with_extension("zip"), zipped(&files)).unwrap();
        }
        let rows = ["", "zip"].map(|extension| {
            let paths = roots
                .iter()
                .take(trees.len())
                .map(|root| root.with_extension(extension));
            let class =
                Class::find(&names, Listing::of_all(&paths.collect_vec()).unwrap(), &[]).unwrap();
            let held = class
                .pupils
                .iter()
                .flat_map(|pupil| &pupil.sources)
                .collect_vec();
            assert!(held.iter().map(|file| file.bytes().unwrap()).all_unique());
            let in_notes = |extension: &str| {
                class
                    .left_out
                    .iter()
                    .map(|file| &file.path)
                    .join(" ")
                    .replace(".cpp.txt", "")
                    .matches(extension)
                    .count()
            };
            let seen = held.len() + in_notes(".cpp") + in_notes(".py");
            // A backup is listed as a whole.
            let has_backup = class
                .left_out
                .iter()
                .any(|file| file.reason == Unused::Backup);
            assert!(seen == sources || has_backup && seen < sources);
            assert!(class.pupils.iter().map(|pupil| &pupil.name).all_unique());

            let passed_over = class
                .all_left_out(&[&wanted])
                .iter()
                .map(|file| &file.path)
                .join(" ");
            let row = |pupil: &Pupil| {
                let (marked, mut told) = match pupil.hand_in(&wanted) {
                    HandIn::Source(file) => (Some(file), pupil.remarks(file).concat()),
                    HandIn::Nothing(found) => (None, found.concat()),
                    HandIn::Several(tied) => (None, tied.iter().map(|file| file.name()).collect()),
                    HandIn::Unclear(reason) => (None, reason),
                    HandIn::Misplaced(_) => panic!("any place will do"),
                };
                told += &passed_over;
                let mut others = pupil
                    .sources
                    .iter()
                    .filter(|file| marked.is_none_or(|marked| marked.path != file.path));
                assert!(
                    pupil.doubt.is_some() || others.all(|file| told.contains(file.name())),
                    "{told}"
                );
                let place = marked.map(|file| file.place());
                assert!(
                    place.iter().all(|place| !place.contains("coin")),
                    "{place:?}"
                );
                (pupil.name.clone(), place)
            };
            let with_work = class
                .pupils
                .iter()
                .filter(|pupil| !pupil.sources.is_empty());
            (with_work.map(row).collect_vec(), has_backup)
        });
        // Only a zip can be a backup.
        if rows.iter().all(|(_, has_backup)| !has_backup) {
            prop_assert_eq!(&rows[0], &rows[1]);
        }
        Ok(())
    });
}
