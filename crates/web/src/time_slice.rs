//! Runs long work in slices, between which the page handles input and paints.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::pin;
use std::task::Poll;
use std::time::Duration;

use burysu_tasks::begin_slice;
use js_sys::Promise;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::MessageChannel;

const SLICE: Duration = Duration::from_millis(12);

/// Polls `work` at most once a task. Left alone, it would be resumed in a microtask, and starve the page.
pub async fn sliced<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        let mut has_polled = false;
        let finished_or_woken = poll_fn(|context| {
            if std::mem::replace(&mut has_polled, true) {
                return Poll::Ready(None);
            }
            begin_slice(SLICE);
            work.as_mut().poll(context).map(Some)
        });
        match finished_or_woken.await {
            Some(result) => return result,
            None => next_task().await,
        }
    }
}

/// Gives `None`, and drops `work`, if `is_cancelled` is set before it ends.
pub async fn unless<T>(is_cancelled: &Cell<bool>, work: impl Future<Output = T>) -> Option<T> {
    let mut work = pin!(work);
    is_cancelled.set(false);
    sliced(poll_fn(|context| {
        if is_cancelled.take() { Poll::Ready(None) } else { work.as_mut().poll(context).map(Some) }
    }))
    .await
}

/// Unlike timers and animation frames, messages arrive promptly in a hidden tab too.
async fn next_task() {
    let Ok(channel) = MessageChannel::new() else { return };
    let arrival = Promise::new(&mut |resolve, _| channel.port1().set_onmessage(Some(&resolve)));
    if channel.port2().post_message(&JsValue::NULL).is_ok() {
        JsFuture::from(arrival).await.ok();
    }
    channel.port1().close();
}
