//! The GPU, which is opened only once something needs it, and again after it is lost.

use std::cell::RefCell;
use std::rc::Rc;

use burysu_gpu::{Gpu, GpuError};

/// Clones share the device.
#[derive(Clone, Default)]
pub(crate) struct DeviceProvider(Rc<RefCell<Option<Rc<Gpu>>>>);

impl DeviceProvider {
    pub async fn open(&self) -> Result<Rc<Gpu>, GpuError> {
        if let Some(gpu) = self.healthy() {
            return Ok(gpu);
        }
        let opened = Gpu::open().await?;
        // A viewport and a request may both have been waiting for a device; they must end up with the same one.
        let gpu = self.healthy().unwrap_or_else(|| Rc::new(opened));
        self.0.replace(Some(gpu.clone()));
        Ok(gpu)
    }

    fn healthy(&self) -> Option<Rc<Gpu>> {
        self.0.borrow().clone().filter(|gpu| gpu.check().is_ok())
    }
}

/// A cache that holds buffers of one device, and so starts afresh on the next.
pub(crate) struct PerDevice<T>(RefCell<Option<(Rc<Gpu>, Rc<T>)>>);

impl<T> Default for PerDevice<T> {
    fn default() -> Self {
        Self(RefCell::new(None))
    }
}

impl<T> PerDevice<T> {
    pub fn get_or_make(&self, gpu: &Rc<Gpu>, make: impl FnOnce() -> T) -> Rc<T> {
        let mut slot = self.0.borrow_mut();
        slot.take_if(|(owner, _)| !Rc::ptr_eq(owner, gpu));
        let (_, value) = slot.get_or_insert_with(|| (gpu.clone(), Rc::new(make())));
        value.clone()
    }
}
