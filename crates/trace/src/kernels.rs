//! Keeps compiled kernels from one picture to the next.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use burysu_gpu::{Kernel, Wgsl};

/// The tracer's kernels, each compiled once.
#[derive(Default)]
pub struct KernelCache(RefCell<HashMap<(&'static str, String), Rc<Kernel>>>);

impl KernelCache {
    pub(crate) fn kernel(&self, wgsl: &'static Wgsl, entry: &'static str, prelude: String) -> Rc<Kernel> {
        let mut kernels = self.0.borrow_mut();
        kernels
            .entry((entry, prelude.clone()))
            .or_insert_with(|| Rc::new(Kernel::with_prelude(wgsl, entry, prelude)))
            .clone()
    }
}
