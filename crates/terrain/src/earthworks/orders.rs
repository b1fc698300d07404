//! The step that builds a terrain's pads and roads.

use std::sync::Arc;

use burysu_scene::{Feature, FeatureKind, Terrain};
use burysu_tasks::{Cancelled, Progress};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::banks::{bank_pad, bank_roads, pad_reach, relief, settle};
use super::bridges::bridges;
use super::built::{Earthworks, Summary};
use super::course::Course;
use super::network::Network;
use super::pads::{edge_of, levelled};
use super::road::Builder;
use super::routes::Routes;
use super::site::Country;
use super::work::Form;
use crate::sea::Sea;
use crate::{Ground, Origin};

/// The pads and roads that are asked for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Orders {
    /// Oldest first.
    features: Vec<Feature>,
    sea: Sea,
    /// The key of the land that they are built on, under which routes are kept.
    land: u64,
}

impl Orders {
    /// `None` if there is nothing to build.
    pub(crate) fn of(terrain: &Terrain, land: u64) -> Option<Self> {
        let features = Vec::from_iter(terrain.features.iter().filter(|each| each.is_earthwork()).cloned());
        (!features.is_empty()).then_some(Self { features, sea: Sea::of(terrain), land })
    }

    pub(crate) fn reads_datum(&self) -> bool {
        self.sea.reads_datum()
    }

    pub(crate) fn has_roads(&self) -> bool {
        self.features.iter().any(Feature::is_road)
    }

    /// `others` are the datum, if that is read, and then any draft with its own roads.
    pub(crate) fn build(
        &self,
        ground: Ground,
        others: [Option<&Ground>; 2],
        origin: &Origin,
        routes: &mut Routes,
        progress: Progress,
    ) -> Result<Ground, Cancelled> {
        let [datum, draft] = if self.reads_datum() { others } else { [None, others[0]] };
        let sea = self.sea.y(datum, origin);
        let (natural, exaggeration) = (&ground.land, origin.exaggeration());
        let (mut land, mut network, mut summary) =
            (natural.clone(), Network::new(natural.grid), Summary::default());
        let mut pad_reaches = Vec::new();
        for pad in levelled(&self.features, natural, exaggeration, &mut summary.notes) {
            let reach = pad_reach(&pad.work, &pad.edge, natural, network.reach);
            bank_pad(&mut land, &pad.work, reach);
            if pad.work.form == Form::Disc {
                let line = pad.edge.iter().map(|place| Vec3::new(place.x, pad.work.spine[0].y, place.y));
                summary.lines.push((pad.work.id, line.collect()));
            }
            pad_reaches.push(reach);
            network.add(pad.work);
        }

        routes.begin(self.land);
        let country =
            Country { natural, padded: &land, sea, waters: &ground.waters, pad_reaches: &pad_reaches };
        let count = self.features.len() as f32;
        for (number, feature) in self.features.iter().enumerate() {
            let FeatureKind::Road(road) = feature.kind else { continue };
            let progress = progress.part(number as f32 / count, (number + 1) as f32 / count);
            let course = draft.and_then(|draft| Course::of(feature, road, draft));
            let (course, network) = (course.as_ref(), &mut network);
            Builder { feature, road, exaggeration, country, course, network, routes, progress }
                .build(&mut summary)?;
        }
        routes.end();
        summary.notes.sort_by_key(|(id, _)| *id);
        Ok(finished(Ground { land, ..ground }, network, summary))
    }

    /// Every pad and road lies where it does in `built`, and only its banks are this land's own.
    pub(crate) fn copy(&self, mut ground: Ground, built: &Earthworks) -> Ground {
        let (natural, mut network) = (ground.land.clone(), Network::new(ground.land.grid));
        for work in built.works() {
            if let Some(edge) = self.features.iter().find(|own| own.id == work.id).and_then(edge_of) {
                bank_pad(&mut ground.land, work, pad_reach(work, &edge, &natural, network.reach));
            }
            network.add(work.clone());
        }
        finished(ground, network, built.summary.clone())
    }
}

/// The ground has the banks of its pads already.
fn finished(mut ground: Ground, network: Network, mut summary: Summary) -> Ground {
    bank_roads(&mut ground.land, &network);
    settle(&mut ground.land, &network);
    summary.relief = if network.works.is_empty() { 0.0 } else { relief(&ground.land, &network) };
    let pads = Vec::from_iter(network.works.iter().filter(|work| work.form != Form::Road));
    let is_under_pad =
        |place, reach: f32| pads.iter().any(|pad| pad.foot_on_pad(place).distance < pad.breadth() + reach);
    if let Some(waters) = ground.waters.with_culverts(is_under_pad) {
        ground.waters = Arc::new(waters);
    }
    summary.bridges = bridges(&network, &ground.waters);
    let network = (!network.works.is_empty()).then_some(network);
    Ground { earthworks: Arc::new(Earthworks { network, summary }), ..ground }
}
