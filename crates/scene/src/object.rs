//! The objects in a scene.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    AssetId, Boolean, Finish, Lamp, Layer, ModelFile, ObjectId, Place, Stroke, Terrain, Viewpoint, Water,
};

choice! {
    /// The kinds of object.
    pub enum ObjectKind {
        Terrain = "terrain",
        /// The sea, which runs to the horizon.
        Water = "water",
        /// A round sheet of water.
        Pool = "pool",
        /// A level plane that runs to the horizon.
        Ground = "ground",
        Sphere = "sphere",
        Cube = "cube",
        Cylinder = "cylinder",
        Cone = "cone",
        Torus = "torus",
        Model = "model",
        Light = "light",
        Camera = "camera",
        Layer = "layer",
    }
}

/// A sphere, a cube, a cylinder, a cone or a torus.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Solid {
    pub finish: Finish,
    pub boolean: Boolean,
}

/// What an object is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Body {
    Terrain(Box<Terrain>),
    Water { water: Water },
    Pool { water: Water },
    Ground { finish: Finish },
    Sphere(Solid),
    Cube(Solid),
    Cylinder(Solid),
    Cone(Solid),
    Torus(Solid),
    Model { model: ModelFile, finish: Finish },
    Light { light: Lamp },
    Camera { viewpoint: Viewpoint },
    Layer(Layer),
}

/// Anything in the scene that has an id.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Object {
    pub id: ObjectId,
    pub name: String,
    #[serde(default)]
    pub place: Place,
    #[serde(flatten)]
    pub body: Body,
}

/// Matches whatever has a `Solid`.
macro_rules! solid {
    ($solid:pat) => {
        Body::Sphere($solid)
            | Body::Cube($solid)
            | Body::Cylinder($solid)
            | Body::Cone($solid)
            | Body::Torus($solid)
    };
}

impl Body {
    /// With every parameter at its default. `None` for a model, which needs a file.
    pub fn plain(kind: ObjectKind) -> Option<Self> {
        let solid = Solid::default();
        Some(match kind {
            ObjectKind::Terrain => Self::Terrain(Box::default()),
            ObjectKind::Water => Self::Water { water: Water::default() },
            ObjectKind::Pool => Self::Pool { water: Water::default() },
            ObjectKind::Ground => Self::Ground { finish: solid.finish },
            ObjectKind::Sphere => Self::Sphere(solid),
            ObjectKind::Cube => Self::Cube(solid),
            ObjectKind::Cylinder => Self::Cylinder(solid),
            ObjectKind::Cone => Self::Cone(solid),
            ObjectKind::Torus => Self::Torus(solid),
            ObjectKind::Model => return None,
            ObjectKind::Light => Self::Light { light: Lamp::default() },
            ObjectKind::Camera => Self::Camera { viewpoint: Viewpoint::default() },
            ObjectKind::Layer => Self::Layer(Layer::default()),
        })
    }

    pub fn kind(&self) -> ObjectKind {
        match self {
            Self::Terrain(_) => ObjectKind::Terrain,
            Self::Water { .. } => ObjectKind::Water,
            Self::Pool { .. } => ObjectKind::Pool,
            Self::Ground { .. } => ObjectKind::Ground,
            Self::Sphere(_) => ObjectKind::Sphere,
            Self::Cube(_) => ObjectKind::Cube,
            Self::Cylinder(_) => ObjectKind::Cylinder,
            Self::Cone(_) => ObjectKind::Cone,
            Self::Torus(_) => ObjectKind::Torus,
            Self::Model { .. } => ObjectKind::Model,
            Self::Light { .. } => ObjectKind::Light,
            Self::Camera { .. } => ObjectKind::Camera,
            Self::Layer(_) => ObjectKind::Layer,
        }
    }

    pub fn finish(&self) -> Option<&Finish> {
        match self {
            solid!(Solid { finish, .. }) | Self::Ground { finish } | Self::Model { finish, .. } => {
                Some(finish)
            }
            _ => None,
        }
    }

    pub(crate) fn finish_mut(&mut self) -> Option<&mut Finish> {
        match self {
            solid!(Solid { finish, .. }) | Self::Ground { finish } | Self::Model { finish, .. } => {
                Some(finish)
            }
            _ => None,
        }
    }

    pub fn boolean(&self) -> Option<&Boolean> {
        if let solid!(solid) = self { Some(&solid.boolean) } else { None }
    }

    /// Its role and its group's number, if it is in a boolean group.
    pub fn grouped_boolean(&self) -> Option<&Boolean> {
        self.boolean().filter(|boolean| boolean.role != crate::Role::Neutral)
    }

    pub fn boolean_mut(&mut self) -> Option<&mut Boolean> {
        if let solid!(solid) = self { Some(&mut solid.boolean) } else { None }
    }

    pub fn model(&self) -> Option<&ModelFile> {
        match self {
            Self::Model { model, .. } => Some(model),
            Self::Layer(layer) => layer.model.as_ref(),
            _ => None,
        }
    }

    pub fn strokes(&self) -> &[Arc<Stroke>] {
        match self {
            Self::Terrain(terrain) => &terrain.strokes,
            Self::Layer(layer) => &layer.strokes,
            _ => &[],
        }
    }

    pub(crate) fn assets(&self) -> impl Iterator<Item = &AssetId> {
        let own = match self {
            Self::Terrain(terrain) => terrain.source.as_ref().map(|source| &source.grid),
            Self::Layer(layer) => layer.layout.as_ref(),
            _ => None,
        };
        let pictures = match self {
            Self::Terrain(terrain) => Some(terrain.items().flat_map(|item| item.pictures().values())),
            _ => None,
        };
        let files = self.model().into_iter().flat_map(|model| model.siblings.values().chain([&model.file]));
        files.chain(own).chain(pictures.into_iter().flatten().map(|picture| &picture.asset))
    }
}

impl Object {
    pub fn kind(&self) -> ObjectKind {
        self.body.kind()
    }
}
