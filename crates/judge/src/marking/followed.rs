//! Says which judge was followed, and where else the solution would pass or fail.

use super::assessment::Unfit;
use crate::base::units::MIB;
use crate::base::words::{all_of, in_turn, none_of};
use crate::languages::{Language, Message};
use crate::problem::Problem;
use crate::run::build::{Build, Refusal};
use crate::run::channels::{Channel, Channels};
use crate::run::choose::Attempt;
use crate::run::flags;
use crate::run::solution::Solution;
use crate::run::source::Source;
use itertools::Itertools;

/// Of attempts, of which the first was followed.
pub fn clause(problem: &Problem, attempts: &[Attempt]) -> Option<String> {
    let judge = attempts[0].judge.title();
    let followed = (attempts.len() > 1 || problem.is_from_data())
        .then(|| say!("followed {judge}", "按{judge}的规则评测"));
    // On a problem that is known only by its data, the streams are nothing to remark on.
    let channels = attempts[0].channels.as_ref();
    let is_plain = problem.is_from_data() && channels.is_none_or(Channels::has_no_file);
    let standing = standing(problem, attempts).filter(|_| attempts.len() > 1 && !is_plain);
    Some(in_turn(itertools::chain(followed, standing))).filter(|clause| !clause.is_empty())
}

pub fn notes(source: &Source, attempts: &[Attempt]) -> Vec<String> {
    let followed = &attempts[0];
    let others = &attempts[1..];
    let offer = source
        .language()
        .and_then(|language| followed.judge.offer(language));
    let passed = others.iter().filter(|attempt| attempt.has_passed());
    let mut notes: Vec<String> = standard_to_choose(followed).into_iter().collect();
    notes.extend(passed.filter_map(standard_to_choose));
    notes.extend(offer.and_then(flags::note));
    notes.extend(followed.solution().and_then(declared_memory));
    notes
}

pub fn unfit_today(source: &Source, followed: &Attempt) -> Option<Unfit> {
    let offer = followed.judge.offer(source.language()?)?;
    if offer.is_withdrawn {
        return Some(Unfit::Language(offer.language.to_string()));
    }
    let program = &followed.solution()?.program;
    if followed.judge.has_old_compiler && program.standard > 0 {
        return Some(Unfit::Standard(
            offer.standards[program.standard].name.to_owned(),
        ));
    }
    if let Some((code, line)) = program.windows_only.clone() {
        return Some(Unfit::WindowsOnly(code, line));
    }
    let is_unoptimised_contest = followed.judge.collects_files && !offer.flags.contains("-O");
    let messages = source.messages(&program.log);
    let lacks_return = |message: &&Message| message.words.contains("no return statement");
    let line = messages.iter().find(lacks_return)?.line?;
    (is_unoptimised_contest && offer.language == Language::Cpp).then_some(Unfit::NoReturn(line))
}

fn standing(problem: &Problem, attempts: &[Attempt]) -> Option<String> {
    let is_against_its_way = |attempt: &Attempt| {
        let wanted = Channels::wanted(problem, attempt.judge);
        matches!(&attempt.channels, Some(seen) if seen.conflicts_with(&wanted))
    };
    let (passed, failed): (Vec<&Attempt>, Vec<&Attempt>) =
        attempts.iter().partition(|attempt| attempt.has_passed());
    let doing = doing(attempts[0].channels.as_ref()?)?;
    if passed.is_empty() && is_against_its_way(&attempts[0]) {
        let ways = ways(problem);
        return Some(say!(
            "{doing}: right for no judge, since {ways}",
            "{doing}，这在哪里都通不过，因为{ways}"
        ));
    }
    if passed.is_empty() {
        return Some(doing);
    }

    let with_reason = |attempt: &&Attempt| {
        let judge = attempt.judge.title();
        let reason = match (&attempt.build, attempt.failure()) {
            (Some(Build::Refused(refusal @ Refusal::Language(_))), _) => {
                refusal.describe(attempt.judge).to_string()
            }
            (_, Some(verdict)) if !is_against_its_way(attempt) => verdict.code().to_owned(),
            _ => return judge.to_string(),
        };
        say!("{judge} ({reason})", "{judge}（{reason}）")
    };
    let right = all_of(passed.iter().map(|attempt| attempt.judge.title()));
    let wrong = none_of(failed.iter().map(with_reason));
    Some(if failed.is_empty() {
        say!("right for {right}", "交到{right}都可以")
    } else if failed.iter().any(|attempt| is_against_its_way(attempt)) {
        say!(
            "{doing}: right for {right}, not for {wrong}",
            "{doing}，可以交到{right}，不能交到{wrong}"
        )
    } else {
        say!(
            "right for {right}, not for {wrong}",
            "可以交到{right}，不能交到{wrong}"
        )
    })
}

/// Such as "reads mine.in and writes mine.out".
fn doing(channels: &Channels) -> Option<String> {
    let reads = match &channels.reads {
        Channel::Stream => say!("reads standard input", "程序从键盘读入"),
        Channel::File(name) => say!("reads {name}", "程序从 {name} 读入"),
        Channel::Unknown => return None,
        Channel::Unused => say!("leaves standard input unread", "程序没有从键盘读入"),
    };
    Some(match &channels.writes {
        Channel::Stream => say!(
            "{reads} and prints to standard output",
            "{reads}，输出到屏幕"
        ),
        Channel::File(name) => say!("{reads} and writes {name}", "{reads}，输出到 {name}"),
        Channel::Unused | Channel::Unknown => reads,
    })
}

/// What each judge of the problem offers.
fn ways(problem: &Problem) -> String {
    let groups = problem
        .judges
        .iter()
        .chunk_by(|judge| problem.files_on(judge));
    let mut ways = groups.into_iter().map(|(files, judges)| {
        let judges = all_of(judges.map(|judge| judge.title()));
        match files {
            Some((input, output)) => say!(
                "{input} and {output} go together on {judges}",
                "在{judges}上要读 {input}、写 {output}"
            ),
            None => say!(
                "the two streams go together on {judges}",
                "在{judges}上要用键盘和屏幕"
            ),
        }
    });
    ways.join(&say!(", and ", "，"))
}

/// A note on a solution that declares more than the limit, where its judge does not mind.
fn declared_memory(solution: &Solution) -> Option<String> {
    let declared = solution.program.declared_memory;
    let limit = solution.problem.limits.memory;
    let is_counted = matches!(solution.program.offer, Some(offer) if offer.counts_declared_memory);
    let [declared_mib, limit_mib] = [declared, limit].map(|bytes| bytes.div_ceil(MIB));
    (declared > limit && !is_counted).then(|| say!(
        "it declares {declared_mib} MiB, over the limit of {limit_mib} MiB; only what it touched was counted here, but a contest counts it all",
        "程序定义了 {declared_mib} MiB 的数组，超过了 {limit_mib} MiB 的限制。这里只算了实际用到的部分，正式比赛会全部算上。"
    ))
}

fn standard_to_choose(attempt: &Attempt) -> Option<String> {
    let program = &attempt.solution()?.program;
    let standards = program.offer?.standards;
    let chosen = program.standard;
    if chosen == 0 || attempt.judge.has_old_compiler {
        return None;
    }
    let default = standards[0].name;
    let needed = standards[chosen].name;
    let judge = attempt.judge.title();
    Some(say!(
        "it does not compile as {default}: on {judge}, choose {needed}",
        "代码用 {default} 编译不过，交到{judge}时语言要选 {needed}。"
    ))
}
