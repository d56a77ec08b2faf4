//! Cena's `data/dataconf.xml`, which is gzipped.

use super::Package;
use super::amounts::{self, KILOBYTE, SECOND};
use super::directory::{Directory, LARGEST, ensure_known, ensure_within, not_followed};
use crate::base::text;
use crate::judges::CENA;
use crate::judges::limits::StatedLimits;
use anyhow::{Context, Result};
use flate2::read::GzDecoder;
use roxmltree::{Document, Node};
use std::io::Read;

const DEEPEST: usize = 32;
/// Of the elements and attributes within a problem.
const FOLLOWED: &str =
    "problem filename comparetype input output testcase timelimit memorylimit score";
/// A checker is run only under another `comparetype`.
const HARMLESS: &str = "title customchecker";

/// Each problem's names, of which the first is its source's, and its package.
pub fn read(directory: &Directory) -> Result<Vec<(Vec<String>, Result<Package>)>> {
    let not_cenas = || say!("it is not as Cena writes it", "它不符合 Cena 的格式");
    let mut bytes = directory.bytes(&directory.file, LARGEST)?;
    if bytes.starts_with(b"\x1f\x8b") {
        let packed = std::mem::take(&mut bytes);
        GzDecoder::new(&packed[..])
            .take(LARGEST + 1)
            .read_to_end(&mut bytes)
            .with_context(not_cenas)?;
        ensure_within(bytes.len() as u64, LARGEST)?;
    }
    let text = text::decode(&bytes);
    require!(
        depth(&text) <= DEEPEST,
        "it is nested over {DEEPEST} deep",
        "它的嵌套超过了 {DEEPEST} 层"
    );
    let document = Document::parse(&text).with_context(not_cenas)?;
    let problems = document
        .descendants()
        .filter(|node| node.has_tag_name("problem"));
    let read = |problem: Node| {
        let names = ["filename", "title"].map(|key| problem.attribute(key));
        let names = names.into_iter().flatten().map(String::from).collect();
        (names, package(directory, problem))
    };
    Ok(problems.map(read).collect())
}

/// The parser goes down by recursion.
fn depth(xml: &str) -> usize {
    let (mut depth, mut deepest) = (0_usize, 0);
    for tag in xml.split('<').skip(1) {
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with(['?', '!']) && !tag.trim_end().ends_with("/>") {
            depth += 1;
            deepest = deepest.max(depth);
        }
    }
    deepest
}

fn file_of<'a>(node: Node<'a, '_>, side: &str) -> Result<&'a str> {
    let child = node.children().find(|child| child.has_tag_name(side));
    let file = child.and_then(|child| child.attribute("filename"));
    file.with_context(|| say!("a `{side}` is missing", "少了一个 `{side}`"))
}

fn package(directory: &Directory, problem: Node) -> Result<Package> {
    // Only the usual comparison is known.
    if let Some(other) = problem.attribute("comparetype").filter(|&kind| kind != "1") {
        let checker = problem.attribute("customchecker").unwrap_or_default();
        return Err(not_followed(&format!(
            "comparetype=\"{other}\" customchecker=\"{checker}\""
        )));
    }
    for node in problem.descendants().filter(Node::is_element) {
        let keys = node.attributes().map(|own| own.name());
        ensure_known(keys.chain([node.tag_name().name()]), &[FOLLOWED, HARMLESS])?;
    }
    let (input, output) = (file_of(problem, "input")?, file_of(problem, "output")?);
    let mut package = directory.package(&CENA);
    package.files = Some((input.to_owned(), output.to_owned()));
    let is_case = |node: &Node| node.has_tag_name("testcase");
    for case in problem.children().filter(is_case) {
        let limits = StatedLimits {
            time: amounts::time(case.attribute("timelimit"), SECOND)?,
            memory: amounts::memory(case.attribute("memorylimit"), KILOBYTE)?,
        };
        let pair = directory.pair(file_of(case, "input")?, file_of(case, "output")?)?;
        let score = amounts::number(case.attribute("score").unwrap_or_default())?;
        package.add_scored(pair, limits, score);
    }
    Ok(package)
}
