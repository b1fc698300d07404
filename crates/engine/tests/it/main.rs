mod console;
mod extremes;
mod fixtures;
mod imports;
mod pictures;
mod plants;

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
        lines.iter().for_each(|line| drop(studio.run(line)));
        studio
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
