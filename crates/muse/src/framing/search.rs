//! Looks for the best picture of a subject: many rough tries round its targets, then small steps from the best.

use burysu_scene::{Camera, Subject, bearing_of, direction};
use burysu_tasks::yield_if_due;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::landscape::ASPECT;
use super::outlook::CLOSED_WOOD;
use super::picture::{LEAST_SHOWN, Picture, Precision};
use super::scenery::{LAND, RIVER, SEA, Scenery};
use super::subjects::{Recipe, Target, recipe};
use crate::environment::TallPlant;
use crate::random::Random;

/// For each picture that is asked for: the standpoints that are tried, and the most whose pictures are judged.
const TRIES: usize = 7000;
const JUDGED: usize = 250;
/// The pictures that are then improved, and the steps that each takes: on the samples, on the true ground, and
/// among the trees.
const SHORTLIST: usize = 2;
const STEPS: [usize; 3] = [40, 16, 50];
/// Metres above the sea of the eye of someone in a boat.
const DECK: f32 = 6.0;

pub(super) struct Search<'a> {
    scenery: &'a Scenery<'a>,
    request: Camera,
    recipe: Recipe,
    random: Random,
}

impl<'a> Search<'a> {
    pub fn new(scenery: &'a Scenery<'a>, request: Camera) -> Self {
        let mut recipe = recipe(request.subject);
        recipe.distance = recipe.distance.map(|far| if far < 2.0 { far * scenery.land.size } else { far });
        if request.keeps_lens {
            recipe.lens = [request.lens; 2];
        } else if matches!(request.with, Subject::Sky | Subject::Sun) {
            recipe.lens = [recipe.lens[0].min(28.0), recipe.lens[1].min(70.0)];
        }
        Self { scenery, request, recipe, random: Random(1) }
    }

    /// Up to `count` good pictures from different places, the best first.
    pub async fn shortlist(&mut self, targets: &[Target], count: usize) -> Vec<Picture> {
        let mut rough = Vec::new();
        let mut judged = 0;
        for _ in 0..if targets.is_empty() { 0 } else { TRIES * count } {
            let target = targets[self.random.index(targets.len())];
            let Some(camera) = self.propose(&target) else { continue };
            rough.extend(Picture::taken(self.scenery, &self.recipe, camera, target, Precision::Rough, &[]));
            judged += 1;
            yield_if_due().await;
            if judged == JUDGED * count {
                break;
            }
        }
        rough.sort_by(|one, other| other.score.total_cmp(&one.score));
        let mut stations: Vec<Vec3> = Vec::new();
        let mut list = Vec::new();
        for picture in rough {
            let eye = picture.camera.eye();
            if stations.iter().any(|other| other.distance(eye) < self.scenery.land.size * 0.01) {
                continue;
            }
            stations.push(eye);
            if let Some(better) = self.improve(&picture, Precision::Rough, &[], STEPS[0], 60.0).await {
                list.extend(self.improve(&better, Precision::Fine, &[], STEPS[1], 15.0).await);
            }
            if stations.len() == SHORTLIST * count {
                break;
            }
        }
        list.sort_by(|one, other| other.score.total_cmp(&one.score));
        list.truncate(count);
        list
    }

    /// The best picture within a few paces, now that the plants there are known.
    pub async fn among(&mut self, picture: &Picture, plants: &[TallPlant]) -> Option<Picture> {
        let best = self.improve(picture, Precision::Fine, plants, STEPS[2], 10.0).await;
        best.filter(|picture| picture.shown > LEAST_SHOWN)
    }

    /// Keeps each small change that makes the picture better. `stride` is the longest step, in metres.
    async fn improve(
        &mut self,
        start: &Picture,
        precision: Precision,
        plants: &[TallPlant],
        steps: usize,
        stride: f32,
    ) -> Option<Picture> {
        let mut best: Option<Picture> = None;
        for step in 0..steps {
            yield_if_due().await;
            let mut camera = best.as_ref().unwrap_or(start).camera;
            let mut place = camera.eye().xz();
            if step > 0 {
                place += direction(self.random.between(0.0, 360.0), 0.0).xz()
                    * self.random.scale([0.05 * stride, stride]);
                camera.heading += self.random.between(-300.0, 300.0) * self.random.unit() / camera.lens;
                camera.lens *= self.random.between(0.9, 1.1);
            }
            let is_too_far = place.distance(start.camera.eye().xz()) > 2.5 * stride;
            let Some(eye) = self.eye_at(place, precision == Precision::Fine).filter(|_| !is_too_far) else {
                continue;
            };
            let picture = Picture::taken(
                self.scenery,
                &self.recipe,
                self.rounded(camera.at(eye)),
                start.target,
                precision,
                plants,
            );
            best = best.into_iter().chain(picture).max_by(|one, other| one.score.total_cmp(&other.score));
        }
        best
    }

