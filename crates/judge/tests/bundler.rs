//! The bundler, on small workspaces of its own.

mod common;

use common::Desk;
use predicates::str::contains;

fn bundle(main: &str, modules: &[(&str, &str)]) -> assert_cmd::assert::Assert {
	let desk = Desk::new();
	desk.write("crates/pta-mine/src/main.rs", main);
	for (name, source) in modules {
		desk.write(&format!("crates/grid-core/src/{name}.rs"), source);
	}
	desk.command(&["bundle", "pta-mine"])
		.env("CARGO_MANIFEST_DIR", desk.path("crates/judge"))
		.assert()
}

#[test]
fn modules_are_followed_through_groups_and_tests_are_left_out() {
	let main = "use grid_core::{a::x, b};\n// not grid_core::d\n\n#[cfg(test)]\nmod tests;\n";
	let a = "use super::c;\r\n\r\n#[cfg(test)]\r\nmod tests {\r\n\tuse super::d;\r\n}\r\n\r\nfn x() {}\r\n";
	bundle(main, &[("a", a), ("b", "// b\n"), ("c", "use super::a;\n"), ("d", "")])
		.success()
		.stdout(
			"use grid_core::{a::x, b};\n// not grid_core::d\n\n#[allow(dead_code)]\nmod grid_core {\n\n\
         pub mod a {\nuse super::c;\n\nfn x() {}\n}\n\npub mod b {\n// b\n}\n\n\
         pub mod c {\nuse super::a;\n}\n}\n",
		);
}

#[test]
fn a_bundle_that_only_fits_with_short_line_ends_prints_nothing() {
	bundle(&"//\n".repeat(3900), &[]).success();
	bundle(&"//\n".repeat(4000), &[]).code(2).stdout("").stderr(contains("must be under 16000"));
}

#[test]
fn a_bundle_that_is_not_ascii_prints_nothing() {
	bundle("// 雷\n", &[]).code(2).stdout("").stderr(contains("must be ASCII"));
}
