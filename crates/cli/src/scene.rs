//! `[INPUT] [--prompt TEXT] [-e LINE]...`: how every verb gets its scene.

use std::path::{Path, PathBuf};

use burysu_engine::{Engine, InputKind, Reply, Request};
use clap::Args;

use crate::lettering::Fonts;
use crate::model::ModelArgs;
use crate::options::ReadArgs;
use crate::{CliError, Output, files};

#[derive(Args)]
pub struct SceneArgs {
    /// A .burysu document, a .muse script, an elevation file or a model [default: the default scene]
    input: Option<PathBuf>,
    /// A sentence of plain English, such as "mountains and a lake at dusk"
    #[arg(long, value_name = "TEXT")]
    prompt: Option<String>,
    /// A console line to run after those; repeat it for more
    #[arg(short = 'e', long = "exec", value_name = "LINE")]
    pub lines: Vec<String>,
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    model: ModelArgs,
}

impl SceneArgs {
    pub fn of(input: &Path, read: ReadArgs) -> Self {
        Self {
            input: Some(input.to_owned()),
            prompt: None,
            lines: Vec::new(),
            read,
            model: ModelArgs::default(),
        }
    }

    pub fn input(&self) -> Option<&Path> {
        self.input.as_deref()
    }

    /// Whether anything but the default scene is asked for.
    pub fn is_given(&self) -> bool {
        self.input.is_some() || self.prompt.is_some() || !self.lines.is_empty()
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
        match self.input() {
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
            let reply = run_line(engine, line).await;
            output.warn(&reply.warnings);
            CliError::of(&reply).map_or(Ok(()), Err)?;
        }
        Ok(())
    }

    /// The scene before its lines, and the reply to opening its input.
    pub async fn open(&self, output: &Output) -> Result<(Engine, Reply), CliError> {
        let engine = Engine::default();
        engine.annotate_with(Fonts::load()?.painter());
        // A script names files from its own folder.
        let read_from = |folder: PathBuf| {
            engine.read_files_with(move |name, sibling| files::read_part(&folder.join(name), sibling))
        };
        read_from(PathBuf::new());
        let Some(path) = self.input() else {
            output.warn(&self.read.unused());
            start_default(&engine).await?;
            return Ok((engine, Reply::default()));
        };
        let name = path.to_string_lossy();
        let bytes = files::read(path)?;
        let kind = InputKind::of(&name, &bytes);
        if kind != InputKind::Elevation {
            output.warn(&self.read.unused());
        }
        if kind == InputKind::Script {
            start_default(&engine).await?;
            read_from(path.parent().unwrap_or(path).to_owned());
        }
        let reply = checked(engine.open(&name, &bytes, &self.read.options()).await)?;
        read_from(PathBuf::new());
        if kind == InputKind::Elevation {
            output.note(reply.message.as_deref().unwrap_or_default());
        }
        output.warn(&reply.warnings);
        if kind != InputKind::Script {
            engine.forget_history();
        }
        Ok((engine, reply))
    }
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
