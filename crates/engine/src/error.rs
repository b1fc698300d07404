//! Why the engine could not do something, in words for the user.

use burysu_export::ExportError;
use burysu_formats::FormatError;
use burysu_gpu::GpuError;
use burysu_muse::MuseError;
use burysu_raster::RasterError;
use burysu_scene::{FileError, LARGEST_SCENE_FILE, MOST_IN_LAYER, ObjectId, SceneError, quoted};
use burysu_terrain::TerrainError;
use burysu_trace::{SettingsError, TraceError};
use burysu_world::{LandError, WorldError};

/// The document is as it was.
#[derive(Debug, thiserror::Error)]
pub enum EngineError {
    #[error(transparent)]
    Gpu(#[from] GpuError),
    #[error(transparent)]
    Scene(#[from] SceneError),
    #[error(transparent)]
    Document(#[from] FileError),
    #[error(transparent)]
    Console(#[from] MuseError),
    #[error(transparent)]
    Format(#[from] FormatError),
    #[error(transparent)]
    Export(#[from] ExportError),
    #[error(transparent)]
    Terrain(#[from] TerrainError),
    #[error("bad request: {0}")]
    BadRequest(serde_json::Error),

    // Files.
    #[error("{name}: {cause}")]
    InFile { name: String, cause: Box<Self> },
    #[error(transparent)]
    Unreadable(#[from] std::io::Error),
    /// A front end's worker reported this. Only text crosses from one.
    #[error("{0}")]
    Worker(String),
    /// The page's first download lacks the reader, and was given no worker that has it.
    #[error("{0} cannot be read here")]
    NoReader(&'static str),
    #[error("the script is not text")]
    ScriptNotText,
    #[error("the script is empty")]
    EmptyScript,
    #[error("the scene was not saved, since it would not open again: {0}")]
    NotSaved(Box<Self>),

    // Imported land.
    #[error("{name} cannot be {}; it takes {takes}", quoted(.value))]
    BadImportSetting { name: String, value: String, takes: &'static str },
    #[error("high must not be under low, which is {low} m")]
    HighUnderLow { low: f32 },
    #[error("a centre and a width go together, and in place of a crop")]
    HalfAnArea,
    #[error("an import takes either files or place=LAT,LON,WIDTH, which has no spaces in it")]
    FilesOrPlace,
    #[error(
        "place= fetches tiles over the network, which a script or a client may do only with --allow-tiles"
    )]
    NetworkNotAllowed,
    #[error("{0}")]
    TileServer(String),

    // Models and layouts.
    #[error("a model needs a file")]
    ModelNeedsFile,
    /// What was wrong with a model's file when it was last read.
    #[error("{0}")]
    BadModel(String),
    /// What is wrong with a picture's file.
    #[error("{0}")]
    BadPicture(String),
    /// What is wrong with a drape, or with a GPX or GeoJSON file.
    #[error("{0}")]
    BadMapFile(String),
    #[error("a picture's file may have {} MB at most; save it smaller, since 1024 pixels a side are enough", limit >> 20)]
    PictureFileTooLarge { limit: usize },
    #[error("its triangles have no size, or lie too far out")]
    DegenerateModel,
    #[error("it has {count} triangles, and a scene takes models of up to {limit}")]
    TooManyTriangles { count: u64, limit: usize },
    #[error("a scene takes models of up to {} MiB", .limit >> 20)]
    ModelTooLarge { limit: usize },
    #[error("point {index} is NaN, infinite or too far out")]
    BadLayoutPoint { index: usize },
    #[error("it has {points} points, and a layer takes 1 to {MOST_IN_LAYER}")]
    BadLayoutSize { points: usize },
    #[error("{layer}: {cause}")]
    Audit { layer: String, cause: burysu_scatter::Error },

    // Objects.
    #[error("{0} cannot be dropped; it has no place of its own")]
    FixedObject(ObjectId),
    #[error("there is no ground under {0}")]
    NoGroundUnder(ObjectId),
    #[error("there is no land under the camera to walk on; stand on it first")]
    NoLandUnderCamera,

    // Pictures.
    #[error("there is no land yet")]
    NoLand,
    #[error("{0}")]
    BadTraceSettings(#[from] SettingsError),
    #[error(transparent)]
    BadPictureSize(RasterError),
    #[error("only a map can be saved as a GeoTIFF; 'camera map' looks straight down")]
    NotAMap,
    #[error("a GeoTIFF needs land that came from a file with a position")]
    NotOnAMap,
    #[error("there is not enough memory for a picture of that size")]
    OutOfMemory,
    #[error("with its scene the picture would be over {} MiB, and could not be opened as that scene", LARGEST_SCENE_FILE >> 20)]
    PictureTooLarge,
}

impl From<TraceError> for EngineError {
    fn from(error: TraceError) -> Self {
        match error {
            TraceError::Settings(error) => Self::BadTraceSettings(error),
            TraceError::Gpu(error) => Self::Gpu(error),
        }
    }
}

impl From<WorldError> for EngineError {
    fn from(error: WorldError) -> Self {
        match error {
            WorldError::NoLand => Self::NoLand,
            WorldError::Gpu(error) => Self::Gpu(error),
        }
    }
}

impl From<RasterError> for EngineError {
    fn from(error: RasterError) -> Self {
        match error {
            RasterError::World(error) => error.into(),
            RasterError::Side { .. } | RasterError::Pixels { .. } => Self::BadPictureSize(error),
        }
    }
}

impl From<LandError> for EngineError {
    fn from(error: LandError) -> Self {
        match error {
            LandError::Gpu(error) => error.into(),
            LandError::Terrain(error) => error.into(),
        }
    }
}

impl EngineError {
    /// Whether the graphics device failed, and not the user's input.
    pub fn is_device_fault(&self) -> bool {
        match self {
            Self::Gpu(_) => true,
            Self::InFile { cause, .. } | Self::NotSaved(cause) => cause.is_device_fault(),
            Self::Console(error) => error
                .environment_cause()
                .and_then(|cause| cause.downcast_ref())
                .is_some_and(Self::is_device_fault),
            _ => false,
        }
    }

    /// An import of several files names the one at fault itself.
    pub(crate) fn in_only(self, files: &[&str]) -> Self {
        if let [only] = files { self.in_file(*only) } else { self }
    }

    pub(crate) fn in_file(self, name: impl Into<String>) -> Self {
        Self::InFile { name: name.into(), cause: Box::new(self) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn under_a_script(cause: EngineError) -> EngineError {
        let line = MuseError::Environment(Box::new(cause.in_file("land.tif")));
        EngineError::from(MuseError::AtLine { number: 3, cause: Box::new(line) }).in_file("scene.muse")
    }

    #[test]
    fn a_device_fault_is_told_from_bad_input_through_a_script() {
        assert!(under_a_script(GpuError::Lost(String::new()).into()).is_device_fault());
        let refusal = under_a_script(EngineError::HighUnderLow { low: 5.0 });
        assert!(!refusal.is_device_fault());
        assert_eq!(
            refusal.to_string(),
            "scene.muse: line 3: land.tif: high must not be under low, which is 5 m"
        );
    }
}
