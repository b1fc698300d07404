//! Progress, cancelling, time slices and threads for long work.
//!
//! A job that can leave the page's thread is a plain function with a [`Progress`] handle. Work that must stay
//! beside the GPU or the editor is an `async fn` that awaits [`yield_if_due`].

pub mod parallel;
mod progress;
mod time_slice;

pub use progress::{Cancelled, Progress};
pub use time_slice::{LocalBoxFuture, begin_slice, report_progress, take_progress, yield_if_due};
