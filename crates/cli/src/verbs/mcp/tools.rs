//! What a client can call.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD as BASE64;
use burysu_engine::{Embedding, Engine, RenderSettings, Reply, Request, Tier, Viewport};
use burysu_formats::{PictureFormat, ReadOptions};
use serde::Deserialize;
use serde_json::{Value, json};

use super::folder::Folder;
use crate::destination::Destination;
use crate::scene::SceneArgs;
use crate::scene_file::SceneFile;
use crate::{CliError, files};

const LONGEST_SIDE: u32 = 2048;
const MOST_SAMPLES: u32 = 1024;

#[derive(Deserialize)]
#[serde(tag = "name", content = "arguments", rename_all = "snake_case", deny_unknown_fields)]
enum Call {
    Run {
        lines: String,
    },
    Prompt {
        sentence: String,
    },
    Render {
        width: Option<u32>,
        height: Option<u32>,
        samples: Option<u32>,
        file: Option<String>,
        with_files: Option<bool>,
    },
    Open {
        file: String,
    },
    Save {
        file: String,
    },
}

pub fn list() -> [Value; 5] {
    let tool = |name: &str, description: &str, properties: Value, required: &[&str]| {
        let schema = json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false });
        json!({ "name": name, "description": description, "inputSchema": schema })
    };
    let text = |description: &str| json!({ "type": "string", "description": description });
    let count = |most: u32, description: &str| json!({ "type": "integer", "minimum": 1, "maximum": most, "description": description });
    [
        tool(
            "run",
            "Runs console lines as one undo step, and gives their results with any created ids. If one fails, nothing changes.",
            json!({ "lines": text("One or more lines, such as 'preset island', 'add sphere at summit', 'undo' or 'help'.") }),
            &["lines"],
        ),
        tool(
            "prompt",
            "Does what a sentence of plain English asks.",
            json!({ "sentence": text("Such as 'mountains and a lake at dusk'.") }),
            &["sentence"],
        ),
        tool(
            "render",
            "Gives a picture of the scene.",
            json!({
                "width": count(LONGEST_SIDE, "In pixels; 768 if left out."),
                "height": count(LONGEST_SIDE, "In pixels; 9/16 of the width if left out."),
                "samples": count(MOST_SAMPLES, "Path traces it with so many samples, which is slower."),
                "file": text("A .png in the folder, to save it as too. It carries the scene, less imported files and hidden objects."),
                "with_files": json!({ "type": "boolean", "description": "Has that file carry those too, with the files' names and the land's place on Earth." }),
            }),
            &[],
        ),
        tool(
            "open",
            "Opens a document, a script, an elevation file or a mesh.",
            json!({ "file": text("Its path within the folder.") }),
            &["file"],
        ),
        tool(
            "save",
            "Saves the scene.",
            json!({ "file": text("A .burysu document or a .muse transcript in the folder.") }),
            &["file"],
        ),
    ]
}

pub struct Tools {
    engine: Engine,
    folder: Folder,
    scene: SceneArgs,
    viewport: Option<Viewport>,
}

impl Tools {
    pub fn new(engine: Engine, folder: Folder, scene: SceneArgs) -> Self {
        let allowed = folder.clone();
        engine.read_files_with(move |name, sibling| {
            files::read_part(
                &allowed.inside(name).map_err(|refusal| std::io::Error::other(refusal.to_string()))?,
                sibling,
            )
        });
        let allowed = folder.clone();
        // What lies outside is refused when it is read as a file.
        engine
            .list_folders_with(move |name| allowed.inside(name).map_or(Ok(None), |path| files::list(&path)));
        Self { engine, folder, scene, viewport: None }
    }

