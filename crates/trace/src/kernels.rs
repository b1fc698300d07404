//! Keeps compiled kernels from one picture to the next, since the path tracer's takes seconds to compile.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use burysu_gpu::{Kernel, Wgsl};

/// Kernels by their entry point and prelude, for one device.
#[derive(Default)]
pub struct KernelCache(RefCell<HashMap<(&'static str, String), Rc<Kernel>>>);

impl KernelCache {
    pub(crate) fn get(&self, wgsl: &'static Wgsl, entry: &'static str, prelude: &str) -> Rc<Kernel> {
        let mut kernels = self.0.borrow_mut();
        let fresh = || Rc::new(Kernel::with_prelude(wgsl, entry, prelude.to_owned()));
        kernels.entry((entry, prelude.to_owned())).or_insert_with(fresh).clone()
    }
}