    fn rounded(&self, camera: Camera) -> Camera {
        let [shortest, longest] = self.recipe.lens;
        let heading = (camera.heading.rem_euclid(360.0) * 10.0).round() / 10.0;
        Camera { heading, lens: camera.lens.round().clamp(shortest, longest), ..camera }
    }

    fn eye_at(&self, place: Vec2, is_close: bool) -> Option<Vec3> {
        let place = (place * 100.0).round() / 100.0;
        let land = &self.scenery.land;
        match (self.request.subject, land.is_under_water(place)) {
            (Subject::Island | Subject::SeaCliff, true) => {
                return Some(Vec3::new(place.x, land.floor + DECK, place.y));
            }
            (Subject::Island, false) => return None,
            _ => {}
        }
        let is_in_wood = land.woods(place) > CLOSED_WOOD;
        // Trees leave a river's bank open.
        let is_on_bank = || self.scenery.waters.river_near(place).is_some_and(|(outside, _)| outside < 2.0);
        let suits =
            if self.request.subject == Subject::Wood { is_in_wood } else { !is_in_wood || is_on_bank() };
        suits.then(|| self.scenery.eye_at(place, is_close))?
    }

    /// A camera somewhere round a target, if it can stand there and see it.
    fn propose(&mut self, target: &Target) -> Option<Camera> {
        let (scenery, random) = (self.scenery, &mut self.random);
        let mut away = target.side[0] + random.between(-1.0, 1.0) * target.side[1];
        if self.request.subject == Subject::Sun {
            away = scenery.sky.sun_azimuth + 180.0;
        }
        let way = direction(away, 0.0).xz();
        let is_single = target.size > 0.0;
        let mut distance = random.scale(if is_single {
            [2.0, 10.0].map(|sizes| sizes * target.size)
        } else {
            self.recipe.distance
        });
        let (mut lens, aside) = (random.scale(self.recipe.lens), random.between(-0.45, 0.45));
        let water_at = |place: Vec2| Some(scenery.surface(place, false).1).filter(|&kinds| kinds != LAND);
        let mut place = target.point.xz() + way * distance;
        if self.request.subject == Subject::River && target.side[1] == 180.0 {
            // Where the land on that side looks down on it most steeply.
            let places = (2..14u8)
                .map(|step| target.point.xz() + way * 12.0 * f32::from(step * step) * (0.4 + 0.1 * aside));
            let steepness = |place: &Vec2| {
                (scenery.land.surface(*place) - target.point.y) / place.distance(target.point.xz())
            };
            place = places.max_by(|one, other| steepness(one).total_cmp(&steepness(other))).unwrap_or(place);
        }
        // A straight coast shows its cliffs only to a boat.
        let has_boat = self.request.subject == Subject::Island
            || self.request.subject == Subject::SeaCliff && random.unit() < 0.1;
        if let Some(water) = water_at(place).filter(|&water| water != SEA || !has_boat) {
            // To a river's bank, or back to the shore of still water, in ever shorter steps.
            let way = if water == RIVER { way.perp() * aside.signum() } else { way };
            let first = if water == RIVER { 4.0 } else { scenery.land.size * 0.01 };
            for stride in [first, first / 8.0, first / 64.0] {
                let steps = (1..40u8).map(|step| place + way * stride * f32::from(step));
                place = steps.take_while(|&next| water_at(next).is_some()).last().unwrap_or(place);
            }
            place += way * (first / 64.0 + 0.5);
            // Up to the brink, if that shore is a cliff.
            let mut inland =
                (0..40u8).map(|step| place + way * scenery.land.field.grid.cell * 0.5 * f32::from(step));
            place = inland.find(|&next| scenery.eye_at(next, false).is_some()).unwrap_or(place);
        }
        let eye = self.eye_at(place, false)?;
        distance = eye.distance(target.point);
        // The tops of trees show where their ground does not.
        let top = target.point
            + Vec3::Y * (0.01 * distance + scenery.land.woods(target.point.xz()) * scenery.land.tree_height);
        let mut line = (1..12u8).map(|step| eye.lerp(top, f32::from(step * step) / 150.0));
        if line
            .any(|point| scenery.land.field.height(point.xz()) > point.y + if is_single { 4.0 } else { 0.5 })
        {
            return None;
        }
        if is_single {
            lens = 0.4 * 36.0 / ASPECT * distance / target.size;
        }
        let camera = self.rounded(Camera { lens, ..self.request.at(eye) });
        let turn = libm::atanf(aside * camera.half_view(ASPECT).x).to_degrees();
        Some(self.rounded(Camera { heading: bearing_of((target.point - eye).xz()) + turn, ..camera }))
    }
}
