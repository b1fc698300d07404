mod altitudes;
mod boolean_groups;
mod clearance;
mod console;
mod cut_faces;
mod drawing;
mod exports;
mod exposure;
mod extremes;
mod finding;
mod fixtures;
mod flights;
mod ground;
mod history;
mod imports;
mod layers;
mod lists;
mod locality;
mod maps;
mod materials;
mod model_maps;
mod models;
mod objects;
mod pictures;
#[path = "../../../terrain/tests/it/pits.rs"]
mod pits;
mod plants;
mod real_places;
mod refining;
mod reseating;
mod rivers;
mod scene_exports;
mod sentences;
mod shots;
mod species;
mod standing;
mod stone;
mod tracing;
mod transcripts;
mod walking;
mod weather;

use std::path::{Path, PathBuf};

use burysu_engine::{Engine, Picture, Reply, Request, Tier, Viewport};
use pollster::block_on;
use serde_json::Value;

/// An engine with small land, driven as the console drives it.
struct Studio(Engine);

impl Studio {
    fn new(lines: &[&str]) -> Self {
        let studio = Self(Engine::default());
        studio.run("terrain resolution=129");
        for line in lines {
            if line.starts_with("preset ") {
                // A view from the air shows more of the land than a starter's own, and is quicker to find.
                studio.script(&format!("{line}\ncamera reset"));
            } else {
                studio.run(line);
            }
        }
        studio
    }

    #[track_caller]
    fn script(&self, text: &str) {
        self.ask(serde_json::json!({ "type": "script", "text": text }));
    }

    fn reply(&self, line: &str) -> Reply {
        block_on(self.0.request(Request::Line { line: line.to_owned(), file: None }))
    }

    #[track_caller]
    fn run(&self, line: &str) -> Value {
        let reply = self.reply(line);
        assert_eq!(reply.error, None, "{line}");
        reply.value.unwrap_or_default()
    }

    /// A floor under a plain sky, seen from 6 m away.
    fn on_a_floor(lines: &[&str]) -> Self {
        let floor = [
            "terrain size=60 height=1",
            "hide #1",
            "sky cloud_coverage=0 cirrus=0 sun_azimuth=270 sun_elevation=45",
            "camera x=0 y=3 z=6 heading=0 pitch=-22",
            "add ground at 0 0 0",
        ];
        Self::new(&[&floor, lines].concat())
    }

    fn ask(&self, request: Value) -> Value {
        let reply = block_on(self.0.request_json(&request.to_string()));
        assert_eq!(reply.error, None, "{request}");
        reply.value.unwrap_or_default()
    }

    #[track_caller]
    fn number(&self, path: &str) -> f32 {
        self.run(&format!("get {path}")).as_f64().unwrap() as f32
    }

    /// Where a point is in a 16:9 picture.
    fn place_of(&self, point: [f32; 3]) -> [f32; 2] {
        self.0.document().camera().project(point.into(), 16.0 / 9.0).unwrap().into()
    }

    fn heights(&self) -> Vec<f32> {
        block_on(self.0.heights()).unwrap().heights.clone()
    }

    fn viewport(&self, tier: Tier) -> Viewport {
        block_on(Viewport::new(&self.0, Some(tier))).unwrap()
    }
}

fn picture(viewport: &Viewport) -> Picture {
    block_on(viewport.render([160, 90])).unwrap()
}

/// A file in the repository. With `BLESS=1`, it is written first.
fn blessed(path: &str, fresh: &[u8]) -> Vec<u8> {
    let path: PathBuf = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(&path, fresh).unwrap();
    }
    std::fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// The red, green and blue at a place in a picture.
fn colour_at(picture: &Picture, [x, y]: [f32; 2]) -> [i32; 3] {
    let pixel = (y * picture.height as f32) as u32 * picture.width + (x * picture.width as f32) as u32;
    [0, 1, 2].map(|channel| picture.rgba[4 * pixel as usize + channel].into())
}
