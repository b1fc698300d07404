//! The large forms and the warp. The twin of `landform.wgsl`.
//!
//! Points are in sides of the map from its centre, and heights run from about 0 to 1, with the sea below 0.

use burysu_scene::LandformShape;
use glam::Vec2;

use super::params::BaseParams;
use crate::math::{floor, greater, mix, saturate, smooth_max, smooth_min, smoothstep};
use crate::noise::{hash, noise, signed_pair, turn, wobble};

pub(super) fn warped(params: &BaseParams, point: Vec2) -> Vec2 {
    if params.warp == 0.0 {
        return point;
    }
    let place = point * params.frequency * 1.3;
    let push = Vec2::new(wobble(place, params.seed ^ 0x1100, 2), wobble(place, params.seed ^ 0x1200, 2));
    point + push * (params.warp * 0.3 / params.frequency)
}

/// The land at a point where the noise, from 0 to 1, is `relief`.
pub(super) fn formed(params: &BaseParams, point: Vec2, relief: f32, cell: f32) -> f32 {
    const FORMS: [(LandformShape, Form); 7] = [
        (LandformShape::Island, island),
        (LandformShape::Coast, coast),
        (LandformShape::Rift, rift),
        (LandformShape::Dome, dome),
        (LandformShape::Crater, crater),
        (LandformShape::Volcano, volcano),
        (LandformShape::Mesas, mesas),
    ];
    type Form = fn(&BaseParams, Vec2, f32) -> f32;
    let form = FORMS.iter().find(|(shape, _)| *shape as u32 == params.shape);
    let land = form
        .map_or(relief, |(_, form)| mix(relief, form(params, point / params.radius, relief), params.amount));
    if params.craters > 0.0 { land + crater_field(params, point, cell) } else { land }
}

/// Distance from the centre, with an outline that strays by about `ragged` of it.
fn ragged_distance(params: &BaseParams, point: Vec2, ragged: f32) -> f32 {
    let distance = point.length();
    distance + ragged * saturate(distance) * wobble(point * 1.4, params.seed ^ 0x2100, 4)
}

/// Land that rises from a shore where `inland` is 0, and a seabed that never stops falling.
fn shore(params: &BaseParams, inland: f32, rise: f32, relief: f32) -> f32 {
    if inland > 0.0 {
        rise * mix(1.0, greater(relief, 0.0) + 0.04, params.noise)
    } else {
        0.3 * inland / (1.0 - 0.4 * inland)
    }
}

fn island(params: &BaseParams, point: Vec2, relief: f32) -> f32 {
    let inland = 0.95 - ragged_distance(params, point, 0.25) + 0.35 * params.noise * (relief - 0.6);
    shore(params, inland, inland * (0.6 + 0.4 * inland), relief)
}

fn coast(params: &BaseParams, point: Vec2, relief: f32) -> f32 {
    let bays = 0.25 * wobble(point * 1.1, params.seed ^ 0x2100, 4);
    let inland = 0.55 - point.dot(params.facing) + bays + 0.6 * params.noise * (relief - 0.6);
    let left = 1.0 - saturate(inland);
    shore(params, inland, 1.0 - left * left, relief)
}

fn rift(params: &BaseParams, point: Vec2, relief: f32) -> f32 {
    let along = point.dot(params.facing);
    let bend = |along: f32| wobble(Vec2::new(along * 0.55, 0.0), params.seed ^ 0x2200, 3);
    let across = (point.perp_dot(params.facing) + 0.7 * (bend(along) - bend(0.0))).abs();
    let wall = across * (1.0 + 0.4 * wobble(point * 1.6, params.seed ^ 0x2100, 3));
    let top = mix(1.0, relief, params.noise);
    top * smoothstep(0.0, 0.7, wall) + 0.03 * along / (2.0 + along.abs())
}

fn dome(params: &BaseParams, point: Vec2, relief: f32) -> f32 {
    let distance = saturate(0.8 * ragged_distance(params, point, 0.15));
    let swell = (1.0 - distance * distance) * (1.0 - distance * distance);
    swell + params.noise * (relief - 0.5) * (0.3 + 0.5 * swell)
}

