//! Opens whatever file the user brings.

use burysu_formats::{ReadOptions, carried_scene, carries_scene};
use burysu_muse::{Console, Outcome};
use burysu_scene::{Command, Document};

use super::kind::{InputKind, script_text};
use super::{ImportPlan, ImportSettings};
use crate::things::load_model;
use crate::{Engine, Reply};

impl Engine {
    /// Opens a document, runs a script, imports an elevation file or views a mesh, as one undo step.
    pub async fn open(&self, name: &str, bytes: &[u8], options: &ReadOptions) -> Reply {
        let opened = self.change(async |editor| {
            let mut console = Console { editor, ground: &self.0.lands };
            let (commands, outcome) = match InputKind::of(name, bytes) {
                InputKind::Script => return Ok(console.script(script_text(bytes)?.as_ref()).await?),
                InputKind::Mesh => return Ok(console.line_with_file("view", name).await?),
                InputKind::Document => {
                    let carried = carries_scene(bytes).then(|| carried_scene(bytes)).transpose()?;
                    let document = Box::new(Document::from_file(carried.as_deref().unwrap_or(bytes))?);
                    self.0.lands.survey(&document, document.terrain())?;
                    let models = std::collections::HashSet::<_>::from_iter(
                        document.objects().iter().filter_map(|object| object.body.model()),
                    );
                    models.into_iter().try_for_each(|file| load_model(&document, file).map(drop))?;
                    (vec![Command::Open { document }], Outcome::saying(format!("opened {name}")))
                }
                InputKind::Elevation if super::READS_ELSEWHERE => {
                    self.0.lands.plan_import(name, &[]).await?.into()
                }
                InputKind::Elevation => {
                    let settings = ImportSettings { read: options.clone(), ..ImportSettings::default() };
                    ImportPlan::of(name, bytes, &settings)?.into()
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
}
