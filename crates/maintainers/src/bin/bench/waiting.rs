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
const ROUNDS: usize = 3;
const OVER_BY_HAND: &str = "time on the clock, over `g++` and a shell loop for each";
const BY_HAND: &str = r#"g++ -O2 -std=c++14 mine.cpp -o mine || exit 1
    for input in "$0"/*.in; do timeout 1 ./mine <"$input" | cmp -s - "${input%.in}.ans" || status=1; done
    exit "${status:-0}""#;

const PUPILS: usize = 12;
const PROBLEMS: [&str; 2] = ["coin", "tree"];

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
            1.7,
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
    let mut least = [f64::INFINITY; 2];
    for _ in 0..ROUNDS {
        least = [
            least[0].min(desk.judge("grade noip-mine class", 0)?),
            least[1].min(desk.judge("grade noip-mine class --unconfined", 0)?),
        ];
    }
    row(
        "the same, confined as by default",
        "time on the clock, over `--unconfined`",
        least[0] / least[1],
        1.05,
    )?;
    contest(&desk, &right, &wrong)
}

/// Each problem is `noip-mine` under another name, and no two sources are the same.
fn contest(desk: &Desk, right: &str, wrong: &str) -> Result<()> {
    // It never ends on the largest fields, as a solution that is too slow does not on a contest's last cases.
    let slow = right.replace(
        "mines++",
        "{ for (volatile bool is_large = rows * columns >= 100; is_large;); mines++; }",
    );
    let kinds = [right, wrong, &slow];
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
        for (pupil, kind) in kinds.iter().cycle().take(PUPILS).enumerate() {
            let source = format!("{}// {pupil}\n", kind.replace("main(void) {", &opening));
            desk.write(&format!("contest/source/{pupil}/{problem}.cpp"), source)?;
        }
    }
    let mut by_hand = 0.0;
    for kind in kinds {
        desk.write("mine.cpp", kind)?;
        let status = i32::from(kind != right);
        by_hand += desk.by_hand(status)?.min(desk.by_hand(status)?)
            * (PUPILS * PROBLEMS.len() / kinds.len()) as f64;
    }
    let grade = || desk.judge("grade contest --out marks", 0);
    let first = grade()?;
    let second = grade()?;
    let results = fs::read_to_string(desk.0.path().join("marks/results.json"))?;
    let sheet = fs::read_to_string(desk.0.path().join("marks/marks.csv"))?;
    ensure!(
        sheet.matches(",200\r\n").count() == PUPILS / kinds.len() && results.contains(r#""TLE""#),
        "the solutions did not get their marks"
    );
    let work = format!(
        "`grade --out`, {PUPILS} pupils with two such solutions each: a third right, a third wrong, a third too slow"
    );
    row(&work, OVER_BY_HAND, first / by_hand, 0.8)?;
    row(
        "the same again",
        "time on the clock, over the first run",
        second / first,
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
