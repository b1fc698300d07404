//! What the user can tell a reader.

/// How a map tile spreads a height over its red, green and blue bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    Terrarium,
    Mapbox,
    /// The tiles of the Geospatial Information Authority of Japan.
    Gsi,
}

impl Encoding {
    pub(super) fn metres(self, [red, green, blue]: [f32; 3]) -> f32 {
        let packed = f64::from(red) * 65536.0 + f64::from(green) * 256.0 + f64::from(blue);
        match self {
            Self::Terrarium => (packed / 256.0 - 32768.0) as f32,
            Self::Mapbox => ((packed - 100_000.0) / 10.0) as f32,
            // Centimetres in 24 bits of two's complement, whose lowest number is a void.
            Self::Gsi if packed == 8_388_608.0 => f32::NAN,
            Self::Gsi => ((if red >= 128.0 { packed - 16_777_216.0 } else { packed }) / 100.0) as f32,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ByteOrder {
    Little,
    Big,
}

impl ByteOrder {
    pub(super) const NATIVE: Self = if cfg!(target_endian = "big") { Self::Big } else { Self::Little };
}

/// What a file cannot say for itself. The default detects or guesses each one.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ReadOptions {
    pub encoding: Option<Encoding>,
    /// Width and height of a file with no header.
    pub raw_size: Option<[u32; 2]>,
    /// A stored value that marks a void, besides any that the file declares. NaN forbids guessing at others.
    pub nodata: Option<f64>,
    /// Byte order of a file with no header.
    pub byte_order: Option<ByteOrder>,
    /// The coordinate system, in place of the file's own, as [`crate::CoordinateSystem::parse`] takes it.
    pub crs: Option<String>,
    /// The first column and row to keep, counted from 0 in the north-west, and how many of each.
    pub crop: Option<[u32; 4]>,
    /// Averages the grid down while reading, without ever holding all of it. Its extent and corners stay.
    pub longest_side: Option<u32>,
}
