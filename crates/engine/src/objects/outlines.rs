//! What the Draw palette shows of the features: their lines in the picture, and the selected one's handles and profile.

use burysu_scene::{Camera, ControlPoint, Document, Feature, FeatureKind, ObjectId};
use burysu_terrain::Curve;
use glam::{Vec2, Vec3, Vec3Swizzles};
use schemars::JsonSchema;
use serde::Serialize;

use super::feature_handles::{altitude_at, curve_of, has_width_handle, midpoint, width_handle};
use super::picking::{circle, on_screen};
use super::scene_query::SceneQuery;

type ScreenPoint = [f32; 2];
/// A line, in the pieces that are in front of the camera.
type Polylines = Vec<Vec<ScreenPoint>>;

/// About how many points a line has as it lies on the ground. A road has more, for its hairpins.
const LINE_POINTS: usize = 48;
const ROAD_POINTS: usize = 400;
const PROFILE_POINTS: usize = 120;

/// Places are in the picture: (0, 0) is its top left corner and (1, 1) its bottom right.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Drawing {
    /// Of every feature that is shown or selected.
    outlines: Vec<Outline>,
    /// The terrain's edge, beyond which features do nothing.
    border: Polylines,
    /// The first selected feature.
    selected: Option<SelectedFeature>,
    /// The sketch that was asked about as it lies on the ground, and its points.
    sketch: Polylines,
    sketch_points: Vec<Option<ScreenPoint>>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
struct Outline {
    object: ObjectId,
    /// Its centre line or its outline. One that stands at a place has a ring.
    line: Polylines,
    /// That place.
    middle: Option<ScreenPoint>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
struct SelectedFeature {
    object: ObjectId,
    points: Vec<PointHandles>,
    /// Half way from each point to the next.
    midpoints: Vec<Option<ScreenPoint>>,
    /// The sides of a ridge or a valley.
    edges: Polylines,
    /// Along the finished line, or across a feature that stands at one place.
    profile: Profile,
    notes: Vec<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
struct PointHandles {
    point: ControlPoint,
    place: Option<ScreenPoint>,
    /// The altitude that its height handle sets, if it has one. For a stamp it is the height.
    altitude: Option<f32>,
    /// The width that its width handle sets, if it has one, and where that handle is.
    width: Option<f32>,
    width_place: Option<ScreenPoint>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
struct Profile {
    /// In metres on the map.
    length: f32,
    /// True altitudes of the ground, at even steps from the start to the end.
    altitudes: Vec<f32>,
    /// A road's, as a percentage.
    steepest_grade: Option<f32>,
}

impl Drawing {
    /// `sketch` is a line on the map that is still being drawn.
    pub(crate) fn of(
        query: &SceneQuery,
        document: &Document,
        selection: &[ObjectId],
        sketch: &[Vec2],
    ) -> Self {
        let view = GroundView { query, document, camera: query.camera(document) };
        let features = document.features();
        let selected = selection.iter().find_map(|&id| features.iter().find(|feature| feature.id == id));
        let shown = features.iter().filter(|feature| !feature.is_hidden || selection.contains(&feature.id));
        let corner = query.land.main.field.grid.extent() * 0.5;
        let corners = [corner, corner.with_x(-corner.x), -corner, corner.with_y(-corner.y), corner];
        Self {
            outlines: shown.filter_map(|feature| view.outline(feature)).collect(),
            selected: selected
                .filter(|feature| !feature.points.is_empty())
                .map(|feature| view.details(feature)),
            border: view.curve(&straight(corners)),
            sketch: view.curve(&straight(sketch.iter().copied())),
            sketch_points: sketch.iter().map(|&position| view.place(position)).collect(),
        }
    }
}

fn straight(positions: impl IntoIterator<Item = Vec2>) -> Curve {
    let mut line = Curve::default();
    positions.into_iter().for_each(|position| line.push(position, 0.0, 0.0));
    line
}

/// Finds places of the map in the picture.
struct GroundView<'a> {
    query: &'a SceneQuery,
    document: &'a Document,
    camera: Camera,
}

impl GroundView<'_> {
    fn place(&self, position: Vec2) -> Option<ScreenPoint> {
        let point = Vec3::new(position.x, self.query.land.faceted_height(position), position.y);
        on_screen(&self.camera, point, self.query.aspect)
    }

