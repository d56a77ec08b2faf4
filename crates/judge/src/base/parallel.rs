//! Does the same work on several things at once.

use anyhow::Result;
use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

/// Works on as many items at a time as there are processors, and hands each result on in the
/// items' order, as soon as it can. After an error no further item is begun.
pub fn in_order<T: Sync, U: Send>(
    items: &[T],
    work: impl Fn(&T) -> U + Sync,
    mut take: impl FnMut(U) -> Result<()>,
) -> Result<()> {
    let (next, work) = (&AtomicUsize::new(0), &work);
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for _ in 0..thread::available_parallelism()
            .map_or(1, usize::from)
            .min(items.len())
        {
            let sender = sender.clone();
            scope.spawn(move || {
                loop {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    if items
                        .get(index)
                        .is_none_or(|item| sender.send((index, work(item))).is_err())
                    {
                        break;
                    }
                }
            });
        }
        drop(sender);
        let (mut early, mut due) = (HashMap::new(), 0);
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
