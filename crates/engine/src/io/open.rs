//! Opens whatever file the user brings.

use burysu_formats::{ReadOptions, carried_scene, carries_scene};
use burysu_muse::{Console, Outcome};
use burysu_scene::{Command, Document, LARGEST_SCENE_FILE};

use super::embedded_scene;
use super::kind::{InputKind, script_text};
use super::{ImportPlan, ImportSettings};
use crate::{Engine, EngineError, Reply};

impl Engine {
    /// Opens a document, runs a script, imports an elevation file or views a mesh, as one undo step.
    pub async fn open(&self, name: &str, bytes: &[u8], options: &ReadOptions) -> Reply {
        let opened = self.change(async |editor| {
            let mut console = Console { editor, environment: &self.0.lands };
            let (commands, outcome) = match InputKind::of(name, bytes) {
                InputKind::Script => return Ok(console.script(script_text(bytes)?.as_ref()).await?),
                InputKind::Mesh => return Ok(console.line_with_file("view", name).await?),
                InputKind::Document => {
                    let carried =
                        carries_scene(bytes).then(|| carried_scene(bytes, LARGEST_SCENE_FILE)).transpose()?;
                    let document = Document::from_file(carried.as_deref().unwrap_or(bytes))?;
                    self.opening(name, document).await?
                }
                InputKind::Elevation if super::READS_ELSEWHERE => {
                    self.0
                        .lands
                        .plan_import(name, &[])
                        .await?
                        .commands(console.editor.document(), &self.0.lands)
                        .await?
                }
                InputKind::Elevation => {
                    let settings = ImportSettings { read: options.clone(), ..ImportSettings::default() };
                    ImportPlan::of(name, bytes, &self.0.lands.sidecars(name, bytes)?, &settings)?
                        .commands(console.editor.document(), &self.0.lands)
                        .await?
                }
            };
            Ok(Outcome { created: console.commands(&commands).await?.created, ..outcome })
        });
        let is_named = InputKind::of(name, bytes) == InputKind::Mesh;
        self.reply(
            opened
                .await
                .map_err(|error| if is_named { error.to_string() } else { format!("{name}: {error}") }),
        )
    }

    /// Like [`Engine::open`], for a document that has been read already.
    pub async fn open_document(&self, name: &str, document: Document) -> Reply {
        let opened = self.change(async |editor| {
            let (commands, outcome) = self.opening(name, document).await?;
            let mut console = Console { editor, environment: &self.0.lands };
            Ok(Outcome { created: console.commands(&commands).await?.created, ..outcome })
        });
        self.reply(opened.await.map_err(|error| format!("{name}: {error}")))
    }

    /// The commands that open a document whose assets can all be read, and what to tell the user.
    async fn opening(
        &self,
        name: &str,
        mut document: Document,
    ) -> Result<(Vec<Command>, Outcome), EngineError> {
        self.0.lands.load_models(&document).await?;
        self.0.lands.check_assets(&document)?;
        let left_out = document.take_left_out();
        let outcome = Outcome {
            warnings: Vec::from_iter(embedded_scene::warning(left_out).map(|text| format!("{name}: {text}"))),
            value: (!left_out.is_nothing()).then(|| serde_json::json!({ "left_out": left_out })),
            ..Outcome::saying(format!("opened {name}"))
        };
        Ok((vec![Command::Open { document: Box::new(document) }], outcome))
    }
}
