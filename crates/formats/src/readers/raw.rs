//! Files with no header: RAW, .r16, .r32 and SRTM .hgt. Land is smooth, so the smoothest reading is the right one.

use super::description::{Description, Values, WGS84_KEYS};
use super::rows::{Request, Rows};
use super::sample_type::SampleType;
use crate::elevation::georeference::Georeference;
use crate::{ByteOrder, FormatError, ReadOptions};

/// How many places are sampled to judge a reading.
const PROBES: usize = 4096;
/// An unusual reading wins only when it is this much smoother than the usual one.
const CLEARLY: f64 = 0.5;
const SRTM_VOID: f64 = -32768.0;
/// Samples along a row of a tile of three arc seconds, and of one.
const SRTM_WIDTHS: [usize; 2] = [1201, 3601];

pub(super) fn read<'a>(name: &str, bytes: &[u8], request: &Request<'a, '_>) -> Result<Rows<'a>, FormatError> {
    let mut options = request.options.clone();
    if let Some(size) = request.sidecars.exported_size(bytes.len()) {
        options.raw_size.get_or_insert(size);
        options.byte_order.get_or_insert(ByteOrder::Little);
    }
    let types: &[SampleType] = match crate::path::extension(name).as_str() {
        "r8" => &[SampleType::U8],
        "r16" => &[SampleType::U16],
        "r32" => &[SampleType::F32],
        _ => &[SampleType::U16, SampleType::F32, SampleType::U8],
    };
    let readings = Reading::all(bytes, types, ByteOrder::Little, &options);
    let stated = options.raw_size.map(|size| size.map(u64::from)).or_else(|| size_in_name(name));
    let fitting = readings.iter().filter(|reading| reading.fit(stated).is_some());
    let Some(reading) = smoothest(fitting) else { return Err(misfit(&readings, stated)) };
    let mut size = reading.fit(stated).unwrap_or_default();
    if let Some(lined_up) = reading.lined_up_size().filter(|_| stated.is_none())
        && reading.roughness(lined_up[0] as usize) < CLEARLY * reading.roughness(size[0] as usize)
    {
        size = lined_up;
    }
    let values = match reading.sample_type {
        SampleType::U8 => Values::Levels { full_scale: 255 },
        SampleType::U16 => Values::Levels { full_scale: 65535 },
        _ => Values::Numbers,
    };
    let is_guess = options.raw_size.is_none() || options.byte_order.is_none();
    let warnings = Vec::from_iter(is_guess.then(|| reading.warning(size)));
    reading.rows(size, Description { warnings, ..Description::of(values) }, request)
}

pub(super) fn read_hgt<'a>(
    name: &str,
    bytes: &[u8],
    request: &Request<'a, '_>,
) -> Result<Rows<'a>, FormatError> {
    let options = request.options;
    let readings = Reading::all(bytes, &[SampleType::I16], ByteOrder::Big, options);
    // Far from the equator, one-second tiles keep every second column.
    let narrow = Some([1801, 3601]).filter(|_| bytes.len() == 1801 * 3601 * 2);
    let stated = options.raw_size.map(|size| size.map(u64::from)).or(narrow);
    let fitting = smoothest(&readings).and_then(|best| Some((best, best.fit(stated)?)));
    let Some((reading, size)) = fitting
        .filter(|(reading, [width, _])| options.raw_size.is_some() || reading.is_whole_tile(*width as usize))
    else {
        let cause =
            format!("it is truncated or padded, since {} bytes do not make a whole tile", bytes.len());
        return Err(FormatError::damaged("SRTM tile", cause));
    };
    let mut description = Description { void: Some(SRTM_VOID), ..Description::of(Values::Metres) };
    if reading.order == ByteOrder::Little && options.byte_order.is_none() {
        description.warnings.push(reading.warning(size));
    }
    match south_west_in_name(name) {
        Some([west, south]) => {
            let [across, down] = size.map(|side| 1.0 / (side as f64 - 1.0));
            let transform = [west - across / 2.0, across, 0.0, south + 1.0 + down / 2.0, 0.0, -down];
            description.place = Some(Georeference::new(transform).with_codes(&WGS84_KEYS));
        }
        None => description.warnings.push(
            "An SRTM tile's position comes from a name such as N44W072.hgt; without one its size is unknown."
                .into(),
        ),
    }
    reading.rows(size, description, request)
}

