//! `import keep=yes`: puts a file's land under the present scene, whose edits stay on the ground that they were on.

use burysu_scene::{Asset, Command, Document, Exaggeration, Group, ObjectKind, Shift, Source, Terrain, tidy};
use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::error::EngineError;
use crate::terrains::Terrains;

#[derive(Serialize, Deserialize)]
pub(super) struct Reimport {
    /// The land as a fresh scene would have it.
    pub source: Source,
    pub grid: Asset,
    pub fit: Fit,
    pub exaggeration: f32,
    /// What gives a fresh scene its material, and its sea if it has one.
    pub material: Command,
    pub sea: Option<Command>,
    /// The settings on the line. For the others, what the scene has stays.
    pub named: Vec<String>,
}

/// A terrain's `size`, `height` and `base`.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Fit {
    pub size: f32,
    pub height: f32,
    pub base: f32,
}

impl Fit {
    pub fn exaggerated(size: f32, low: f32, relief: f32, stretch: f32) -> Self {
        Self { size, height: relief * stretch, base: Exaggeration::stretched_base(low, stretch) }
    }

    pub fn command(self, resolution: u32) -> Command {
        let values = [("size", self.size), ("height", self.height), ("base", self.base)];
        let values = values.map(|(name, metres)| (name, tidy(metres).into()));
        Command::set(Group::Terrain, values.into_iter().chain([("resolution", resolution.into())]))
    }
}

impl Reimport {
    fn names(&self, settings: &[&str]) -> bool {
        self.named.iter().any(|name| settings.contains(&name.as_str()))
    }

    pub async fn commands(
        mut self,
        document: &Document,
        terrains: &Terrains,
    ) -> Result<Vec<Command>, EngineError> {
        let before = document.terrain();
        let old = before.source.as_ref().filter(|old| old.name == self.source.name);
        let mut resolution = self.source.own_resolution();
        let mut commands = Vec::new();
        if let Some(old) = old {
            if !self.names(&["size", "cell"]) {
                self.fit.size *= before.basis.size / old.extent().max_element();
            }
            if !self.names(&["resolution"]) && before.basis.resolution != old.own_resolution() {
                resolution = before.basis.resolution;
            }
            // An encoding gives the stored values another meaning.
            let is_comparable = old.full_scale == self.source.full_scale;
            if is_comparable && old.high > old.low {
                self.keep_heights(before, old);
            }
            let mut after = Terrain { source: Some(self.source.clone()), ..Terrain::default() };
            after.basis.size = self.fit.size;
            after.basis.height = self.fit.height;
            after.basis.base = self.fit.base;
            let shift = shift([before, &after], [old, &self.source], is_comparable);
            let mut carried = shift.carry(document);
            if [old.low, old.high] != [self.source.low, self.source.high] && is_comparable {
                let datum = terrains.datum(document).await?;
                carried = shift.fix_levels(carried, datum, after.exaggeration());
            }
            commands.push(Command::Open { document: Box::new(carried) });
        }
        commands.push(self.fit.command(resolution));
        if self.names(&["sea"]) {
            match (document.main(ObjectKind::Water), self.sea.take()) {
                (None, Some(sea)) => commands.push(sea),
                (Some(object), None) => commands.push(Command::Remove { object }),
                _ => {}
            }
        }
        if self.names(&["material"]) {
            commands.push(self.material);
        }
        commands.push(Command::Import { object: None, source: self.source, grid: self.grid });
        Ok(commands)
    }

    /// Carries over the altitudes and the exaggeration that the old land had, as far as the line names no others.
    fn keep_heights(&mut self, before: &Terrain, old: &Source) {
        let [scale, offset] = old.metres_from_stored(&before.basis);
        let [base, top] =
            [self.source.low, self.source.high].map(|stored| (f64::from(stored) * scale + offset) as f32);
        let names_ends = self.names(&["low", "high"]);
        let names_stretch = self.names(&["exaggeration"]);
        if let (Some([low, high]), false) = (old.altitudes, names_ends) {
            let per_stored = f64::from(high - low) / f64::from(old.high - old.low);
            let altitude =
                |stored: f32| (f64::from(low) + (f64::from(stored) - f64::from(old.low)) * per_stored) as f32;
            self.source.altitudes = Some([self.source.low, self.source.high].map(altitude));
        }
        if !names_ends && !names_stretch {
            let relief = self.source.high - self.source.low;
            // An exact relief lets samples that are already in metres through bit for bit.
            self.fit.base = base;
            self.fit.height = if scale == 1.0 { relief } else { top - base };
        } else if let Some([low, high]) = self.source.altitudes {
            let stretch = if names_stretch { self.exaggeration } else { before.exaggeration().scale as f32 };
            self.fit = Fit::exaggerated(self.fit.size, low, high - low, stretch);
        }
    }
}

/// From one part of a file to another. Heights follow only if both give a stored value the same meaning.
fn shift(terrains: [&Terrain; 2], sources: [&Source; 2], is_comparable: bool) -> Shift {
    // Each takes a column, a stored value and a row of the file to a point in the scene.
    let [from, to] = [0, 1].map(|at| {
        let basis = &terrains[at].basis;
        let source = sources[at];
        let [column, row, across, down] =
            source.crop.unwrap_or([0, 0, source.columns, source.rows]).map(f64::from);
        let extent = (source.extent() * (basis.size / source.extent().max_element())).as_dvec2();
        let [scale, offset] = source.metres_from_stored(basis);
        let [scale, offset] = if is_comparable && scale > 0.0 { [scale, offset] } else { [1.0, 0.0] };
        let step = DVec3::new(extent.x / (across - 1.0), scale, extent.y / (down - 1.0));
        (step, DVec3::new(-column * step.x - extent.x / 2.0, offset, -row * step.z - extent.y / 2.0))
    });
    let scale = to.0 / from.0;
    // Rounding must not pass for a stretch.
    let scale = DVec3::select((scale - 1.0).abs().cmplt(DVec3::splat(1e-6)), DVec3::ONE, scale);
    Shift { scale: scale.as_vec3(), offset: (to.1 - from.1 * scale).as_vec3() }
}
