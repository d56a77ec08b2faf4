//! A pupil's link may lead to anybody's file, and the judge, which reads it, is not confined.

use crate::common::{Desk, run, zipped};
use crate::contests::{contest, right};
use predicates::str::contains;
use std::fs;
use std::io::Cursor;
use std::os::unix::fs::symlink;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

fn secret() -> String {
    right("coin") + "// the secret\n"
}

fn link(desk: &Desk, name: &str, target: &str) {
    fs::create_dir_all(desk.path(name).parent().unwrap()).unwrap();
    symlink(desk.path(target), desk.path(name)).unwrap();
}

fn only_wu_is_marked(desk: &Desk, class: &str, others: &[&str]) {
    run(desk, &format!("grade {class} --data c/data --out o")).stdout(contains("1  wu"));
    assert!(desk.read("o/pupils/wu.html").contains("the secret"));
    for pupil in others {
        let page = desk.read(&format!("o/pupils/{pupil}.html"));
        assert!(page.contains("is reached by a link"), "{pupil}");
        assert!(!page.contains("the secret"), "{pupil}");
    }
}

#[test]
fn a_pupils_folder_may_be_a_link_but_what_lies_behind_one_within_it_is_not_read() {
    let desk = contest();
    desk.write("home/coin.c", secret());
    desk.write("home.zip", zipped(&[("coin.c", secret())]));
    link(&desk, "class/wu", "home");
    link(&desk, "class/li/coin.c", "home/coin.c");
    link(&desk, "class/ma/coin", "home");
    link(&desk, "class/xu/coin.zip", "home.zip");
    link(&desk, "class/he_coin.c", "home/coin.c");
    only_wu_is_marked(&desk, "class", &["li", "ma", "xu", "he"]);
}

#[test]
fn a_link_in_the_zip_of_a_class_is_not_read() {
    let desk = contest();
    let class = zipped(&[("wu/coin.c", secret())]);
    let mut class = ZipWriter::new_append(Cursor::new(class)).unwrap();
    class
        .add_symlink("li/coin.c", "../wu/coin.c", SimpleFileOptions::default())
        .unwrap();
    desk.write("class.zip", class.finish().unwrap().into_inner());
    only_wu_is_marked(&desk, "class.zip", &["li"]);
}
