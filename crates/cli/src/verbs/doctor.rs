//! `burysu doctor`

use burysu_engine::{AdapterReport, Engine, EngineError, Gpu, Request, Tier, Viewport};
use serde_json::{Value, json};

use super::studio;
use crate::output::table;
use crate::{CliError, Output};

const NO_ADAPTER_ADVICE: &str = "Install your graphics card's Vulkan driver, or Mesa's software one \
                                 (on Debian and Ubuntu: apt install mesa-vulkan-drivers libvulkan1).";

pub async fn perform(output: &mut Output) -> Result<(), CliError> {
    let adapters = Gpu::adapters().await;
    let self_test = self_test().await;
    let gpu = self_test.as_ref().ok();
    let used = gpu.map(|gpu| &*gpu.adapter);
    let advice = match used {
        Some(adapter) if adapter.is_software => {
            Some("This adapter runs on the CPU; --tier low renders sooner.")
        }
        None if adapters.is_empty() => Some(NO_ADAPTER_ADVICE),
        None => Some("Update the driver, or try another back end: WGPU_BACKEND=vulkan, gl, dx12 or metal."),
        Some(_) => None,
    };
    let mut rows = vec![
        ("burysu", env!("CARGO_PKG_VERSION").to_owned()),
        ("studio", if studio::is_built_in() { "built in" } else { studio::MISSING }.to_owned()),
    ];
    rows.extend(adapters.iter().map(|adapter| ("found", adapter_text(adapter))));
    rows.extend(used.map(|adapter| ("using", adapter_text(adapter))));
    rows.extend(gpu.map(|gpu| ("tier", limits_text(gpu))));
    rows.push(("trial", if self_test.is_ok() { "built land and drew it" } else { "failed" }.to_owned()));
    rows.extend(advice.map(|advice| ("advice", advice.to_owned())));
    let report = json!({
        "ok": self_test.is_ok(),
        "version": env!("CARGO_PKG_VERSION"),
        "studio": studio::is_built_in(),
        "adapters": Vec::from_iter(adapters.iter().map(adapter_json)),
        "adapter": used.map(adapter_json),
        "tier": gpu.map(|gpu| gpu.tier.word()),
        "limits": gpu.map(limits_json),
        "error": self_test.as_ref().err(),
        "advice": advice,
    });
    output.answer(&report, &table(&rows));
    self_test.map(drop).map_err(CliError::FailedCheck)
}

/// Builds small land and draws it, as `render` would.
async fn self_test() -> Result<Gpu, String> {
    let engine = Engine::default();
    let reply = engine.request(Request::Line { line: "terrain resolution=129".to_owned(), file: None }).await;
    reply.error.map_or(Ok(()), Err)?;
    let draw = async || {
        let viewport = Viewport::new(&engine, Some(Tier::Low)).await?;
        let picture = viewport.render([64, 36]).await?;
        Ok::<_, EngineError>((picture, viewport.gpu().clone()))
    };
    let (picture, gpu) = draw().await.map_err(|error| error.to_string())?;
    let (pixels, _) = picture.rgba.as_chunks::<4>();
    match pixels.iter().any(|pixel| *pixel != pixels[0]) {
        true => Ok(gpu),
        false => Err(format!("{} drew a blank picture", gpu.adapter.name)),
    }
}

fn limits_text(gpu: &Gpu) -> String {
    let mode = match gpu.tier {
        Tier::Low => "low only (compatibility mode)",
        Tier::High => "low and high (core WebGPU)",
    };
    let side = gpu.tier.largest_texture();
    format!("{mode}, textures up to {side} a side, buffers up to {} MiB", gpu.largest_buffer() >> 20)
}

fn limits_json(gpu: &Gpu) -> Value {
    json!({ "texture_side": gpu.tier.largest_texture(), "buffer_bytes": gpu.largest_buffer() })
}

pub fn adapter_text(adapter: &AdapterReport) -> String {
    let AdapterReport { name, backend, driver, is_software, .. } = adapter;
    format!("{name}, {backend}, {driver}{}", if *is_software { ", software" } else { "" })
}

pub fn adapter_json(adapter: &AdapterReport) -> Value {
    let AdapterReport { name, backend, driver, is_software, tier } = adapter;
    json!({ "name": name, "backend": backend, "driver": driver, "software": is_software, "tier": tier.word() })
}
