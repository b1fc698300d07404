//! What is asked of the tracer, and how a large picture is cut into sheets.

/// One traced picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RenderSettings {
    pub size: [u32; 2],
    /// The left, top, width and height of the part that is traced.
    pub region: [u32; 4],
    /// The most for a pixel.
    pub samples: u32,
    /// The most rays in a path, the eye's included.
    pub depth: u32,
    /// Whether it shows the whole sphere, by longitude and latitude.
    pub is_all_round: bool,
    pub is_denoised: bool,
    /// Whether smooth parts stop early.
    pub is_adaptive: bool,
    /// The distance that is sharp.
    pub focus: f32,
    pub clay: Option<Clay>,
    /// The most pixels that are traced together; fewer save memory.
    pub sheet_pixels: u32,
    /// Whether a sample that is not finite counts as black. Tests turn this off, to see such samples.
    pub drops_nan: bool,
}

/// A study of form: grey, faceted land under an even sky, without air, water, plants or a surround.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clay {
    pub albedo: f32,
    /// Radiance.
    pub sky: [f32; 3],
    /// Irradiance.
    pub sun: f32,
}

impl Default for Clay {
    fn default() -> Self {
        Self { albedo: 0.5, sky: [0.2, 0.3, 0.5], sun: 5.0 }
    }
}

/// A rectangle of the picture that is traced at one time.
#[derive(Clone, Copy)]
pub(super) struct Sheet {
    pub corner: [u32; 2],
    pub size: [u32; 2],
    /// The left, top, width and height of what is kept. The rest is there for the denoiser to look at.
    pub kept: [u32; 4],
}

impl RenderSettings {
    pub const LONGEST_SIDE: u32 = 16_384;
    pub const MOST_SAMPLES: u32 = 1 << 20;
    /// As far as the denoiser looks, and a whole number of the blocks that stop together.
    const MARGIN: u32 = 16;

    pub fn of(size: [u32; 2], samples: u32) -> Self {
        Self {
            size,
            region: [0, 0, size[0], size[1]],
            samples,
            depth: 8,
            is_all_round: false,
            is_denoised: true,
            is_adaptive: true,
            focus: 1.0,
            clay: None,
            sheet_pixels: 2_600_000,
            drops_nan: true,
        }
    }

    /// Why it cannot be traced, if it cannot.
    pub fn fault(&self) -> Option<String> {
        let ([width, height], [left, top, across, down]) = (self.size, self.region);
        let fits = |start: u32, length: u32, side: u32| length > 0 && start.saturating_add(length) <= side;
        Some(match () {
            () if !self.size.iter().all(|side| (1..=Self::LONGEST_SIDE).contains(side)) => {
                format!(
                    "a traced picture cannot be {width}x{height}; each side takes 1 to {}",
                    Self::LONGEST_SIDE
                )
            }
            () if !(1..=Self::MOST_SAMPLES).contains(&self.samples) => {
                format!("a pixel cannot have {} samples; it takes 1 to {}", self.samples, Self::MOST_SAMPLES)
            }
            () if !(2..=32).contains(&self.depth) => {
                format!("a path cannot have {} rays; it takes 2 to 32", self.depth)
            }
            () if !fits(left, across, width) || !fits(top, down, height) => {
                format!("the region {across}x{down} at {left},{top} does not lie within {width}x{height}")
            }
            () => return None,
        })
    }

    pub(super) fn sheets(&self) -> Vec<Sheet> {
        let [left, top, width, height] = self.region;
        let side = self.sheet_pixels.isqrt().max(5 * Self::MARGIN) - 4 * Self::MARGIN;
        let is_small = u64::from(width + 4 * Self::MARGIN) * u64::from(height + 4 * Self::MARGIN)
            <= self.sheet_pixels.into();
        let cuts = |start: u32, length: u32| {
            let step = if is_small { length } else { length.div_ceil(length.div_ceil(side)) };
            (start..start + length)
                .step_by(step as usize)
                .map(move |from| (from, step.min(start + length - from)))
        };
        let sheet = |(left, width): (u32, u32), (top, height): (u32, u32)| {
            let corner =
                [left, top].map(|start: u32| (start / Self::MARGIN).saturating_sub(1) * Self::MARGIN);
            let end = |axis: usize| {
                ([left + width, top + height][axis] + Self::MARGIN)
                    .next_multiple_of(Self::MARGIN)
                    .min(self.size[axis])
            };
            Sheet { corner, size: [end(0) - corner[0], end(1) - corner[1]], kept: [left, top, width, height] }
        };
        cuts(top, height)
            .flat_map(|rows| cuts(left, width).map(move |columns| sheet(columns, rows)))
            .collect()
    }
}
