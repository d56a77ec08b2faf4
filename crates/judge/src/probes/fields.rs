//! The experiments on one minefield.

use super::counts::{self, Change};
use super::{FRESH, Lab, Pairs, Trial, output, right_on_all, wrong, wrong_counts};
use crate::board::Board;
use crate::text::listed;
use anyhow::Result;
use fastrand::Rng;
use itertools::Itertools;

pub const SQUARES: usize = 30;

/// Sparse or dense: only dense fields reach the high counts.
pub fn field(rng: &mut Rng, (rows, columns): (usize, usize)) -> Board {
    let density = [0.1, 0.2, 0.3, 0.5, 0.5, 0.7, 0.9, 0.9][rng.usize(..8)];
    Board::new(rows, columns, |_, _| rng.f64() < density)
}

pub fn square(rng: &mut Rng) -> Vec<Board> {
    let side = rng.usize(4..=7);
    vec![field(rng, (side, side))]
}

pub fn any_shape(rng: &mut Rng) -> Vec<Board> {
    let size = (rng.usize(2..=7), rng.usize(2..=7));
    vec![field(rng, size)]
}

/// Each cell as it is printed when counting is so changed.
pub fn cells(changes: &[Change], field: &Board) -> Vec<String> {
    let numbers = counts::predict(changes, field).into_iter();
    numbers
        .map(|number| number.map_or("*".to_owned(), |number| number.to_string()))
        .collect()
}

pub fn has_right_numbers(fields: &[Board], output: &str) -> bool {
    let right = fields
        .iter()
        .flat_map(|field| cells(&[], field))
        .collect_vec();
    output::values(output, right.len()) == Some(right)
}

pub fn pairs(trial: &Trial) -> Option<Pairs> {
    let right = cells(&[], &trial.boards[0]);
    let printed = output::values(trial.output.as_ref()?, right.len())?;
    Some(right.into_iter().zip(printed).collect())
}

/// Gives how it fared on small square fields, if it has the right numbers on every kind of field.
pub fn probe(lab: &mut Lab, max_side: usize, is_order_open: bool) -> Result<Option<String>> {
    let squares = lab.sample(SQUARES, &square)?;
    if wrong(&squares).is_empty() {
        lab.always(&squares, &square, &|trial| {
            let layout = layout(trial).filter(|_| trial.has_right_numbers)?;
            Some(format!("its numbers are right, but {layout}"))
        })?;
    } else {
        lab.always(&squares, &square, &layout)?;
        if !lab.misreads(&squares, &any_shape, is_order_open)? {
            wrong_counts::probe(lab, &squares)?;
        }
        return Ok(None);
    }
    let oblong = lab.sample(FRESH, &any_shape)?;
    let otherwise = format!("{} small square fields", right_on_all(&squares));
    let is_explained = lab.misreads(&oblong, &any_shape, is_order_open)?
        || shapes(lab, &otherwise)?
        || lab.limit(
            (7, max_side),
            &|side| format!("the field is {side}x{side}"),
            &|rng, side| vec![Board::new(side, side, |_, _| rng.bool())],
        )?;
    Ok((!is_explained).then_some(otherwise))
}

fn shapes(lab: &mut Lab, otherwise: &str) -> Result<bool> {
    let mut shape = |when: &str, size: &dyn Fn(usize, usize) -> (usize, usize)| {
        lab.wrong_when(when, otherwise, &|rng| {
            let short = rng.usize(2..=4);
            let size = size(short, short + rng.usize(1..=4));
            vec![field(rng, size)]
        })
    };
    let is_wide = shape("a field has more columns than rows", &|short, long| {
        (short, long)
    })? || shape("a field has one row", &|_, long| (1, long))?;
    let is_tall = shape("a field has more rows than columns", &|short, long| {
        (long, short)
    })? || shape("a field has one column", &|_, long| (long, 1))?;
    if is_wide || is_tall || shape("a field is a single cell", &|_, _| (1, 1))? {
        return Ok(true);
    }
    let mut all = |when: &str, is_mine: bool| {
        lab.wrong_when(when, otherwise, &|rng| {
            let side = rng.usize(2..=7);
            vec![Board::new(side, side, |_, _| is_mine)]
        })
    };
    Ok(all("a field has no mine", false)? || all("a field has only mines", true)?)
}

/// How the text around the cells differs from the answer's.
fn layout(trial: &Trial) -> Option<String> {
    let (rows, columns) = trial.boards[0].size();
    let lines = output::without_words(trial.output.as_ref().filter(|_| !trial.is_accepted)?);
    let filled = lines
        .iter()
        .filter(|line| !line.trim().is_empty())
        .collect_vec();
    let mut inner = lines.iter().skip_while(|line| line.is_empty()).take(rows);
    let has_all_cells = pairs(trial).is_some();
    let traits = [
        (
            filled.iter().any(|line| line.trim().contains([' ', '\t'])),
            "blanks between the cells",
        ),
        (
            has_all_cells && filled.len() == 1,
            "all the rows on one line",
        ),
        (
            has_all_cells && filled.len() == rows * columns,
            "each cell on a line of its own",
        ),
        (
            lines.first() == Some(&""),
            "an empty line before the first row",
        ),
        (
            filled.len() == rows && inner.contains(&""),
            "empty lines between the rows",
        ),
        (
            filled.iter().all(|line| line.starts_with(' ')),
            "a blank at the start of each row",
        ),
    ];
    let mut found = traits
        .iter()
        .filter(|(holds, _)| *holds)
        .map(|(_, text)| *text)
        .collect_vec();
    if found.is_empty() && filled.iter().all(|line| line.ends_with(' ')) {
        found.push("a blank at the end of each row");
    }
    (!filled.is_empty() && !found.is_empty()).then(|| format!("it prints {}", listed(found, "and")))
}
