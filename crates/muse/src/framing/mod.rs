//! Picks a viewpoint from the land itself, since every seed puts the mountains somewhere else.
//!
//! `top`, `map`, `overview` and `portrait` are geometry: they choose a heading across the light, and back away until
//! the land fits. `scenic` is a search: from each of a grid of stations a `viewshed` is walked all round, every heading
//! is scored as a photographer would judge it, and the best one wins. `standing` does the same for `eye_level`, with an
//! `outlook` that judges a view from the ground.
//!
//! A `found` shot is composed for one of the `subjects`: the `search` tries standpoints round it, and judges the
//! `picture` that each gives of the `scenery`.
//!
//! A script names only its shot, and must find the same view on every machine. That is why views from the air work on
//! the CPU's sketch of the land, and all take their angles from `libm`.

mod finder;
mod landscape;
mod outlook;
mod picture;
mod scenery;
mod search;
mod standing;
mod subjects;
mod viewshed;

use burysu_scene::{
    BLOCK_THICKNESS, Camera, Datum, Document, Edge, Generator, LandformShape, Shot, Source, Terrain,
    direction,
};
use burysu_terrain::Heightfield;
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::environment::PlantCover;
pub(crate) use finder::Finder;
use landscape::{ASPECT, Landscape};
pub(crate) use standing::{Facing, STANDING_REACH, view_from};
pub(crate) use subjects::recipe;
use viewshed::{BEARINGS, Viewshed};

/// Stations along a side of the map. The search takes time with the square of this.
const STATIONS: u32 = 15;
/// The heights tried for a scenic shot, as shares of the relief: low enough that the peaks still stand over the eye.
const SCENIC_CLEARANCES: [f32; 3] = [0.06, 0.16, 0.3];

/// What makes the land the place that it is. When this changes, the old viewpoint means nothing.
#[derive(PartialEq)]
pub(crate) struct LandIdentity {
    seed: Option<(u32, Generator)>,
    size: f32,
    shape: LandformShape,
    edge: Edge,
    source: Option<Source>,
}

impl LandIdentity {
    pub fn of(Terrain { basis, landform, surround, source, .. }: &Terrain) -> Self {
        Self {
            seed: source.is_none().then_some((basis.seed, basis.generator)),
            size: basis.size,
            shape: landform.shape,
            edge: surround.edge,
            source: source.clone().map(|source| Source { altitudes: None, ..source }),
        }
    }
}

/// The camera for the document's shot.
pub(crate) fn frame(
    document: &Document,
    field: &Heightfield,
    datum: Datum,
    plants: Option<&PlantCover>,
) -> Camera {
    let land = Landscape::of(document, field, datum, plants);
    let camera = *document.camera();
    let steepness = (land.relief / land.size).min(1.0);
    // The steeper the land beyond the map, the higher the view that clears it.
    let downward = if land.is_block { -30.0 } else { -28.0 - 25.0 * steepness };
    let framed = match camera.shot {
        Shot::Top => top(&land, camera),
        Shot::Map => top(&land, camera).holding(field.grid.extent() * 0.5),
        // The picture fits it afresh, and needs only the corner that it is seen from.
        Shot::Isometric => {
            let corner = (open_heading(&land) / 90.0).floor() * 90.0 + 45.0;
            Camera { heading: corner, ..overview(&land, camera, -35.26) }
        }
        Shot::Overview => overview(&land, camera, downward),
        // There is no standing back inside a piece of one mountainside.
        Shot::Scenic | Shot::Portrait if steepness > 0.5 && !land.is_block => {
            overview(&land, camera, downward)
        }
        Shot::Scenic if land.is_block => overview(&land, camera, -30.0),
        Shot::Portrait if land.is_block => overview(&land, camera, -18.0),
        Shot::Portrait => portrait(&land, camera),
        Shot::EyeLevel => standing::eye_level(&land, camera),
        Shot::Scenic | Shot::Free | Shot::Found => {
            composed(&land, camera, &SCENIC_CLEARANCES.map(|share| share * land.relief.max(land.depth * 0.1)))
        }
    };
    let rounded = |value: f32| (value * 100.0).round() / 100.0;
    Camera {
        heading: rounded(framed.heading),
        pitch: rounded(framed.pitch),
        reach: rounded(framed.reach).max(0.1),
        ..framed.at(framed.eye().map(rounded))
    }
}

fn top(land: &Landscape, camera: Camera) -> Camera {
    let reach = (land.field.grid.extent() * 0.5 / camera.half_view(ASPECT)).max_element();
    Camera { heading: 0.0, pitch: -90.0, reach, ..camera.at(Vec3::Y * (land.floor + land.relief + reach)) }
}

