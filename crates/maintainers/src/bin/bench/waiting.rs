//! How long one waits for `scripts/judge` and `scripts/grade`, beside compiling and looping by hand.

use super::row::Row;
use anyhow::{Result, ensure};
use judge::base::checkout::plain_c_source;
use judge::data::testdata;
use judge::packages::load;
use std::process::Command;
use std::time::Instant;
use std::{env, fs};
use tempfile::TempDir;

/// They take turns this many times. Other load only adds time, so the least counts.
const ROUNDS: usize = 5;
const CONTEST_ROUNDS: usize = 2;
const OVER_BY_HAND: &str = "time on the clock, over `g++` and a shell loop for each";
const BY_HAND: &str = r#"g++ -O2 -std=c++14 mine.cpp -o mine || exit 1
    for input in "$0"/*.in; do ./mine <"$input" | cmp -s - "${input%.in}.ans" || status=1; done
    exit "${status:-0}""#;

const PUPILS: usize = 40;

const PROBLEMS: [&str; 4] = ["coin", "tree", "road", "game"];

pub fn measure() -> Result<()> {
    let right = format!(
        "#include <bits/stdc++.h>\n{}",
        fs::read_to_string(plain_c_source("noip-mine"))?
    );
    let wrong = right.replace("mines++", "mines += !(r > row && c > column)");
    let broken = right.replace("mines++", "mnies++");
    let desk = Desk(tempfile::tempdir()?);
    for pupil in 0..PUPILS {
        desk.write(&format!("class/{pupil}.cpp"), &right)?;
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
            "`judge noip-mine`, a compile error",
            &broken,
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
        desk.write("mine.cpp", source)?;
        let mut least = [f64::INFINITY; 2];
        // The first round fills the cache, and so is not the one that counts.
        for _ in 0..ROUNDS {
            least = [
                least[0].min(desk.judge(arguments, status)?),
                least[1].min(desk.by_hand(status)?),
            ];
        }
        row(
            &format!("{work} with `bits/stdc++.h`"),
            OVER_BY_HAND,
            least[0] / (least[1] * solutions as f64),
            at_most,
        )?;
    }
    contest(&desk, &right)
}

/// Each problem is `noip-mine` under another name, and no two sources are the same.
fn contest(desk: &Desk, right: &str) -> Result<()> {
    for problem in PROBLEMS {
        for (number, case) in load(&testdata("noip-mine"))?.iter().enumerate() {
            desk.write(&format!("contest/data/{problem}/{number}.in"), &case.input)?;
            desk.write(
                &format!("contest/data/{problem}/{number}.ans"),
                &case.answer,
            )?;
        }
        let opening = format!(
            r#"main(void) {{ freopen("{problem}.in", "r", stdin); freopen("{problem}.out", "w", stdout);"#
        );
        for pupil in 0..PUPILS {
            let source = format!("{}// {pupil}\n", right.replace("main(void) {", &opening));
            desk.write(&format!("contest/source/{pupil}/{problem}.cpp"), source)?;
        }
    }
    desk.write("mine.cpp", right)?;
    let mut least = [f64::INFINITY; 3];
    for round in 0..CONTEST_ROUNDS {
        let grade = || desk.judge(&format!("grade contest --out marks{round}"), 0);
        least = [
            least[0].min(grade()?),
            least[1].min(grade()?),
            least[2].min(desk.by_hand(0)?),
        ];
        let sheet = fs::read_to_string(desk.0.path().join(format!("marks{round}/marks.csv")))?;
        ensure!(
            sheet.matches(",400\r\n").count() == PUPILS,
            "right solutions lost marks"
        );
    }
    let work = format!(
        "`grade`, a contest of {PUPILS} pupils with four such solutions each, with `--out`"
    );
    row(
        &work,
        OVER_BY_HAND,
        least[0] / (least[2] * (PUPILS * PROBLEMS.len()) as f64),
        0.25,
    )?;
    row(
        "the same again",
        "time on the clock, over the first run",
        least[1] / least[0],
        0.1,
    )
}

fn row(work: &str, measure: &str, ours: f64, at_most: f64) -> Result<()> {
    Row {
        work,
        measure,
        unit: "×",
        ours,
        plain_c: None,
        at_most,
    }
    .print()
}

struct Desk(TempDir);

impl Desk {
    fn write(&self, name: &str, text: impl AsRef<[u8]>) -> Result<()> {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.with_file_name(""))?;
        Ok(fs::write(path, text)?)
    }

    fn judge(&self, arguments: &str, status: i32) -> Result<f64> {
        self.seconds(
            Command::new(env::current_exe()?)
                .args(arguments.split(' '))
                .env("XDG_CACHE_HOME", self.0.path()),
            status,
        )
    }

    fn by_hand(&self, status: i32) -> Result<f64> {
        self.seconds(
            Command::new("sh")
                .args(["-c", BY_HAND])
                .arg(testdata("noip-mine")),
            status,
        )
    }

    /// It is an error if the command ends with another status.
    fn seconds(&self, command: &mut Command, status: i32) -> Result<f64> {
        let start = Instant::now();
        let ended = command.current_dir(self.0.path()).output()?.status;
        let seconds = start.elapsed().as_secs_f64();
        ensure!(ended.code() == Some(status), "{command:?} gave {ended}");
        Ok(seconds)
    }
}