    fn line(&self, positions: impl Iterator<Item = Vec2>) -> Polylines {
        let places = Vec::from_iter(positions.map(|position| self.place(position)));
        let pieces = places.split(Option::is_none).filter(|piece| piece.len() > 1);
        pieces.map(|piece| piece.iter().flatten().copied().collect()).collect()
    }

    fn curve(&self, curve: &Curve) -> Polylines {
        let spacing = (curve.length() / LINE_POINTS as f32).max(0.01);
        self.line(curve.divided(spacing).map(|station| station.position))
    }

    fn outline(&self, feature: &Feature) -> Option<Outline> {
        let curve = curve_of(self.query, feature);
        let first = *curve.stations.first()?;
        let is_single = feature.points.len() == 1;
        let line = match feature.kind {
            _ if is_single => {
                let ring = circle(LINE_POINTS as u32).chain([Vec2::X]);
                self.line(ring.map(|around| first.position + around * first.radius))
            }
            FeatureKind::Road(_) | FeatureKind::River(_) => {
                let path = self.query.path(self.document, feature.id);
                let thinned = path.iter().step_by(path.len() / ROAD_POINTS + 1).chain(path.last());
                self.line(thinned.map(|point| point.xz()))
            }
            FeatureKind::Track(_) => self.line(feature.positions()),
            _ => self.curve(&curve),
        };
        Some(Outline { object: feature.id, line, middle: self.place(first.position).filter(|_| is_single) })
    }

    fn details(&self, feature: &Feature) -> SelectedFeature {
        let curve = curve_of(self.query, feature);
        let handles = |(index, point): (usize, &ControlPoint)| {
            let width = has_width_handle(feature).then(|| width_handle(&curve, index));
            PointHandles {
                point: *point,
                place: self.place(point.position()),
                altitude: altitude_at(self.query, feature, index),
                width: width.map(|handle| 2.0 * handle.distance(point.position())),
                width_place: width.and_then(|handle| self.place(handle)),
            }
        };
        let sides = feature.points.len() - usize::from(!feature.is_closed());
        let edge = |side: f32| {
            self.line(curve.stations.iter().enumerate().map(|(number, station)| {
                let [before, after] = [number.saturating_sub(1), (number + 1).min(curve.stations.len() - 1)];
                let way = curve.stations[after].position - curve.stations[before].position;
                station.position + way.normalize_or_zero().perp() * station.radius * side
            }))
        };
        let has_edges = matches!(feature.kind, FeatureKind::Ridge(_) | FeatureKind::Valley(_));
        SelectedFeature {
            object: feature.id,
            points: feature.points.iter().enumerate().map(handles).collect(),
            midpoints: (0..sides).map(|side| self.place(midpoint(&curve, side))).collect(),
            edges: if has_edges { [-1.0, 1.0].into_iter().flat_map(edge).collect() } else { Vec::new() },
            profile: self.profile(feature, curve),
            notes: self.query.feature_notes(feature.id),
        }
    }

    fn profile(&self, feature: &Feature, drawn: Curve) -> Profile {
        let altitude = |y: f32| self.document.exaggeration().altitude(y);
        let is_built = self.query.land.main.earthworks.line(feature.id).is_some();
        let is_road = matches!(feature.kind, FeatureKind::Road(_)) && is_built;
        let is_routed = is_road || matches!(feature.kind, FeatureKind::River(_));
        let path = if is_routed { self.query.path(self.document, feature.id) } else { Vec::new() };
        // Over a shorter run, rounding would pass for a slope.
        let steps = path
            .windows(2)
            .filter(|_| is_road)
            .map(|ends| ends[1] - ends[0])
            .filter(|step| step.xz().length() > 0.5);
        let steepest_grade = steps.map(|step| 100.0 * step.y.abs() / step.xz().length()).reduce(f32::max);
        let line = match drawn.stations[..] {
            [only] => straight([-only.radius, only.radius].map(|east| only.position + Vec2::X * east)),
            _ if path.is_empty() => drawn,
            _ => straight(path.iter().map(|point| point.xz())),
        };
        let length = line.length();
        let stations = (0..=PROFILE_POINTS).map(|step| line.at(length * step as f32 / PROFILE_POINTS as f32));
        let altitudes = stations.map(|station| altitude(self.query.land.height(station.position))).collect();
        Profile { length, altitudes, steepest_grade }
    }
}
