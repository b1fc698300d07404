//! The flags of a print, and what is said of one.

use burysu_export::PrintOptions;
use serde_json::Value;

#[derive(clap::Args)]
pub struct PrintArgs {
    /// A print's width from west to east [default: 150, but an STL with none of a print's flags is in metres]
    #[arg(long, value_name = "MM", allow_negative_numbers = true)]
    width_mm: Option<f64>,
    /// A print's thickness under its lowest ground or water [default: 3]
    #[arg(long, value_name = "MM", allow_negative_numbers = true)]
    base_mm: Option<f64>,
    /// How many times higher than true a print's land is [default: as in the scene]
    #[arg(long, value_name = "FACTOR", allow_negative_numbers = true)]
    exaggeration: Option<f64>,
    /// A print's height from its lowest ground or water to its highest, in place of an exaggeration
    #[arg(long, value_name = "MM", allow_negative_numbers = true)]
    relief_mm: Option<f64>,
    /// Cut a print into tiles that fit a printer's bed of this width and depth
    #[arg(long, value_name = "WxD", value_parser = bed)]
    bed_mm: Option<[f64; 2]>,
}

impl From<PrintArgs> for PrintOptions {
    fn from(PrintArgs { width_mm, base_mm, exaggeration, relief_mm, bed_mm }: PrintArgs) -> Self {
        Self { width_mm, base_mm, exaggeration, relief_mm, bed_mm }
    }
}

/// One number is a square.
fn bed(text: &str) -> Result<[f64; 2], String> {
    let (width, depth) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    match [width, depth].map(|side| side.trim().parse()) {
        [Ok(width), Ok(depth)] => Ok([width, depth]),
        _ => Err("write it as WIDTHxDEPTH in millimetres, such as 250x210".to_owned()),
    }
}

/// From the manifest's `print`.
pub fn summary(print: &Value) -> Vec<String> {
    let figure = |value: &Value, unit: f64| (value.as_f64().unwrap_or_default() * unit).round() / unit;
    let size = |own: &Value| [0, 1, 2].map(|axis| figure(&own["size_mm"][axis], 10.0));
    let [width, depth, height] = size(print);
    let mut lines = vec![format!(
        "the print is {width} x {depth} x {height} mm with a base of {} mm, at a scale of 1:{} and an exaggeration of {}",
        figure(&print["base_mm"], 100.0),
        figure(&print["scale"], if print["scale"].as_f64() < Some(100.0) { 100.0 } else { 1.0 }),
        figure(&print["exaggeration"], 100.0),
    )];
    let list = |key: &str| print[key].as_array().map_or(&[][..], Vec::as_slice);
    if let tiles @ [first, .., last] = list("tiles") {
        let [width, depth, _] = size(first);
        let [first, last] = [first, last].map(|tile| tile["file"].as_str().unwrap_or_default());
        lines.push(format!(
            "it is in {} tiles of {width} x {depth} mm, from {first} in the north-west to {last} in the south-east",
            tiles.len()
        ));
    }
    let included = Vec::from_iter(list("included").iter().filter_map(Value::as_str));
    lines.extend((!included.is_empty()).then(|| format!("it includes {}", included.join(", "))));
    lines
}
