//! An export, packed as one download.

use std::io::Write;

use burysu_engine::{Engine, ExportOptions, ModelJob};
use flate2::Compression;
use flate2::write::DeflateEncoder;
use rawzip::{CompressionMethod, ZipArchiveWriter};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Archive {
    /// As JSON.
    #[wasm_bindgen(getter_with_clone)]
    pub manifest: String,
    /// Otherwise it is the one file that the options names.
    #[wasm_bindgen(js_name = isZip)]
    pub is_zip: bool,
    bytes: Vec<u8>,
}

#[wasm_bindgen]
impl Archive {
    /// From the text of a `.burysu` file, and an options as JSON.
    pub async fn of(scene: String, options: String, three_js: Option<Vec<u8>>) -> Result<Self, JsError> {
        let (engine, options): (_, ExportOptions) = (Engine::default(), serde_json::from_str(&options)?);
        options.check()?;
        engine.build_models_with(Box::new(|job| {
            Box::pin(std::future::ready(ModelJob::perform(&job.to_bytes(&Default::default()))))
        }));
        if let Some(error) = engine.open("scene.burysu", scene.as_bytes(), &Default::default()).await.error {
            return Err(JsError::new(&error));
        }
        let mut bundle = engine.export(&options, three_js.as_deref()).await?;
        if let Some(breach) = bundle.manifest.breach() {
            return Err(JsError::new(&breach));
        }
        let is_zip = bundle.files.len() > 2 || bundle.files[0].0 != options.name;
        let bytes = if is_zip { zipped(bundle.files)? } else { bundle.files.swap_remove(0).1 };
        Ok(Self { manifest: serde_json::to_string(&bundle.manifest)?, is_zip, bytes })
    }

    /// It ends the archive's life.
    #[wasm_bindgen(js_name = intoBytes)]
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}

fn zipped(files: Vec<(String, Vec<u8>)>) -> Result<Vec<u8>, JsError> {
    let mut zip = Vec::new();
    let mut writer = ZipArchiveWriter::new(&mut zip);
    for (name, bytes) in files {
        let is_packed = name.ends_with(".png") || name.ends_with(".exr");
        let effort = if is_packed { Compression::none() } else { Compression::fast() };
        let (mut entry, tally) =
            writer.new_file(&name).compression_method(CompressionMethod::DEFLATE).start()?;
        let mut data = tally.wrap(DeflateEncoder::new(&mut entry, effort));
        data.write_all(&bytes)?;
        let (encoder, descriptor) = data.finish()?;
        encoder.finish()?;
        entry.finish(descriptor)?;
    }
    writer.finish()?;
    Ok(zip)
}
