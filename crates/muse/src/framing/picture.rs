//! What one camera would show, and how good a picture of its subject that is.
//!
//! A few columns of the frame are walked outward from the eye. Whatever rises above all that came before is seen, and
//! fills a span of its column. The skyline then decides the pitch, and the spans within the frame are scored.

use burysu_scene::{Camera, Subject, direction};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::landscape::ASPECT;
use super::outlook::CLOSED_WOOD;
use super::scenery::{CLIFF, CLOUD, GRASS, Kinds, LAND, RIVER, SAND, SEA, Scenery, WATER, WOOD};
use super::subjects::{Recipe, Target, recipe};
use crate::environment::TallPlant;

/// Of what a recipe asks for. With less, one would not say that a picture shows its subject.
pub(super) const LEAST_SHOWN: f32 = 0.12;

// The weights of a picture's score. They are a matter of taste.
const SUBJECT: f32 = 11.0;
const SECOND_SUBJECT: f32 = 5.0;
/// For something at each of several distances.
const DEPTH: f32 = 2.0;
/// For water and woods, which are drawn best.
const FAVOURITES: f32 = 1.5;
const LIGHT: f32 = 1.5;
const SUNLIT: f32 = 2.5;
/// Against open ground that is so near that it shows little detail.
const BLANK: f32 = 5.0;
/// Against ground or trees that rise before the face.
const WALL: f32 = 12.0;
/// Against land that runs out of the top of the frame.
const CROPPED: f32 = 5.0;
/// Against looking out of the map.
const OFF_MAP: f32 = 3.0;
/// Against a summit or a horizon in the very middle.
const CENTRED: f32 = 0.8;
/// Against plants and crags that are in the way.
const CLUTTER: f32 = 12.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Precision {
    /// On the terrain's samples.
    Rough,
    /// In shorter steps, and on the true ground close by.
    Fine,
}

pub(super) struct Picture {
    pub camera: Camera,
    pub target: Target,
    pub score: f32,
    /// How much of its subject it shows; 1 is all that the recipe asks for.
    pub shown: f32,
}

/// One thing that a column shows. Its edges are the tangents of their angles above the horizon.
struct Span {
    edges: [f32; 2],
    point: Vec3,
    distance: f32,
    kinds: Kinds,
}

#[derive(Default)]
struct Column {
    spans: Vec<Span>,
    skyline: f32,
    /// How far the land beyond the map, which is unknown, is likely to show.
    off_map: f32,
}

impl Column {
    /// `along` is a metre ahead, and so far to the side. It is walked as far as `reach`.
    fn walk(scenery: &Scenery, camera: &Camera, along: Vec2, precision: Precision, reach: f32) -> Self {
        /// Metres within which the relief between the samples matters.
        const CLOSE: f32 = 70.0;
        let (land, eye) = (&scenery.land, camera.eye());
        let (growth, least, most) =
            if precision == Precision::Fine { (0.06, 1.5, 0.01) } else { (0.12, 4.0, 0.025) };
        let is_inside = camera.subject == Subject::Wood;
        let mut column = Self { skyline: -1.0, ..Self::default() };
        let mut distance = 0.0;
        while distance < reach {
            distance += (distance * growth + least).min(land.size * most);
            let place = eye.xz() + along * distance;
            let is_beyond = !land.field.grid.contains(place) && place.dot(along) > 0.0;
            let is_near = distance < CLOSE;
            let is_close = is_near && precision == Precision::Fine;
            let has_trees = !is_inside && distance > 6.0 && land.woods(place) > CLOSED_WOOD;
            let trees = if has_trees { land.tree_height } else { 0.0 };
            let cloud = scenery.stratus.map(|[_, top]| top).filter(|&top| top < eye.y).unwrap_or(f32::MIN);
            let highest = (land.surface(place) + trees).max(cloud);
            // Most of the land is hidden, and needs no closer look.
            if !is_beyond && !is_near && (highest + 3.0 - eye.y) / distance < column.skyline {
                continue;
            }
            let (mut y, mut kinds) = scenery.surface(place, is_close);
            if kinds == LAND {
                kinds = scenery.cover(place, y);
                let is_bank =
                    has_trees && scenery.waters.river_near(place).is_some_and(|(outside, _)| outside < 3.0);
                y += if is_bank { 0.0 } else { trees };
            }
            if kinds & CLIFF != 0 && distance < 2.0 * CLOSE {
                y += scenery.crags;
            }
            if y < cloud {
                (y, kinds) = (cloud, CLOUD);
            }
            // Peaks show through a broken layer.
            if scenery.sky.stratus > 0.6 && scenery.stratus.is_some_and(|[base, _]| eye.y < base && y > base)
            {
                break;
            }
            // The sea and the cloud run on to the horizon.
            let is_endless = is_beyond && kinds & (SEA | CLOUD) != 0;
            let top = if is_endless { 0.0 } else { (y - eye.y) / distance };
            if top > column.skyline {
                column.spans.push(Span {
                    edges: [column.skyline, top],
                    point: Vec3::new(place.x, y, place.y),
                    distance,
                    kinds,
                });
                column.skyline = top;
            }
            if is_beyond {
                let is_open = !is_endless && column.skyline < 0.03;
                column.off_map = f32::from(is_open) * (1.0 - distance / (0.6 * land.size)).max(0.0);
                // That land reaches about to the horizon.
                column.skyline = column.skyline.max(0.0);
                break;
            }
        }
        column
    }
}

