//! The groups of parameters, and where in an object each one lives.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::declare::{Parameters, unknown_parameter};
use crate::{
    Area, Basis, Body, Boolean, Camera, Contours, Finish, Flight, Label, Lake, Lamp, Landform, MapStyle,
    Material, Object, ObjectKind, Operation, Pad, Parameter, Peak, Place, Plants, Ridge, River, Rivers, Road,
    Rules, SceneError, Sky, Stamp, Surround, Time, Tone, Track, Valley, Viewpoint, Water, stage,
};

/// Each group of an object comes with the kind that a line without an id means, and the bodies that hold it.
macro_rules! groups {
    (
        operations: $($Operation:ident $fresh:tt),+;
        terrain: $($OfTerrain:ident($TerrainType:ident, $terrain_field:ident)),+;
        body: $($OfBody:ident($BodyType:ident, $kind:ident, $holder:pat => $held:expr, $held_mut:expr)),+;
        scene: $($OfScene:ident($SceneType:ident)),+;
    ) => {
        /// A group of parameters. Its word begins a console line. An operation's word means the first stage of its kind.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        #[serde(rename_all = "snake_case")]
        pub enum Group { $($OfTerrain,)+ $($Operation,)+ $($OfBody,)+ Finish, Place, $($OfScene,)+ }

        impl Group {
            pub const ALL: &[Self] = &[
                $(Self::$OfTerrain,)+ $(Self::$Operation,)+ $(Self::$OfBody,)+
                Self::Finish, Self::Place, $(Self::$OfScene,)+
            ];

            fn declaration(self) -> (&'static str, &'static str, &'static [Parameter]) {
                match self {
                    $(Self::$OfTerrain => ($TerrainType::WORD, $TerrainType::HELP, $TerrainType::DECLARED),)+
                    $(Self::$Operation => {
                        (stage::$Operation::WORD, stage::$Operation::HELP, stage::$Operation::DECLARED)
                    })+
                    $(Self::$OfBody => ($BodyType::WORD, $BodyType::HELP, $BodyType::DECLARED),)+
                    Self::Finish => (Finish::WORD, Finish::HELP, Finish::DECLARED),
                    Self::Place => (Place::WORD, Place::HELP, Place::DECLARED),
                    $(Self::$OfScene => ($SceneType::WORD, $SceneType::HELP, $SceneType::DECLARED),)+
                }
            }

            /// Every parameter's default.
            pub fn defaults(self) -> Map<String, Value> {
                match self {
                    $(Self::$OfTerrain => $TerrainType::default().values(),)+
                    $(Self::$Operation => stage::$Operation::default().values(),)+
                    $(Self::$OfBody => $BodyType::default().values(),)+
                    Self::Finish => Finish::default().values(),
                    Self::Place => Place::default().values(),
                    $(Self::$OfScene => $SceneType::default().values(),)+
                }
            }

            /// Whether it is a stage's, and so is missing from a terrain without such a stage.
            pub fn is_operation(self) -> bool {
                matches!(self, $(Self::$Operation)|+)
            }

            pub(crate) fn usual_owner(self) -> Option<ObjectKind> {
                match self {
                    $(Self::$OfTerrain)|+ | $(Self::$Operation)|+ => Some(ObjectKind::Terrain),
                    $(Self::$OfBody => Some(ObjectKind::$kind),)+
                    _ => None,
                }
            }

            pub(crate) fn of(self, object: &Object) -> Option<&dyn Parameters> {
                Some(match (self, &object.body) {
                    $((Self::$OfTerrain, Body::Terrain(terrain)) => &terrain.$terrain_field,)+
                    $((Self::$Operation, Body::Terrain(terrain)) => terrain.stages.iter().find_map(|stage| {
                        if let Operation::$Operation(group) = &stage.kind { Some(group) } else { None }
                    })?,)+
                    $((Self::$OfBody, $holder) => $held,)+
                    (Self::Finish, body) => body.finish()?,
                    (Self::Place, _) => &object.place,
                    _ => return None,
                })
            }

            pub(crate) fn of_mut(self, object: &mut Object) -> Option<&mut dyn Parameters> {
                Some(match (self, &mut object.body) {
                    $((Self::$OfTerrain, Body::Terrain(terrain)) => &mut terrain.$terrain_field,)+
                    $((Self::$Operation, Body::Terrain(terrain)) => terrain.stages.iter_mut().find_map(|stage| {
                        if let Operation::$Operation(group) = &mut stage.kind { Some(group) } else { None }
                    })?,)+
                    $((Self::$OfBody, $holder) => $held_mut,)+
                    (Self::Finish, body) => body.finish_mut()?,
                    (Self::Place, _) => &mut object.place,
                    _ => return None,
                })
            }
        }
    };
}

