//! Options that several verbs share.

use burysu_engine::{Engine, EngineError, Gpu, GpuError, ImportSettings, Tier};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::output::Output;

/// What an elevation file cannot say for itself, and the part of it to keep.
#[derive(Args, Clone)]
#[command(next_help_heading = "Elevation files")]
pub struct ReadArgs {
    /// Read a colour map tile's red, green and blue as metres
    #[arg(long, value_parser = ["terrarium", "mapbox", "gsi"])]
    encoding: Option<String>,
    /// Samples across and down in a file with no header
    #[arg(long, value_name = "WxH", value_parser = size)]
    raw_size: Option<[u32; 2]>,
    /// Byte order of a file with no header
    #[arg(long, value_name = "ORDER", value_parser = ["little", "big"])]
    byte_order: Option<String>,
    /// A stored value that marks a void
    #[arg(long, value_name = "V", allow_hyphen_values = true)]
    nodata: Option<f64>,
    /// The coordinate system, in place of the file's own: EPSG:N, a PROJ string or well-known text
    #[arg(long, value_name = "SYSTEM")]
    crs: Option<String>,
    /// Keep only a square around this place
    #[arg(long, alias = "center", value_name = "LAT,LON", allow_hyphen_values = true, requires = "width")]
    centre: Option<String>,
    /// That square's side, such as 12km
    #[arg(long, value_name = "LENGTH", requires = "centre")]
    width: Option<String>,
}

impl ReadArgs {
    /// As on an `import` line.
    fn words(&self) -> Vec<(String, String)> {
        let Self { encoding, raw_size, byte_order, nodata, crs, centre, width } = self.clone();
        let words = [
            ("encoding", encoding),
            ("raw_size", raw_size.map(|[width, height]| format!("{width}x{height}"))),
            ("byte_order", byte_order),
            ("nodata", nodata.map(|value| value.to_string())),
            ("crs", crs),
            ("centre", centre),
            ("width", width),
        ];
        words.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))).collect()
    }

    pub fn settings(&self, place: Option<&str>) -> Result<ImportSettings, EngineError> {
        let place = place.map(|place| ("place".to_owned(), place.to_owned()));
        ImportSettings::parse(&Vec::from_iter(self.words().into_iter().chain(place)))
    }

    /// Warnings for a file that is not an elevation file.
    pub fn unused(&self) -> Vec<String> {
        let flags =
            Vec::from_iter(self.words().iter().map(|(name, _)| format!("--{}", name.replace('_', "-"))));
        let warning = format!("these flags apply only to elevation files: {}", flags.join(", "));
        Vec::from_iter((!flags.is_empty()).then_some(warning))
    }
}

/// A parser for one of a few words, which the help lists.
pub fn choice<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.map(|(word, _)| word)).try_map(move |typed| {
        choices.iter().find(|(word, _)| *word == typed).map(|&(_, value)| value).ok_or("no such choice")
    })
}

pub const TIERS: [Tier; 2] = [Tier::Low, Tier::High];

pub fn tier() -> impl TypedValueParser<Value = Tier> {
    choice(TIERS.map(|tier| (tier.word(), tier)))
}

/// The tier that the device can draw of the one that was asked for, with a warning if that is lower.
pub async fn granted_tier(engine: &Engine, asked: Tier, output: &mut Output) -> Result<Tier, GpuError> {
    let tier = engine.gpu().await?.tier.min(asked);
    if tier < asked {
        output.warn(&[
            "the high tier needs core WebGPU, and this device has compatibility mode; the low tier is used"
                .to_owned(),
        ]);
    }
    Ok(tier)
}

pub fn size(text: &str) -> Result<[u32; 2], String> {
    let sides = text.split_once(['x', 'X', '×']);
    let size =
        sides.and_then(|(width, height)| Some([width.trim().parse().ok()?, height.trim().parse().ok()?]));
    size.ok_or_else(|| "write it as WIDTHxHEIGHT, such as 1280x720".to_owned())
}

pub fn picture_size(text: &str) -> Result<[u32; 2], String> {
    let size = size(text)?;
    match size.iter().all(|side| (1..=Gpu::LARGEST_TEXTURE).contains(side)) {
        true => Ok(size),
        false => Err(format!("each side takes 1 to {} pixels", Gpu::LARGEST_TEXTURE)),
    }
}
