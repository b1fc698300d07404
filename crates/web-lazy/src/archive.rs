//! An export, packed as one download.

use std::io::Write;

use burysu_engine::{Engine, ModelJob, Order};
use flate2::Compression;
use flate2::write::DeflateEncoder;
use rawzip::{CompressionMethod, ZipArchiveWriter};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Parcel {
    /// As JSON.
    #[wasm_bindgen(getter_with_clone)]
    pub manifest: String,
    /// Otherwise it is the one file that the order names.
    #[wasm_bindgen(js_name = isZip)]
    pub is_zip: bool,
    bytes: Vec<u8>,
}

#[wasm_bindgen]
impl Parcel {
    /// From the text of a `.burysu` file, and an order as JSON.
    pub async fn of(scene: String, order: String, three_js: Option<Vec<u8>>) -> Result<Self, JsError> {
        let (engine, order): (_, Order) = (Engine::default(), serde_json::from_str(&order)?);
        order.check()?;
        engine.build_models_with(Box::new(|job| {
            Box::pin(std::future::ready(ModelJob::perform(&job.to_bytes(&Default::default()))))
        }));
        if let Some(error) = engine.open("scene.burysu", scene.as_bytes(), &Default::default()).await.error {
            return Err(JsError::new(&error));
        }
        let mut bundle = engine.export(&order, three_js.as_deref()).await?;
        if let Some(breach) = bundle.manifest.breach() {
            return Err(JsError::new(&breach));
        }
        let is_zip = bundle.files.len() > 2 || bundle.files[0].0 != order.name;
        let bytes = if is_zip { zipped(bundle.files)? } else { bundle.files.swap_remove(0).1 };
        Ok(Self { manifest: serde_json::to_string(&bundle.manifest)?, is_zip, bytes })
    }

    /// It ends the parcel's life.
    #[wasm_bindgen(js_name = intoBytes)]
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}

fn zipped(files: Vec<(String, Vec<u8>)>) -> Result<Vec<u8>, JsError> {
    let mut zip = Vec::new();
    let mut archive = ZipArchiveWriter::new(&mut zip);
    for (name, bytes) in files {
        let is_packed = name.ends_with(".png") || name.ends_with(".exr");
        let effort = if is_packed { Compression::none() } else { Compression::fast() };
        let (mut entry, tally) =
            archive.new_file(&name).compression_method(CompressionMethod::DEFLATE).start()?;
        let mut writer = tally.wrap(DeflateEncoder::new(&mut entry, effort));
        writer.write_all(&bytes)?;
        let (encoder, descriptor) = writer.finish()?;
        encoder.finish()?;
        entry.finish(descriptor)?;
    }
    archive.finish()?;
    Ok(zip)
}
