//! Finding the adapters, the best first.

use crate::tier::Tier;

/// What an adapter says of itself.
#[derive(Clone, Debug)]
pub struct AdapterReport {
    pub name: String,
    pub backend: String,
    pub driver: String,
    /// Whether it runs on the CPU.
    pub is_software: bool,
    /// The best that it can run.
    pub tier: Tier,
}

impl AdapterReport {
    pub(crate) fn of(adapter: &wgpu::Adapter) -> Self {
        let info = adapter.get_info();
        Self {
            name: info.name,
            backend: info.backend.to_string(),
            driver: format!("{} {}", info.driver, info.driver_info).trim().to_owned(),
            is_software: info.device_type == wgpu::DeviceType::Cpu,
            tier: Tier::met_by(adapter.features()),
        }
    }
}

#[cfg(target_arch = "wasm32")]
pub(crate) async fn ranked_adapters(instance: &wgpu::Instance) -> Vec<wgpu::Adapter> {
    let power_preference = wgpu::PowerPreference::HighPerformance;
    let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
    instance.request_adapter(&options).await.into_iter().collect()
}

#[cfg(not(target_arch = "wasm32"))]
pub(crate) async fn ranked_adapters(instance: &wgpu::Instance) -> Vec<wgpu::Adapter> {
    use wgpu::DeviceType;

    let mut adapters = instance.enumerate_adapters(wgpu::Backends::all()).await;
    adapters.sort_by_cached_key(|adapter| {
        let info = adapter.get_info();
        let kind = info.device_type;
        (kind == DeviceType::Cpu, info.backend == wgpu::Backend::Gl, kind != DeviceType::DiscreteGpu)
    });
    adapters
}
