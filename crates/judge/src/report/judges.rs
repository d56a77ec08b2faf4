//! Says which judge was followed, and where else the solution would pass or fail.

use crate::problems::Problem;
use crate::run::build::Build;
use crate::run::channels::{Channel, Channels};
use crate::run::choose::Attempt;
use crate::run::flags;
use crate::run::source::Source;
use crate::text::listed;
use itertools::Itertools;

/// The notes on attempts, of which the first was followed.
pub fn notes(problem: &Problem, source: &Source, attempts: &[Attempt]) -> Vec<String> {
    let offer = source
        .language()
        .and_then(|language| attempts[0].judge.offer(language));
    let mut notes = Vec::new();
    if attempts.len() > 1 {
        notes.push(format!(
            "followed {}{}",
            attempts[0].judge.name,
            standing(problem, attempts)
        ));
    }
    let relevant = attempts
        .iter()
        .enumerate()
        .filter(|(index, attempt)| *index == 0 || attempt.failure().is_none());
    notes.extend(relevant.filter_map(|(_, attempt)| standard_to_choose(attempt)));
    notes.extend(offer.and_then(flags::note));
    notes
}

fn standing(problem: &Problem, attempts: &[Attempt]) -> String {
    let is_against_its_way = |attempt: &Attempt| {
        let wanted = Channels::wanted(problem, attempt.judge);
        attempt
            .channels
            .as_ref()
            .is_some_and(|channels| channels.conflicts_with(&wanted))
    };
    let (passed, failed): (Vec<&Attempt>, Vec<&Attempt>) = attempts
        .iter()
        .partition(|attempt| attempt.failure().is_none());
    let Some(channels) = &attempts[0].channels else {
        return String::new();
    };
    if passed.is_empty() && is_against_its_way(&attempts[0]) {
        return format!(
            "; {}: right for no judge, since {}",
            doing(channels),
            ways(problem)
        );
    }
    if passed.is_empty() {
        return format!("; {}", doing(channels));
    }

    let mut text = "; ".to_owned();
    if failed.iter().any(|attempt| is_against_its_way(attempt)) {
        text += &format!("{}: ", doing(channels));
    }
    text += &format!(
        "right for {}",
        listed(passed.iter().map(|attempt| attempt.judge.name), "and")
    );
    let with_reason = |attempt: &&Attempt| match (&attempt.build, attempt.failure()) {
        (Build::Refused(reason), _) if reason.starts_with(attempt.judge.name) => {
            format!("{} ({reason})", attempt.judge.name)
        }
        (_, Some(verdict)) if !is_against_its_way(attempt) => {
            format!("{} ({})", attempt.judge.name, verdict.code())
        }
        _ => attempt.judge.name.to_owned(),
    };
    if !failed.is_empty() {
        text += &format!(", not for {}", failed.iter().map(with_reason).join(" or "));
    }
    text
}

/// Such as "reads mine.in and writes mine.out".
fn doing(channels: &Channels) -> String {
    let reads = match &channels.reads {
        Channel::Stream => "reads standard input".to_owned(),
        Channel::File(name) => format!("reads {name}"),
        Channel::Unknown => "does something else in each run".to_owned(),
        Channel::Unused => "leaves standard input unread".to_owned(),
    };
    match &channels.writes {
        Channel::Stream => format!("{reads} and prints to standard output"),
        Channel::File(name) => format!("{reads} and writes {name}"),
        Channel::Unused | Channel::Unknown => format!("{reads} and prints nothing"),
    }
}

/// What each judge of the problem offers.
fn ways(problem: &Problem) -> String {
    let groups = problem
        .judges
        .iter()
        .chunk_by(|judge| problem.files_on(judge));
    let mut ways = groups.into_iter().map(|(files, judges)| {
        let judges = listed(judges.map(|judge| judge.name), "and");
        match files {
            Some((input, output)) => {
                format!("{input} and {output} go together on {judges}")
            }
            None => format!("the two streams go together on {judges}"),
        }
    });
    ways.join(", and ")
}

fn standard_to_choose(attempt: &Attempt) -> Option<String> {
    let Build::Ready(solution) = &attempt.build else {
        return None;
    };
    let (standards, chosen) = (solution.program.offer?.standards, solution.program.standard);
    if chosen == 0 {
        return None;
    }
    let (default, needed) = (standards[0].name, standards[chosen].name);
    Some(format!(
        "it does not compile as {default}: on {}, choose {needed}",
        attempt.judge.name
    ))
}
