//! What can be wrong with a file.

use std::fmt::Display;

/// Why bytes could not be read or written. The caller adds the file's name.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum FormatError {
    #[error("the file is empty")]
    Empty,
    #[error(
        "unknown file format: heights are read from PNG, GeoTIFF, HGT, ASC, XYZ, BIL, FLT, DTED, NetCDF, LAS, LAZ, RAW, R16, R32 and EXR files"
    )]
    Unknown,
    #[error("unsupported file format: this is {0}")]
    Foreign(&'static str),
    /// `line` is the shell command that makes a file which is read.
    #[error("unsupported file format: this is {what}; convert it with: {line}")]
    Convertible { what: String, line: String },
    #[error("its size and number type are in a .hdr file of the same name, which did not come with it")]
    MissingHeader,
    #[error("its points make no grid: {0}")]
    Ungriddable(String),
    #[error("the {format} is truncated: it ends before its data does")]
    Truncated { format: &'static str },
    #[error("the {format} is damaged: {cause}")]
    Damaged { format: &'static str, cause: String },
    #[error("the {format} is of an unsupported kind: {cause}")]
    Unsupported { format: &'static str, cause: String },
    #[error("the grid is too large: {width} x {height} samples, and the limit is {limit}")]
    TooLarge { width: u64, height: u64, limit: &'static str },
    #[error("the grid is too small: {width} x {height} samples, and land needs at least 2 x 2")]
    TooSmall { width: u64, height: u64 },
    #[error("every sample is a void (no data), so the file holds no land")]
    AllVoid,
    #[error("its buffer {name:?} is missing: {cause}")]
    MissingBuffer { name: String, cause: String },
    #[error("{name}, which lies beside it, cannot be used: {cause}; mend or remove that file")]
    Sidecar { name: String, cause: String },
    #[error(transparent)]
    Zip(#[from] burysu_scene::ArchiveError),
    /// A file, a folder or an archive cannot be opened, or holds no land.
    #[error("{0}")]
    Unopenable(String),
    /// One file of several, or one inside an archive or a folder.
    #[error("{name}: {cause}")]
    InTile { name: String, cause: Box<Self> },
    #[error("the tiles do not belong together: {0}")]
    Unjoinable(String),
    /// Ends a reader early, and never reaches the user.
    #[error("only the header was asked for")]
    HeaderOnly,
    /// The file can be read in more than one way.
    #[error("{0}")]
    Ambiguous(String),
    /// The crop, the size or the encoding that was given does not suit the file.
    #[error("{0}")]
    Options(String),
    #[error("{0} files are not read; export it as glTF or OBJ")]
    ForeignModel(&'static str),
    #[error("unknown layout format; end the name in .f32, .json, .csv or .glb")]
    UnknownLayout,
    #[error("the glTF's scene has no triangles")]
    NoTriangles,
    #[error("the OBJ has no faces")]
    NoFaces,
    #[error("the picture is wholly transparent")]
    TransparentPicture,
    #[error("the picture is black or transparent all over, so it masks nothing; white is inside a mask")]
    BlackMask,
    #[error("the picture is not a normal map: {0}")]
    NotANormalMap(&'static str),
    #[error("the {format} cannot be written: {cause}")]
    Unwritable { format: &'static str, cause: String },
}

impl FormatError {
    pub(crate) fn damaged(format: &'static str, cause: impl Display) -> Self {
        Self::Damaged { format, cause: cause.to_string() }
    }

    pub(crate) fn unsupported(format: &'static str, cause: impl Display) -> Self {
        Self::Unsupported { format, cause: cause.to_string() }
    }

    pub(crate) fn foreign_shapes(kind: &str) -> Self {
        Self::Options(format!("it is {kind}; convert it with: ogr2ogr -t_srs EPSG:4326 OUT.geojson FILE"))
    }

    /// The line gets the file's own name once that is known.
    pub(crate) fn convertible(what: impl Display) -> Self {
        Self::Convertible { what: what.to_string(), line: "gdal_translate FILE converted.tif".into() }
    }

    pub(crate) fn unwritable(format: &'static str, cause: impl Display) -> Self {
        Self::Unwritable { format, cause: cause.to_string() }
    }

    pub(crate) fn in_tile(self, name: &str) -> Self {
        Self::InTile { name: name.into(), cause: Box::new(self) }
    }

    /// Decoders read from memory, so their I/O errors mean that the data ran out or made no sense.
    pub(crate) fn from_io(format: &'static str, error: &std::io::Error) -> Self {
        match error.kind() {
            std::io::ErrorKind::UnexpectedEof => Self::Truncated { format },
            _ => Self::damaged(format, error),
        }
    }
}