/// A bowl of depth 1 inside a raised rim at distance 1, fading to nothing at distance 2.
fn bowl(distance: f32, sharpness: f32) -> f32 {
    let outside = saturate(2.0 - distance);
    let ejecta = 0.3 * outside * outside * outside;
    let wall = smooth_max(1.25 * distance * distance - 0.95, -0.7, 0.25);
    smooth_min(wall, ejecta + 0.3 * saturate(1.0 - distance), sharpness)
}

fn crater(params: &BaseParams, point: Vec2, relief: f32) -> f32 {
    let distance = 1.3 * ragged_distance(params, point, 0.07);
    let peak = 1.0 - smoothstep(0.0, 0.24, distance);
    let rough = 0.15 + 0.45 * smoothstep(0.35, 1.0, distance) + peak;
    0.7 + bowl(distance, 0.06) + 0.22 * peak * peak + params.noise * (relief - 0.5) * rough
}

fn volcano(params: &BaseParams, point: Vec2, relief: f32) -> f32 {
    let distance = ragged_distance(params, point, 0.12);
    let fall = 1.0 + distance * (0.8 + 0.25 * distance);
    let cone = 1.2 / (fall * fall * fall);
    let vent = 0.9 + 22.0 * distance * distance + 0.15 * point.dot(params.facing);
    smooth_min(cone, vent, 0.02) + 0.3 * params.noise * (relief - 0.5) * (0.25 + 0.75 * saturate(distance))
}

/// Calls `visit(offset from it, its random)` for the jittered point in each of the nine cells round a place.
fn scattered(place: Vec2, seed: u32, jitter: f32, mut visit: impl FnMut(Vec2, Vec2)) {
    let (x, y) = (floor(place.x), floor(place.y));
    for (x, y) in (y - 1..=y + 1).flat_map(|y| (x - 1..=x + 1).map(move |x| (x, y))) {
        let centre = Vec2::new(x as f32, y as f32) + 0.5 + signed_pair(hash(x, y, seed)) * jitter;
        visit(place - centre, signed_pair(hash(x, y, seed ^ 0x55)) * 0.5 + 0.5);
    }
}

fn mesas(params: &BaseParams, point: Vec2, relief: f32) -> f32 {
    let place = turn(point * 1.5);
    let bent = place
        + 0.16
            * Vec2::new(noise(place * 2.3, params.seed ^ 0x2300), noise(place * 2.3, params.seed ^ 0x2400));
    let alcoves = 0.07 * (wobble(place * 6.0, params.seed ^ 0x2100, 1).abs() - 0.3);
    let flutes = 0.02 * wobble(place * 17.0, params.seed ^ 0x2500, 3);
    let mut tallest = 0.0;
    scattered(bent, params.seed ^ 0x2600, 0.36, |offset, random| {
        let inside = 0.06 + 0.33 * random.x * random.x * random.x - offset.length() + alcoves;
        let foot = saturate(1.0 + (inside + 0.3 * flutes) / 0.3);
        let apron = foot * (0.2 + 0.8 * foot * foot * foot) * foot;
        let cliff = smoothstep(0.0, 0.022, inside + flutes);
        tallest = greater(tallest, (0.48 * apron + 0.52 * cliff) * (0.35 + 0.35 * random.x + 0.3 * random.y));
    });
    tallest + 0.3 * params.noise * relief
}

/// Impact craters from a tenth of the map across down to a few samples, the old ones worn shallow.
fn crater_field(params: &BaseParams, point: Vec2, cell: f32) -> f32 {
    let (mut place, mut spacing, mut sum) = (point * 3.0, 1.0 / 3.0, 0.0);
    for octave in 0..7 {
        let visible = saturate(spacing / (6.0 * cell) - 1.0);
        if visible == 0.0 {
            break;
        }
        place = turn(place);
        scattered(place, params.seed ^ (0x3000 + octave), 0.5, |offset, random| {
            let radius = 0.1 + 0.22 * random.x * random.x;
            let freshness = saturate((params.craters * 0.8 - random.y) / 0.8);
            let distance = offset.length() / radius;
            if distance < 2.0 {
                let worn = bowl(distance, 0.5 - 0.42 * freshness) * smoothstep(2.0, 1.5, distance);
                sum += worn * radius * spacing * visible * 5.0 * freshness * (0.4 + 0.6 * freshness);
            }
        });
        place *= 2.0;
        spacing *= 0.5;
    }
    sum
}
