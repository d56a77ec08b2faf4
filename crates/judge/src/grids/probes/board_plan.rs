//! Builds a board around a move, from the lengths of its arms.

use crate::grids::board::{AXES, Board, Side};
use fastrand::Rng;
use itertools::Itertools;

/// A side that leaves room beyond the longest arm.
pub const ROOMY: usize = 21;
pub const LONGEST_ARM: usize = 7;

/// How many stones lie before the move and after it, on one axis.
pub type Arms = (usize, usize);

pub struct BoardPlan {
    arms: [Arms; 4],
    size: (usize, usize),
    point: (isize, isize),
    /// Puts stones on half of the other points, but not on those that end the arms.
    crowd: Option<Rng>,
}

/// By how much joining two arms changes the number of runs.
pub fn effect((before, after): Arms) -> isize {
    isize::from(before + 1 + after >= 5) - isize::from(before >= 5) - isize::from(after >= 5)
}

pub fn arms_where(rng: &mut Rng, test: impl Fn(Arms) -> bool) -> Arms {
    let all = (0..=LONGEST_ARM).cartesian_product(0..=LONGEST_ARM);
    rng.choice(all.filter(|&arms| test(arms)).collect_vec())
        .expect("some arms fit")
}

pub fn arms_giving(rng: &mut Rng, wanted: isize) -> Arms {
    arms_where(rng, |arms| effect(arms) == wanted)
}

pub fn arms_of(board: &Board) -> [Arms; 4] {
    let (row, column) = board.point.expect("a gomoku board has a move");
    let arm = |down: isize, right: isize| {
        let is_stone = |steps: &isize| {
            board.is_filled(row as isize + steps * down, column as isize + steps * right)
        };
        (1..).take_while(is_stone).count()
    };
    AXES.map(|(down, right)| (arm(-down, -right), arm(down, right)))
}

pub fn answer(board: &Board) -> isize {
    arms_of(board).map(effect).iter().sum()
}

impl BoardPlan {
    pub fn new(arms: [Arms; 4]) -> Self {
        let plan = Self {
            arms,
            size: (0, 0),
            point: (0, 0),
            crowd: None,
        };
        plan.on((ROOMY, ROOMY))
    }

    pub fn on_axis(axis: usize, arms: Arms) -> Self {
        Self::new(std::array::from_fn(|index| {
            if index == axis { arms } else { (0, 0) }
        }))
    }

    /// The axes that do not add to the answer are empty.
    pub fn giving(rng: &mut Rng, answer: isize) -> Self {
        let mut arms = [(0, 0); 4];
        for axis in &mut arms[..answer.unsigned_abs()] {
            *axis = arms_giving(rng, answer.signum());
        }
        rng.shuffle(&mut arms);
        Self::new(arms)
    }

    /// Exactly five in a line, so that missing any stone shows.
    pub fn delicate(rng: &mut Rng) -> Self {
        let before = rng.usize(..=4);
        Self::on_axis(rng.usize(..4), (before, 4 - before))
    }

    /// Four in a line, so that counting any other stone shows.
    pub fn four(rng: &mut Rng) -> Self {
        let before = rng.usize(..=3);
        Self::on_axis(rng.usize(..4), (before, 3 - before))
    }

    /// In the middle of a board of this size.
    pub fn on(mut self, size: (usize, usize)) -> Self {
        self.size = size;
        self.point = (size.0 as isize / 2, size.1 as isize / 2);
        self
    }

    /// Moved at random, with no stone on an edge.
    pub fn anywhere(mut self, rng: &mut Rng) -> Self {
        let [up, down, left, right] = Side::ALL.map(|side| (self.room(side) - 1).max(0));
        self.point.0 += rng.isize(-up..=down);
        self.point.1 += rng.isize(-left..=right);
        self
    }

    /// Moved until a stone or the move lies on this side.
    pub fn touching(self, side: Side) -> Self {
        let room = self.room(side);
        let (row, column) = self.point;
        let point = match side {
            Side::Top => (row - room, column),
            Side::Bottom => (row + room, column),
            Side::Left => (row, column - room),
            Side::Right => (row, column + room),
        };
        Self { point, ..self }
    }

    pub fn crowded(mut self, rng: &mut Rng) -> Self {
        self.crowd = Some(rng.fork());
        self
    }

    fn room(&self, side: Side) -> isize {
        let points = self.along_arms(|arm| 0..=arm).into_iter();
        let distances = points.map(|point| side.distance(self.size, point));
        distances.min().unwrap_or(0)
    }

    /// The points so many steps along each of the eight arms, given its length.
    fn along_arms(
        &self,
        steps: impl Fn(isize) -> std::ops::RangeInclusive<isize>,
    ) -> Vec<(isize, isize)> {
        let mut points = Vec::new();
        for ((down, right), (before, after)) in AXES.into_iter().zip(self.arms) {
            for (sign, arm) in [(-1, before), (1, after)] {
                let (row, column) = self.point;
                let at = |step: isize| (row + sign * step * down, column + sign * step * right);
                points.extend(steps(arm as isize).map(at));
            }
        }
        points
    }

    /// So many points beyond the gap that ends each arm.
    pub fn beyond_gaps(&self, length: usize) -> Vec<(usize, usize)> {
        let points = self.along_arms(|arm| arm + 2..=arm + 1 + length as isize);
        points
            .into_iter()
            .map(|(row, column)| (row as usize, column as usize))
            .collect()
    }

    pub fn boards(&self) -> Vec<Board> {
        let stones = self.along_arms(|arm| 1..=arm);
        let gaps = self.along_arms(|arm| arm + 1..=arm + 1);
        let mut crowd = self.crowd.clone();
        let board = Board::new(self.size.0, self.size.1, |row, column| {
            let point = (row as isize, column as isize);
            if stones.contains(&point) {
                return true;
            }
            let is_drawn = crowd.as_mut().is_some_and(Rng::bool);
            is_drawn && !gaps.contains(&point)
        });
        vec![board.with_move((self.point.0 as usize, self.point.1 as usize))]
    }
}
