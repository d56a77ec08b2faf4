//! How the cases add up to a score.

use std::fmt;

#[derive(Clone, Default)]
pub enum Scoring {
    /// The cases share 100 points.
    #[default]
    Equal,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Points(pub f64);

/// Rounded down to a tenth, so that only a full mark shows as one.
impl fmt::Display for Points {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        // A sum of fractions may fall short of a whole tenth by a hair.
        let tenths = (self.0 * 10.0 + 1e-6).floor();
        formatter.pad(&(tenths / 10.0).to_string())
    }
}

#[derive(Clone)]
pub struct Score {
    pub points: Points,
    pub full: Points,
}

impl Scoring {
    /// From each case's name and the share of its score that it got.
    pub fn score(&self, shares: &[(&str, f64)]) -> Score {
        let sum: f64 = shares.iter().map(|(_, share)| share).sum();
        Score {
            points: Points(100.0 * sum / shares.len().max(1) as f64),
            full: Points(100.0),
        }
    }
}
