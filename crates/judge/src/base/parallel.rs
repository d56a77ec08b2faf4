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
                loop {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    let Some(item) = items.get(index) else { break };
                    if sender.send((index, work(item))).is_err() {
                        break;
                    }
                }
            });
        }
        let mut early = HashMap::new();
        let mut due = 0;
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                if let Err(error) = take(result) {
                    next.store(items.len(), Ordering::Relaxed);
                    return Err(error);
                }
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
        results.push(result?);
        Ok(())
    })?;
    Ok(results)
}
