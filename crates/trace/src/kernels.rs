//! Keeps compiled kernels and the plants' hierarchies from one picture to the next, since they take seconds to make.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use burysu_gpu::{Kernel, Wgsl};

use crate::plant_models::PlantModels;

/// Kernels by their entry point and prelude, for one device.
#[derive(Default)]
pub struct KernelCache {
    kernels: RefCell<HashMap<(&'static str, String), Rc<Kernel>>>,
    pub(crate) plant_models: Cell<Option<Rc<PlantModels>>>,
}

impl KernelCache {
    pub(crate) fn get(&self, wgsl: &'static Wgsl, entry: &'static str, prelude: &str) -> Rc<Kernel> {
        let mut kernels = self.kernels.borrow_mut();
        let fresh = || Rc::new(Kernel::with_prelude(wgsl, entry, prelude.to_owned()));
        kernels.entry((entry, prelude.to_owned())).or_insert_with(fresh).clone()
    }
}
