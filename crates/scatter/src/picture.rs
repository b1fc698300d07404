//! A layout seen from above, north up, over the shaded surface.

use glam::{DVec2, DVec3, UVec2, Vec3Swizzles};

use crate::{Audit, Fault, Point, Surface};

const PAPER: DVec3 = DVec3::new(250.0, 249.0, 246.0);
const GROUND: DVec3 = DVec3::new(226.0, 222.0, 208.0);
const SOUND: DVec3 = DVec3::new(32.0, 74.0, 58.0);
/// From the north-west, as on a map.
const LIGHT: DVec3 = DVec3::new(-0.5, std::f64::consts::FRAC_1_SQRT_2, -0.5);
/// Pixels around the drawing.
const MARGIN: f64 = 12.0;

/// Pixels row by row from the top.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// Pixels in a row.
    pub width: u32,
    /// Rows.
    pub height: u32,
    /// Opaque sRGB, four bytes a pixel.
    pub rgba: Vec<u8>,
}

/// Draws sound points as dark green dots, and offenders larger, in the colour of their gravest fault.
/// `side` is the longer side in pixels, and is kept between 64 and 8192.
pub fn picture(surface: &Surface, points: &[Point], report: &Audit, side: u32) -> Picture {
    let plan = |point: &Point| point.position.xz().as_dvec2();
    let bounds = surface.bounds.map(|corner| corner.xz());
    let [low, high] = points.iter().map(plan).fold(bounds, |[low, high], at| [low.min(at), high.max(at)]);
    let scale = (f64::from(side.clamp(64, 8192)) - 2.0 * MARGIN) / (high - low).max_element();
    let size = ((high - low) * scale + 2.0 * MARGIN).round().as_uvec2();
    let mut canvas = Plot { size, low, scale, pixels: vec![opaque(PAPER); size.element_product() as usize] };
    canvas.shade(surface);
    let gap = report.neighbours.as_ref().map_or(f64::INFINITY, |neighbours| neighbours.median);
    let radius = (0.3 * gap * scale).clamp(0.4, 3.0);
    points.iter().for_each(|point| canvas.dot(plan(point), radius, SOUND));
    for fault in Fault::ALL.into_iter().rev() {
        // A few offenders must stand out in a crowd; many must not bury it.
        let marked = radius + if report.with_fault(fault).nth(500).is_none() { 2.5 } else { 0.5 };
        for point in report.with_fault(fault).filter_map(|index| points.get(index)) {
            canvas.dot(plan(point), marked, fault.colour().map(f64::from).into());
        }
    }
    Picture { width: size.x, height: size.y, rgba: canvas.pixels.into_flattened() }
}

struct Plot {
    size: UVec2,
    low: DVec2,
    /// Pixels in a metre.
    scale: f64,
    pixels: Vec<[u8; 4]>,
}

impl Plot {
    /// The index and world position of each pixel whose centre lies in a box.
    fn pixels_in(&self, [from, to]: [DVec2; 2]) -> impl Iterator<Item = (usize, DVec2)> + use<> {
        let Self { size, low, scale, .. } = *self;
        let [first, end] = [from, to].map(|at| ((at - low) * scale + MARGIN + 0.5).as_uvec2().min(size));
        let pixels =
            (first.y..end.y).flat_map(move |row| (first.x..end.x).map(move |at| UVec2::new(at, row)));
        pixels.map(move |at| ((at.y * size.x + at.x) as usize, low + (at.as_dvec2() + 0.5 - MARGIN) / scale))
    }

    fn shade(&mut self, surface: &Surface) {
        let mut tops = vec![f32::NEG_INFINITY; self.pixels.len()];
        for triangle in (0..surface.triangles()).map(|index| surface.triangle(index)) {
            for (pixel, at) in self.pixels_in(triangle.bounds().map(|corner| corner.xz())) {
                if let Some(height) = triangle.height_at(at).filter(|&height| height as f32 > tops[pixel]) {
                    let normal = triangle.normal();
                    let lit = (normal.dot(LIGHT) * normal.y.signum()).max(0.0);
                    (tops[pixel], self.pixels[pixel]) = (height as f32, opaque(GROUND * (0.62 + 0.42 * lit)));
                }
            }
        }
    }

    fn dot(&mut self, centre: DVec2, radius: f64, colour: DVec3) {
        let reach = (radius + 0.5) / self.scale;
        for (pixel, at) in self.pixels_in([centre - reach, centre + reach]) {
            let cover = ((reach - at.distance(centre)) * self.scale).clamp(0.0, 1.0);
            let [red, green, blue, _] = self.pixels[pixel].map(f64::from);
            self.pixels[pixel] = opaque(DVec3::new(red, green, blue).lerp(colour, cover));
        }
    }
}

fn opaque(colour: DVec3) -> [u8; 4] {
    (colour + 0.5).extend(255.0).to_array().map(|channel| channel as u8)
}
