//! The user's layers, with their models seated.

use std::f32::consts::TAU;
use std::sync::Arc;

use burysu_geometry::Model;
use burysu_gpu::{Crowd, Member, Shared};
use burysu_scatter::{Align, Contract, MeshPart, Point, Surface, transform};
use burysu_scene::{Layer, Place, Rules, Specimen};
use burysu_tasks::{report_progress, yield_if_due};
use burysu_terrain::Heightfield;
use glam::{DMat4, Quat, Vec2, Vec3, Vec3Swizzles};

use super::placing::place;

/// What a layer stands on.
#[derive(Clone)]
pub(crate) enum HostSurface {
    /// With the altitude of the sea, if there is one.
    Land(Arc<Heightfield>, Option<f32>),
    Model(Shared<Model>, Place),
}

/// A layer as it was placed.
pub(crate) struct PlacedLayer {
    pub host: HostSurface,
    pub contract: Contract,
    pub points: Vec<Point>,
    /// For each point, the radius of its foot and how far it is sunk.
    pub seats: Vec<(f32, f32)>,
    /// Why there are too few.
    pub shortfall: Option<String>,
    pub crowds: Vec<Crowd>,
    /// For each crowd, the points of its members.
    pub crowd_points: Vec<Vec<usize>>,
}

impl HostSurface {
    pub fn surface(&self) -> Result<Surface<'_>, burysu_scatter::Error> {
        match self {
            Self::Land(field, _) => Surface::from_heightfield(
                field.grid.columns,
                field.grid.rows,
                field.grid.cell.as_dvec2().into(),
                &field.heights,
            ),
            Self::Model(model, _) => Surface::from_parts(&[MeshPart {
                positions: &Vec::from_iter(model.levels[0].vertices.iter().map(|vertex| vertex.position)),
                triangles: &model.levels[0].triangles,
                world_from_local: self.world_from_local(),
                density: None,
            }]),
        }
    }

    fn world_from_local(&self) -> DMat4 {
        match self {
            Self::Land(..) => DMat4::IDENTITY,
            Self::Model(_, place) => place.world_from_local().as_daffine3().into(),
        }
    }

    /// Its lowest and highest corner.
    pub(super) fn bounds(&self) -> [Vec3; 2] {
        match self {
            Self::Land(field, _) => {
                let (half, (low, high)) = (field.grid.extent() * 0.5, field.range());
                [Vec3::new(-half.x, low, -half.y), Vec3::new(half.x, high, half.y)]
            }
            Self::Model(model, place) => {
                let corners = model.corners().map(|corner| place.world_from_local().transform_point3(corner));
                corners
                    .iter()
                    .fold([Vec3::MAX, Vec3::MIN], |[low, high], &corner| [low.min(corner), high.max(corner)])
            }
        }
    }
}

impl PlacedLayer {
    /// `models` are the variants to pick from; a mixed layer takes its two by turns.
    pub async fn of(
        layer: &Layer,
        layout: Option<&[u8]>,
        host: HostSurface,
        models: Vec<Shared<Model>>,
    ) -> Self {
        report_progress("Placing a layer", 0.9);
        yield_if_due().await;
        let mut contract = Contract { spacing: layer.rules.spacing.into(), ..Contract::default() };
        let placed = match layout {
            Some(bytes) => {
                let mut points =
                    bytemuck::pod_collect_to_vec(&bytes[..bytes.len() - bytes.len() % size_of::<Point>()]);
                transform(&mut points, host.world_from_local()).map(|()| (points, None))
            }
            None => place(layer, &host, &mut contract).await,
        };
        let (points, shortfall) = placed.unwrap_or_else(|error| (Vec::new(), Some(error.to_string())));
        let mut planting = Self {
            host,
            contract,
            seats: vec![(0.0, 0.0); points.len()],
            points,
            shortfall,
            crowds: Vec::new(),
            crowd_points: Vec::new(),
        };
        let (is_mixed, mut shares) =
            (layer.rules.specimen == Specimen::Mixed, vec![Vec::new(); models.len()]);
        for (index, point) in planting.points.iter().enumerate() {
            let pick = if is_mixed { index } else { (random_bits(point, 0x27d4_eb2f) >> 16) as usize };
            shares[pick % models.len()].push(index);
        }
        let height = |model: &Shared<Model>| model.size().y.max(model.size().max_element() * 0.05);
        // The variants of one file keep their proportions.
        let tallest = models.iter().map(height).fold(0.0, f32::max);
        for (kind, (model, points)) in
            models.into_iter().zip(shares).enumerate().filter(|(_, (_, own))| !own.is_empty())
        {
            let (height, is_aligned) =
                (if is_mixed { height(&model) } else { tallest }, is_aligned(&layer.rules, kind));
            let foot = model.foot();
            let members = points.iter().map(|&index| planting.seat(index, layer, (height, foot), is_aligned));
            let members = Shared::new(members.collect());
            planting.crowd_points.push(points);
            planting.crowds.push(Crowd {
                model,
                members,
                is_on_land: matches!(planting.host, HostSurface::Land(..)),
            });
        }
        planting
    }

    pub fn tally(&self) -> String {
        match &self.shortfall {
            Some(cause) => format!("placed {} of {}: {cause}", self.points.len(), self.contract.count),
            None => format!("placed {}", self.points.len()),
        }
    }

    /// Sinks a model until all of its foot is in the ground. Its looks come from its place, so they stay with it.
    fn seat(
        &mut self,
        index: usize,
        layer: &Layer,
        (height, (base, radius)): (f32, (Vec3, f32)),
        is_aligned: bool,
    ) -> Member {
        let point = self.points[index];
        let [yaw, growth, hue] = [0x2c1b_3c6d_u32, 0x297a_2d39, 0xc2b2_ae35]
            .map(|odd| random_bits(&point, odd) as i32 as f32 / i32::MAX as f32);
        let scale = layer.rules.size * (growth * layer.rules.variety).exp2() / height;
        let lean = if is_aligned { Align::Normal } else { Align::Upright }.rotation(&point);
        let radius = radius * scale;
        let rim = (0..16)
            .map(|step| Vec2::from_angle(step as f32 * TAU / 16.0) * radius * 1.02)
            .map(|arm| lean * Vec3::new(arm.x, 0.0, arm.y));
        let daylight = rim.map(|arm| match &self.host {
            HostSurface::Land(field, _) => {
                point.position.y + arm.y - field.height(point.position.xz() + arm.xz())
            }
            HostSurface::Model(..) => (arm.dot(point.normal) / point.normal.y.max(0.3)).min(radius * 3.0),
        });
        let sink = daylight.fold(0.0, f32::max) * 1.1 + radius * 0.1;
        self.seats[index] = (if is_aligned { 0.0 } else { radius }, sink);
        let turn = lean * Quat::from_rotation_y(yaw * TAU * 0.5);
        Member {
            position: point.position - Vec3::Y * sink - turn * base * scale,
            scale,
            turn: turn.xyz() * turn.w.signum(),
            hue: hue * layer.rules.variety,
        }
    }
}

/// They depend only on the point's place, and on an odd number.
fn random_bits(point: &Point, odd: u32) -> u32 {
    let key = point.position.x.to_bits().wrapping_mul(0x9e37_79b1)
        ^ point.position.z.to_bits().wrapping_mul(0x85eb_ca6b);
    (key ^ key >> 15).wrapping_mul(odd)
}

/// Whether a layer's model of this number leans with the ground.
pub(crate) fn is_aligned(rules: &Rules, kind: usize) -> bool {
    if rules.specimen == Specimen::Mixed { kind == 1 } else { rules.aligned }
}
