//! How long one waits for `scripts/judge` and `scripts/grade`, beside compiling and looping by hand.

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

const PUPILS: usize = 40;

pub fn measure() -> Result<()> {
    let right = format!(
        "#include <bits/stdc++.h>\n{}",
        fs::read_to_string(plain_c_source("noip-mine"))?
    );
    let wrong = right.replace("mines++", "mines += !(r > row && c > column)");
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    fs::create_dir(folder.join("class"))?;
    for pupil in 0..PUPILS {
        fs::write(folder.join(format!("class/{pupil}.cpp")), &right)?;
    }
    for (work, source, arguments, status, solutions, at_most) in [
        (
            "`judge noip-mine`, a right C++ solution",
            &right,
            "judge noip-mine mine.cpp",
            0,
            1,
            0.6,
        ),
        (
            "`judge noip-mine`, a wrong C++ solution",
            &wrong,
            "judge noip-mine mine.cpp",
            1,
            1,
            2.0,
        ),
        (
            &format!("`grade noip-mine`, {PUPILS} right C++ solutions"),
            &right,
            "grade noip-mine class",
            0,
            PUPILS,
            0.33,
        ),
    ] {
        fs::write(folder.join("mine.cpp"), source)?;
        let (mut judge, mut by_hand) = (Command::new(env::current_exe()?), Command::new("sh"));
        // The first round fills this cache, and so is not the one that counts.
        judge
            .args(arguments.split(' '))
            .env("XDG_CACHE_HOME", folder);
        by_hand.args(["-c", BY_HAND]).arg(testdata("noip-mine"));
        let mut least = [f64::INFINITY; 2];
        for _ in 0..ROUNDS {
            for (command, least) in [&mut judge, &mut by_hand].into_iter().zip(&mut least) {
                let start = Instant::now();
                let ended = command.current_dir(folder).output()?.status;
                *least = least.min(start.elapsed().as_secs_f64());
                interrupt::check()?;
                ensure!(ended.code() == Some(status), "{work} gave {ended}");
            }
        }
        let row = Row {
            work: &format!("{work} with `bits/stdc++.h`"),
            measure: "time on the clock, over `g++` and a shell loop for each",
            unit: "×",
            ours: least[0] / (least[1] * solutions as f64),
            plain_c: None,
            at_most,
        };
        row.print()?;
    }
    Ok(())
}
