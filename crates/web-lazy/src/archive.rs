//! An export, packed as one download.

use burysu_engine::{Engine, ModelJob, decode_picture};
use burysu_export::{ExportOptions, ExportPlan, MOST_PLANTS, Map, TARGETS, Target};
use burysu_scene::{Asset, file, write_zip};
use js_sys::Uint8Array;
use serde_json::json;
use wasm_bindgen::prelude::*;

/// What the export dialog offers, as JSON. The page's build makes its table from this.
#[wasm_bindgen(js_name = exportTargets)]
pub fn export_targets() -> String {
    let entry = |target: &&Target| {
        let mut entry = json!(target);
        entry["largest_size"] = target.largest_size().into();
        entry["listed_sides"] = target.listed_sides().into();
        entry["is_mesh"] = target.is_mesh().into();
        entry["takes_texture_size"] = target.takes_texture_size().into();
        entry
    };
    let targets = Vec::from_iter(TARGETS.iter().map(entry));
    json!({ "targets": targets, "maps": Map::ALL.map(Map::word), "most_plants": MOST_PLANTS }).to_string()
}

#[wasm_bindgen]
pub struct Archive {
    /// As JSON.
    #[wasm_bindgen(getter_with_clone)]
    pub manifest: String,
    /// A zip of the files, the manifest among them.
    bytes: Vec<u8>,
}

#[wasm_bindgen]
impl Archive {
    /// From the parts of a document, and export options as JSON.
    pub async fn of(
        json: String,
        assets: Vec<Uint8Array>,
        options: String,
        three_js: Option<Vec<u8>>,
    ) -> Result<Self, JsError> {
        let options = ExportOptions { three_js: three_js.map(Into::into), ..serde_json::from_str(&options)? };
        let plan = ExportPlan::new(options)?;
        let assets = assets.into_iter().map(|bytes| Asset::new(bytes.to_vec())).collect();
        let document = file::from_parts(json.as_bytes(), assets)?;
        let engine = Engine::default();
        engine.build_models_with(Box::new(|job| {
            Box::pin(std::future::ready(ModelJob::perform(&job.to_bytes(&Default::default()))))
        }));
        engine.decode_pictures_with(Box::new(|job| Box::pin(std::future::ready(decode_picture(&job)))));
        if let Some(error) = engine.open_document("the scene", document).await.error {
            return Err(JsError::new(&error));
        }
        let bundle = engine.export(&plan).await?;
        if let Some(breach) = bundle.manifest.breach() {
            return Err(JsError::new(&breach));
        }
        Ok(Self { manifest: serde_json::to_string(&bundle.manifest)?, bytes: write_zip(bundle.files) })
    }

    /// It ends the archive's life.
    #[wasm_bindgen(js_name = intoBytes)]
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}
