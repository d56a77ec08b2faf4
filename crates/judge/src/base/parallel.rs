//! Does the same work on several things at once.

use anyhow::Result;
use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::{iter, thread};

/// Works on as many items at a time as there are processors, and hands each result on in the
/// items' order, as soon as it can. After an error no further item is begun.
pub fn in_order<T: Sync, U: Send>(
    items: &[T],
    work: impl Fn(&T) -> U + Sync,
    mut take: impl FnMut(U) -> Result<()>,
) -> Result<()> {
    let next = &AtomicUsize::new(0);
    let work = &work;
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        let processors = thread::available_parallelism().map_or(1, usize::from);
        for sender in iter::repeat_n(sender, processors.min(items.len())) {
            scope.spawn(move || {
                iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
                    .take_while(|&index| index < items.len())
                    .try_for_each(|index| sender.send((index, work(&items[index]))).ok())
            });
        }
        let mut early = HashMap::new();
        let mut due = 0;
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                take(result).inspect_err(|_| next.store(items.len(), Ordering::Relaxed))?;
                due += 1;
            }
        }
        Ok(())
    })
}

/// All the results, or the first error.
pub fn side_by_side<T: Sync, U: Send>(
    items: &[T],
    work: impl Fn(&T) -> Result<U> + Sync,
) -> Result<Vec<U>> {
    let mut results = Vec::new();
    in_order(items, work, |result| {
        result.map(|result| results.push(result))
    })?;
    Ok(results)
}
