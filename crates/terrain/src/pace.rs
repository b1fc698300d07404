//! Cooperative time slicing, so that long CPU work never freezes the page.
//!
//! Long work is an `async fn` that awaits [`breathe`] between small pieces. Dropping it cancels it.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::Pin;
use std::task::Poll;
use std::time::Duration;

use web_time::Instant;

/// Long work that is compiled here, for speed, and not in the crate that awaits it.
pub type Work<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;

thread_local! {
    static SLICE_END: Cell<Option<Instant>> = const { Cell::new(None) };
    static PROGRESS: Cell<Option<(&'static str, f32)>> = const { Cell::new(None) };
}

/// Lets work on this thread run for `budget` before [`breathe`] pauses it. Until called, nothing pauses.
pub fn begin_slice(budget: Duration) {
    SLICE_END.set(Some(Instant::now() + budget));
}

/// Hands control back to the caller once if the slice is used up.
pub async fn breathe() {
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
pub fn announce(task: &'static str, share: f32) {
    PROGRESS.set(Some((task, share)));
}

/// What was announced since this was last asked.
pub fn take_announcement() -> Option<(&'static str, f32)> {
    PROGRESS.take()
}