/// Shares of a frame.
#[derive(Default)]
struct Tally {
    subject: f32,
    second: f32,
    land: f32,
    water: f32,
    woods: f32,
    sunlit: f32,
    blank: f32,
    wall: f32,
    /// By distance, each three times as far as the last.
    bands: [f32; 6],
    /// Not a share: the ridges in a column that stand before other land.
    layers: f32,
}

impl Picture {
    /// It chooses the camera's pitch. There is none if a single subject is hidden.
    pub fn taken(
        scenery: &Scenery,
        own: &Recipe,
        camera: Camera,
        target: Target,
        precision: Precision,
        plants: &[TallPlant],
    ) -> Option<Self> {
        let (land, eye, half) = (&scenery.land, camera.eye(), camera.half_view(ASPECT));
        let (ahead, right) = (direction(camera.heading, 0.0).xz(), camera.right().xz());
        let to_target = target.point - eye;
        let depth = to_target.xz().dot(ahead).max(0.1);
        // Across the frame from -1 to 1, and as a tangent.
        let aim = Vec2::new(to_target.xz().dot(right) / half.x, to_target.y) / depth;
        let is_inside = camera.subject == Subject::Wood;
        let single = (target.size > 0.0).then(|| seen_of(scenery, &camera, &target, precision));
        if single.is_some_and(|seen| seen == 0.0 || aim.x.abs() > 0.5) {
            return None;
        }

        let count = if precision == Precision::Fine { 16 } else { 10 };
        let across = |index: usize| (index as f32 + 0.5) / count as f32 * 2.0 - 1.0;
        let reach = if is_inside { 150.0 } else { 2.0 * land.size };
        let columns = Vec::from_iter((0..count).map(|index| {
            Column::walk(scenery, &camera, ahead + right * across(index) * half.x, precision, reach)
        }));
        let mean = |of: &dyn Fn(&Column) -> f32| columns.iter().map(of).sum::<f32>() / count as f32;
        let skyline = mean(&|column| column.skyline);
        let (top_column, highest) = columns
            .iter()
            .map(|column| column.skyline)
            .enumerate()
            .max_by(|one, other| one.1.total_cmp(&other.1))?;

        let height = 2.0 * half.y;
        let sky =
            if matches!(camera.with, Subject::Sky | Subject::Sun) { own.sky.max(0.52) } else { own.sky };
        let middle = match single {
            Some(_) => aim.y + 0.04 * height,
            None if is_inside => skyline.min(0.25) + 0.14 * height,
            None => {
                let top = (skyline + sky * height).max(highest + 0.12 * height);
                // What lies low stays in the frame, even if the skyline then does not.
                let lowest = if own.kinds & (WATER | SAND | GRASS) != 0 {
                    aim.y.min(0.0) + 0.27 * height
                } else {
                    aim.y + 0.4 * height
                };
                (top - half.y).min(lowest)
            }
        };
        let frame = [middle - half.y, middle + half.y];
        let tally = Tally::of(scenery, &camera, own, &columns, frame);

        let enough = |share: f32, wanted: f32| (share / wanted).min(1.0);
        let mut shown = match (single, camera.subject) {
            (Some(seen), _) => {
                let fill = target.size / depth / height;
                seen * enough(fill, 0.36) * enough(0.48, fill)
            }
            (_, Subject::Island) if [0, count - 1].iter().any(|&end| columns[end].skyline > 0.002) => 0.0,
            (_, Subject::Beach | Subject::SeaCliff) => {
                enough(tally.subject, own.share) * enough(tally.water, 0.2)
            }
            _ => enough(tally.subject, own.share),
        };
        let sun = direction(scenery.sky.sun_azimuth, 0.0).xz();
        let sun_in_frame = {
            let rise = if scenery.sky.sun_elevation < -6.0 {
                scenery.sky.moon_elevation
            } else {
                scenery.sky.sun_elevation
            };
            let (aside, up) =
                (sun.dot(right) / sun.dot(ahead).max(1e-3) / half.x, libm::tanf(rise.max(1.0).to_radians()));
            let column = &columns[(((aside + 1.0) * 0.5 * count as f32) as usize).min(count - 1)];
            let is_clear = is_inside || column.skyline < up;
            if aside.abs() > 0.8 {
                0.1 * (1.0 + sun.dot(ahead))
            } else if is_clear && up < frame[1] {
                1.0
            } else {
                0.4
            }
        };
        let second = match camera.with {
            Subject::Any => 0.0,
            Subject::Sun => sun_in_frame,
            Subject::Sky => enough((frame[1] - skyline) / height, 0.5).max(0.0),
            with => enough(tally.second, 0.8 * recipe(with).share).sqrt(),
        };
        if camera.subject == Subject::Sun {
            shown *= sun_in_frame;
        }

        let ends = columns[0].skyline.max(columns[count - 1].skyline);
        let is_far = columns[top_column].spans.last().is_some_and(|span| span.distance > 0.05 * land.size);
        let summit = f32::from(is_far) * enough((highest - ends.midpoint(skyline)) / height, 0.17);
        let is_centred = |offset: f32, width: f32| (1.0 - offset.abs() / width).max(0.0);
        let centred = summit * is_centred(across(top_column), 0.25)
            + enough(tally.water, 0.1) * is_centred(middle / height, 0.08);
        let facing = sun.dot(ahead);
        // Light from behind the camera is flat. Among trees, and at sunset, it is best from ahead.
        let best_facing = if is_inside { 0.55 } else { 0.1 + 0.5 * land.glow };
        let light = 1.0 - (facing - best_facing).powi(2);
        let sunlit = if single.is_some() {
            scenery.sunlight(target.point.xz())
        } else {
            enough(tally.sunlit / tally.land.max(1e-3), 0.6)
        };
        let cropped = f32::from(single.is_none() && !is_inside)
            * mean(&|column| ((column.skyline - frame[1]) / (0.1 * height) + 1.0).clamp(0.0, 1.0));
        let standpoint = match camera.subject {
            Subject::Ridges | Subject::Dunes => 5.0 * enough(eye.y - land.floor, 0.6 * land.relief),
            Subject::Wood | Subject::Meadow => -6.0 * land.slope(eye.xz()),
            // A headland stands against the open sea, and is best seen from the land.
            Subject::SeaCliff => {
                let is_headland = [0, count - 1].iter().any(|&end| columns[end].skyline < 0.002);
                3.0 * (f32::from(is_headland) - f32::from(land.is_under_water(eye.xz())))
            }
            Subject::Waterfall => 2.0 * enough(target.size, 30.0) + 3.0 * enough(target.width, 7.0),
            // A river's bends show from above.
            Subject::River => 3.0 * enough(-to_target.y.min(0.0), 35.0) * enough(tally.subject, 0.03),
            _ => 0.0,
        };
        let score = SUBJECT * shown.midpoint(shown.sqrt())
            + SUBJECT * enough(shown, 2.0 * LEAST_SHOWN)
            + SECOND_SUBJECT * second
            + standpoint
            + DEPTH * tally.bands.iter().map(|&band| enough(band, 0.08)).sum::<f32>() / 4.0
            + own.layers * enough(tally.layers, 4.0)
            + own.summit * summit
            + FAVOURITES * (enough(tally.water, 0.25) + enough(tally.woods, 0.25)) * 0.5
            + LIGHT * light
            + SUNLIT * sunlit * (1.0 - 0.7 * land.glow)
            - BLANK * tally.blank
            - WALL * tally.wall
            - CROPPED * cropped
            - OFF_MAP * mean(&|column| column.off_map)
            - CENTRED * centred
            - CLUTTER * clutter(&camera, frame, depth, single.map(|_| aim.x), plants);
        let pitch = (libm::atanf(middle).to_degrees() * 100.0).round() / 100.0;
        let camera = Camera { pitch, reach: depth.round().max(1.0), ..camera };
        score.is_finite().then_some(Self { camera, target, score, shown })
    }
}

