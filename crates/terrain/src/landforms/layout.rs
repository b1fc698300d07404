//! All of a terrain's landforms, fitted to its land and to each other, and ready for a grid of any size.

use burysu_scene::{AreaForm, Feature, FeatureKind};
use glam::Vec2;

use super::crest::Crest;
use super::envelope::Envelope;
use super::hollows::{Sink, gorges, kept};
use super::press::Press;
use super::site::Site;
use super::trough::Trough;
use crate::Heightfield;

pub(super) struct Layout {
    press: Option<Press>,
    crests: Vec<Crest>,
    /// They cut through the crests.
    troughs: Vec<Trough>,
    /// The bottoms of the hollows that the land had already, and keeps.
    pub sinks: Vec<Vec2>,
}

impl Layout {
    pub fn new(features: &[Feature], site: &Site, sinks: &[Sink]) -> Self {
        let crest = |feature: &Feature| match feature.kind {
            FeatureKind::Peak(peak) => Some(Crest::peak(feature, peak, site)),
            FeatureKind::Ridge(ridge) => Some(Crest::ridge(feature, ridge, site)),
            FeatureKind::Area(area) if area.form == AreaForm::Plateau => {
                Some(Crest::plateau(feature, area, site))
            }
            _ => None,
        };
        let crests = Vec::from_iter(features.iter().filter_map(crest));
        let mut layout =
            Self { press: Press::new(&crests, site), crests, troughs: Vec::new(), sinks: Vec::new() };
        let mut envelope = layout.envelope(site.land.clone(), site);
        let crest_count = layout.crests.len();
        // Basins and seas come first, so that valleys can end in them.
        let (areas, others): (Vec<_>, Vec<_>) = features.iter().partition(|feature| feature.is_closed());
        for feature in areas.into_iter().chain(others) {
            let land = || envelope.field(|bounds| bounds.aim);
            let (trough, shoulders) = match feature.kind {
                FeatureKind::Valley(valley) => Trough::valley(feature, valley, &land(), site),
                FeatureKind::Area(area) if area.form != AreaForm::Plateau => {
                    Trough::area(feature, area, &land(), site)
                }
                _ => continue,
            };
            trough.lay(&mut envelope, site);
            layout.troughs.push(trough);
            layout.crests.extend(shoulders);
        }
        if layout.crests.len() > crest_count {
            envelope = layout.envelope(site.land.clone(), site);
        }
        let sinks = kept(sinks, &envelope);
        let mouths = Vec::from_iter(layout.troughs.iter().filter_map(Trough::mouth));
        layout.troughs.extend(gorges(&mut envelope, &mouths, &sinks, site));
        Self { sinks, ..layout }
    }

    pub fn envelope(&self, mut land: Heightfield, site: &Site) -> Envelope {
        if let Some(press) = &self.press {
            press.apply(&mut land);
        }
        let mut envelope = Envelope::of(&land);
        self.crests.iter().for_each(|crest| crest.lay(&mut envelope, site));
        self.troughs.iter().for_each(|trough| trough.lay(&mut envelope, site));
        envelope
    }
}
