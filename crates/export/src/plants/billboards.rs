//! Pictures of whole plants, which stand in for them from afar.

use burysu_geometry::{Texturing, Wrap, bleed};
use burysu_tasks::parallel;
use glam::{Mat3, Vec2, Vec3, Vec3Swizzles, Vec4};

use super::batch::{ModelForm, PlantBatch};
use super::wild::CUT_OUT;
use crate::maps::normal_levels;
use crate::picture::{Picture, srgb};
use crate::shape::{ExportMesh, Part, bounds};

/// Each plant is seen from so many degrees above. `billboard.gdshader` has the same.
const ELEVATIONS: [f32; 3] = [0.0, 35.0, 75.0];
/// Views to a row.
const COLUMNS: usize = 12;
/// Samples along a side of a pixel.
const SAMPLES: usize = 2;

/// The views of every wild plant, in the order of the batches.
pub(crate) struct Billboards {
    /// sRGB, and the share that is covered.
    pub colours: Picture,
    /// The normal's x and y, with y up and z towards the eye; and the share of the sky that is seen.
    pub shading: Picture,
    /// Views across and down.
    pub grid: [usize; 2],
    /// One for each batch, if it is of plants.
    pub frames: Vec<Option<Frame>>,
}

/// An upright cylinder round a plant, which its views just hold.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    /// Its number among those that have views.
    pub number: usize,
    pub middle: f32,
    pub radius: f32,
    pub half_height: f32,
}

impl Frame {
    fn of(number: usize, mesh: &ExportMesh) -> Self {
        let [low, high] = bounds(mesh.positions());
        let radius = mesh.positions().map(|at| at.xz().length()).fold(1e-3, f32::max);
        Self { number, middle: low.y.midpoint(high.y), radius, half_height: (high.y - low.y) * 0.52 + 1e-3 }
    }

    /// Half the width and half the height of a view.
    fn half_view(&self, elevation: f32) -> Vec2 {
        let (sine, cosine) = elevation.to_radians().sin_cos();
        Vec2::new(self.radius, self.half_height * cosine + self.radius * sine)
    }
}

impl Billboards {
    /// Also gives each plant a last level of three cards. `None` if there are no plants.
    pub fn add_to(batches: &mut [PlantBatch], picture_size: u32) -> Option<Self> {
        let side = (picture_size as usize / 16).clamp(32, 128);
        let mut plants = Vec::new();
        let frames = Vec::from_iter(batches.iter().map(|batch| {
            let ModelForm::Plant { pictured, .. } = &batch.model.form else { return None };
            let frame = Frame::of(plants.len(), pictured);
            plants.push((pictured.clone(), frame));
            Some(frame)
        }));
        let views = plants.iter().flat_map(|plant| ELEVATIONS.map(|elevation| (plant, elevation)));
        let views = parallel::map(views, |((mesh, frame), elevation)| view(mesh, frame, elevation, side));
        let grid = [COLUMNS, views.len().div_ceil(COLUMNS)];
        let atlas = |name, which: usize| {
            let mut pixels = vec![[0; 4]; grid[0] * grid[1] * side * side];
            for (number, view) in views.iter().enumerate() {
                for (row, line) in view[which].chunks(side).enumerate() {
                    let first = ((number / COLUMNS * side + row) * COLUMNS + number % COLUMNS) * side;
                    pixels[first..][..side].copy_from_slice(line);
                }
            }
            Picture::png(Some(name), grid.map(|count| (count * side) as u32), pixels)
        };
        let billboards =
            Self { colours: atlas("billboards", 0), shading: atlas("billboards_shading", 1), grid, frames };
        for (batch, frame) in batches.iter_mut().zip(&billboards.frames) {
            batch.model.levels.extend(frame.map(|frame| billboards.cards(&frame)));
        }
        (!views.is_empty()).then_some(billboards)
    }

