//! Cooperative time slicing, so that long CPU work never freezes the page.
//!
//! Long work is an `async fn` that awaits [`yield_if_due`] between small pieces. Dropping it cancels it.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::Pin;
use std::task::Poll;
use std::time::Duration;

use web_time::Instant;

/// Work that a front end does for the engine, perhaps in a worker.
pub type LocalBoxFuture<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;

thread_local! {
    static SLICE_END: Cell<Option<Instant>> = const { Cell::new(None) };
    static PROGRESS: Cell<Option<(&'static str, f32)>> = const { Cell::new(None) };
}

/// Lets work on this thread run for `budget` before [`yield_if_due`] pauses it. Until called, nothing pauses.
pub fn begin_slice(budget: Duration) {
    SLICE_END.set(Some(Instant::now() + budget));
}

/// Hands control back to the caller once if the slice is used up.
pub async fn yield_if_due() {
    let mut must_pause = SLICE_END.get().is_some_and(|end| Instant::now() >= end);
    poll_fn(|context| {
        if std::mem::take(&mut must_pause) {
            context.waker().wake_by_ref();
            return Poll::Pending;
        }
        Poll::Ready(())
    })
    .await;
}

/// Says what long work is doing now, and about what share of it is done.
pub fn report_progress(task: &'static str, share: f32) {
    PROGRESS.set(Some((task, share)));
}

/// What was reported since this was last asked.
pub fn take_progress() -> Option<(&'static str, f32)> {
    PROGRESS.take()
}
