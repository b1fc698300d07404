//! Keeps compiled kernels, since a large one takes seconds and much memory to make.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use crate::shader::Kernel;
use crate::wgsl::Wgsl;

/// Kernels by their entry point and prelude, for one device. No two may have the same entry point.
#[derive(Default)]
pub struct KernelCache(RefCell<HashMap<(&'static str, String), Rc<Kernel>>>);

impl KernelCache {
    pub fn get(&self, wgsl: &'static Wgsl, entry: &'static str, prelude: &str) -> Rc<Kernel> {
        let fresh = || Rc::new(Kernel::with_prelude(wgsl, entry, prelude.to_owned()));
        self.0.borrow_mut().entry((entry, prelude.to_owned())).or_insert_with(fresh).clone()
    }
}