impl Tally {
    fn of(
        scenery: &Scenery,
        camera: &Camera,
        own: &Recipe,
        columns: &[Column],
        [bottom, top]: [f32; 2],
    ) -> Self {
        /// Cells across the frame from which open ground has enough detail.
        const DETAILED: f32 = 90.0;
        let land = &scenery.land;
        let share = 1.0 / columns.len() as f32;
        // A longer lens brings all things nearer.
        let nearness = camera.lens / 36.0;
        let other = recipe(camera.with).kinds;
        let mut tally = Self::default();
        for column in columns {
            let (mut last, mut is_over_sea) = (0.0, false);
            for &Span { edges, point, distance, kinds } in &column.spans {
                let area = (edges[1].min(top) - edges[0].max(bottom)) / (top - bottom) * share;
                if area <= 0.0 {
                    continue;
                }
                let has = |wanted: Kinds| f32::from(kinds & wanted != 0);
                let seen = area / (1.0 + (distance / scenery.visibility(camera.y, point.y)).powi(2));
                let width = distance / nearness;
                is_over_sea |= kinds == SEA;
                // Trees and grass are known from near by, a valley from above, and a river by its length.
                let counts = |subject| match subject {
                    Subject::Trees | Subject::Wood => (350.0 / width).min(1.0),
                    Subject::Valley => ((camera.y - point.y) / (0.35 * land.relief)).clamp(0.0, 1.0),
                    Subject::SeaCliff if !is_over_sea => 0.0,
                    Subject::Cliff | Subject::SeaCliff => (width / 450.0).min(1.0),
                    Subject::Peak => (width / (0.1 * land.size)).min(1.0),
                    Subject::River => (distance / 120.0).clamp(0.2, 1.0),
                    Subject::Ridges => (distance / (0.08 * land.size)).min(1.0),
                    Subject::Meadow => (25.0 / width).min(1.0),
                    _ => 1.0,
                };
                tally.subject += seen * has(own.kinds) * counts(camera.subject);
                tally.second += seen * has(other) * counts(camera.with);
                tally.land += area * has(LAND);
                tally.water += area * has(WATER);
                tally.woods += seen * has(WOOD);
                tally.sunlit += area * has(LAND) * scenery.sunlight(point.xz());
                tally.bands
                    [[20.0, 70.0, 250.0, 800.0, 2500.0].iter().filter(|&&end| distance > end).count()] +=
                    seen;
                tally.layers += share * f32::from(last > 60.0 && distance > 1.3 * last && kinds & LAND != 0);
                last = distance;

                let coarseness = (1.0 - width / (DETAILED * land.field.grid.cell.x).max(500.0)).max(0.0);
                // Blades of grass and ripples of sand are drawn close by, and crags are at their worst.
                let plainness = match () {
                    () if kinds & (WATER | WOOD | CLOUD) != 0 => 0.0,
                    () if kinds & CLIFF != 0 => 1.3,
                    () if kinds & (GRASS | SAND) != 0 && distance < 40.0 => 0.3,
                    () if kinds & (GRASS | SAND) != 0 => 0.6,
                    () => 1.0,
                };
                tally.blank += area * coarseness * plainness;
                tally.wall +=
                    area * has(CLIFF) * (1.0 - width / 90.0).max(0.0) * f32::from(own.kinds != RIVER);
                let is_near_tree = kinds & WOOD != 0 && camera.subject != Subject::Wood;
                if point.y > camera.y || is_near_tree {
                    tally.wall += area * (1.0 - width / 45.0).max(0.0);
                }
            }
        }
        tally
    }
}

