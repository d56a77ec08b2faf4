//! Measures the answer by axis and by the lengths of the two arms.

use super::printed;
use crate::base::bilingual::Bilingual;
use crate::base::words::{Phrase, all_of, one_of, phrase};
use crate::grids::board::Board;
use crate::grids::probes::board_plan::{Arms, BoardPlan, ROOMY, arms_of, arms_where, effect};
use crate::grids::probes::{FRESH, Hypothesis, Lab, Trial, wrong};
use crate::languages::mistake::Mistake;
use anyhow::Result;
use itertools::{Itertools, iproduct};

const AXIS_NAMES: [Phrase; 4] = [
    phrase("the row", "横向"),
    phrase("the column", "竖向"),
    phrase("the falling diagonal", "左上到右下的斜向"),
    phrase("the rising diagonal", "左下到右上的斜向"),
];
const DIRECTIONS: [[Phrase; 2]; 4] = [
    [phrase("left", "左"), phrase("right", "右")],
    [phrase("up", "上"), phrase("down", "下")],
    [phrase("upper left", "左上"), phrase("lower right", "右下")],
    [phrase("upper right", "右上"), phrase("lower left", "左下")],
];

#[rustfmt::skip]
const TRIED: [Arms; 20] = [
    (0, 0), (1, 1), (3, 0), (0, 3), (1, 2), (4, 0), (0, 4), (2, 2), (1, 3), (3, 1),
    (4, 1), (2, 3), (4, 4), (5, 0), (0, 6), (5, 2), (4, 5), (5, 5), (6, 5), (7, 7),
];

/// In words, and as a test of the shorter and the longer arm. The more general come first.
type Situation = (Phrase, fn(usize, usize) -> bool);
#[rustfmt::skip]
const SITUATIONS: [Situation; 14] = [
    (phrase("the line stays shorter than five", "落子后连子不到五个"),
        |short, long| short + long < 4),
    (phrase("the stone makes a line of four", "落子后正好四子相连"),
        |short, long| short + long == 3),
    (phrase("the stone makes a new run of five or more", "落子后新连成五个或更多"),
        |short, long| long < 5 && short + long >= 4),
    (phrase("the stone fills the gap in a new run", "落子补在中间、新连成五个或更多"),
        |short, long| short > 0 && long < 5 && short + long >= 4),
    (phrase("the stone makes a run of exactly five", "落子后正好五子相连"),
        |short, long| short + long == 4),
    (phrase("the stone makes a new run of six or more", "落子后新连成六个或更多"),
        |short, long| long < 5 && short + long > 4),
    (phrase("the stone makes a new run with an arm of four", "落子处有一侧正好是四个连子"),
        |_, long| long == 4),
    (phrase("the stone is at the end of a new run", "落子在四个连子的一端"),
        |short, long| (short, long) == (0, 4)),
    (phrase("the stone lengthens a run of five or more", "落子只是接长了原有的五连（或更长）"),
        |short, long| short < 5 && long >= 5),
    (phrase("the stone joins a run to a shorter line", "落子把原有的五连（或更长）和一小段连子接起来"),
        |short, long| (1..5).contains(&short) && long >= 5),
    (phrase("the stone lengthens a run of exactly five", "落子接长了原来正好五个的连子"),
        |short, long| short < 5 && long == 5),
    (phrase("the stone joins two runs of five or more", "落子把两段五连（或更长）接成一段"),
        |short, _| short >= 5),
    (phrase("the stone joins two runs, one of exactly five", "落子接起两段连子，较短的一段正好五个"),
        |short, _| short == 5),
    (phrase("the stone joins two runs, one longer than five", "落子接起两段五连，其中有一段超过五个"),
        |short, long| short >= 5 && long > 5),
];

/// The axis that has stones, and its arms. An empty board counts for the row.
fn line_of(trial: &Trial) -> (usize, Arms) {
    let axes = arms_of(&trial.boards[0]).into_iter();
    axes.enumerate()
        .find(|&(_, arms)| arms != (0, 0))
        .unwrap_or_default()
}

/// What was printed for each axis and pair of arms, and which wrong answers no hypothesis explains yet.
struct ArmTable<'a> {
    table: Vec<((usize, Arms), &'a Trial)>,
    unexplained: Vec<(usize, Arms)>,
}

impl ArmTable<'_> {
    fn axes_where(&self, holds: impl Fn(Arms, &Trial) -> bool) -> Vec<usize> {
        let on = |axis: usize| {
            self.table
                .iter()
                .filter(move |((tried, _), _)| *tried == axis)
        };
        let holds_on = |&axis: &usize| on(axis).all(|((_, arms), trial)| holds(*arms, trial));
        (0..4).filter(holds_on).collect()
    }
}

fn fresh(lab: &mut Lab, axes: &[usize], test: &dyn Fn(Arms) -> bool) -> Result<Vec<Trial>> {
    lab.sample(FRESH.max(6 * axes.len()), &|rng| {
        let axis = axes[rng.usize(..axes.len())];
        let side = ROOMY + 2 * rng.usize(..4);
        let plan = BoardPlan::on_axis(axis, arms_where(rng, test));
        plan.on((side, side)).boards()
    })
}

