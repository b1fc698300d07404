//! An open device: what it allocates, and how it is read.
//!
//! wgpu reports errors through callbacks, long after the call that caused them. The first is kept, and
//! [`Gpu::check`] and every read give it. Reads block natively, and yield in the browser.

use std::cell::RefCell;
use std::collections::HashMap;
use std::future::poll_fn;
use std::rc::Rc;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::task::{Poll, Waker};

use wgpu::{BufferUsages, TextureUsages};

use crate::adapter::{AdapterReport, ranked_adapters};
use crate::error::GpuError;
use crate::layout::GroupLayout;
use crate::memory::{Buffer, Extent, Ledger, Texture};
use crate::tier::Tier;

/// An open device. Clones share it.
#[derive(Clone)]
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub adapter: Rc<AdapterReport>,
    /// The tier whose limits it was opened with, and so the best that it can draw.
    pub tier: Tier,
    /// It binds nothing.
    pub(crate) empty_group: wgpu::BindGroup,
    ledger: Ledger,
    layouts: Rc<RefCell<HashMap<*const GroupLayout, wgpu::BindGroupLayout>>>,
    fault: Arc<OnceLock<GpuError>>,
}

impl Gpu {
    /// The longest side of a texture that any device can make.
    pub const LARGEST_TEXTURE: u32 = Tier::Low.largest_texture();

    /// Opens the best adapter that works, for the best tier that it meets.
    /// With `BURYSU_COMPAT=1` in the environment, any adapter gets only the low tier's limits.
    pub async fn open() -> Result<Self, GpuError> {
        let is_compat = std::env::var_os("BURYSU_COMPAT").is_some_and(|value| value == "1");
        let tier = if is_compat { Tier::Low } else { Tier::High };
        let mut refusals = Vec::new();
        // A listed adapter can still fail to open, as GL does on headless servers.
        for adapter in ranked_adapters(&Self::instance()).await {
            match Self::open_adapter(&adapter, tier).await {
                Ok(gpu) => return Ok(gpu),
                Err(error) => refusals.push(format!("{}: {error}", adapter.get_info().name)),
            }
        }
        let reason = if refusals.is_empty() { "none was found".to_owned() } else { refusals.join("; ") };
        Err(GpuError::NoAdapter(reason))
    }

    pub fn instance() -> wgpu::Instance {
        let descriptor = wgpu::InstanceDescriptor {
            flags: wgpu::InstanceFlags::empty(),
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        };
        wgpu::Instance::new(descriptor.with_env())
    }

    /// Every adapter, in the order in which [`Gpu::open`] tries them.
    pub async fn adapters() -> Vec<AdapterReport> {
        ranked_adapters(&Self::instance()).await.iter().map(AdapterReport::of).collect()
    }

