//! The objects in a scene.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Area, AssetId, Boolean, ControlPoint, Drawn, Feature, FeatureKind, Finish, Label, Lake, Lamp, Layer,
    ModelFile, ObjectId, Pad, Peak, PictureFile, Place, Ridge, River, Road, Stamp, Stroke, Terrain, Track,
    Valley, Viewpoint, Water,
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
        Peak = "peak",
        Ridge = "ridge",
        Valley = "valley",
        Area = "area",
        Stamp = "stamp",
        Pad = "pad",
        Road = "road",
        River = "river",
        Lake = "lake",
        Track = "track",
        Label = "label",
    }
}

impl ObjectKind {
    /// What is drawn on the main terrain.
    pub const FEATURES: [Self; 11] = [
        Self::Peak,
        Self::Ridge,
        Self::Valley,
        Self::Area,
        Self::Stamp,
        Self::Pad,
        Self::Road,
        Self::River,
        Self::Lake,
        Self::Track,
        Self::Label,
    ];

    pub fn is_feature(self) -> bool {
        Self::FEATURES.contains(&self)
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
    Peak(Drawn<Peak>),
    Ridge(Drawn<Ridge>),
    Valley(Drawn<Valley>),
    Area(Drawn<Area>),
    Stamp(Drawn<Stamp>),
    Pad(Drawn<Pad>),
    Road(Drawn<Road>),
    River(Drawn<River>),
    Lake(Drawn<Lake>),
    Track(Drawn<Track>),
    Label(Drawn<Label>),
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

/// Matches every feature, whose bodies are of different types.
macro_rules! if_drawn {
    ($body:expr, $drawn:ident => $then:expr) => {
        match $body {
            Body::Peak($drawn) => Some($then),
            Body::Ridge($drawn) => Some($then),
            Body::Valley($drawn) => Some($then),
            Body::Area($drawn) => Some($then),
            Body::Stamp($drawn) => Some($then),
            Body::Pad($drawn) => Some($then),
            Body::Road($drawn) => Some($then),
            Body::River($drawn) => Some($then),
            Body::Lake($drawn) => Some($then),
            Body::Track($drawn) => Some($then),
            Body::Label($drawn) => Some($then),
            _ => None,
        }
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
            ObjectKind::Peak => Self::Peak(Drawn::default()),
            ObjectKind::Ridge => Self::Ridge(Drawn::default()),
            ObjectKind::Valley => Self::Valley(Drawn::default()),
            ObjectKind::Area => Self::Area(Drawn::default()),
            ObjectKind::Stamp => Self::Stamp(Drawn::default()),
            ObjectKind::Pad => Self::Pad(Drawn::default()),
            ObjectKind::Road => Self::Road(Drawn::default()),
            ObjectKind::River => Self::River(Drawn::default()),
            ObjectKind::Lake => Self::Lake(Drawn::default()),
            ObjectKind::Track => Self::Track(Drawn::default()),
            ObjectKind::Label => Self::Label(Drawn::default()),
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
            Self::Peak(_) => ObjectKind::Peak,
            Self::Ridge(_) => ObjectKind::Ridge,
            Self::Valley(_) => ObjectKind::Valley,
            Self::Area(_) => ObjectKind::Area,
            Self::Stamp(_) => ObjectKind::Stamp,
            Self::Pad(_) => ObjectKind::Pad,
            Self::Road(_) => ObjectKind::Road,
            Self::River(_) => ObjectKind::River,
            Self::Lake(_) => ObjectKind::Lake,
            Self::Track(_) => ObjectKind::Track,
            Self::Label(_) => ObjectKind::Label,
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

    /// Of a feature.
    pub fn points(&self) -> Option<&[ControlPoint]> {
        if_drawn!(self, drawn => &drawn.points[..])
    }

    pub fn points_mut(&mut self) -> Option<&mut Vec<ControlPoint>> {
        if_drawn!(self, drawn => &mut drawn.points)
    }

    /// A stamp's elevation file.
    pub fn stamp_file(&self) -> Option<&PictureFile> {
        if_drawn!(self, drawn => drawn.file.as_ref())?
    }

    pub fn strokes(&self) -> &[Arc<Stroke>] {
        match self {
            Self::Terrain(terrain) => &terrain.strokes,
            Self::Layer(layer) => &layer.strokes,
            _ => &[],
        }
    }

    /// The names of the imported files that it holds. A layout keeps none.
    pub fn file_names(&self) -> impl Iterator<Item = &str> {
        let terrain = if let Self::Terrain(terrain) = self { Some(terrain) } else { None };
        let source = terrain.and_then(|terrain| terrain.source.as_ref()).map(|source| &source.name);
        let pictures = self.pictures().map(|picture| &picture.name);
        self.model().map(|model| &model.name).into_iter().chain(source).chain(pictures).map(String::as_str)
    }

    /// Those of a terrain's items, or a stamp's file.
    fn pictures(&self) -> impl Iterator<Item = &PictureFile> {
        let items = if let Self::Terrain(terrain) = self { Some(terrain.items()) } else { None };
        items.into_iter().flatten().flat_map(|item| item.pictures().values()).chain(self.stamp_file())
    }

    pub(crate) fn assets(&self) -> impl Iterator<Item = &AssetId> {
        let own = match self {
            Self::Terrain(terrain) => terrain.source.as_ref().map(|source| &source.grid),
            Self::Layer(layer) => layer.layout.as_ref(),
            _ => None,
        };
        let files = self.model().into_iter().flat_map(|model| model.siblings.values().chain([&model.file]));
        files.chain(own).chain(self.pictures().map(|picture| &picture.asset))
    }
}

impl Object {
    pub fn kind(&self) -> ObjectKind {
        self.body.kind()
    }

    pub fn feature(&self) -> Option<Feature> {
        let kind = match &self.body {
            Body::Peak(drawn) => FeatureKind::Peak(drawn.values),
            Body::Ridge(drawn) => FeatureKind::Ridge(drawn.values),
            Body::Valley(drawn) => FeatureKind::Valley(drawn.values),
            Body::Area(drawn) => FeatureKind::Area(drawn.values),
            Body::Stamp(drawn) => FeatureKind::Stamp(drawn.values),
            Body::Pad(drawn) => FeatureKind::Pad(drawn.values),
            Body::Road(drawn) => FeatureKind::Road(drawn.values),
            Body::River(drawn) => FeatureKind::River(drawn.values),
            Body::Lake(drawn) => FeatureKind::Lake(drawn.values),
            Body::Track(drawn) => FeatureKind::Track(drawn.values),
            Body::Label(drawn) => FeatureKind::Label(drawn.values),
            _ => return None,
        };
        Some(Feature {
            id: self.id,
            kind,
            points: self.body.points()?.to_vec(),
            file: self.body.stamp_file().cloned(),
            is_hidden: self.place.hidden,
        })
    }
}
