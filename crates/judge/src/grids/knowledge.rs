//! What a problem of ours adds to the explanation of a failure.

use super::board::Board;
use super::cuts::BoardTree;
use super::probing;
use super::problems::GridProblem;
use crate::base::bilingual::Bilingual;
use crate::data::{Case, Paths};
use crate::diagnosis::{Knowledge, Pattern, Picture, Runs};
use crate::run::solution::Solution;
use anyhow::Result;
use itertools::Itertools;
use proptest::strategy::ValueTree;

/// How far the picture of a large board reaches from the move.
const REACH: usize = 7;

impl Knowledge for &'static GridProblem {
    fn blame(&self, solution: &Solution, case: &Case, paths: &Paths) -> Option<Bilingual> {
        let Paths { input, answer } = paths;
        Some(match self.boards(case) {
            // Its faults are worded as they are found.
            Err(_) => Bilingual::all(|| {
                let fault = self.answer(&case.input).err()?;
                Some(say!(
                    "the data is at fault: {input} is not legal by the statement: {fault}",
                    "数据有误：{input} 不符合题面的格式，{fault}"
                ))
            })
            .pop()?,
            Ok(boards) => {
                let right = (self.oracle)(&boards);
                let difference = solution.check(case, right.as_bytes()).ok()?.difference?;
                let line = difference.line;
                let column = difference.column();
                both!(
                    "the data is at fault: {answer} is not the oracle's answer, from line {line}, column {column}",
                    "数据有误：{answer} 从第 {line} 行第 {column} 列起就不是正确答案。"
                )
            }
        })
    }

    fn smaller(&self, case: &Case) -> Option<Box<dyn ValueTree<Value = Case> + '_>> {
        let problem = self;
        let tree = BoardTree::new(self.boards(case).ok()?);
        Some(Box::new(CaseTree { problem, tree }))
    }

    fn surroundings(&self, case: &Case, line: usize, column: usize) -> Vec<Bilingual> {
        let boards = self.boards(case).unwrap_or_default();
        if boards.is_empty() {
            return Vec::new();
        }
        Bilingual::all(|| (self.surroundings)(&boards, line, column))
    }

    fn pictures(&self, case: &Case, is_whole: bool) -> Vec<Picture> {
        let reach = (!is_whole).then_some(REACH);
        let boards = self.boards(case).unwrap_or_default();
        boards
            .iter()
            .filter_map(|board| picture(board, reach))
            .collect_vec()
    }

    fn patterns(&self, solution: &Solution, runs: &Runs) -> Result<Vec<Pattern>> {
        probing::find(self, solution, runs)
    }
}

/// Gives each input of a tree with its answer.
struct CaseTree<'a> {
    problem: &'a GridProblem,
    tree: BoardTree,
}

impl ValueTree for CaseTree<'_> {
    type Value = Case;

    fn current(&self) -> Case {
        self.problem.case(&self.tree.current())
    }

    fn simplify(&mut self) -> bool {
        self.tree.simplify()
    }

    fn complicate(&mut self) -> bool {
        self.tree.complicate()
    }
}

/// Of a board that has a move: the part within `reach` of that, or else all of it.
fn picture(board: &Board, reach: Option<usize>) -> Option<Picture> {
    let point = board.point?;
    let (rows, columns) = board.size();
    let near = |middle: usize, side: usize| match reach {
        Some(reach) => middle.saturating_sub(reach)..side.min(middle + reach + 1),
        None => 0..side,
    };
    let symbol = |row: usize, column: usize| {
        if (row, column) == point {
            'X'
        } else if board.cells[row][column] {
            'O'
        } else {
            '.'
        }
    };
    let line = |row: usize| near(point.1, columns).map(|at| symbol(row, at)).join(" ");
    let row = point.0 + 1;
    let column = point.1 + 1;
    let title = match reach {
        None => both!(
            "board (O is a stone, X the move):",
            "棋盘（O 是棋子，X 是落子处）："
        ),
        Some(_) => both!(
            "the {rows}x{columns} board around row {row}, column {column} (O is a stone, X the move):",
            "棋盘有 {rows} 行 {columns} 列，第 {row} 行第 {column} 列的周围是（O 是棋子，X 是落子处）："
        ),
    };
    Some(Picture {
        title,
        lines: near(point.0, rows).map(line).collect(),
    })
}
