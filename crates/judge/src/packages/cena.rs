//! Cena's `data/dataconf.xml`, which is gzipped.

use super::amounts::{self, KILOBYTE, SECOND};
use super::directory::{Directory, LARGEST, ensure_within};
use super::refusals::ensure_plain_file;
use super::refusals::{ensure_known, not_followed};
use super::{FurtherInput, Package};
use crate::base::text;
use crate::data::paths::file_of;
use crate::judges::limits::StatedLimits;
use crate::judges::{CENA, Comparison, Words};
use crate::problem::checking::Method;
use crate::problem::convention;
use anyhow::{Context, Result};
use flate2::read::GzDecoder;
use roxmltree::{Document, Node};
use std::io::Read;
use std::iter::zip;

pub const PUPILS_FOLDER: &str = "src";
const DEEPEST: usize = 32;
/// Of the elements and attributes within a problem.
const FOLLOWED: &str =
    "problem filename comparetype customchecker input output testcase timelimit memorylimit score";
const HARMLESS: &str = "title";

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
        let place = source_place(problem);
        let names = [place.as_deref().map(file_of), problem.attribute("title")];
        let names = names.into_iter().flatten().map(String::from).collect();
        (names, package(directory, problem))
    };
    Ok(problems.map(read).collect())
}

/// The parser goes down by recursion.
fn depth(xml: &str) -> usize {
    let mut depth = 0_usize;
    let mut deepest = 0;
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

/// The files of the elements `input` or `output` within this one. There is at least one.
fn files_of<'a>(node: Node<'a, '_>, side: &str) -> Result<Vec<&'a str>> {
    let children = node.children().filter(|child| child.has_tag_name(side));
    let files: Option<Vec<&str>> = children.map(|child| child.attribute("filename")).collect();
    let files = files.filter(|files| !files.is_empty());
    files.with_context(|| say!("a `{side}` is missing", "少了一个 `{side}`"))
}

/// The path under a pupil's folder, without the extension.
fn source_place(problem: Node) -> Option<String> {
    let path = problem.attribute("filename")?.replace('\\', "/");
    Some(path.trim_matches('/').to_owned()).filter(|path| !path.is_empty())
}

fn package(directory: &Directory, problem: Node) -> Result<Package> {
    for node in problem.descendants().filter(Node::is_element) {
        let keys = node.attributes().map(|attribute| attribute.name());
        ensure_known(keys.chain([node.tag_name().name()]), &[FOLLOWED, HARMLESS])?;
    }
    let mut package = directory.package(&CENA);
    match problem.attribute("comparetype").unwrap_or("1") {
        "0" => package.method = Some(Method::Text(Comparison::BYTES)),
        "1" => package.method = Some(Method::Words(Words::BY_LINE_WITH_TABS)),
        "2" => {
            let path = problem.attribute("customchecker").unwrap_or_default();
            package.checker = Some(directory.named_checker(path, convention::named("cena"))?);
        }
        other => return Err(not_followed(&format!("comparetype=\"{other}\""))),
    }
    let input_names = files_of(problem, "input")?;
    let output_name = files_of(problem, "output")?[0];
    package.files = Some((input_names[0].to_owned(), output_name.to_owned()));
    package.source_place = source_place(problem);
    package.pupils_folder = Some(PUPILS_FOLDER);
    let is_case = |node: &Node| node.has_tag_name("testcase");
    for case in problem.children().filter(is_case) {
        let limits = StatedLimits {
            time: amounts::time(case.attribute("timelimit"), SECOND)?,
            memory: amounts::memory(case.attribute("memorylimit"), KILOBYTE)?,
        };
        let inputs = files_of(case, "input")?;
        let pair = directory.pair(inputs[0], files_of(case, "output")?[0])?;
        for (name, path) in zip(&input_names, inputs).skip(1) {
            ensure_plain_file(name)?;
            package.further_inputs.push(FurtherInput {
                beside: pair.input,
                name: (*name).to_owned(),
                file: directory.listed(path)?,
            });
        }
        let score = amounts::number(case.attribute("score").unwrap_or_default())?;
        package.add_scored(pair, limits, score);
    }
    Ok(package)
}
