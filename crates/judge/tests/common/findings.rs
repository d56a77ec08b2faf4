//! What the judge found in a source, by type. A test that something is not said reads these, and no sentence.

use super::{Desk, run};
use judge::{Certainty, Mistake};
use serde::Deserialize;
use serde_json::Value;

/// As `results.json` stores them.
#[derive(Debug, Deserialize)]
pub struct Findings {
    explanations: Vec<Finding>,
    notes: Vec<Value>,
    unchecked: Vec<Value>,
}

#[derive(Debug, Deserialize)]
struct Finding {
    certainty: Certainty,
    mistake: Mistake,
    place: Option<Place>,
    also: Vec<usize>,
}

#[derive(Debug, Deserialize)]
struct Place {
    line: usize,
}

impl Desk {
    /// `arguments` are a problem, a source and any options, with which `judge` must give this status.
    #[track_caller]
    pub fn findings(&self, arguments: &str, status: i32) -> Findings {
        run(self, &format!("judge {arguments}")).code(status);
        let out = tempfile::tempdir().unwrap();
        let mut grade = self.command(&["grade"]);
        grade
            .args(arguments.split(' '))
            .arg("--out")
            .arg(out.path())
            .assert()
            .success();
        let results = std::fs::read_to_string(out.path().join("results.json")).unwrap();
        let results: Value = serde_json::from_str(&results).unwrap();
        Findings::of(&results["pupils"][0]["marks"][0])
    }
}

/// Of a source on one case, whose input is `21` and whose answer is `42`.
#[track_caller]
pub fn doubler_findings(arguments: &str, source: &str, status: i32) -> Findings {
    let desk = Desk::with_case("21\n", "42\n");
    desk.write(arguments.split(' ').nth(1).unwrap(), source);
    desk.findings(
        &format!("{arguments} --data data --time-limit 10000"),
        status,
    )
}

impl Findings {
    pub fn of(mark: &Value) -> Self {
        Self::deserialize(&mark["work"]["judged"]).unwrap()
    }

    /// The leading one first.
    pub fn kinds(&self) -> Vec<(Certainty, Mistake)> {
        self.explanations
            .iter()
            .map(|finding| (finding.certainty, finding.mistake))
            .collect()
    }

    pub fn lines_of(&self, mistake: Mistake) -> Vec<usize> {
        let alike = self
            .explanations
            .iter()
            .filter(|finding| finding.mistake == mistake);
        alike
            .flat_map(|finding| {
                finding
                    .place
                    .iter()
                    .map(|place| place.line)
                    .chain(finding.also.clone())
            })
            .collect()
    }

    #[track_caller]
    pub fn lack(&self, mistake: Mistake) -> &Self {
        assert!(
            self.explanations
                .iter()
                .all(|finding| finding.mistake != mistake),
            "{self:#?}"
        );
        self
    }

    #[track_caller]
    pub fn lack_any(&self, certainty: Certainty) -> &Self {
        assert!(
            self.explanations
                .iter()
                .all(|finding| finding.certainty != certainty),
            "{self:#?}"
        );
        self
    }

    /// On the run, or on a check that was left out.
    #[track_caller]
    pub fn lack_notes(&self) -> &Self {
        assert!(
            self.notes.is_empty() && self.unchecked.is_empty(),
            "{self:#?}"
        );
        self
    }
}
