//! Finds the river, the stream, the lake, the waterfall and the beach that a walker would mean, and where to stand to see each.

use std::f32::consts::TAU;

use burysu_scene::{EYE_HEIGHT, ObjectId};
use burysu_terrain::{Heightfield, LakeBasin, RiverCourse, RiverPoint, Waters};
use glam::{Vec2, Vec3, Vec3Swizzles};

/// The share of the map's width that is preferred, so that there is land all round what is found.
const SEARCHED: f32 = 0.85;

/// Some water, with a dry place from which it is seen well, and the point to look at from there.
#[derive(Clone, Copy)]
pub(crate) struct WaterView {
    pub point: Vec3,
    pub station: Vec2,
    pub aim: Vec3,
}

/// `name` is `river`, `stream`, `lake` or `waterfall`. Drawn water comes before the land's own.
pub(crate) fn water_view(name: &str, waters: &Waters, field: &Heightfield) -> Option<WaterView> {
    match name {
        "lake" => {
            let lakes = waters.lakes().iter();
            lakes
                .max_by(|one, other| one.id.cmp(&other.id).then(one.area.total_cmp(&other.area)))
                .map(|own| of_lake(own, waters, field))
        }
        "waterfall" => of_waterfall(waters, field),
        _ => of_river(waters, field, name == "stream"),
    }
}

/// The gentlest shore of a sea at `level` that is open towards the wind, which blows from `upwind`.
pub(crate) fn beach(field: &Heightfield, level: f32, upwind: Vec2) -> Option<WaterView> {
    /// In metres: how far over the water one stands, and how far out it should be open.
    const DRY: f32 = 0.5;
    const FETCHES: [f32; 5] = [40.0, 130.0, 400.0, 1100.0, 3000.0];
    let is_wet = |place: Vec2| field.height(place) < level;
    let shores = field.grid.positions().zip(&field.heights).filter_map(|(place, &height)| {
        let seaward = upwind * field.grid.cell.max_element();
        (height > level && is_wet(place + seaward) && is_inland(field, place)).then_some(place)
    });
    let score = |place: Vec2| {
        let open = FETCHES.iter().take_while(|&&metres| is_wet(place + upwind * metres)).count() as f32;
        let depth = level - field.height(place + upwind * 60.0);
        let facing = seaward(field, level, place).dot(upwind);
        open + 8.0 * facing - 12.0 * field.slope(place) - 0.5 * (depth - 2.5).abs().min(8.0)
    };
    let shore = shores.map(|place| (place, score(place))).max_by(|one, other| one.1.total_cmp(&other.1))?.0;
    let inland = (0..200u8).map(|step| shore + upwind * (field.grid.cell.x - 0.5 * f32::from(step)));
    let station = inland.into_iter().find(|&place| field.height(place) > level + DRY).unwrap_or(shore);
    // Aslant, so that the breakers are seen along their crests.
    let aim =
        station + Vec2::from_angle(0.6).rotate(seaward(field, level, station).normalize_or(upwind)) * 25.0;
    Some(WaterView { point: field.point(station), station, aim: Vec3::new(aim.x, level, aim.y) })
}

/// The mean way to the water round a place. It is 0.6 long on a straight shore.
fn seaward(field: &Heightfield, level: f32, place: Vec2) -> Vec2 {
    let ways = (0..16u8).map(|step| Vec2::from_angle(f32::from(step) * TAU / 16.0));
    ways.filter(|way| [25.0, 70.0].iter().all(|metres| field.height(place + way * metres) < level))
        .sum::<Vec2>()
        / 8.0
}

pub(crate) fn drawn_lake_view(id: ObjectId, waters: &Waters, field: &Heightfield) -> Option<WaterView> {
    waters.lakes().iter().find(|lake| lake.id == Some(id)).map(|lake| of_lake(lake, waters, field))
}

fn is_wet(waters: &Waters, field: &Heightfield, place: Vec2) -> bool {
    /// In metres. The true ground may dip this far under the samples, and a bar is no place to stand in a flood.
    const DIP: f32 = 0.35;
    const MARGIN: f32 = 0.3;
    waters
        .lake_near(place)
        .is_some_and(|level| field.height(place) < level + DIP && is_deep_nearby(field, place, level))
        || waters.river_near(place).is_some_and(|(outside, _)| outside < MARGIN)
}

fn is_deep_nearby(field: &Heightfield, place: Vec2, level: f32) -> bool {
    let around = [Vec2::ZERO, Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y];
    around.iter().any(|way| field.height(place + way * field.grid.cell * 0.4) < level)
}

/// The nearest place that is in no river or lake.
pub(crate) fn ashore(waters: &Waters, field: &Heightfield, place: Vec2) -> Vec2 {
    const GOLDEN_ANGLE: f32 = 2.4;
    let spiral = (0..4000u16)
        .map(f32::from)
        .map(|step| place + Vec2::from_angle(step * GOLDEN_ANGLE) * step * (0.1 + step * 1e-4));
    let mut dry = spiral.filter(|&own| field.grid.contains(own) && !is_wet(waters, field, own));
    dry.next().unwrap_or(place)
}

fn is_inland(field: &Heightfield, place: Vec2) -> bool {
    field.grid.contains(place / SEARCHED)
}

