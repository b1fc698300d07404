//! What is drawn over a finished picture: tracks, labels, a scale bar and north.
//!
//! They are lines and letters in the picture's own pixels, so they are sharp at any size and alike in every renderer.
//! Only their layout is here. A front end paints them, the page with its canvas and the command line with a font.

mod key;
mod labels;
mod marks;

use burysu_formats::Locator;
use burysu_scene::{Body, Camera, Document, Drawn, ObjectKind, Track, direction};
use burysu_terrain::Heightfield;
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};
use schemars::JsonSchema;
use serde::Serialize;

use crate::objects::SceneQuery;
pub use marks::{Mark, Painter};
use marks::{Sheet, solid};

/// In the sheet's units.
const TRACK_WIDTH: f32 = 3.2;
/// A track is laid on the ground at least so many times along a side of the land.
const TRACK_STEPS: f32 = 500.0;

/// From the bottom up.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Annotations {
    pub marks: Vec<Mark>,
}

impl Annotations {
    pub(crate) fn of(query: &SceneQuery, document: &Document, size: [u32; 2]) -> Self {
        let mut sheet = Sheet::new(UVec2::from(size).max(UVec2::ONE).as_vec2());
        let view =
            LandView { camera: query.camera(document), field: &query.land.main.field, size: sheet.size };
        let shown = |kind| document.objects_of(kind).filter(|object| !object.place.hidden);
        for object in shown(ObjectKind::Track).filter(|_| document.shows_terrain()) {
            if let Body::Track(track) = &object.body {
                view.track(&mut sheet, track);
            }
        }
        view.key(&mut sheet, document);

        let all = shown(ObjectKind::Label).filter_map(|object| match &object.body {
            Body::Label(label) => Some((object.name.as_str(), label)),
            _ => None,
        });
        let titles = all.clone().filter(|(_, label)| label.values.title);
        labels::titles(&mut sheet, titles.map(|(name, label)| (name, label.values)));
        for (name, Drawn { points, values, .. }) in all.filter(|(_, label)| !label.values.title) {
            let Some(point) = points.first().map(|point| view.field.point(point.position())) else {
                continue;
            };
            let is_in_frame = |at: &Vec2| at.cmpge(Vec2::ZERO).all() && at.cmple(view.size).all();
            if let Some(place) = view.pixel(point).filter(is_in_frame).filter(|_| document.shows_terrain()) {
                let altitude =
                    values.altitude.then(|| format!("{:.0} m", document.exaggeration().altitude(point.y)));
                labels::label(&mut sheet, name, altitude.as_deref(), *values, place);
            }
        }
        Self { marks: sheet.marks }
    }
}

/// The land as the camera sees it.
struct LandView<'a> {
    camera: Camera,
    field: &'a Heightfield,
    size: Vec2,
}

impl LandView<'_> {
    /// Where a point of the ground shows, unless the land hides it or it is far out of the frame.
    fn pixel(&self, point: Vec3) -> Option<Vec2> {
        let place = self.camera.project(point, self.size.x / self.size.y)?;
        (place.abs().max_element() < 4.0 && !self.is_hidden(point)).then(|| place * self.size)
    }

    fn is_hidden(&self, point: Vec3) -> bool {
        let grid = self.field.grid;
        let (way, reach) = match self.camera.is_parallel() {
            _ if self.camera.is_map() => return false,
            true => (-self.camera.forward(), grid.extent().length() * 1.3),
            false => (self.camera.eye() - point).normalize_and_length(),
        };
        // A line that lies on the ground must not be hidden by that ground's own bumps.
        let slack = (reach * 1e-3).min(grid.cell.max_element());
        let steps = std::iter::successors(Some(grid.cell.min_element()), |away| Some(away * 1.06 + slack));
        let mut passed = steps.take_while(|&away| away < reach).map(|away| point + way * away);
        passed.any(|at| grid.contains(at.xz()) && self.field.height(at.xz()) > at.y + slack)
    }

    fn track(&self, sheet: &mut Sheet, Drawn { points, values, .. }: &Drawn<Track>) {
        let step = self.field.grid.extent().max_element() / TRACK_STEPS;
        let between = points.windows(2).flat_map(|ends| {
            let [from, to] = [ends[0].position(), ends[1].position()];
            let parts = (from.distance(to) / step).ceil().clamp(1.0, TRACK_STEPS * 2.0);
            (0..parts as u32).map(move |part| from.lerp(to, part as f32 / parts))
        });
        let places = between.chain(points.last().map(|point| point.position()));
        let is_on_land = |place: &Vec2| self.field.grid.contains(*place);
        let pixels =
            Vec::from_iter(places.map(|place| self.pixel(self.field.point(Some(place).filter(is_on_land)?))));
        for piece in pixels.split(Option::is_none).filter(|piece| piece.len() > 1) {
            let piece = Vec::from_iter(piece.iter().flatten().copied());
            sheet.cased_line(&piece, TRACK_WIDTH * values.weight, solid(values.colour));
        }
    }

    fn key(&self, sheet: &mut Sheet, document: &Document) {
        let camera = &self.camera;
        if document.map().scale_bar && camera.is_parallel() {
            let pixel = 2.0 * camera.half_extent(0.0, self.size.x / self.size.y).x / self.size.x;
            key::scale_bar(sheet, pixel, document.contours().interval);
        }
        let credit = document.terrain().source.as_ref().and_then(|source| source.credit.as_ref());
        if let Some(credit) = credit.filter(|_| camera.is_parallel()) {
            key::credit(sheet, credit);
        }
        if document.map().north {
            let bearing = Locator::of(document.terrain()).and_then(|locator| locator.north());
            let north = direction(bearing.unwrap_or_default() as f32, 0.0);
            // A level camera would see the arrow edge on, so in a perspective it lies as on a compass in the hand.
            let up = if camera.is_parallel() { camera.up() } else { direction(camera.heading, 0.0) };
            key::north(sheet, Vec2::new(north.dot(camera.right()), -north.dot(up)).normalize_or(Vec2::NEG_Y));
        }
    }
}