    /// `None` if there is no such tool.
    pub async fn call(&mut self, name: &str, arguments: &Value) -> Option<Value> {
        list().iter().find(|tool| tool["name"] == name)?;
        let call = json!({ "name": name, "arguments": arguments.as_object().cloned().unwrap_or_default() });
        let result = match serde_json::from_value(call) {
            Ok(call) => self.perform(call).await,
            Err(error) => Err(CliError::Usage(format!("bad arguments: {error}"))),
        };
        Some(result.unwrap_or_else(|failure| {
            tool_result(&Reply { error: Some(failure.to_string()), ..Reply::default() })
        }))
    }

    async fn perform(&mut self, call: Call) -> Result<Value, CliError> {
        let reply = match call {
            Call::Run { lines } if lines.trim().contains(['\n', '\r']) => {
                self.engine.request(Request::Script { text: lines }).await
            }
            Call::Run { lines } => self.engine.request(Request::Line { line: lines, file: None }).await,
            Call::Prompt { sentence } => self.scene.prompt(&self.engine, &sentence).await,
            Call::Open { file } => {
                self.engine
                    .open(&file, &files::read(&self.folder.inside(&file)?)?, &ReadOptions::default())
                    .await
            }
            Call::Save { file } => {
                SceneFile::new(&self.folder.inside(&file)?)?.save(&self.engine)?;
                Reply { ok: true, message: Some(format!("saved {file}")), ..Reply::default() }
            }
            Call::Render { width, height, samples, file, with_files } => {
                let width = width.unwrap_or(768);
                let size = [width, height.unwrap_or((width / 16 * 9).max(1))];
                return self
                    .render(size, samples, file.as_deref(), Embedding::new(true, with_files == Some(true)))
                    .await;
            }
        };
        Ok(tool_result(&reply))
    }

    async fn render(
        &mut self,
        size: [u32; 2],
        samples: Option<u32>,
        file: Option<&str>,
        embedding: Embedding,
    ) -> Result<Value, CliError> {
        if size.iter().any(|&side| side > LONGEST_SIDE) || samples > Some(MOST_SAMPLES) {
            return Err(CliError::Usage(format!(
                "a side takes up to {LONGEST_SIDE} pixels, and a pixel up to {MOST_SAMPLES} samples"
            )));
        }
        let path = file.map(|file| self.folder.inside(file)).transpose()?;
        if let Some(path) = path.as_ref().filter(|path| files::extension(path) != "png") {
            return Err(CliError::in_file(path, "end the name in .png"));
        }
        if file.is_none() && embedding == Embedding::SceneWithFiles {
            return Err(CliError::Usage("with_files needs a file to save the picture as".to_owned()));
        }
        let destination = path.as_deref().map(Destination::new).transpose()?;
        // A viewport that fails is not used again.
        let viewport = match self.viewport.take() {
            Some(viewport) => viewport,
            None => Viewport::new(&self.engine, Some(Tier::High)).await?,
        };
        let (drawn, mut traced);
        let picture = if let Some(samples) = samples {
            traced = viewport.trace(RenderSettings::of(size, samples), &[], None).await?;
            while !traced.is_done() {
                traced.step().await?;
            }
            &traced.framebuffer().picture
        } else {
            drawn = viewport.render(size).await?;
            &drawn
        };
        let data = BASE64.encode(picture.to_file(PictureFormat::Png, None)?);
        let mut content = vec![json!({ "type": "image", "mimeType": "image/png", "data": data })];
        if let Some((destination, file)) = destination.zip(file) {
            let shown = viewport.shown();
            destination.write(&picture.to_file(PictureFormat::Png, embedding.file(&shown)?.as_deref())?)?;
            let contents = embedding.contents(&shown);
            let message = Some(format!("saved {file}; it carries {contents}"));
            let saved =
                Reply { ok: true, message, value: Some(json!({ "carries": contents })), ..Reply::default() };
            content.push(json!({ "type": "text", "text": json!(saved).to_string() }));
        }
        self.viewport = Some(viewport);
        Ok(json!({ "content": content }))
    }
}

fn tool_result(reply: &Reply) -> Value {
    json!({ "content": [{ "type": "text", "text": json!(reply).to_string() }], "isError": !reply.ok })
}
