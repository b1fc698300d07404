//! Waiting for the GPU and reading from it. Natively these block; in the browser they yield.

use std::future::poll_fn;
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Poll, Waker};

use crate::{Binding, Buffer, Gpu, GpuError, Texture};

impl Gpu {
    /// Waits until everything submitted so far has run.
    pub async fn finished(&self) -> Result<(), GpuError> {
        self.wait(|done| self.queue.on_submitted_work_done(move || done(()))).await?;
        self.check()
    }

    /// A storage buffer's contents, as they are after everything submitted so far.
    pub async fn read<T: bytemuck::Pod>(&self, buffer: &Buffer) -> Result<Vec<T>, GpuError> {
        let staging = self.staging(buffer.size());
        let mut batch = self.batch();
        batch.copy(buffer, &staging);
        batch.submit();
        self.map(&staging, bytemuck::pod_collect_to_vec).await
    }

    /// The texels of a texture's first layer, row by row with no padding.
    pub async fn read_texture(&self, texture: &Texture) -> Result<Vec<u8>, GpuError> {
        let row = texture.width() * texture.format().block_copy_size(None).unwrap_or(4);
        let stride = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let staging = self.staging(u64::from(stride) * u64::from(texture.height()));
        let layout =
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: None };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &staging, layout };
        let mut batch = self.batch();
        batch.hold(Binding::Texture(texture));
        batch.encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            destination,
            wgpu::Extent3d { depth_or_array_layers: 1, ..texture.size() },
        );
        batch.submit();
        let unpad = |bytes: &[u8]| {
            bytes.chunks(stride as usize).map(|line| &line[..row as usize]).collect::<Vec<_>>().concat()
        };
        self.map(&staging, unpad).await
    }

    fn staging(&self, bytes: u64) -> Buffer {
        self.buffer("staging", bytes, wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST)
    }

    async fn map<T>(&self, staging: &Buffer, take: impl FnOnce(&[u8]) -> T) -> Result<T, GpuError> {
        let mapped = self.wait(|done| staging.map_async(wgpu::MapMode::Read, .., done)).await?;
        self.check()?;
        mapped.map_err(|error| GpuError::Lost(error.to_string()))?;
        let view = staging.get_mapped_range(..).map_err(|error| GpuError::Lost(error.to_string()))?;
        Ok(take(&view))
    }

    /// Turns one of wgpu's callbacks into a future.
    async fn wait<T: Send + 'static>(
        &self,
        start: impl FnOnce(Box<dyn FnOnce(T) + Send>),
    ) -> Result<T, GpuError> {
        let shared: Arc<Mutex<(Option<T>, Option<Waker>)>> = Arc::new(Mutex::new((None, None)));
        let sender = shared.clone();
        start(Box::new(move |value| {
            let mut state = sender.lock().unwrap_or_else(PoisonError::into_inner);
            state.0 = Some(value);
            state.1.take().into_iter().for_each(Waker::wake);
        }));
        #[cfg(not(target_arch = "wasm32"))]
        self.device
            .poll(wgpu::PollType::wait_indefinitely())
            .map_err(|error| GpuError::Lost(error.to_string()))?;
        Ok(poll_fn(|context| {
            let mut state = shared.lock().unwrap_or_else(PoisonError::into_inner);
            state.1 = Some(context.waker().clone());
            state.0.take().map_or(Poll::Pending, Poll::Ready)
        })
        .await)
    }
}
