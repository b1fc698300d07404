//! Lowers old land that would stand over a crest. It is scaled towards its base level, so it keeps its
//! valleys.

use super::crest::Crest;
use super::site::{OLD_SHARE, Site, under_cones};
use crate::Heightfield;
use crate::math::{greater, lesser, mix, saturate};

/// The distance, in sides of the map, over which wholly flattened land would regain its height.
const RECOVERY: f32 = 0.16;
/// The slope at which land climbs back, where even its base level had to sink.
const SAG_SLOPE: f32 = 0.2;

/// In sides of the map.
const PLATEAU_MARGIN: f32 = 0.05;

pub(super) struct Press {
    base_level: Heightfield,
    /// The share of its height above the base level that the land loses.
    loss: Heightfield,
    /// How far it sinks besides.
    sag: Heightfield,
}

impl Press {
    /// `None` if the crests stand clear as it is.
    pub fn new(crests: &[Crest], site: &Site) -> Option<Self> {
        let grid = site.land.grid;
        let mut needs = Vec::from_iter((0..grid.samples()).map(|sample| (sample, 0.0, 0.0)));
        for Crest { line, .. } in crests {
            // A plateau's scarp may be short, but the land must still be seen to lie below it.
            let margin = if line.is_closed { PLATEAU_MARGIN * site.size } else { site.cell() };
            let least_rise = lesser(0.15 * line.mean_run(), 0.06 * site.relief);
            line.each_near(grid, line.reach() + margin, &mut needs, |(sample, loss, sag), near| {
                if near.distance < 0.6 * near.knot.run + margin {
                    let (height, base) = (site.land.heights[*sample], site.base_level.heights[*sample]);
                    let sunk = lesser(base, near.knot.height - least_rise);
                    let room = mix(sunk, near.knot.height, OLD_SHARE) - sunk;
                    *loss = greater(*loss, 1.0 - room / greater(height - base, room));
                    *sag = greater(*sag, base - sunk);
                }
            });
        }
        let spread = |need: fn(&(usize, f32, f32)) -> f32, slope: f32| {
            let mut field =
                under_cones(Heightfield::from_fn(grid, |_, _, sample| -need(&needs[sample])), slope);
            field.update(|value, _| -value);
            field.blurred(2.5 * site.cell())
        };
        needs.iter().any(|&(_, loss, sag)| loss + sag > 0.0).then(|| Self {
            base_level: site.base_level.clone(),
            loss: spread(|need| need.1, 1.0 / (RECOVERY * site.size)),
            sag: spread(|need| need.2, SAG_SLOPE),
        })
    }

    pub fn apply(&self, land: &mut Heightfield) {
        let [base, loss, sag] =
            [&self.base_level, &self.loss, &self.sag].map(|field| field.resampled(land.grid));
        land.update(|height, sample| {
            let above = greater(height - base.heights[sample], 0.0);
            height - above * saturate(loss.heights[sample]) - greater(sag.heights[sample], 0.0)
        });
    }
}
