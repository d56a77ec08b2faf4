//! What a problem's source is called, and where it must lie.

use crate::class::Wanted;
use crate::data::names::Names;
use crate::problem::Problem;

/// Without the problem, any source that is called after it will do.
pub(super) fn wanted(names: Names, problem: Option<&Problem>, is_one_of_several: bool) -> Wanted {
    Wanted {
        names,
        input: problem
            .and_then(Problem::files)
            .map(|(input, _)| input.to_owned()),
        is_one_of_several,
        takes_any_case: problem.is_some_and(|problem| problem.judges[0].takes_any_case),
        is_place_declared: problem.is_some_and(|problem| problem.source_place.is_some()),
        places: problem.map_or(Vec::new(), places),
    }
}

/// Where a contest looks for the source. A site takes it under any name.
fn places(problem: &Problem) -> Vec<String> {
    let is_ours = problem.description.is_ours;
    let by_files = problem
        .files()
        .and_then(|(input, _)| input.strip_suffix(".in"));
    let name = by_files.filter(|_| is_ours).unwrap_or(&problem.name);
    let flat = name.to_owned();
    let nested = format!("{name}/{name}");
    let is_contest = matches!(problem.judges[..], [only] if only.collects_files);
    if !is_contest {
        Vec::new()
    } else if is_ours {
        vec![nested]
    } else if let Some(place) = &problem.source_place {
        vec![place.clone()]
    } else {
        vec![nested, flat]
    }
}
