//! One row of the table.

use anyhow::Result;
use std::io::{self, Write};

pub struct Row<'a> {
    pub work: &'a str,
    pub measure: &'a str,
    pub unit: &'a str,
    pub ours: f64,
    pub plain_c: Option<f64>,
    pub at_most: f64,
}

impl Row<'_> {
    fn line(&self) -> String {
        let Self {
            work,
            measure,
            unit,
            ours,
            plain_c,
            at_most,
        } = self;
        let plain_c = plain_c.map_or(String::new(), |figure| format!("{figure:.2}{unit}"));
        let mark = if ours > at_most { ": **missed**" } else { "" };
        format!(
            "| {work} | {measure} | {ours:.2}{unit} | {plain_c} | at most {at_most}{unit}{mark} |"
        )
    }

    pub fn print(&self) -> Result<()> {
        Ok(writeln!(io::stdout(), "{}", self.line())?)
    }
}

#[cfg(test)]
mod tests {
    use super::Row;

    #[test]
    fn only_a_missed_target_is_marked() {
        let row = |ours| Row {
            work: "w",
            measure: "m",
            unit: "×",
            ours,
            plain_c: None,
            at_most: 2.0,
        };
        assert_eq!(row(2.0).line(), "| w | m | 2.00× |  | at most 2× |");
        assert_eq!(
            row(2.1).line(),
            "| w | m | 2.10× |  | at most 2×: **missed** |"
        );
    }
}
