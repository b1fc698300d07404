//! The scene that a picture, or a film's folder, carries with it.

use std::collections::BTreeSet;

use burysu_scene::{Body, Document, LARGEST_SCENE_FILE, LeftOut, file, quoted, shared_copy};
use serde::Serialize;

use crate::error::EngineError;

/// How much of a scene goes out with its picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Embedding {
    Nothing,
    /// Its [shared copy](shared_copy).
    Scene,
    /// All of it: imported files with their names and georeference, and hidden objects.
    SceneWithFiles,
}

impl Embedding {
    pub fn new(with_scene: bool, with_files: bool) -> Self {
        match (with_scene, with_files) {
            (false, _) => Self::Nothing,
            (true, false) => Self::Scene,
            (true, true) => Self::SceneWithFiles,
        }
    }

    /// The document that goes out.
    fn select(self, document: &Document) -> Option<Document> {
        match self {
            Self::Nothing => None,
            Self::Scene => Some(shared_copy(document)),
            Self::SceneWithFiles => Some(document.clone()),
        }
    }

    /// The file that goes out, unless it could not be opened again.
    pub fn file(self, document: &Document) -> Result<Option<Vec<u8>>, EngineError> {
        Ok(self
            .select(document)
            .map(|carried| file::write_checked(&carried, LARGEST_SCENE_FILE))
            .transpose()?)
    }

    /// What to tell the user of that file.
    pub fn contents(self, document: &Document) -> EmbeddedContents {
        let Some(carried) = self.select(document) else { return EmbeddedContents::default() };
        let mut contents =
            EmbeddedContents { scene: true, left_out: carried.left_out(), ..EmbeddedContents::default() };
        for object in carried.objects() {
            contents.hidden_objects += u32::from(object.place.hidden && self == Self::SceneWithFiles);
            contents.files.extend(object.body.file_names().map(str::to_owned));
            match &object.body {
                Body::Terrain(terrain) if let Some(source) = &terrain.source => {
                    contents.georeference |= source.georeference.is_some();
                }
                Body::Layer(layer) if layer.layout.is_some() => {
                    contents.files.insert(object.name.clone());
                }
                _ => {}
            }
        }
        contents
    }
}

/// What a picture carries. As text, it follows the words "it carries".
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct EmbeddedContents {
    pub scene: bool,
    /// The names of the imported files.
    pub files: BTreeSet<String>,
    pub georeference: bool,
    pub hidden_objects: u32,
    pub left_out: LeftOut,
}

impl std::fmt::Display for EmbeddedContents {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        const MOST_NAMED: usize = 5;
        if !self.scene {
            return write!(formatter, "no scene");
        } else if !self.left_out.is_nothing() {
            return write!(formatter, "the scene without {}", self.left_out);
        }
        let mut parts = Vec::from_iter(self.files.iter().take(MOST_NAMED).map(|name| quoted(name)));
        if self.files.len() > MOST_NAMED {
            parts.push(format!("{} more", self.files.len() - MOST_NAMED));
        }
        if self.georeference {
            parts.push("the land's place on Earth".to_owned());
        }
        if self.hidden_objects > 0 {
            parts.push(LeftOut { hidden_objects: self.hidden_objects, ..LeftOut::default() }.to_string());
        }
        match parts.as_slice() {
            [] => write!(formatter, "the scene, which has no imported file"),
            [only] => write!(formatter, "the whole scene, with {only}"),
            [others @ .., last] => {
                write!(formatter, "the whole scene, with {} and {last}", others.join(", "))
            }
        }
    }
}

/// What the user must hear on opening a shared copy.
pub(super) fn warning(left_out: LeftOut) -> Option<String> {
    let land = if left_out.land { " Level ground stands where the land was." } else { "" };
    (!left_out.is_nothing()).then(|| {
        format!(
            "this scene was saved without {left_out}.{land} For all of it, open the original document, or a \
             picture that was saved with its files."
        )
    })
}
