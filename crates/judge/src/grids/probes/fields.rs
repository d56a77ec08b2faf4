//! The experiments on one minefield.

use super::minefields::{SQUARES, any_shape, field, pairs, square};
use super::symptoms::{LayoutFault, Symptom};
use super::{FRESH, Lab, Trial, longest_side, output, wrong, wrong_counts};
use crate::base::bilingual::Bilingual;
use crate::grids::board::Board;
use anyhow::Result;
use fastrand::Rng;
use itertools::Itertools;

// The problems' modules name it here.
pub use super::minefields::has_right_numbers;

/// Gives whether it has the right numbers on every kind of field.
pub fn probe(lab: &mut Lab, max_side: usize, is_order_open: bool) -> Result<bool> {
    let squares = lab.sample(SQUARES, &square)?;
    lab.always(&squares, &square, layout)?;
    if !wrong(&squares).is_empty() {
        if !lab.misreads(&squares, &any_shape, is_order_open)? {
            wrong_counts::probe(lab, &squares)?;
        }
        return Ok(false);
    }
    let oblong = lab.sample(FRESH, &any_shape)?;
    let is_explained = lab.misreads(&oblong, &any_shape, is_order_open)?
        || shapes(lab)?
        || lab.limit(
            (7, max_side),
            &|side| both!("the field is {side}x{side}", "雷区大到 {side} 行 {side} 列"),
            longest_side,
            &|rng, side| vec![Board::new(side, side, |_, _| rng.bool())],
        )?;
    Ok(!is_explained)
}

fn shapes(lab: &mut Lab) -> Result<bool> {
    type Size = (usize, usize);

    let mut shape = |when: Bilingual, size: fn(usize, usize) -> Size, is_such: fn(Size) -> bool| {
        let draw = |rng: &mut Rng| {
            let short = rng.usize(2..=4);
            let size = size(short, short + rng.usize(1..=4));
            vec![field(rng, size)]
        };
        let is_such = move |fields: &[Board]| matches!(fields, [only] if is_such(only.size()));
        lab.wrong_when_such(&when, &draw, is_such)
    };
    let wide = both!("a field has more columns than rows", "雷区的列数比行数多");
    let one_row = both!("a field has one row", "雷区只有一行");
    let is_wide = shape(wide, |short, long| (short, long), |size| size.0 < size.1)?
        || shape(one_row, |_, long| (1, long), |(rows, _)| rows == 1)?;
    let tall = both!("a field has more rows than columns", "雷区的行数比列数多");
    let one_column = both!("a field has one column", "雷区只有一列");
    let is_tall = shape(tall, |short, long| (long, short), |size| size.0 > size.1)?
        || shape(one_column, |_, long| (long, 1), |(_, columns)| columns == 1)?;
    let one_cell = both!("a field is a single cell", "雷区只有一格");
    if is_wide || is_tall || shape(one_cell, |_, _| (1, 1), |size| size == (1, 1))? {
        return Ok(true);
    }
    let mut all = |when: Bilingual, is_mine: bool| {
        lab.wrong_when(&when, &|rng| {
            let side = rng.usize(2..=7);
            vec![Board::new(side, side, |_, _| is_mine)]
        })
    };
    Ok(all(both!("a field has no mine", "雷区里没有地雷"), false)?
        || all(both!("a field has only mines", "雷区里全是地雷"), true)?)
}

/// How the text around the cells differs from the answer's.
fn layout(trial: &Trial) -> Option<Symptom> {
    let (rows, columns) = trial.boards[0].size();
    let lines = output::without_words(trial.output.as_ref().filter(|_| !trial.is_accepted)?);
    let mut filled = lines.clone();
    filled.retain(|line| !line.trim().is_empty());
    let mut inner = lines.iter().skip_while(|line| line.is_empty()).take(rows);
    let has_all_cells_in = |count: usize| pairs(trial).is_some() && filled.len() == count;
    let is_spaced = filled.iter().any(|line| line.trim().contains([' ', '\t']));
    let has_gaps = filled.len() == rows && inner.contains(&"");
    let is_indented = filled.iter().all(|line| line.starts_with(' '));
    let faults = [
        is_spaced.then_some(LayoutFault::SpacedCells),
        has_all_cells_in(1).then_some(LayoutFault::OneLine),
        has_all_cells_in(rows * columns).then_some(LayoutFault::LinePerCell),
        (lines.first() == Some(&"")).then_some(LayoutFault::EmptyFirstLine),
        has_gaps.then_some(LayoutFault::EmptyLinesBetween),
        is_indented.then_some(LayoutFault::BlankBefore),
    ];
    let mut found = faults.into_iter().flatten().collect_vec();
    if found.is_empty() && filled.iter().all(|line| line.ends_with(' ')) {
        found.push(LayoutFault::BlankAfter);
    }
    (!filled.is_empty() && !found.is_empty()).then_some(Symptom::Layout(found))
}
