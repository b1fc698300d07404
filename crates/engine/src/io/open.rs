//! Opens whatever file the user brings.

use burysu_formats::{ReadOptions, carried_scene, carries_scene};
use burysu_muse::{Console, Outcome};
use burysu_scene::{Command, Document, Editor, LARGEST_SCENE_FILE, file};

use super::embedded_scene;
use super::import::ImportPlan;
use super::import_settings::ImportSettings;
use super::kind::{InputKind, script_text};
use crate::environment::ConsoleEnvironment;
use crate::error::EngineError;
use crate::file_reader::READS_IN_WORKER;

pub(crate) async fn open(
    editor: &mut Editor,
    environment: &ConsoleEnvironment<'_>,
    name: &str,
    bytes: &[u8],
    options: &ReadOptions,
) -> Result<Outcome, EngineError> {
    let ConsoleEnvironment { files, importer, .. } = environment;
    let mut console = Console { editor, environment };
    match InputKind::of(name, bytes) {
        InputKind::Script => Ok(console.script(script_text(bytes)?.as_ref()).await?),
        InputKind::Mesh => Ok(console.line_with_file("view", name).await?),
        InputKind::Document => {
            let embedded =
                carries_scene(bytes).then(|| carried_scene(bytes, LARGEST_SCENE_FILE)).transpose()?;
            let document = file::read(embedded.as_deref().unwrap_or(bytes))?;
            open_document(editor, environment, name, document).await
        }
        InputKind::Elevation => {
            let plan = if READS_IN_WORKER {
                importer.plan(files, &[name], &[]).await?
            } else {
                let settings = ImportSettings { read: options.clone(), ..ImportSettings::default() };
                importer.plan_here(files, &[name], Some(bytes), &settings)?
            };
            apply_import(editor, environment, plan).await
        }
    }
}

pub(crate) async fn apply_import(
    editor: &mut Editor,
    environment: &ConsoleEnvironment<'_>,
    plan: ImportPlan,
) -> Result<Outcome, EngineError> {
    let (commands, outcome) = plan.commands(editor.document(), &environment.loader.terrains).await?;
    Ok(Outcome { created: Console { editor, environment }.commands(&commands).await?.created, ..outcome })
}

/// A document opens only if all its assets can be read.
pub(crate) async fn open_document(
    editor: &mut Editor,
    environment: &ConsoleEnvironment<'_>,
    name: &str,
    mut document: Document,
) -> Result<Outcome, EngineError> {
    environment.loader.models.load_all(&document).await?;
    environment.loader.pictures.load_all(&document).await?;
    environment.loader.terrains.load(&document).await?;
    environment.loader.check_assets(&document)?;
    let left_out = document.take_left_out();
    let opened =
        Console { editor, environment }.commands(&[Command::Open { document: Box::new(document) }]).await?;
    Ok(Outcome {
        created: opened.created,
        warnings: Vec::from_iter(embedded_scene::warning(left_out).map(|text| format!("{name}: {text}"))),
        value: (!left_out.is_nothing()).then(|| serde_json::json!({ "left_out": left_out })),
        ..Outcome::saying(format!("opened {name}"))
    })
}
