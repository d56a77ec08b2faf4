//! The binary on every pair in `testdata/noip-mine`.

use assert_cmd::cargo::cargo_bin_cmd;
use judge::cases::{load, testdata};
use predicates::str::{diff, is_empty};

#[test]
fn every_case_on_standard_streams() {
	for case in load(&testdata("noip-mine")).unwrap() {
		let run = cargo_bin_cmd!("noip-mine").write_stdin(case.input).assert();
		let answer = String::from_utf8(case.answer).expect(&case.name);
		run.append_context("case", case.name).success().stdout(diff(answer)).stderr(is_empty());
	}
}
