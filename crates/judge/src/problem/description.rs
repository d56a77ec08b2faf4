//! What a report shows of a problem: where its cases and limits come from, and the rules that hold.

use crate::data::left_out::LeftOut;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Description {
    /// Where the cases are.
    pub place: String,
    /// Whether it is a problem of ours, which needs no word on its limits.
    pub is_ours: bool,
    /// In seconds.
    pub time: Limit,
    /// In MB.
    pub memory: Limit,
    pub check: CheckedBy,
    pub left_out: Vec<LeftOut>,
}

/// Over all the cases.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Limit {
    pub least: f64,
    pub most: f64,
    pub origin: LimitOrigin,
}

impl Limit {
    pub fn over(amounts: impl Iterator<Item = f64>, origin: LimitOrigin) -> Self {
        let (least, most) = amounts.minmax().into_option().unwrap_or_default();
        Self {
            least,
            most,
            origin,
        }
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub enum LimitOrigin {
    #[default]
    Default,
    Option(String),
    File(String),
    /// The file gives it for some cases.
    FileOrDefault(String),
}

/// How an output is checked.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub enum CheckedBy {
    #[default]
    Text,
    Words,
    Tolerance(f64),
    Checker {
        name: String,
        convention: String,
        is_packaged: bool,
    },
}

/// `1e-6`, `0.5` or `0`, whichever way is shorter.
pub fn as_typed(tolerance: f64) -> String {
    let forms = [format!("{tolerance:e}"), tolerance.to_string()];
    forms
        .into_iter()
        .min_by_key(String::len)
        .unwrap_or_default()
}