    async fn open_adapter(adapter: &wgpu::Adapter, most: Tier) -> Result<Self, wgpu::RequestDeviceError> {
        let report = AdapterReport::of(adapter);
        let tier = report.tier.min(most);
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("burysu"),
            required_limits: tier.request_from(&adapter.limits()),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = adapter.request_device(&descriptor).await?;
        let fault = Arc::new(OnceLock::new());
        let on_error = fault.clone();
        device.on_uncaptured_error(Arc::new(move |error| {
            on_error.get_or_init(|| match error {
                wgpu::Error::OutOfMemory { .. } => GpuError::OutOfMemory,
                other => GpuError::Refused(other.to_string()),
            });
        }));
        let on_loss = fault.clone();
        device.set_device_lost_callback(move |_, message| {
            on_loss.get_or_init(|| GpuError::Lost(message));
        });
        let layout =
            &device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &[] });
        Ok(Self {
            empty_group: device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout,
                entries: &[],
            }),
            device,
            queue,
            adapter: Rc::new(report),
            tier,
            ledger: Ledger::default(),
            layouts: Rc::default(),
            fault,
        })
    }

    /// The first thing that went wrong on this device. After it, nothing that the device makes can be trusted.
    pub fn check(&self) -> Result<(), GpuError> {
        self.fault.get().cloned().map_or(Ok(()), Err)
    }

    /// The most bytes that a shader can bind as one storage buffer.
    pub fn largest_buffer(&self) -> u64 {
        self.device.limits().max_storage_buffer_binding_size
    }

    pub(crate) fn layout(&self, layout: &'static GroupLayout) -> wgpu::BindGroupLayout {
        self.layouts.borrow_mut().entry(layout).or_insert_with(|| layout.create(&self.device)).clone()
    }

    /// Bytes held by live buffers and textures.
    pub fn allocated_bytes(&self) -> u64 {
        self.ledger.bytes()
    }

    /// A zeroed buffer that kernels can read and write, and that can be copied both ways.
    pub fn storage(&self, label: &str, bytes: u64) -> Buffer {
        self.buffer(label, bytes, BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST)
    }

    /// Like [`Gpu::storage`], holding `data`.
    pub fn upload<T: bytemuck::Pod>(&self, label: &str, data: &[T]) -> Buffer {
        self.filled(label, data, BufferUsages::STORAGE | BufferUsages::COPY_SRC)
    }

    /// A buffer that holds `data`.
    pub fn filled<T: bytemuck::Pod>(&self, label: &str, data: &[T], usage: BufferUsages) -> Buffer {
        let buffer = self.buffer(label, size_of_val(data) as u64, usage | BufferUsages::COPY_DST);
        self.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(data));
        buffer
    }

    pub fn buffer(&self, label: &str, size: u64, usage: BufferUsages) -> Buffer {
        let descriptor =
            wgpu::BufferDescriptor { label: Some(label), size, usage, mapped_at_creation: false };
        let raw = self.device.create_buffer(&descriptor);
        let doomed = raw.clone();
        Buffer { raw, lease: self.ledger.lease(size, move || doomed.destroy()) }
    }

    /// A texture that shaders can read, and that can be copied both ways.
    pub fn texture(
        &self,
        label: &str,
        extent: Extent,
        format: wgpu::TextureFormat,
        usage: TextureUsages,
    ) -> Texture {
        let [width, height, depth] = match extent {
            Extent::Flat([width, height]) => [width, height, 1],
            Extent::Layers(size) | Extent::Mipmapped(size) => size,
        };
        let levels = if matches!(extent, Extent::Mipmapped(_)) { width.max(height).ilog2() + 1 } else { 1 };
        let copying = TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
        let raw = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: depth },
            mip_level_count: levels,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage
                | TextureUsages::TEXTURE_BINDING
                | if format.has_depth_aspect() { TextureUsages::empty() } else { copying },
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        let texels: u64 = (0..levels).map(|level| u64::from(width * height * depth) >> (2 * level)).sum();
        let bytes = texels * u64::from(format.block_copy_size(None).unwrap_or(4));
        let doomed = raw.clone();
        Texture {
            view: raw.create_view(&Default::default()),
            raw,
            lease: self.ledger.lease(bytes, move || doomed.destroy()),
        }
    }

    /// A texture that kernels can also write.
    pub fn target(&self, label: &str, extent: Extent, format: wgpu::TextureFormat) -> Texture {
        self.texture(label, extent, format, TextureUsages::STORAGE_BINDING)
    }

    /// Fills one layer of a texture, row by row.
    pub fn write_layer<T: bytemuck::Pod>(&self, texture: &Texture, layer: u32, texels: &[T]) {
        self.write_region(texture, 0, [0, 0, layer], texture.width(), texels);
    }

    /// Fills a rectangle of one mip level, row by row. `corner` is its column, its row and its layer.
    pub fn write_region<T: bytemuck::Pod>(
        &self,
        texture: &Texture,
        mip_level: u32,
        corner: [u32; 3],
        width: u32,
        texels: &[T],
    ) {
        let [x, y, z] = corner;
        let destination = wgpu::TexelCopyTextureInfo {
            origin: wgpu::Origin3d { x, y, z },
            mip_level,
            ..texture.as_image_copy()
        };
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(width * size_of::<T>() as u32),
            ..Default::default()
        };
        let size = wgpu::Extent3d { width, height: texels.len() as u32 / width, depth_or_array_layers: 1 };
        self.queue.write_texture(destination, bytemuck::cast_slice(texels), layout, size);
    }

    /// One that interpolates. `beyond` says what lies past a texture's edge.
    pub fn sampler(&self, beyond: wgpu::AddressMode) -> wgpu::Sampler {
        self.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: beyond,
            address_mode_v: beyond,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        })
    }

    /// One that repeats, and also interpolates between mip levels.
    pub fn mipmapped_sampler(&self) -> wgpu::Sampler {
        self.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        })
    }

    /// Waits until everything submitted so far has run.
    pub async fn finished(&self) -> Result<(), GpuError> {
        self.wait(None, |done| self.queue.on_submitted_work_done(move || done(()))).await?;
        self.check()
    }

    /// A storage buffer's contents, as they are after everything submitted so far.
    pub async fn read<T: bytemuck::Pod>(&self, buffer: &Buffer) -> Result<Vec<T>, GpuError> {
        let staging = self.staging(buffer.size());
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.copy_buffer_to_buffer(buffer, 0, &staging, 0, buffer.size());
        let copy = self.queue.submit([encoder.finish()]);
        self.map(&staging, copy, bytemuck::pod_collect_to_vec).await
    }

    /// The texels of a texture's first layer, row by row with no padding. They are copied at once, and the future
    /// waits for no later work.
    pub fn read_texture(&self, texture: &Texture) -> impl Future<Output = Result<Vec<u8>, GpuError>> + use<> {
        let row = texture.width() * texture.format().block_copy_size(None).unwrap_or(4);
        let stride = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let staging = self.staging(u64::from(stride) * u64::from(texture.height()));
        let layout =
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: None };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &staging, layout };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            destination,
            wgpu::Extent3d { depth_or_array_layers: 1, ..texture.size() },
        );
        let copy = self.queue.submit([encoder.finish()]);
        let unpad = move |bytes: &[u8]| {
            bytes.chunks(stride as usize).map(|line| &line[..row as usize]).collect::<Vec<_>>().concat()
        };
        let gpu = self.clone();
        async move { gpu.map(&staging, copy, unpad).await }
    }

    fn staging(&self, bytes: u64) -> Buffer {
        self.buffer("staging", bytes, wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST)
    }

    async fn map<T>(
        &self,
        staging: &Buffer,
        copy: Option<wgpu::SubmissionIndex>,
        take: impl FnOnce(&[u8]) -> T,
    ) -> Result<T, GpuError> {
        let mapped = self.wait(copy, |done| staging.map_async(wgpu::MapMode::Read, .., done)).await?;
        self.check()?;
        mapped.map_err(|error| GpuError::Lost(error.to_string()))?;
        let view = staging.get_mapped_range(..).map_err(|error| GpuError::Lost(error.to_string()))?;
        Ok(take(&view))
    }

    /// Turns one of wgpu's callbacks into a future. Natively it blocks until that submit has run, or all have.
    async fn wait<T: Send + 'static>(
        &self,
        submission_index: Option<wgpu::SubmissionIndex>,
        start: impl FnOnce(Box<dyn FnOnce(T) + Send>),
    ) -> Result<T, GpuError> {
        let shared: Arc<Mutex<(Option<T>, Option<Waker>)>> = Arc::new(Mutex::new((None, None)));
        let sender = shared.clone();
        start(Box::new(move |value| {
            let mut state = sender.lock().unwrap_or_else(PoisonError::into_inner);
            state.0 = Some(value);
            state.1.take().into_iter().for_each(Waker::wake);
        }));
        if cfg!(not(target_arch = "wasm32")) {
            let until = wgpu::PollType::Wait { submission_index, timeout: None };
            self.device.poll(until).map_err(|error| GpuError::Lost(error.to_string()))?;
        }
        Ok(poll_fn(|context| {
            let mut state = shared.lock().unwrap_or_else(PoisonError::into_inner);
            state.1 = Some(context.waker().clone());
            state.0.take().map_or(Poll::Pending, Poll::Ready)
        })
        .await)
    }
}