/// Which of these types, the likeliest first, the bytes are, and in which order if none is given.
pub(super) fn likeliest(
    bytes: &[u8],
    types: &[SampleType],
    byte_order: Option<ByteOrder>,
) -> Option<(SampleType, ByteOrder)> {
    let readings =
        Reading::all(bytes, types, ByteOrder::Little, &ReadOptions { byte_order, ..Default::default() });
    smoothest(&readings).map(|reading| (reading.sample_type, reading.order))
}

/// One way of turning the bytes into numbers.
struct Reading<'a> {
    bytes: &'a [u8],
    sample_type: SampleType,
    order: ByteOrder,
}

impl<'a> Reading<'a> {
    /// The readings that the options allow, the likeliest first.
    fn all(bytes: &'a [u8], types: &[SampleType], usual: ByteOrder, options: &ReadOptions) -> Vec<Self> {
        let unusual = if usual == ByteOrder::Little { ByteOrder::Big } else { ByteOrder::Little };
        let orders = options.byte_order.map_or(vec![usual, unusual], |order| vec![order]);
        let readings = |&sample_type| orders.iter().map(move |&order| Self { bytes, sample_type, order });
        types.iter().flat_map(readings).collect()
    }

    fn count(&self) -> usize {
        self.bytes.len() / self.sample_type.bytes()
    }

    /// The stated size, or else a square, if it uses every byte.
    fn fit(&self, stated: Option<[u64; 2]>) -> Option<[u64; 2]> {
        let size = stated.unwrap_or([self.count().isqrt() as u64; 2]);
        (self.length_of(size) == self.bytes.len() as u128).then_some(size)
    }

    fn length_of(&self, [width, height]: [u64; 2]) -> u128 {
        u128::from(width) * u128::from(height) * self.sample_type.bytes() as u128
    }

    fn convert(&self, first: usize, heights: &mut [f32]) {
        self.sample_type.convert(&self.bytes[first * self.sample_type.bytes()..], self.order, 1, heights);
    }

    fn sample(&self, at: usize) -> f64 {
        let mut height = [0.0];
        self.convert(at, &mut height);
        height[0].into()
    }

    fn probes(&self, lag: usize) -> impl Iterator<Item = usize> + use<> {
        let room = self.count().saturating_sub(lag) as u64;
        // A large prime stride spreads the probes over rows and columns alike.
        (0..room.min(PROBES as u64)).map(move |probe| (probe * 2_654_435_761 % room) as usize)
    }

    /// The mean difference between samples `lag` apart, leaving out voids and nonsense.
    fn roughness(&self, lag: usize) -> f64 {
        let pairs = self.probes(lag).map(|at| [self.sample(at), self.sample(at + lag)]);
        let steps = pairs.filter(|pair| pair.iter().all(|&at| is_height(at))).map(|[a, b]| (a - b).abs());
        let (sum, count) = steps.fold((0.0, 0.0), |(sum, count), step| (sum + step, count + 1.0));
        sum / f64::max(count, 1.0)
    }

    /// Near 0 for land, and 1 or more for noise.
    fn noise(&self) -> f64 {
        let is_nonsense = |at: f64| !is_height(at) && at.abs() < 3.4e38 && at != SRTM_VOID;
        let nonsense = self.probes(0).filter(|&at| is_nonsense(self.sample(at))).count();
        let far_apart = self.roughness(self.count() * 3 / 8).max(f64::MIN_POSITIVE);
        (self.roughness(1) / far_apart).min(1.0)
            + 10.0 * nonsense as f64 / self.probes(0).count().max(1) as f64
    }

    /// The size at which each row clearly continues the one above, if there is one.
    fn lined_up_size(&self) -> Option<[u64; 2]> {
        let count = self.count();
        let widths = (8..=(count / 8).min(65_536)).filter(|&width| count.is_multiple_of(width));
        let (roughness, width) =
            widths.map(|width| (self.roughness(width), width)).min_by(|a, b| a.0.total_cmp(&b.0))?;
        let is_clear = roughness < self.roughness(width - 3).min(self.roughness(width + 3));
        is_clear.then_some([width as u64, (count / width) as u64])
    }

