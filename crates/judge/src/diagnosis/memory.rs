//! Says what takes the memory, where the global variables alone are over the limit.

use super::{Explanation, JudgedCase};
use crate::base::units::MIB;
use crate::habits::structure;
use crate::languages::mistake::Mistake;
use crate::run::declared::{self, Variable};
use crate::run::solution::Solution;

pub fn cause(solution: &Solution, failure: &JudgedCase) -> Explanation {
    let source = solution.source;
    let mib = solution.program.declared_memory.div_ceil(MIB);
    let most = solution.problem.limits_for(&failure.case.name).memory / MIB;
    let total = both!(
        "its global arrays take {mib} MiB, and the limit is {most} MiB",
        "全局数组一共占了 {mib} MiB，而内存限制是 {most} MiB"
    );
    let placed = |variable: Variable| {
        let line = structure::declaration(&source.text, source.language()?, &variable.name)?;
        Some((variable, line))
    };
    let largest = declared::largest(solution.program.command[0].as_ref()).and_then(placed);
    let Some((Variable { name, bytes }, line)) = largest else {
        let text = both!(
            "{total}; a million ints take about 4 MiB",
            "{total}。一百万个 int 大约占 4 MiB。"
        );
        return Explanation::cause(Mistake::TooMuchMemory, text);
    };
    let size = bytes.div_ceil(MIB);
    let text = both!(
        "{total}; the largest is `{name}`, with {size} MiB, so make that smaller (a million ints take about 4 MiB)",
        "{total}。最大的是 `{name}`，占 {size} MiB，要把它开小一些（一百万个 int 大约占 4 MiB）。"
    );
    Explanation::cause(Mistake::TooMuchMemory, text).at(source, Some(line))
}
