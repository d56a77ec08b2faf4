//! The experiments on gomoku. They start from one line of stones in the middle of an empty board,
//! and add one thing at a time.

mod arms;

use super::board_plan::{self, Arms, BoardPlan, answer, arms_giving};
use super::symptoms::Symptom;
use super::{FRESH, Lab, Trial, longest_side, output};
use crate::base::bilingual::Bilingual;
use crate::grids::board::{Board, Side};
use anyhow::Result;
use fastrand::Rng;

/// The one number that an output has.
pub fn number(output: &str) -> Option<isize> {
    output::without_words(output).join(" ").trim().parse().ok()
}

fn printed(trial: &Trial) -> Option<isize> {
    number(trial.output.as_ref()?)
}

pub fn probe(lab: &mut Lab, max_side: usize) -> Result<()> {
    let anywhere = |rng: &mut Rng| {
        let answer = rng.isize(-2..=2);
        let size = (rng.usize(17..=26), rng.usize(17..=26));
        BoardPlan::giving(rng, answer)
            .on(size)
            .anywhere(rng)
            .boards()
    };
    let seen = lab.sample(FRESH, &anywhere)?;
    let gains = |rng: &mut Rng| BoardPlan::giving(rng, 1).boards();
    let gained = lab.sample(2, &gains)?;
    lab.always(&gained, &gains, form)?;
    let constant = |trial: &Trial| printed(trial).map(Symptom::Constant);
    if lab.misreads(&seen, &anywhere, false)?
        || lab.always(&seen, &anywhere, constant)?
        || !arms::probe(lab)?
    {
        return Ok(());
    }
    let in_corner = |rng: &mut Rng, side: usize| {
        let plan = BoardPlan::delicate(rng).on((side, side));
        plan.touching(Side::Bottom).touching(Side::Right).boards()
    };
    let when = |side| both!("the board is {side}x{side}", "棋盘大到 {side} 行 {side} 列");
    if !(sums(lab)? || other_stones(lab)? || places(lab)?) {
        lab.limit(
            (board_plan::ROOMY, max_side),
            &when,
            longest_side,
            &in_corner,
        )?;
    }
    Ok(())
}

fn form(trial: &Trial) -> Option<Symptom> {
    let lines = output::without_words(trial.output.as_ref()?).join(" ");
    match lines.split_whitespace().count() {
        1 if lines.starts_with('+') => Some(Symptom::PlusSign),
        0 | 1 => None,
        count => Some(Symptom::Values(count)),
    }
}

/// How the axes add up.
fn sums(lab: &mut Lab) -> Result<bool> {
    let any_answer = |rng: &mut Rng| {
        let answer = rng.isize(-4..=4);
        BoardPlan::giving(rng, answer).boards()
    };
    let seen = lab.sample(3 * FRESH, &any_answer)?;
    let pair = |trial: &Trial| {
        let right = board_plan::answer(&trial.boards[0]);
        Some(vec![(right.to_string(), printed(trial)?.to_string())])
    };
    let values = |boards: &[Board]| vec![answer(&boards[0]).to_string()];
    if lab.maps_values(&seen, &any_answer, values, pair)? {
        return Ok(true);
    }
    let shuffled = |rng: &mut Rng, mut arms: [Arms; 4]| {
        rng.shuffle(&mut arms);
        BoardPlan::new(arms).boards()
    };
    let short = |rng: &mut Rng| {
        let arms = [(); 4].map(|()| (rng.usize(1..=2), 1));
        shuffled(rng, arms)
    };
    let when = both!(
        "several axes have stones, though none has five",
        "好几个方向上都有棋子、但都不到五个"
    );
    if lab.wrong_when(&when, &short)? {
        return Ok(true);
    }
    let mut two_axes = |when: Bilingual, effects: [isize; 2]| {
        lab.wrong_when(&when, &|rng| {
            let [one, other] = effects.map(|effect| arms_giving(rng, effect));
            shuffled(rng, [one, other, (0, 0), (0, 0)])
        })
    };
    let gains = both!("two axes each gain a run", "两个方向同时新连成五个");
    let losses = both!("two axes each lose a run", "两个方向同时把两段五连接成一段");
    let mixed = both!(
        "one axis gains a run and another loses one",
        "一个方向新连成五个、另一个方向把两段五连接成一段"
    );
    Ok(two_axes(gains, [1, 1])? | two_axes(losses, [-1, -1])? | two_axes(mixed, [1, -1])?)
}