    /// Two that stand crossed, and one that lies in the crown.
    fn cards(&self, frame: &Frame) -> ExportMesh {
        let mut part = Part {
            pictures: self.colours.clone().into(),
            texturing: Texturing::new(None, [Wrap::Clamp; 2], CUT_OUT),
            is_thin: true,
            ..Part::default()
        };
        for (view, right, up) in [(0, Vec3::X, Vec3::Y), (0, Vec3::Z, Vec3::Y), (2, Vec3::X, Vec3::NEG_Z)] {
            let number = frame.number * ELEVATIONS.len() + view;
            let cell = Vec2::new((number % COLUMNS) as f32, (number / COLUMNS) as f32);
            let half = frame.half_view(ELEVATIONS[view]);
            let first = part.positions.len() as u32;
            for corner in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE] {
                let arm = right * half.x * (2.0 * corner.x - 1.0) + up * half.y * (1.0 - 2.0 * corner.y);
                part.positions.push(Vec3::Y * frame.middle + arm);
                // As a crown's would, which is lit from above whichever card shows.
                part.normals.push(
                    (arm.with_y(0.0).normalize_or_zero() * 0.6 + Vec3::Y + right.cross(up) * 0.3).normalize(),
                );
                part.in_picture.push((cell + corner) / Vec2::new(self.grid[0] as f32, self.grid[1] as f32));
            }
            part.join_rows(first, 2);
        }
        ExportMesh::of_parts([part])
    }
}

/// What shows at one sample.
#[derive(Clone, Copy)]
struct Sample {
    nearness: f32,
    /// With openness in w.
    colour: Vec4,
    normal: Vec3,
}

/// The colours and the shading of one view, each a square.
fn view(mesh: &ExportMesh, frame: &Frame, elevation: f32, side: usize) -> [Vec<[u8; 4]>; 2] {
    let samples = draw(mesh, frame, elevation, side * SAMPLES);
    let pixel = |at: usize| {
        let first = (at / side * side * SAMPLES + at % side) * SAMPLES;
        let own = (0..SAMPLES * SAMPLES)
            .filter_map(|step| samples[first + step / SAMPLES * side * SAMPLES + step % SAMPLES]);
        let (count, colour, normal) = own.fold((0, Vec4::ZERO, Vec3::ZERO), |sum, own| {
            (sum.0 + 1, sum.1 + own.colour, sum.2 + own.normal)
        });
        let (colour, alpha) = (colour / count.max(1) as f32, (count * 255 / (SAMPLES * SAMPLES)) as u8);
        let [x, y, _] = normal_levels(normal.normalize_or(Vec3::Y));
        (srgb(colour.truncate(), alpha), [x, y, (colour.w * 255.0) as u8, alpha])
    };
    let (colours, shading): (Vec<_>, Vec<_>) = (0..side * side).map(pixel).unzip();
    [colours, shading].map(|mut pixels| {
        bleed(&mut pixels);
        pixels
    })
}

fn draw(mesh: &ExportMesh, frame: &Frame, elevation: f32, side: usize) -> Vec<Option<Sample>> {
    let turn = Mat3::from_rotation_x(elevation.to_radians());
    let scale = Vec2::new(0.5, -0.5) / frame.half_view(elevation);
    let mut samples = vec![None::<Sample>; side * side];
    for (part, triangle) in mesh.0.iter().flat_map(|part| part.triangles.iter().map(move |own| (part, own))) {
        let corners = triangle.map(|at| at as usize);
        let seen = corners.map(|at| turn * (part.positions[at] - Vec3::Y * frame.middle));
        let [a, b, c] = seen.map(|at| (at.xy() * scale + 0.5) * side as f32 - 0.5);
        let area = (b - a).perp_dot(c - a);
        let low = a.min(b).min(c).ceil().max(Vec2::ZERO).as_ivec2();
        let high = a.max(b).max(c).floor().min(Vec2::splat(side as f32 - 1.0)).as_ivec2();
        for (row, column) in
            (low.y..=high.y).flat_map(|row| (low.x..=high.x).map(move |column| (row, column)))
        {
            let [a, b, c] = [a, b, c].map(|corner| corner - Vec2::new(column as f32, row as f32));
            let shares = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)) / area;
            let nearness = shares.dot(seen.map(|at| at.z).into());
            let known = &mut samples[row as usize * side + column as usize];
            if !shares.cmpge(Vec3::ZERO).all() || known.is_some_and(|known| known.nearness > nearness) {
                continue;
            }
            let weighted = || corners.into_iter().zip(shares.to_array());
            let place = || weighted().map(|(at, share)| part.in_picture[at] * share).sum();
            let texel = part.pictures.colour.as_ref().map_or(Vec4::ONE, |picture| picture.colour_at(place()));
            if texel.w >= 0.5 {
                let own = |at: usize| part.colours[at].with_w(part.openness[at]);
                *known = Some(Sample {
                    nearness,
                    colour: weighted().map(|(at, share)| own(at) * share).sum::<Vec4>() * texel.with_w(1.0),
                    normal: weighted().map(|(at, share)| part.normals[at] * share).sum(),
                });
            }
        }
    }
    samples
}
