//! Audits plants as they were read back, by what the manifest says of them.

use std::sync::Arc;

use burysu_scatter::{Contract, Fault, Point, SlopeLimit, Space, Surface, audit};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::batch::{ModelForm, PlantBatch};
use super::seating::with_leeway;
use crate::bundle::Bundle;
use crate::shape::bounds;

/// One batch in the manifest's `plants`. A manifest of 1.0 has only the first three and the files.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct PlantEntry {
    pub name: String,
    layer: String,
    count: usize,
    layer_number: Option<usize>,
    is_on_object: bool,
    spacing_m: f64,
    max_slope_deg: Option<f64>,
    lowest_m: Option<f64>,
    highest_m: Option<f64>,
    /// Of each level of detail.
    triangles: Vec<usize>,
    /// At a scale of 1. The second is 0 for what has no trunk.
    height_m: f32,
    trunk_radius_m: f32,
    /// In a folder: the finest level, every level, and the table of copies.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub model: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub levels: Vec<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub transforms: String,
    /// The manifest has no room for where a layer was cleared.
    #[serde(skip)]
    all_rules: Option<Arc<Contract>>,
}

impl PlantEntry {
    pub fn of(batch: &PlantBatch) -> Self {
        let altitude =
            |end: usize| batch.rules.altitude.map(|ends| ends[end]).filter(|metres| metres.is_finite());
        Self {
            name: batch.name.clone(),
            layer: batch.layer.clone(),
            count: batch.plants.len(),
            layer_number: Some(batch.layer_number),
            is_on_object: !batch.is_on_land(),
            spacing_m: batch.rules.spacing,
            max_slope_deg: batch.rules.slope.map(|limit| limit.degrees),
            lowest_m: altitude(0),
            highest_m: altitude(1),
            triangles: batch.model.levels.iter().map(|level| level.triangles()).collect(),
            height_m: bounds(batch.model.levels[0].positions())[1].y,
            trunk_radius_m: if let ModelForm::Plant { trunk, .. } = batch.model.form { trunk } else { 0.0 },
            all_rules: Some(batch.rules.clone()),
            ..Self::default()
        }
    }

    fn rules(&self) -> Contract {
        let stated = || Contract {
            spacing: self.spacing_m,
            slope: self.max_slope_deg.map(|degrees| SlopeLimit { degrees, space: Space::World }),
            altitude: Some([
                self.lowest_m.unwrap_or(f64::NEG_INFINITY),
                self.highest_m.unwrap_or(f64::INFINITY),
            ]),
            ..Contract::default()
        };
        self.all_rules.as_deref().cloned().unwrap_or_else(stated)
    }
}

/// `read` has the origins of each batch's plants, in the space of `surface`.
pub(crate) fn check(
    batches: &[PlantEntry],
    read: &[Vec<Vec3>],
    surface: Option<&Surface>,
    bundle: &mut Bundle,
) {
    let meant: usize = batches.iter().map(|batch| batch.count).fold(0, usize::saturating_add);
    let found: usize = read.iter().map(Vec::len).sum();
    let is_complete = batches.iter().map(|batch| batch.count).eq(read.iter().map(Vec::len));
    bundle.check("counts", is_complete, format!("{found} of {meant} plants read back"));

    let pairs = Vec::from_iter(batches.iter().zip(read).filter(|(batch, _)| !batch.is_on_object));
    let faults = [Fault::OffSurface, Fault::TooClose, Fault::TooSteep, Fault::ZeroDensity];
    let mut farthest = 0.0_f64;
    let mut totals = [0; 4];
    for layer in pairs.chunk_by(|(one, _), (other, _)| one.layer_number == other.layer_number) {
        let origins = layer.iter().flat_map(|(_, origins)| origins.iter());
        let points = Vec::from_iter(origins.map(|&position| Point { position, normal: Vec3::Y }));
        // They were also read as float32.
        let far = points.iter().map(|point| point.position.abs().max_element()).fold(0.0, f32::max);
        let contract =
            Contract { normal_tolerance: 180.0, ..with_leeway(&layer[0].0.rules(), f64::from(far) * 4e-7) };
        match surface.and_then(|surface| audit(surface, &points, &contract).ok()) {
            Some(findings) => {
                farthest = farthest.max(findings.max_distance);
                (0..4).for_each(|at| totals[at] += findings.with_fault(faults[at]).count());
            }
            None => totals[0] += points.len(),
        }
    }
    let [adrift, crowded, steep, barred] = totals;
    let found = format!("plants stand at most {:.3} mm from the ground; {adrift} over 1 mm", farthest * 1e3);
    bundle.check("contact", adrift == 0, found);
    bundle.check("spacing", crowded == 0, format!("{crowded} plants are nearer than their layer allows"));
    bundle.check(
        "slope",
        steep == 0,
        format!("{steep} plants stand on steeper ground than their layer allows"),
    );
    let found =
        format!("{barred} plants stand in the sea, outside their layer's altitudes or where it was cleared");
    bundle.check("altitude", barred == 0, found);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plants_that_were_only_moved_up_or_down_fail_the_rules_that_they_break() {
        // Level in the west, and rising at 45 degrees in the east.
        let surface = Surface::from_heightfield(3, 2, [10.0; 2], &[0.0, 0.0, 10.0, 0.0, 0.0, 10.0]).unwrap();
        let failed = |x: f32, rules: Contract| {
            let position = Vec3::new(x, x.max(0.0), 0.0);
            let batch = PlantEntry { count: 1, all_rules: Some(Arc::new(rules)), ..PlantEntry::default() };
            let mut bundle = Bundle::new("test");
            check(&[batch], &[vec![position]], Some(&surface), &mut bundle);
            bundle.failed()
        };
        let gentle = Contract {
            slope: Some(SlopeLimit { degrees: 30.0, space: Space::World }),
            ..Contract::default()
        };
        let dry = Contract { altitude: Some([1.0, f64::INFINITY]), ..Contract::default() };
        assert_eq!([failed(5.0, gentle.clone()), failed(-5.0, dry.clone())], [["slope"], ["altitude"]]);
        assert!(failed(-5.0, gentle).is_empty() && failed(5.0, dry).is_empty());
    }
}