/// Stones that do not change the answer.
fn other_stones(lab: &mut Lab) -> Result<bool> {
    let elsewhere = |rng: &mut Rng| {
        let mut boards = BoardPlan::delicate(rng).boards();
        let row = rng.usize(..2);
        let start = rng.usize(2..=4);
        boards[0].cells[row][start..start + 5].fill(true);
        boards
    };
    let beyond_gap = |rng: &mut Rng| {
        let plan = BoardPlan::four(rng);
        let length = rng.usize(1..=3);
        let mut boards = plan.boards();
        for (row, column) in plan.beyond_gaps(length) {
            boards[0].cells[row][column] = true;
        }
        boards
    };
    let crowded = |rng: &mut Rng| BoardPlan::four(rng).crowded(rng).boards();
    let far = both!(
        "a run of five lies elsewhere on the board",
        "棋盘上别的地方已经有五连"
    );
    let in_line = both!(
        "more stones lie on the move's line, beyond a gap",
        "落子所在的线上，隔着空位还有棋子"
    );
    let around = both!(
        "other stones lie all round the move's lines",
        "落子周围还有许多别的棋子"
    );
    Ok(lab.wrong_when(&far, &elsewhere)?
        || lab.wrong_when(&in_line, &beyond_gap)?
        || lab.wrong_when(&around, &crowded)?)
}

/// Where on the board the move is, and what shape the board has.
fn places(lab: &mut Lab) -> Result<bool> {
    let off_centre = |rng: &mut Rng| BoardPlan::delicate(rng).anywhere(rng).boards();
    let when = both!(
        "the move is not in the middle of the board",
        "落子不在棋盘正中"
    );
    if lab.wrong_when(&when, &off_centre)? {
        return Ok(true);
    }
    let mut is_found = false;
    for side in Side::ALL {
        let touches = both!(
            "the line of stones reaches the {side}",
            "连子一直连到{side}"
        );
        let wraps = both!(
            "{touches}, and other stones lie at the far side of the board",
            "{touches}，并且棋盘的另一头也有棋子"
        );
        let reaches =
            move |boards: &[Board]| boards[0].has_filled_on(side) && answer(&boards[0]) != 0;
        let alone = |rng: &mut Rng| BoardPlan::delicate(rng).touching(side).boards();
        let crowded = |rng: &mut Rng| BoardPlan::four(rng).touching(side).crowded(rng).boards();
        is_found |=
            lab.wrong_when_such(&touches, &alone, reaches)? || lab.wrong_when(&wraps, &crowded)?;
    }
    Ok(is_found || shapes(lab)?)
}

fn shapes(lab: &mut Lab) -> Result<bool> {
    let mut oblong = |when: Bilingual, size: (usize, usize), side: Side| {
        let draw = |rng: &mut Rng| BoardPlan::delicate(rng).on(size).touching(side).boards();
        lab.wrong_when(&when, &draw)
    };
    let wide = both!("the board has more columns than rows", "棋盘的列数比行数多");
    let tall = both!("the board has more rows than columns", "棋盘的行数比列数多");
    if oblong(wide, (15, 40), Side::Right)? | oblong(tall, (40, 15), Side::Bottom)? {
        return Ok(true);
    }
    let mut narrow = |when: Bilingual, size: (usize, usize), axis: usize| {
        let draw = |rng: &mut Rng| {
            BoardPlan::on_axis(axis, arms_giving(rng, 1))
                .on(size)
                .boards()
        };
        lab.wrong_when(&when, &draw)
    };
    let one_row = both!("the board has one row", "棋盘只有一行");
    let one_column = both!("the board has one column", "棋盘只有一列");
    Ok(narrow(one_row, (1, 15), 0)? || narrow(one_column, (15, 1), 1)?)
}
