//! Options that several verbs share.

use burysu_engine::{Engine, Gpu, GpuError, Tier};
use burysu_formats::{ByteOrder, Encoding, ReadOptions};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::output::Output;

/// What an elevation file cannot say for itself.
#[derive(Args, Clone)]
#[command(next_help_heading = "Elevation files")]
pub struct ReadArgs {
    /// Read a colour map tile's red, green and blue as metres
    #[arg(long, value_parser = choice([("terrarium", Encoding::Terrarium), ("mapbox", Encoding::Mapbox), ("gsi", Encoding::Gsi)]))]
    encoding: Option<Encoding>,
    /// Samples across and down in a file with no header
    #[arg(long, value_name = "WxH", value_parser = size)]
    raw_size: Option<[u32; 2]>,
    /// Byte order of a file with no header
    #[arg(long, value_name = "ORDER", value_parser = choice([("little", ByteOrder::Little), ("big", ByteOrder::Big)]))]
    byte_order: Option<ByteOrder>,
    /// A stored value that marks a void
    #[arg(long, value_name = "V", allow_hyphen_values = true)]
    nodata: Option<f64>,
}

impl ReadArgs {
    pub fn options(&self) -> ReadOptions {
        let Self { encoding, raw_size, byte_order, nodata } = *self;
        ReadOptions { encoding, raw_size, byte_order, nodata, ..ReadOptions::default() }
    }

    /// Warnings for a file that is not an elevation file.
    pub fn unused(&self) -> Vec<String> {
        let warning = "--encoding, --raw-size, --byte-order and --nodata apply only to elevation files";
        Vec::from_iter((self.options() != ReadOptions::default()).then(|| warning.to_owned()))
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
