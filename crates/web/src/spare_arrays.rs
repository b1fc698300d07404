//! Uses the arrays that came from another thread again, to send things back in.
//!
//! Chromium holds on to an array that came in a message until it next collects garbage, even once the array has been
//! detached. Only sending it on lets go of it. Without this, one land leaves some 100 MB behind.

use std::cell::RefCell;
use std::collections::VecDeque;

use js_sys::Uint8Array;

/// The bytes of two grounds of the usual resolution.
const ROOM: u32 = 17 << 20;
/// Shorter arrays seldom have the same length twice.
const SHORTEST: u32 = 1 << 18;

thread_local! {
    /// The oldest first.
    static SPARE: RefCell<VecDeque<Uint8Array>> = RefCell::default();
}

pub fn array_of(bytes: &[u8]) -> Uint8Array {
    let spare = SPARE.with_borrow_mut(|spare| {
        spare.remove(spare.iter().position(|array| array.length() as usize == bytes.len())?)
    });
    spare.inspect(|array| array.copy_from(bytes)).unwrap_or_else(|| bytes.into())
}

/// The array must not be used afterwards.
pub fn into_values<T: bytemuck::Pod>(array: Uint8Array) -> Vec<T> {
    let mut values = vec![T::zeroed(); array.length() as usize / size_of::<T>()];
    array.copy_to(bytemuck::cast_slice_mut(&mut values));
    SPARE.with_borrow_mut(|spare| {
        spare.extend((array.length() >= SHORTEST).then_some(array));
        while spare.iter().map(Uint8Array::length).sum::<u32>() > ROOM {
            let _ = spare.pop_front().map(|oldest| oldest.buffer().transfer_with_length(0));
        }
    });
    values
}
