//! Work on every core, or on this thread alone in WebAssembly, where rayon would only add to the download.

/// `work` for each item, in the items' order.
pub fn map<T: Send, U: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> U + Send + Sync,
) -> Vec<U> {
    #[cfg(not(target_arch = "wasm32"))]
    {
        use rayon::prelude::*;
        Vec::from_iter(items).into_par_iter().map(work).collect()
    }
    #[cfg(target_arch = "wasm32")]
    items.into_iter().map(work).collect()
}

/// Runs both, side by side.
pub fn join<A: Send, B: Send>(one: impl FnOnce() -> A + Send, other: impl FnOnce() -> B + Send) -> (A, B) {
    #[cfg(not(target_arch = "wasm32"))]
    return rayon::join(one, other);
    #[cfg(target_arch = "wasm32")]
    (one(), other())
}