/// The bearing that looks over the lowest near ground, and across the light.
fn open_heading(land: &Landscape) -> f32 {
    let score = |heading: f32| {
        let along = direction(heading, 0.0);
        let along = Vec2::new(along.x, along.z) * land.field.grid.extent();
        let rise: f32 = (1..=8)
            .map(|step| along * step as f32 / 18.0)
            .map(|at| land.surface(at) - land.surface(-at))
            .sum();
        // Facing north breaks ties, so that real land looks as it does on a map.
        land.side_light(heading) + 0.25 * rise / land.relief - 0.3 * direction(heading, 0.0).z
    };
    let headings = (0..24).map(|step| step as f32 * 15.0);
    headings.max_by(|a, b| score(*a).total_cmp(&score(*b))).unwrap_or_default()
}

/// Comes as near as it can with the land in the frame. Land that runs on beyond the map may lose its corners
/// and its open sea.
fn overview(land: &Landscape, camera: Camera, pitch: f32) -> Camera {
    let camera = Camera { heading: open_heading(land), pitch, ..camera };
    let grid = land.field.grid;
    let half_view = camera.half_view(ASPECT) * 0.9;
    let places = grid.positions();
    let middle = places.clone().filter(|place| (place / grid.extent()).length() < 0.48);
    let dry = middle.clone().filter(|&place| land.field.height(place) >= land.floor);
    let kept = match () {
        () if land.is_block => Vec::from_iter(places),
        () if dry.clone().count() * 20 > grid.samples() => dry.collect(),
        () => middle.collect(),
    };
    let points = Vec::from_iter(kept.into_iter().flat_map(|place| {
        let foot = land.floor - if land.is_block { land.size * BLOCK_THICKNESS } else { 0.0 };
        [land.surface(place), foot].map(|y| Vec3::new(place.x, y, place.y))
    }));
    // Where the two sides of the view meet along an axis, when each touches the land: across it, and how far back.
    let apex = |axis: Vec3, slope: f32| {
        let [one, other] = [axis, -axis].map(|outward| {
            points.iter().map(|point| point.dot(outward - camera.forward() * slope)).fold(f32::MIN, f32::max)
        });
        (axis * (one - other) * 0.5, (one + other) * 0.5 / slope)
    };
    let across = apex(camera.right(), half_view.x);
    let upward = apex(camera.up(), half_view.y);
    let mut eye = across.0 + upward.0 - camera.forward() * across.1.max(upward.1);
    if !land.is_block {
        // A wide lens comes close, where the land beyond the map may be as high as any on it.
        eye -= camera.forward() * ((land.floor + land.relief * 1.5 - eye.y) / -camera.forward().y).max(0.0);
    }
    let middle = Vec3::Y * (land.floor + land.relief * 0.25);
    Camera { reach: (middle - eye).dot(camera.forward()), ..camera.at(eye) }
}

/// Looks at the middle of the map from beyond its edge, low enough to show the sky.
fn portrait(land: &Landscape, camera: Camera) -> Camera {
    let pitch = (land.relief / land.size * 150.0 - 25.0).clamp(-19.0, -2.0);
    let reach = land.size * 0.6 + land.relief;
    let camera = Camera { heading: open_heading(land), pitch, reach, ..camera };
    let mut eye = Vec3::Y * (land.floor + land.relief * 0.25) - camera.forward() * reach;
    // The land beyond the map is not built yet, but is about as high as the map's rim.
    let rim = (0..64).map(|step| direction(step as f32 * 360.0 / 64.0, 0.0).xz());
    let rim = rim.map(|way| land.surface(way / way.abs().max_element() * land.field.grid.extent() * 0.48));
    eye.y = eye.y.max(land.floor + (rim.fold(land.floor, f32::max) - land.floor) * 1.5);
    // A summit near the top edge would be cut by a wider frame.
    let summit = libm::atanf((land.floor + land.relief - eye.y) / reach - camera.half_view(ASPECT).y * 0.4);
    let horizon = libm::atanf(camera.half_view(ASPECT).y * -0.74);
    let middle = libm::atanf((land.floor + land.relief * 0.25 - eye.y) / reach).to_degrees();
    Camera { pitch: pitch.min(middle).max(summit.max(horizon).to_degrees()), ..camera.at(eye) }
}

/// Tries stations all over the map, each at these heights above the ground, and keeps the best view.
fn composed(land: &Landscape, camera: Camera, clearances: &[f32]) -> Camera {
    let half_view = camera.half_view(ASPECT);
    let mut best = (f32::MIN, camera);
    for station in 0..STATIONS * STATIONS {
        let cell = Vec2::new((station % STATIONS) as f32, (station / STATIONS) as f32);
        let position = (cell / (STATIONS - 1) as f32 - 0.5) * 0.94 * land.field.grid.extent();
        for clearance in clearances {
            let eye = Vec3::new(position.x, land.surface(position) + clearance, position.y);
            let viewshed = Viewshed::from(land, eye, half_view);
            for bearing in 0..BEARINGS {
                let view = viewshed.view(land, bearing);
                if view.score > best.0 {
                    best = (
                        view.score,
                        Camera {
                            heading: view.heading,
                            pitch: view.pitch,
                            reach: view.reach,
                            ..camera.at(eye)
                        },
                    );
                }
            }
        }
    }
    best.1
}
