//! Which points each kind of feature may have.

use glam::Vec2;

use crate::error::refuse;
use crate::feature::BREADTH;
use crate::parameter::{ALTITUDE, Parameter};
use crate::{ControlPoint, MOST_PAD_POINTS, MOST_POINTS, MOST_TRACK_POINTS, ObjectKind, SceneError};

/// Refuses points from which nothing sensible can be made.
pub fn check_points(kind: ObjectKind, points: &[ControlPoint]) -> Result<(), SceneError> {
    use ObjectKind::{Area, Label, Lake, Pad, Peak, Ridge, River, Road, Stamp, Track, Valley};
    let noun = format!("{} {}", if kind == Area { "an" } else { "a" }, kind.word());
    let count = points.len();
    let most = if kind == Track { MOST_TRACK_POINTS } else { MOST_POINTS };
    match kind {
        _ if count == 0 => return Ok(()),
        Peak | Stamp | Lake | Label if count > 1 => {
            return refuse(format!("{noun} stands at one place, not at {count}"));
        }
        Pad if count == 2 || count > MOST_PAD_POINTS => {
            return refuse(format!(
                "a pad takes one point, or an outline of 3 to {MOST_PAD_POINTS}, not {count}"
            ));
        }
        Area if count < 3 => return refuse(format!("an area takes at least 3 points, not {count}")),
        Ridge | Valley | Road | River | Track if count < 2 => {
            return refuse(format!("{noun} takes at least 2 points"));
        }
        _ if count > most => return refuse(format!("{noun} takes at most {most} points")),
        _ => {}
    }
    let is_within =
        |value: f32, limits: Parameter| (limits.range[0]..=limits.range[1]).contains(&value.into());
    for (number, point) in (1..).zip(points) {
        let fault = match (point.altitude, point.width) {
            _ if !point.position().abs().cmple(Vec2::splat(1e8)).all() => "lies too far away".to_owned(),
            (Some(_), _) if !matches!(kind, Ridge | Valley | Road) => "takes no altitude".to_owned(),
            (_, Some(_)) if !matches!(kind, Ridge | Valley) => "takes no width".to_owned(),
            (Some(altitude), _) if !is_within(altitude, ALTITUDE) => {
                format!("takes an altitude of {}", ALTITUDE.accepts())
            }
            (_, Some(width)) if !is_within(width, BREADTH) => {
                format!("takes a width of {}", BREADTH.accepts())
            }
            _ => continue,
        };
        return refuse(format!("point {number} of {noun} {fault}"));
    }
    let is_closed = matches!(kind, Area | Pad) && count > 2;
    let ends = points.iter().zip(points.iter().cycle().skip(1)).take(count - usize::from(!is_closed));
    let sides = Vec::from_iter(ends.map(|(from, to)| [from.position(), to.position()]));
    if let Some(side) = sides.iter().position(|[from, to]| from.distance(*to) < 0.01) {
        return refuse(format!(
            "points {} and {} of {noun} lie at one place",
            side + 1,
            (side + 1) % count + 1
        ));
    }
    if kind == Valley {
        check_fall(points)?;
    }
    // Ridges may branch and roads may meet, but water cannot cross itself, and an outline needs an inside.
    match (is_closed || matches!(kind, Valley | River)).then(|| crossing(&sides, is_closed)).flatten() {
        Some([one, other]) => refuse(format!(
            "{noun} cannot cross itself, as it does after points {} and {}",
            one + 1,
            other + 1
        )),
        None => Ok(()),
    }
}

fn check_fall(points: &[ControlPoint]) -> Result<(), SceneError> {
    let fixed =
        Vec::from_iter((1..).zip(points).filter_map(|(number, point)| Some((number, point.altitude?))));
    match fixed.windows(2).find(|pair| pair[1].1 > pair[0].1) {
        Some(&[(upper, from), (lower, to)]) => Err(SceneError::NotApplicable(format!(
            "a valley falls from its head to its mouth, but would climb from {from} m at point {upper} to {to} m \
             at point {lower}"
        ))),
        _ => Ok(()),
    }
}

/// Two sides that touch, other than end to end.
fn crossing(sides: &[[Vec2; 2]], is_closed: bool) -> Option<[usize; 2]> {
    let straddles = |[from, to]: [Vec2; 2], ends: [Vec2; 2]| {
        let [one, other] = ends.map(|end| (to - from).as_dvec2().perp_dot((end - from).as_dvec2()));
        one * other <= 0.0
    };
    let overlap = |[a, b]: [Vec2; 2], [c, d]: [Vec2; 2]| {
        a.min(b).cmple(c.max(d)).all() && c.min(d).cmple(a.max(b)).all()
    };
    let doubles_back =
        |[a, b]: [Vec2; 2], [c, d]: [Vec2; 2]| (b - a).normalize().dot((d - c).normalize()) < -0.999_999;
    let mut pairs = (0..sides.len()).flat_map(|one| (one + 1..sides.len()).map(move |other| [one, other]));
    pairs.find(|&[one, other]| {
        let are_neighbours = other == one + 1 || (is_closed && other - one == sides.len() - 1);
        let [one, other] = [sides[one], sides[other]];
        match are_neighbours {
            true => doubles_back(one, other),
            false => overlap(one, other) && straddles(one, other) && straddles(other, one),
        }
    })
}
