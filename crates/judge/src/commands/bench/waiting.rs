//! How long a student waits for `scripts/judge`, beside compiling and looping by hand.

use super::row::Row;
use crate::checkout::plain_c_source;
use crate::data::testdata;
use crate::interrupt;
use anyhow::{Result, ensure};
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

/// They take turns this many times. Other load only adds time, so the least counts.
const ROUNDS: usize = 5;
const BY_HAND: &str = r#"g++ -O2 -std=c++14 mine.cpp -o mine || exit 2
    for input in "$0"/*.in; do ./mine <"$input" | cmp -s - "${input%.in}.ans" || status=1; done
    exit "${status:-0}""#;

pub fn measure() -> Result<()> {
    let right = fs::read_to_string(plain_c_source("noip-mine"))?;
    let wrong = right.replace("mines++", "mines += !(r > row && c > column)");
    let folder = tempfile::tempdir()?;
    for (what, source, status, at_most) in [("right", right, 0, 0.6), ("wrong", wrong, 1, 2.0)] {
        fs::write(
            folder.path().join("mine.cpp"),
            format!("#include <bits/stdc++.h>\n{source}"),
        )?;
        let (mut judge, mut by_hand) = (Command::new(env::current_exe()?), Command::new("sh"));
        judge.args(["judge", "noip-mine", "mine.cpp"]);
        // The first round fills this cache, and so is not the one that counts.
        judge.env("XDG_CACHE_HOME", folder.path());
        by_hand.args(["-c", BY_HAND]).arg(testdata("noip-mine"));
        let mut least = [f64::INFINITY; 2];
        for _ in 0..ROUNDS {
            for (command, least) in [&mut judge, &mut by_hand].into_iter().zip(&mut least) {
                let start = Instant::now();
                let ended = command.current_dir(&folder).output()?.status;
                *least = least.min(start.elapsed().as_secs_f64());
                interrupt::check()?;
                ensure!(
                    ended.code() == Some(status),
                    "the {what} solution gave {ended}"
                );
            }
        }
        let row = Row {
            work: &format!("`judge noip-mine`, a {what} C++ solution with `bits/stdc++.h`"),
            measure: "time on the clock, over `g++` and a shell loop",
            unit: "×",
            ours: least[0] / least[1],
            plain_c: None,
            at_most,
        };
        row.print()?;
    }
    Ok(())
}