    /// A download may stop at a length that happens to be square. A true tile divides its degree into whole
    /// seconds or parts of one, and its rows line up at its own width better than at a usual one.
    fn is_whole_tile(&self, width: usize) -> bool {
        let cells = width.saturating_sub(1);
        let is_cut_from =
            |usual: usize| usual < self.count() && self.roughness(usual) < CLEARLY * self.roughness(width);
        cells >= 60
            && (3600_usize.is_multiple_of(cells) || cells.is_multiple_of(3600))
            && !SRTM_WIDTHS.into_iter().any(is_cut_from)
    }

    fn warning(&self, [width, height]: [u64; 2]) -> String {
        let order = if self.order == ByteOrder::Little { "little" } else { "big" };
        let samples = match self.sample_type {
            SampleType::U8 => "bytes".into(),
            SampleType::F32 => format!("{order}-endian 32-bit floats"),
            _ => format!("{order}-endian 16-bit integers"),
        };
        format!("The file has no header and was read as {width} x {height} {samples}.")
    }

    fn rows<'r>(
        &self,
        size: [u64; 2],
        description: Description,
        request: &Request<'r, '_>,
    ) -> Result<Rows<'r>, FormatError> {
        let mut rows = Rows::new(size, description, request)?;
        let mut heights = vec![0.0; size[0] as usize];
        for first in (0..self.count()).step_by(heights.len()) {
            self.convert(first, &mut heights);
            rows.push(&mut heights)?;
        }
        Ok(rows)
    }
}

/// Floats read in the wrong order are mostly tiny or huge.
fn is_height(value: f64) -> bool {
    value == 0.0 || ((1e-20..1e9).contains(&value.abs()) && value != SRTM_VOID)
}

fn smoothest<'r, 'a>(readings: impl IntoIterator<Item = &'r Reading<'a>>) -> Option<&'r Reading<'a>> {
    let judged = readings.into_iter().map(|reading| (reading.noise(), reading));
    judged
        .reduce(|best, next| if next.0 < CLEARLY * best.0 { next } else { best })
        .map(|(_, reading)| reading)
}

/// A file that is not square cannot be told from one that was cut short, so its size is only suggested.
fn misfit(readings: &[Reading], stated: Option<[u64; 2]>) -> FormatError {
    let Some(best) = smoothest(readings) else { return FormatError::Unknown };
    let length = best.bytes.len();
    let problem = match stated {
        Some(size @ [width, height]) => format!(
            "the file has {length} bytes, but {width} x {height} samples of {} bits need {}: it is truncated, or that size is wrong",
            8 * best.sample_type.bytes(),
            best.length_of(size),
        ),
        None => {
            format!("{length} bytes do not make a square grid: the file is truncated, or it needs a raw size")
        }
    };
    FormatError::Options(match best.lined_up_size().filter(|&size| best.fit(Some(size)).is_some()) {
        Some([width, height]) => format!("{problem} (its rows line up at {width}x{height})"),
        None => problem,
    })
}

/// The last `245x270` in a name.
fn size_in_name(name: &str) -> Option<[u64; 2]> {
    let name = name.to_ascii_lowercase();
    name.rmatch_indices('x').find_map(|(at, _)| {
        let is_other = |letter: char| !letter.is_ascii_digit();
        let sides = [name[..at].rsplit(is_other).next()?, name[at + 1..].split(is_other).next()?];
        // Small numbers, as in `tile_2x3`, count tiles.
        let [width, height] = sides.map(|side| side.parse::<u32>().ok().filter(|&side| side >= 16));
        Some([width?.into(), height?.into()])
    })
}

/// The longitude and latitude of the `N44W072` in a name.
fn south_west_in_name(name: &str) -> Option<[f64; 2]> {
    let degrees = |text: &[u8], [positive, negative]: [u8; 2], limit: f64| {
        let sign = [(positive, 1.0), (negative, -1.0)].into_iter().find(|side| side.0 == text[0])?.1;
        let value = sign * f64::from(str::from_utf8(&text[1..]).ok()?.parse::<u8>().ok()?);
        (-limit..limit).contains(&value).then_some(value)
    };
    let name = name.to_ascii_uppercase();
    let mut windows = name.as_bytes().windows(7).rev();
    windows.find_map(|text| Some([degrees(&text[3..], *b"EW", 180.0)?, degrees(&text[..3], *b"NS", 90.0)?]))
}