/// The reach with the widest water on a good bend, or for a stream, with the most water that runs steeply.
fn of_river(waters: &Waters, field: &Heightfield, is_stream: bool) -> Option<WaterView> {
    /// Points of a river: how far upstream one looks.
    const AHEAD: usize = 7;
    let score = |river: &RiverCourse, index: usize| {
        let [above, own] = [&river.points[index.saturating_sub(2 * AHEAD)], &river.points[index]];
        let slope = (above.position.y - own.position.y) / above.place().distance(own.place()).max(1.0);
        let form = match is_stream {
            // It is steep all along, and not just at one fall.
            true => {
                let middle = &river.points[index.saturating_sub(AHEAD)];
                let misses = [(above, middle), (middle, own)].map(|(from, to)| {
                    ((from.position.y - to.position.y) / from.place().distance(to.place()).max(1.0) - 0.09)
                        .abs()
                });
                (1.0 - misses[0].max(misses[1]) * 10.0).max(0.02) / (own.half_width / 3.0).max(1.0).powi(2)
            }
            false => (1.0 + 0.3 * own.bend().abs()) / (1.0 + 20.0 * slope),
        };
        let is_clear_of_ends = index > 2 * AHEAD && index + 4 * AHEAD < river.points.len();
        // A bend would put the bank before the water.
        let middle = river.points[index.saturating_sub(AHEAD / 2)].place();
        let chord = own.place().midpoint(river.points[index.saturating_sub(AHEAD)].place());
        let form = form / (1.0 + middle.distance(chord) / own.half_width);
        let favours = [is_inland(field, own.place()), is_clear_of_ends, river.id.is_some() && !is_stream];
        own.half_width.min(above.half_width)
            * form
            * favours.iter().map(|&has| if has { 10.0 } else { 1.0 }).product::<f32>()
    };
    let reaches =
        waters.rivers().iter().flat_map(|river| (1..river.points.len()).map(move |index| (river, index)));
    let scored = reaches.map(|(river, index)| (river, index, score(river, index)));
    let (river, index, _) = scored.max_by(|one, other| one.2.total_cmp(&other.2))?;
    let aim = river.points[index.saturating_sub(AHEAD)].position;
    Some(WaterView {
        point: river.points[index].position,
        station: bank_of(&river.points, index, waters, field),
        aim,
    })
}

/// The edge of the water on the inner side of the bend, where there is a bar to stand on.
fn bank_of(points: &[RiverPoint], index: usize, waters: &Waters, field: &Heightfield) -> Vec2 {
    let own = &points[index];
    let right = (own.place() - points[index.saturating_sub(1)].place()).normalize_or(Vec2::X).perp();
    ashore(waters, field, own.place() + right * (own.half_width + 0.4).copysign(own.bend()))
}

/// Of the grandest few, the one that is seen best from somewhere before it.
fn of_waterfall(waters: &Waters, field: &Heightfield) -> Option<WaterView> {
    const TRIED: usize = 8;
    let views = waters.falls().iter().take(TRIED).map(|fall| {
        let middle = fall.foot.lerp(fall.lip, 0.45);
        let places = (0..63u8).map(|step| {
            let way = Vec2::from_angle((f32::from(step % 9) - 4.0) * 0.14).rotate(fall.way());
            ashore(
                waters,
                field,
                fall.foot.xz() + way * (fall.height() * (1.0 + 0.2 * f32::from(step / 9)) + fall.width),
            )
        });
        let score = |place: Vec2| {
            // Trees and ferns leave only the river's own bed open.
            let open = (1..8u8).filter(|&step| {
                waters
                    .river_near(place.lerp(fall.foot.xz(), f32::from(step) / 8.0))
                    .is_some_and(|side| side.0 < 0.5)
            });
            let over_pool = footing(waters, field, place) + EYE_HEIGHT - fall.foot.y;
            let hidden = (1.0 - over_pool).max(0.0) + (over_pool - 0.6 * fall.height()).max(0.0) * 0.3;
            let grandeur =
                fall.height() * fall.width.sqrt() * if is_inland(field, place) { 1.0 } else { 0.3 };
            grandeur.sqrt() * (1.0 + open.count() as f32) / (1.0 + 0.4 * hidden)
        };
        let best = places.map(|place| (place, score(place))).max_by(|one, other| one.1.total_cmp(&other.1));
        best.map(|(station, score)| (WaterView { point: middle, station, aim: middle }, score))
    });
    views.flatten().max_by(|one, other| one.1.total_cmp(&other.1)).map(|(view, _)| view)
}

/// About the Y of the true ground, which by a river is that of its water.
fn footing(waters: &Waters, field: &Heightfield, place: Vec2) -> f32 {
    waters.river_near(place).filter(|side| side.0 < 1.5).map_or(field.height(place), |(_, level)| level)
}

/// From the gentle shore that has most water before it, and the highest land beyond that.
fn of_lake(lake: &LakeBasin, waters: &Waters, field: &Heightfield) -> WaterView {
    const WAYS: usize = 32;
    let step = field.grid.cell.min_element() * 0.1;
    let shores: [Vec2; WAYS] = std::array::from_fn(|way| {
        let way = Vec2::from_angle(way as f32 * TAU / WAYS as f32) * step;
        let places = (0..100_000).map(|count| lake.middle + way * count as f32);
        places
            .take_while(|&own| field.grid.contains(own) && is_wet(waters, field, own))
            .last()
            .unwrap_or(lake.middle)
            + way
    });
    let score = |way: usize| {
        let [near, far] = [shores[way], shores[(way + WAYS / 2) % WAYS]];
        let beyond = field.height(far + (far - near).normalize_or_zero() * 600.0) - lake.level;
        near.distance(far) * (1.0 + beyond.clamp(0.0, 300.0) / 200.0) / (0.15 + field.slope(near))
    };
    let best = (0..WAYS).max_by(|&one, &other| score(one).total_cmp(&score(other))).unwrap_or(0);
    let level = |place: Vec2| Vec3::new(place.x, lake.level, place.y);
    WaterView {
        point: level(lake.middle),
        station: ashore(waters, field, shores[best]),
        aim: level(shores[(best + WAYS / 2) % WAYS]),
    }
}
