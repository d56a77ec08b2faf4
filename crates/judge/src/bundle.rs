//! Joins a program and the `grid-core` modules that it needs into one source file.

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use regex::Regex;
use std::fs;
use std::path::Path;

/// PTA takes 16 KB; this stays under it however a kilobyte is counted.
const SIZE_LIMIT: usize = 16_000;

/// The submission for `program`, from the sources under `workspace`.
pub fn make(workspace: &Path, program: &str) -> Result<String> {
	let library = workspace.join("crates/grid-core/src");
	let solution = read_without_tests(&workspace.join("crates").join(program).join("src/main.rs"))?;

	// Breadth first, so a reader meets each module after the code that calls it.
	let mut names = modules_named(&solution, &library)?;
	let mut modules = String::new();
	let mut next = 0;
	while let Some(name) = names.get(next) {
		let source = read_without_tests(&library.join(name).with_extension("rs"))?;
		// Not indented: that would cost bytes and change multi-line strings.
		modules += &format!("\npub mod {name} {{\n{source}}}\n");
		for needed in modules_named(&source, &library)? {
			if !names.contains(&needed) {
				names.push(needed);
			}
		}
		next += 1;
	}
	let bundle = format!("{solution}\n#[allow(dead_code)]\nmod grid_core {{\n{modules}}}\n");

	if let Some(line) = bundle.lines().find(|line| !line.is_ascii()) {
		bail!("a submission must be ASCII, and this line is not: {}", line.trim());
	}
	let size = bundle.len() + bundle.lines().count();
	ensure!(
		size < SIZE_LIMIT,
		"{program} is {size} bytes with CRLF line ends; a submission must be under {SIZE_LIMIT}"
	);
	Ok(bundle)
}

/// Relies on rustfmt's layout: a top-level item ends on its first line or at an unindented `}`.
fn read_without_tests(path: &Path) -> Result<String> {
	let source =
		fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
	let tests = Regex::new(r"(?m)^#\[cfg\(test\)\]\n(?:.*[;}]$|(?s:.*?)^\}$)\n*")?;
	Ok(format!("{}\n", tests.replace_all(&source.replace("\r\n", "\n"), "").trim_end()))
}

/// The library's modules that stand in a `grid_core::` or `super::` path, outside comments.
fn modules_named(source: &str, library: &Path) -> Result<Vec<String>> {
	let paths = Regex::new(r"//.*|\b(?:grid_core|super)::(\w+|\{[^;]*)")?;
	Ok(paths
		.captures_iter(source)
		.filter_map(|path| path.get(1))
		.flat_map(|path| path.as_str().split(|c: char| !c.is_alphanumeric() && c != '_'))
		// Types start with a capital, which a file system may not tell apart.
		.filter(|word| word.starts_with(char::is_lowercase))
		.filter(|word| library.join(word).with_extension("rs").is_file())
		.unique()
		.map(str::to_owned)
		.collect())
}
