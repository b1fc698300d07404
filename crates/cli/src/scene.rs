//! `[INPUT]... [--prompt TEXT] [-e LINE]...`: how every verb gets its scene.

use std::path::{Path, PathBuf};

use burysu_engine::{Engine, InputKind, Reply, Request};
use burysu_formats::ReadOptions;
use clap::Args;

use crate::lettering::Fonts;
use crate::model::ModelArgs;
use crate::options::ReadArgs;
use crate::tile_server::PlaceArgs;
use crate::{CliError, Output, files};

#[derive(Args)]
pub struct SceneArgs {
    /// A .burysu document, a .muse script, a model, or elevation files, their folder or their zip [default: the default scene]
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// A sentence of plain English, such as "mountains and a lake at dusk"
    #[arg(long, value_name = "TEXT")]
    prompt: Option<String>,
    /// A console line to run after those; repeat it for more
    #[arg(short = 'e', long = "exec", value_name = "LINE")]
    pub lines: Vec<String>,
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    place: PlaceArgs,
    #[command(flatten)]
    model: ModelArgs,
}

impl SceneArgs {
    pub fn of(input: &Path, read: ReadArgs) -> Self {
        Self {
            inputs: vec![input.to_owned()],
            prompt: None,
            lines: Vec::new(),
            read,
            place: PlaceArgs::default(),
            model: ModelArgs::default(),
        }
    }

    /// Whether anything but the default scene is asked for.
    pub fn is_given(&self) -> bool {
        !self.inputs.is_empty()
            || self.place.place.is_some()
            || self.prompt.is_some()
            || !self.lines.is_empty()
    }

    /// What the sentence did, if there is one.
    pub async fn say(&self, engine: &Engine) -> Option<Reply> {
        Some(self.prompt(engine, self.prompt.as_deref()?).await)
    }

    /// Does what a sentence asks, on the advice of the model if there is one.
    pub async fn prompt(&self, engine: &Engine, text: &str) -> Reply {
        let answer = match self.model.name() {
            Some(model) => Some(engine.query_model(text, model, async |body| self.model.post(&body)).await),
            None => None,
        };
        let advice = answer.as_ref().and_then(|answer| answer.as_ref().ok()).cloned();
        let mut reply = engine.request(Request::Prompt { text: text.to_owned(), advice }).await;
        reply.warnings.extend(answer.and_then(Result::err).map(|error| error.to_string()));
        reply
    }

    /// The scene after its input, its sentence and all its lines, to make something of.
    pub async fn load(&self, output: &Output) -> Result<Engine, CliError> {
        let (engine, opened) = self.open(output).await?;
        let stand_in = engine.document().shape();
        self.edit(&engine, output).await?;
        output.warn(&Fonts::load()?.warnings(&engine.document()));
        let lacks_land = opened.value.is_some_and(|value| value["left_out"]["land"] == true);
        match self.inputs.first() {
            Some(path) if lacks_land && engine.document().shape() == stand_in => Err(CliError::in_file(
                path,
                "its imported land is missing, so the result would not show that land. Use the original \
                     document, or a picture made with --with-files; 'burysu run' opens what there is",
            )),
            _ => Ok(engine),
        }
    }

    /// Like [`SceneArgs::load`], for a user who will go on editing, and can do without missing land.
    pub async fn load_for_editing(&self, output: &Output) -> Result<Engine, CliError> {
        let (engine, _) = self.open(output).await?;
        self.edit(&engine, output).await.map(|()| engine)
    }

    async fn edit(&self, engine: &Engine, output: &Output) -> Result<(), CliError> {
        if let Some(reply) = self.say(engine).await {
            output.warn(&reply.warnings);
            output.note(checked(reply)?.message.as_deref().unwrap_or_default());
        }
        for line in &self.lines {
            let reply = self.run_typed(engine, line).await;
            output.warn(&reply.warnings);
            CliError::of(&reply).map_or(Ok(()), Err)?;
        }
        Ok(())
    }

    /// Runs one of the user's own lines.
    pub async fn run_typed(&self, engine: &Engine, line: &str) -> Reply {
        self.with_tiles(engine, run_line(engine, line)).await
    }

    /// Only what the user typed may use the network, unless a flag allows more.
    async fn with_tiles(&self, engine: &Engine, work: impl Future<Output = Reply>) -> Reply {
        engine.fetch_tiles_from(Some(self.place.server()));
        let reply = work.await;
        engine.fetch_tiles_from(self.place.allow_tiles.then(|| self.place.server()));
        reply
    }

    /// The scene before its lines, and the reply to opening its input.
    pub async fn open(&self, output: &Output) -> Result<(Engine, Reply), CliError> {
        let engine = Engine::default();
        engine.annotate_with(Fonts::load()?.painter());
        engine.fetch_tiles_from(self.place.allow_tiles.then(|| self.place.server()));
        read_from(&engine, Path::new(""));
        let reply = match &self.inputs[..] {
            [] if self.place.place.is_none() => {
                output.warn(&self.read.unused());
                start_default(&engine).await?;
                Reply::default()
            }
            [path] if !path.is_dir() => self.open_file(&engine, path, output).await?,
            _ => self.import(&engine, None, output).await?,
        };
        output.warn(&reply.warnings);
        Ok((engine, reply))
    }

    async fn open_file(&self, engine: &Engine, path: &Path, output: &Output) -> Result<Reply, CliError> {
        let name = path.to_string_lossy();
        let bytes = files::read(path)?;
        let kind = InputKind::of(&name, &bytes);
        if kind == InputKind::Elevation {
            return self.import(engine, Some(&bytes), output).await;
        }
        output.warn(&self.read.unused());
        if kind == InputKind::Script {
            start_default(engine).await?;
            // A script names files from its own folder.
            read_from(engine, path.parent().unwrap_or(path));
        }
        let reply = checked(engine.open(&name, &bytes, &ReadOptions::default()).await)?;
        read_from(engine, Path::new(""));
        if kind != InputKind::Script {
            engine.forget_history();
        }
        Ok(reply)
    }

    async fn import(
        &self,
        engine: &Engine,
        bytes: Option<&[u8]>,
        output: &Output,
    ) -> Result<Reply, CliError> {
        let settings = self.read.settings(self.place.place.as_deref())?;
        let names = Vec::from_iter(self.inputs.iter().map(|path| path.to_string_lossy()));
        let inputs = Vec::from_iter(names.iter().map(AsRef::as_ref));
        let reply = checked(self.with_tiles(engine, engine.import(&inputs, bytes, &settings)).await)?;
        output.note(reply.message.as_deref().unwrap_or_default());
        engine.forget_history();
        Ok(reply)
    }
}

fn read_from(engine: &Engine, folder: &Path) {
    let [for_files, for_folders] = [folder; 2].map(Path::to_owned);
    engine.read_files_with(move |name, sibling| files::read_part(&for_files.join(name), sibling));
    engine.list_folders_with(move |name| files::list(&for_folders.join(name)));
}

async fn start_default(engine: &Engine) -> Result<(), CliError> {
    checked(engine.request(Request::New {}).await)?;
    engine.forget_history();
    Ok(())
}

/// Runs a line. An error quotes it, since there may be many.
pub async fn run_line(engine: &Engine, line: &str) -> Reply {
    let mut reply = engine.request(Request::Line { line: line.to_owned(), file: None }).await;
    reply.error = reply.error.map(|error| format!("{error} (in {})", burysu_engine::quoted(line)));
    reply
}

pub fn checked(reply: Reply) -> Result<Reply, CliError> {
    CliError::of(&reply).map_or(Ok(reply), Err)
}
