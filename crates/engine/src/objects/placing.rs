//! Turns a layer's rules into a contract, and has the scatter crate keep it.

use burysu_scatter::{
    Contract, Density, Error, Layout, Method, Pattern, Point, SlopeLimit, Space, Surface, scatter,
    scatter_stable,
};
use burysu_scene::{Datum, Layer, Level, MOST_IN_LAYER, Rules, Sampling};
use burysu_terrain::painted_density;
use glam::{Vec2, Vec3Swizzles};

use super::HostSurface;

/// Metres above the sea at which plants begin, as in `placing.wgsl`.
pub(crate) const SHORE: f32 = 0.3;
/// Sown ground takes this many times the usual density.
const THICKEST: f32 = 4.0;

/// Fills in the contract that the rules make, and keeps it. Says why, if there are too few points.
pub(super) async fn place(
    layer: &Layer,
    host: &HostSurface,
    contract: &mut Contract,
) -> Result<(Vec<Point>, Option<String>), Error> {
    let (rules, [low, high]) = (&layer.rules, host.bounds());
    let [mut from, to] = altitudes(rules, (low.y, high.y));
    let extent = (high - low).xz().element_product();
    let mut hectares = extent / 1e4;
    // Version 1 could not fill wide ground with fine disks, so it has no such layout to keep.
    let is_version_1 =
        rules.algorithm == 1 && (rules.method != Sampling::Poisson || extent < rules.spacing.powi(2) * 4e6);
    if let HostSurface::Land(field, sea) = host {
        from = from.max(sea.map_or(from, |level| level + SHORE));
        let grid = field.grid.with_resolution(513);
        let painted = painted_density(&layer.strokes, grid).unwrap_or_else(|| vec![0.0; grid.samples()]);
        let mut weights = Vec::from_iter(
            painted.iter().map(|&value| 1.0 + value * if value > 0.0 { THICKEST - 1.0 } else { 1.0 }),
        );
        let allowed = (0..).zip(&weights).step_by(7).map(|(sample, weight)| {
            let position = grid.position(sample % grid.columns, sample / grid.columns);
            let rise = Vec2::AXES
                .map(|axis| field.height(position + axis * field.grid.cell) - field.height(position));
            let is_gentle = (Vec2::from(rise) / field.grid.cell).length().atan().to_degrees() <= rules.slope;
            weight * f32::from(is_gentle && (from..=to).contains(&field.height(position)))
        });
        hectares *= allowed.sum::<f32>() * 7.0 / weights.len() as f32;
        if is_version_1 {
            // There weights count against their greatest, which must not change with the first stroke.
            weights[0] = THICKEST;
        }
        contract.density = Density::Image { width: grid.columns, values: weights };
    }
    // Ground that was flattened to the very altitude of a limit is within it.
    let margin = if is_version_1 { (high.y - low.y) * 1e-5 } else { 0.0 } + 1e-3;
    contract.altitude = Some([from - margin, to + margin].map(f64::from));
    contract.slope = Some(SlopeLimit { degrees: rules.slope.into(), space: Space::World });
    let expected = if rules.count > 0 { rules.count } else { (hectares * rules.density) as u32 };
    contract.count = expected.min(MOST_IN_LAYER) as usize;

    let surface = host.surface()?;
    // On a model, `area` and `relax` also reach the walls and whatever lies under a roof.
    let is_all_round =
        matches!((host, rules.method), (HostSurface::Model(..), Sampling::Area | Sampling::Relax));
    let layout = match is_version_1 || is_all_round {
        true => scatter(&surface, contract, method(rules.method), rules.seed.into())?,
        false => strewn(&surface, rules, contract)?,
    };
    Ok((layout.points, layout.shortfall.map(|cause| cause.to_string())))
}

/// The ends of the range set no limit, since sculpting or an export at another size may take the land beyond them.
fn altitudes(rules: &Rules, range: (f32, f32)) -> [f32; 2] {
    [(rules.from, 0.0, f32::NEG_INFINITY), (rules.to, 1.0, f32::INFINITY)].map(|(level, end, beyond)| {
        if level == Level::Fraction(end) { beyond } else { level.y(Datum::spanning(range)) }
    })
}

fn method(sampling: Sampling) -> Method {
    match sampling {
        Sampling::Grid => Method::Grid,
        Sampling::Area => Method::Area,
        Sampling::Poisson => Method::Poisson,
        Sampling::Relax => Method::Relax { iterations: 10 },
    }
}

/// A density is kept place by place, so the count that it gives is known only afterwards.
fn strewn(surface: &Surface, rules: &Rules, contract: &mut Contract) -> Result<Layout, Error> {
    let pattern = match rules.method {
        Sampling::Grid => Pattern::Plan,
        Sampling::Area => Pattern::Area,
        Sampling::Poisson => Pattern::Poisson,
        Sampling::Relax => Pattern::Relaxed,
    };
    if rules.count > 0 {
        return scatter_stable(surface, contract, pattern, None, rules.seed.into());
    }
    let most = Contract { count: MOST_IN_LAYER as usize, ..contract.clone() };
    let mut layout =
        scatter_stable(surface, &most, pattern, Some(f64::from(rules.density) / 1e4), rules.seed.into())?;
    layout.shortfall = layout.shortfall.filter(|_| layout.points.len() < contract.count);
    if layout.shortfall.is_none() {
        contract.count = layout.points.len();
    }
    Ok(layout)
}
