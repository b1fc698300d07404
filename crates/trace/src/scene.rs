//! Hands the viewport's land, sky and cast to the tracer.

use super::stage::Setting;
use super::{Renderer, Tier, View};
use crate::batch::Held;
use crate::{Look, Studio};

impl Renderer {
    /// What a view is traced from. It shares the sky's textures, so no other view may be drawn meanwhile.
    pub fn studio(&mut self, view: &View) -> Option<Studio> {
        let (setting, mut batch) = (Setting::of(view, self.stage.ground()?, &self.budget), self.gpu.batch());
        self.stage.update(&mut batch, view, &setting, true, true);
        batch.submit();
        let (ground, cast) = (self.stage.ground()?, self.troupe.cast.clone());
        let hills = cast.props.iter().filter(|prop| matches!(prop.look, Look::Land(..)));
        Some(Studio {
            gpu: self.gpu.clone(),
            darkroom: self.darkroom.clone(),
            view: *view,
            stage: self.stage.bindings(&self.stage.uniform(&setting)).into_iter().map(Held::of).collect(),
            land: ground.land.clone(),
            shrink: setting.shrink,
            paints: hills.map(|hill| (hill.model.clone(), self.troupe.skin(&hill.model).clone())).collect(),
            has_water: setting.sea.is_present > 0.0,
            is_starry: setting.weather.stars > 0.0,
            is_modest: self.tier == Tier::Low,
            cast,
        })
    }
}
