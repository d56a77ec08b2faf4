//! Does the same work on several things at once.

use anyhow::Result;
use itertools::Itertools;
use std::thread;

/// A thread for each item. The results keep the items' order.
pub fn side_by_side<T: Sync, U: Send>(
    items: &[T],
    work: impl Fn(&T) -> Result<U> + Sync,
) -> Result<Vec<U>> {
    thread::scope(|scope| {
        let threads = items
            .iter()
            .map(|item| scope.spawn(|| work(item)))
            .collect_vec();
        threads
            .into_iter()
            .map(|thread| thread.join().expect("the work does not panic"))
            .collect()
    })
}
