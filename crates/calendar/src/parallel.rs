//! Sharing a job among the threads.

use std::sync::Mutex;

use rayon::prelude::*;

use crate::Observer;

/// What `job` gives for each of `items`, in their order, however many threads there are.
pub fn in_parallel<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    job: impl Fn(T) -> R + Sync,
) -> impl Iterator<Item = R> {
    let slots = Vec::from_iter(items.into_iter().map(|item| Mutex::new((Some(item), None))));
    for_each_place(slots.len(), &|place| {
        let mut slot = slots[place].lock().expect("no other job has had this slot");
        slot.1 = slot.0.take().map(&job);
    });
    slots.into_iter().flat_map(|slot| slot.into_inner().expect("a panic is passed on").1)
}

/// Like [`in_parallel`], and each item is one step of progress for `observer`.
pub fn in_steps<T: Send, R: Send>(
    observer: &dyn Observer,
    items: impl IntoIterator<Item = T>,
    job: impl Fn(T) -> R + Sync,
) -> impl Iterator<Item = R> {
    in_parallel(items, move |item| {
        let done = job(item);
        observer.step();
        done
    })
}

/// Not generic, so that the binary has one copy of rayon's machinery and not one for each caller.
/// Jobs are handed out one at a time, since a Sunday's takes far longer than a Monday's.
fn for_each_place(count: usize, job: &(dyn Fn(usize) + Sync)) {
    (0..count).into_par_iter().with_max_len(1).for_each(job);
}