with_operations!(groups! {
    terrain: Terrain(Basis, basis), Landform(Landform, landform), Surround(Surround, surround),
        Material(Material, material), Plants(Plants, plants), Rivers(Rivers, rivers);
    body: Water(Water, Water, Body::Water { water } | Body::Pool { water } => water, water),
        Layer(Rules, Layer, Body::Layer(layer) => &layer.rules, &mut layer.rules),
        Boolean(
            Boolean,
            Sphere,
            Body::Sphere(solid) | Body::Cube(solid) | Body::Cylinder(solid) | Body::Cone(solid) | Body::Torus(solid)
                => &solid.boolean,
            &mut solid.boolean
        ),
        Light(Lamp, Light, Body::Light { light } => light, light),
        Viewpoint(Viewpoint, Camera, Body::Camera { viewpoint } => viewpoint, viewpoint),
        Peak(Peak, Peak, Body::Peak(drawn) => &drawn.values, &mut drawn.values),
        Ridge(Ridge, Ridge, Body::Ridge(drawn) => &drawn.values, &mut drawn.values),
        Valley(Valley, Valley, Body::Valley(drawn) => &drawn.values, &mut drawn.values),
        Area(Area, Area, Body::Area(drawn) => &drawn.values, &mut drawn.values),
        Stamp(Stamp, Stamp, Body::Stamp(drawn) => &drawn.values, &mut drawn.values),
        Pad(Pad, Pad, Body::Pad(drawn) => &drawn.values, &mut drawn.values),
        Road(Road, Road, Body::Road(drawn) => &drawn.values, &mut drawn.values),
        River(River, River, Body::River(drawn) => &drawn.values, &mut drawn.values),
        Lake(Lake, Lake, Body::Lake(drawn) => &drawn.values, &mut drawn.values),
        Track(Track, Track, Body::Track(drawn) => &drawn.values, &mut drawn.values),
        Label(Label, Label, Body::Label(drawn) => &drawn.values, &mut drawn.values);
    scene: Sky(Sky), Tone(Tone), Camera(Camera), Time(Time), Flight(Flight), Map(MapStyle), Contours(Contours);
});

impl Group {
    pub fn word(self) -> &'static str {
        self.declaration().0
    }

    pub fn help(self) -> &'static str {
        self.declaration().1
    }

    pub fn parameters(self) -> &'static [Parameter] {
        self.declaration().2
    }

    /// Whether it is a feature's, and so has the word of that kind of object.
    pub fn is_feature(self) -> bool {
        self.usual_owner().is_some_and(ObjectKind::is_feature)
    }

    /// The one that holds the parameters of a kind of feature.
    pub fn of_feature(kind: ObjectKind) -> Self {
        Self::from_word(kind.word()).expect("each feature has a group of its own word")
    }

    pub fn from_word(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|group| group.word().eq_ignore_ascii_case(word))
    }

    pub fn parameter(self, name: &str) -> Result<&'static Parameter, SceneError> {
        let found = self.parameters().iter().find(|each| each.name == name);
        found.ok_or_else(|| unknown_parameter(self.word(), name, self.parameters()))
    }
}
