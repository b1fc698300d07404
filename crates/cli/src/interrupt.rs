//! Ctrl-C and SIGTERM: undo whatever is half made, then end by the signal, so that a shell's loop ends too.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};

/// Too short for a person to notice.
pub const POLL_INTERVAL: Duration = Duration::from_millis(20);

type Cleanups = BTreeMap<u64, Box<dyn FnOnce() + Send>>;

/// Oldest first. Whoever holds the lock is not interrupted.
static CLEANUPS: Mutex<Cleanups> = Mutex::new(BTreeMap::new());
/// The signal that has arrived and not been acted on, or 0.
static PENDING: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
/// Set while a [`StopRequest`] waits for its Ctrl-C.
static IS_AWAITED: AtomicBool = AtomicBool::new(false);

fn cleanups() -> MutexGuard<'static, Cleanups> {
    CLEANUPS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Until something needs undoing, the signals keep their usual effect.
fn watch() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        for signal in [SIGINT, SIGTERM] {
            // Without a handler the signal still ends the run, and the next run sweeps up.
            let _ = signal_hook::flag::register_usize(signal, PENDING.clone(), signal as usize);
        }
        std::thread::spawn(|| {
            loop {
                std::thread::sleep(POLL_INTERVAL);
                exit_if_signalled();
            }
        });
    });
}

/// Ends the process if a signal has arrived.
pub fn exit_if_signalled() {
    let mut cleanups = cleanups();
    let signal = PENDING.swap(0, Ordering::SeqCst) as i32;
    if signal == 0 || (signal == SIGINT && IS_AWAITED.swap(false, Ordering::SeqCst)) {
        return;
    }
    std::mem::take(&mut *cleanups).into_values().rev().for_each(|cleanup| cleanup());
    let _ = signal_hook::low_level::emulate_default_handler(signal);
    std::process::exit(128 + signal);
}

/// A signal waits until `work` is done. It must be short, and must neither make nor drop a [`Cleanup`].
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    let _held = cleanups();
    work()
}

/// Undoes something when it is dropped, or when a signal ends the run first.
pub struct Cleanup(u64);

impl Cleanup {
    /// Makes something and the way to undo it, with no moment between them at which a signal could strike.
    pub fn after<T, E, Undo: FnOnce() + Send + 'static>(
        make: impl FnOnce() -> Result<(T, Undo), E>,
    ) -> Result<(T, Self), E> {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        watch();
        let mut cleanups = cleanups();
        let (made, undo) = make()?;
        let number = NEXT.fetch_add(1, Ordering::Relaxed);
        cleanups.insert(number, Box::new(undo));
        Ok((made, Self(number)))
    }
}

impl Drop for Cleanup {
    fn drop(&mut self) {
        let mut cleanups = cleanups();
        if let Some(undo) = cleanups.remove(&self.0) {
            undo();
        }
    }
}

/// While it lives, the first Ctrl-C only asks the work to stop. A second one ends the run.
pub struct StopRequest(());

impl StopRequest {
    pub fn listen() -> Self {
        watch();
        IS_AWAITED.store(true, Ordering::SeqCst);
        Self(())
    }

    pub fn is_made(&self) -> bool {
        exit_if_signalled();
        !IS_AWAITED.load(Ordering::SeqCst)
    }
}

impl Drop for StopRequest {
    fn drop(&mut self) {
        IS_AWAITED.store(false, Ordering::SeqCst);
    }
}