/// The share of a single thing, from its foot to its top, that nothing hides.
fn seen_of(scenery: &Scenery, camera: &Camera, target: &Target, precision: Precision) -> f32 {
    let (land, to_target) = (&scenery.land, target.point - camera.eye());
    let distance = to_target.xz().length();
    let steps = if precision == Precision::Fine { 40 } else { 14 };
    let before = (distance - 0.3 * target.size).max(0.0) / distance;
    let line = (1..=steps).map(|step| {
        let share = before * step as f32 / steps as f32;
        let place = camera.eye().xz() + to_target.xz() * share;
        let (y, kinds) = scenery.surface(place, precision == Precision::Fine);
        let is_wooded = kinds == LAND
            && land.woods(place) > CLOSED_WOOD
            && scenery.waters.river_near(place).is_none_or(|(outside, _)| outside > 2.0);
        (y + f32::from(is_wooded) * land.tree_height - camera.y) / share
    });
    ((to_target.y - line.fold(f32::MIN, f32::max)) / target.size + 0.5).clamp(0.0, 1.0)
}

/// The share of the frame that plants hide which stand nearer than `depth`. Those at its sides count for little,
/// and those before a `single` subject, which is so far across the frame, for much.
fn clutter(
    camera: &Camera,
    [bottom, top]: [f32; 2],
    depth: f32,
    single: Option<f32>,
    plants: &[TallPlant],
) -> f32 {
    /// Metres from which a tree in a wood has a bare trunk.
    const TALL: f32 = 11.0;
    let (ahead, right) = (direction(camera.heading, 0.0).xz(), camera.right().xz());
    let half = camera.half_view(ASPECT).x;
    let is_inside = camera.subject == Subject::Wood;
    let hidden = plants.iter().map(|plant| {
        let offset = plant.foot - camera.eye();
        let crown = if is_inside && plant.height > TALL { 0.6 } else { 0.7 + 0.2 * plant.height };
        let radius = crown.max(plant.radius);
        let away = offset.xz().dot(ahead);
        if away < -0.5 * radius || away > 0.92 * depth {
            return 0.0;
        }
        let away = away.max(0.5);
        let [left, right] =
            [-radius, radius].map(|side| ((offset.xz().dot(right) + side) / away / half).clamp(-1.0, 1.0));
        let tall = (((offset.y + plant.height) / away).min(top) - (offset.y / away).max(bottom)).max(0.0)
            / (top - bottom);
        let nearness = match single {
            Some(across) if left < across + 0.15 && right > across - 0.15 => 1.5,
            // A rock shows its facets from much farther than a tree.
            _ if plant.is_rock() => 2.0 * (1.0 - away * half / (25.0 * plant.radius)).max(0.0),
            _ => (1.0 - away * half / if is_inside { 7.0 } else { 35.0 }).max(0.0),
        };
        (right - left) * 0.5 * tall * nearness * (1.0 - 0.8 * left.midpoint(right).abs())
    });
    hidden.sum::<f32>().min(3.0)
}
