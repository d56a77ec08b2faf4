//! Says which judge was followed, and where else the solution would pass or fail.

use crate::problems::Problem;
use crate::run::build::Build;
use crate::run::habit::{Channel, Habit};
use crate::run::panel::Hearing;
use itertools::Itertools;

/// The notes on hearings, of which the first was followed.
pub fn notes(problem: &Problem, hearings: &[Hearing]) -> Vec<String> {
    let mut notes = Vec::new();
    if hearings.len() > 1 {
        notes.push(format!(
            "followed {}{}",
            hearings[0].judge.name,
            standing(problem, hearings)
        ));
    }
    let relevant = hearings
        .iter()
        .enumerate()
        .filter(|(index, hearing)| *index == 0 || hearing.failure().is_none());
    notes.extend(relevant.filter_map(|(_, hearing)| standard_to_choose(hearing)));
    notes
}

fn standing(problem: &Problem, hearings: &[Hearing]) -> String {
    let is_against_habit = |hearing: &Hearing| {
        let wanted = Habit::wanted(problem, hearing.judge);
        hearing
            .habit
            .as_ref()
            .is_some_and(|habit| habit.conflicts_with(&wanted))
    };
    let (passed, failed): (Vec<&Hearing>, Vec<&Hearing>) = hearings
        .iter()
        .partition(|hearing| hearing.failure().is_none());
    let Some(habit) = &hearings[0].habit else {
        return String::new();
    };
    if passed.is_empty() && is_against_habit(&hearings[0]) {
        return format!(
            "; {}: right for no judge, since {}",
            doing(habit),
            ways(problem)
        );
    }
    if passed.is_empty() {
        return format!("; {}", doing(habit));
    }

    let mut text = "; ".to_owned();
    if failed.iter().any(|hearing| is_against_habit(hearing)) {
        text += &format!("{}: ", doing(habit));
    }
    text += &format!(
        "right for {}",
        listed(passed.iter().map(|hearing| hearing.judge.name))
    );
    let with_reason = |hearing: &&Hearing| match (&hearing.build, hearing.failure()) {
        (Build::Refused(reason), _) if reason.starts_with(hearing.judge.name) => {
            format!("{} ({reason})", hearing.judge.name)
        }
        (_, Some(verdict)) if !is_against_habit(hearing) => {
            format!("{} ({})", hearing.judge.name, verdict.code())
        }
        _ => hearing.judge.name.to_owned(),
    };
    if !failed.is_empty() {
        text += &format!(", not for {}", failed.iter().map(with_reason).join(" or "));
    }
    text
}

/// Such as "reads mine.in and writes mine.out".
fn doing(habit: &Habit) -> String {
    let reads = match &habit.reads {
        Channel::Stream => "reads standard input".to_owned(),
        Channel::File(name) => format!("reads {name}"),
        Channel::Unused => "leaves standard input unread".to_owned(),
    };
    match &habit.writes {
        Channel::Stream => format!("{reads} and prints to standard output"),
        Channel::File(name) => format!("{reads} and writes {name}"),
        Channel::Unused => format!("{reads} and prints nothing"),
    }
}

/// What each judge of the problem offers.
fn ways(problem: &Problem) -> String {
    let groups = problem
        .judges
        .iter()
        .chunk_by(|judge| problem.files_on(judge));
    let mut ways = groups.into_iter().map(|(files, judges)| {
        let judges = listed(judges.map(|judge| judge.name));
        match files {
            Some((input, output)) => {
                format!("{input} and {output} go together on {judges}")
            }
            None => format!("the two streams go together on {judges}"),
        }
    });
    ways.join(", and ")
}

fn standard_to_choose(hearing: &Hearing) -> Option<String> {
    let Build::Ready(solution) = &hearing.build else {
        return None;
    };
    let (standards, chosen) = (solution.program.offer?.standards, solution.program.standard);
    if chosen == 0 {
        return None;
    }
    let (default, needed) = (standards[0].name, standards[chosen].name);
    Some(format!(
        "it does not compile as {default}: on {}, choose {needed}",
        hearing.judge.name
    ))
}

/// "A", "A and B", or "A, B and C".
fn listed<'a>(names: impl Iterator<Item = &'a str>) -> String {
    match &names.collect_vec()[..] {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        few => few.concat(),
    }
}
