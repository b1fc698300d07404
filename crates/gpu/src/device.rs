//! Finding an adapter, and opening it under the limits of WebGPU's compatibility mode.

use std::sync::atomic::AtomicU64;
use std::sync::{Arc, OnceLock};

/// Why the GPU could not do its work.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum GpuError {
    #[error("no usable graphics adapter: {0}")]
    NoAdapter(String),
    #[error("the graphics device was lost: {0}")]
    Lost(String),
    #[error("the graphics device ran out of memory")]
    OutOfMemory,
    #[error("the graphics device refused the work: {0}")]
    Refused(String),
}

/// What an adapter says of itself.
#[derive(Clone, Debug)]
pub struct AdapterReport {
    pub name: String,
    pub backend: String,
    pub driver: String,
    /// Whether it runs on the CPU.
    pub is_software: bool,
}

impl AdapterReport {
    fn of(adapter: &wgpu::Adapter) -> Self {
        let info = adapter.get_info();
        Self {
            name: info.name,
            backend: info.backend.to_string(),
            driver: format!("{} {}", info.driver, info.driver_info).trim().to_owned(),
            is_software: info.device_type == wgpu::DeviceType::Cpu,
        }
    }
}

/// An open device. Clones share it.
#[derive(Clone)]
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub adapter: Arc<AdapterReport>,
    pub(crate) allocated: Arc<AtomicU64>,
    fault: Arc<OnceLock<GpuError>>,
}

/// The limits of compatibility mode. Asking for the adapter's own would hide shaders that a Pi cannot run.
const LIMITS: wgpu::Limits = wgpu::Limits {
    max_texture_dimension_1d: Gpu::LARGEST_TEXTURE,
    max_texture_dimension_2d: Gpu::LARGEST_TEXTURE,
    max_texture_dimension_3d: 256,
    max_storage_buffers_in_vertex_stage: 0,
    max_storage_buffers_in_fragment_stage: 4,
    max_storage_textures_in_vertex_stage: 0,
    max_storage_textures_in_fragment_stage: 4,
    max_uniform_buffer_binding_size: 16 << 10,
    max_color_attachments: 4,
    max_inter_stage_shader_variables: 15,
    max_compute_invocations_per_workgroup: 128,
    max_compute_workgroup_size_x: 128,
    max_compute_workgroup_size_y: 128,
    ..wgpu::Limits::defaults()
};

impl Gpu {
    /// The longest side of a texture, and so of a frame.
    pub const LARGEST_TEXTURE: u32 = 4096;

    /// Opens the best adapter that works.
    pub async fn open() -> Result<Self, GpuError> {
        Self::open_from(&Self::instance()).await
    }

    pub fn instance() -> wgpu::Instance {
        let descriptor = wgpu::InstanceDescriptor {
            flags: wgpu::InstanceFlags::empty(),
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        };
        wgpu::Instance::new(descriptor.with_env())
    }

    pub async fn open_from(instance: &wgpu::Instance) -> Result<Self, GpuError> {
        let mut refusals = Vec::new();
        // A listed adapter can still fail to open, as GL does on headless servers.
        for adapter in ranked_adapters(instance).await {
            match Self::open_adapter(&adapter).await {
                Ok(gpu) => return Ok(gpu),
                Err(error) => refusals.push(format!("{}: {error}", adapter.get_info().name)),
            }
        }
        Err(GpuError::NoAdapter(if refusals.is_empty() {
            "none was found".to_owned()
        } else {
            refusals.join("; ")
        }))
    }

    /// Every adapter, in the order in which [`Gpu::open`] tries them.
    pub async fn adapters() -> Vec<AdapterReport> {
        ranked_adapters(&Self::instance()).await.iter().map(AdapterReport::of).collect()
    }

    async fn open_adapter(adapter: &wgpu::Adapter) -> Result<Self, wgpu::RequestDeviceError> {
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("burysu"),
            required_limits: LIMITS,
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = adapter.request_device(&descriptor).await?;
        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (fault.clone(), fault.clone());
        device.on_uncaptured_error(Arc::new(move |error| {
            on_error.get_or_init(|| match error {
                wgpu::Error::OutOfMemory { .. } => GpuError::OutOfMemory,
                other => GpuError::Refused(other.to_string()),
            });
        }));
        device.set_device_lost_callback(move |_, message| {
            on_loss.get_or_init(|| GpuError::Lost(message));
        });
        Ok(Self {
            device,
            queue,
            adapter: Arc::new(AdapterReport::of(adapter)),
            allocated: Arc::default(),
            fault,
        })
    }

    /// The first thing that went wrong on this device. After it, nothing that the device makes can be trusted.
    pub fn check(&self) -> Result<(), GpuError> {
        self.fault.get().cloned().map_or(Ok(()), Err)
    }

    /// Whether the device has only the features of compatibility mode.
    pub fn is_compatibility(&self) -> bool {
        !self.device.features().contains(wgpu::Features::CORE_FEATURES_AND_LIMITS)
    }
}

#[cfg(target_arch = "wasm32")]
async fn ranked_adapters(instance: &wgpu::Instance) -> Vec<wgpu::Adapter> {
    let power_preference = wgpu::PowerPreference::HighPerformance;
    let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
    instance.request_adapter(&options).await.into_iter().collect()
}

#[cfg(not(target_arch = "wasm32"))]
async fn ranked_adapters(instance: &wgpu::Instance) -> Vec<wgpu::Adapter> {
    use wgpu::DeviceType;

    let mut adapters = instance.enumerate_adapters(wgpu::Backends::all()).await;
    adapters.sort_by_cached_key(|adapter| {
        let info = adapter.get_info();
        let kind = info.device_type;
        (kind == DeviceType::Cpu, info.backend == wgpu::Backend::Gl, kind != DeviceType::DiscreteGpu)
    });
    adapters
}