/// Gives whether it was right on every board.
pub fn probe(lab: &mut Lab) -> Result<bool> {
    let lines = iproduct!(0..4, TRIED).collect_vec();
    let boards = lines
        .iter()
        .map(|&(axis, arms)| BoardPlan::on_axis(axis, arms).boards());
    let input = lab.input;
    let trials = lab.try_these(boards.collect(), &input)?;
    let table = lines.into_iter().zip(&trials).collect_vec();
    let failed = table.iter().filter(|(_, trial)| !trial.has_right_numbers);
    let unexplained = failed.map(|(line, _)| *line).collect();
    let mut survey = ArmTable { table, unexplained };
    unseen_arms(lab, &mut survey)?;
    wrong_situations(lab, &mut survey)?;
    Ok(wrong(&trials).is_empty())
}

/// Does it see both arms, one, or none?
fn unseen_arms(lab: &mut Lab, survey: &mut ArmTable) -> Result<()> {
    for sees in [[false, false], [false, true], [true, false]] {
        let seen = move |(before, after): Arms| {
            (before * usize::from(sees[0]), after * usize::from(sees[1]))
        };
        let follows = |arms: Arms, trial: &Trial| printed(trial) == Some(effect(seen(arms)));
        let axes = survey.axes_where(follows);
        if axes.is_empty() {
            continue;
        }
        let trials = fresh(lab, &axes, &|arms| effect(arms) != effect(seen(arms)))?;
        if trials.iter().all(|trial| follows(line_of(trial).1, trial)) {
            let text = Bilingual::of(|| describe_unseen(sees, &axes));
            let blind = axes.clone();
            let dooms = move |boards: &[Board]| {
                let arms = arms_of(&boards[0]);
                let missed = |&axis: &usize| effect(arms[axis]) - effect(seen(arms[axis]));
                blind.iter().map(missed).sum::<isize>() != 0
            };
            if lab.report(Hypothesis::new(Mistake::Miscount, text, &trials).dooming(dooms)) {
                survey.unexplained.retain(|(axis, _)| !axes.contains(axis));
            }
        }
    }

    Ok(())
}

fn describe_unseen(sees: [bool; 2], axes: &[usize]) -> String {
    if sees == [false, false] {
        let axes = all_of(axes.iter().map(|&axis| AXIS_NAMES[axis]));
        return say!("it ignores {axes}", "没有检查{axes}的连子。");
    }
    let unseen = usize::from(sees[0]);
    let ways = all_of(axes.iter().map(|&axis| DIRECTIONS[axis][unseen]));
    say!(
        "it never looks in these directions from the move: {ways}",
        "从落子处数连子时，没有往{ways}方向数。"
    )
}

fn wrong_situations(lab: &mut Lab, survey: &mut ArmTable) -> Result<()> {
    for (situation, test) in SITUATIONS {
        let test = move |(before, after): Arms| test(before.min(after), before.max(after));
        let is_wrong = |trial: &Trial| printed(trial).is_some() && !trial.has_right_numbers;
        let mut axes = survey.axes_where(|arms, trial| !test(arms) || is_wrong(trial));
        let unexplained = &mut survey.unexplained;
        axes.retain(|axis| {
            unexplained
                .iter()
                .any(|(tried, arms)| tried == axis && test(*arms))
        });
        if axes.is_empty() {
            continue;
        }
        let trials = fresh(lab, &axes, &test)?;
        if trials.iter().all(is_wrong) {
            let text = Bilingual::of(|| describe(situation, &axes, &trials));
            let named = axes.clone();
            let dooms = move |boards: &[Board]| {
                let axes = arms_of(&boards[0]).into_iter().enumerate();
                let lines = axes.filter(|&(_, arms)| arms != (0, 0));
                lines.at_most_one().is_ok_and(|line| {
                    let (axis, arms) = line.unwrap_or_default();
                    named.contains(&axis) && test(arms)
                })
            };
            if lab.report(Hypothesis::new(Mistake::SpecialCase, text, &trials).dooming(dooms)) {
                unexplained.retain(|(axis, arms)| !(axes.contains(axis) && test(*arms)));
            }
        }
    }
    Ok(())
}

fn describe(situation: Phrase, axes: &[usize], trials: &[Trial]) -> String {
    let values = trials
        .iter()
        .filter_map(printed)
        .sorted()
        .dedup()
        .collect_vec();
    let given = match values[..] {
        [least, _, _, .., most] => say!(
            "anything from {least} to {most}",
            "{least} 到 {most} 之间的数"
        ),
        _ => one_of(values),
    };
    let right = effect(line_of(&trials[0]).1);
    let place = all_of(axes.iter().map(|&axis| AXIS_NAMES[axis]));
    match axes.len() {
        4 => say!(
            "where {situation} it gives {given}, not {right}, on all four axes",
            "{situation}时，答案应该是 {right}，程序输出的是 {given}。"
        ),
        _ => say!(
            "where {situation} it gives {given}, not {right}, on {place}",
            "在{place}上，{situation}时，答案应该是 {right}，程序输出的是 {given}。"
        ),
    }
}
