//! Reads back the whole terrain's plants and paint, in blocks that a small GPU finishes promptly.

use burysu_scene::Material;
use glam::{IVec2, UVec2, Vec2};

use crate::raster::plants::{PLACING, Sowing};
use crate::uniform::{Uniform, vec2f};
use crate::{Binding, Chart, GpuError, Growth, Kernel, Renderer, Sprout, View, Wgsl};

static GATHER: Wgsl = wgsl!("gather.wgsl", PLACING, STRIP);

/// The layers in their order, but for grass, which engines grow from the layer weights.
const LAYERS: [&str; 3] = ["trees", "shrubs", "rocks"];
/// Places a side in one dispatch, and in all of a layer at most.
const BLOCK: u32 = 512;
const WIDEST: f32 = 3300.0;
const STRIP_ROWS: u32 = 128;

uniform! {
    /// Some rows of a chart.
    struct Strip in STRIP {
        cells: vec2f,
        top: u32,
        footprint: f32,
    }
}

fn kernel(entry: &'static str, layer: usize, stride: f32) -> Kernel {
    Kernel::with_prelude(
        &GATHER,
        entry,
        format!("const LAYER = {layer}i; const STRIDE = {}i;", stride as i32),
    )
}

impl Renderer {
    /// What grows on the terrain, wherever the camera is.
    pub async fn growth(&self, view: &View) -> Result<Vec<Growth>, GpuError> {
        let (Some((land, uniform)), mut layers) = (self.staged(view), Vec::new()) else {
            return Ok(Vec::new());
        };
        let (gpu, extent) = (&self.gpu, land.field.grid.extent());
        let listed = gpu.storage("sprouts", u64::from(BLOCK * BLOCK) * size_of::<Sprout>() as u64);
        let count = gpu.storage("sprouts", 4);
        for (layer, name) in LAYERS.into_iter().enumerate() {
            let sowing = Sowing::of(&view.plants, layer);
            let stride = (extent.element_product().sqrt() / sowing.cell / WIDEST).ceil();
            let half = (extent * 0.5 / (sowing.cell * stride)).ceil().as_ivec2() + 1;
            let starts = |half: i32| (-half..half).step_by(BLOCK as usize);
            let (kernel, mut sprouts) = (kernel("gather_plants", layer, stride), Vec::new());
            for first in starts(half.y).flat_map(|z| starts(half.x).map(move |x| IVec2::new(x, z))) {
                let (mut batch, sowing) = (gpu.batch(), Sowing { first: first.as_vec2().into(), ..sowing });
                let own = [sowing.bound(), Binding::Buffer(&listed), Binding::Buffer(&count)];
                let size = (half - first).as_uvec2().min(UVec2::splat(BLOCK));
                batch.encoder.clear_buffer(&count, 0, None);
                batch.run_in_order(
                    &kernel,
                    size.into(),
                    &[&self.stage.bindings(&uniform), &own[..]].concat(),
                );
                batch.submit();
                let found = gpu.read::<u32>(&count).await?[0] as usize;
                if found > 0 {
                    sprouts.extend_from_slice(&gpu.read::<Sprout>(&listed).await?[..found]);
                }
            }
            // The kernel lists them in no fixed order.
            sprouts.sort_unstable_by(|one, other| {
                one.anchor.z.total_cmp(&other.anchor.z).then(one.anchor.x.total_cmp(&other.anchor.x))
            });
            // The margin is for float32's rounding.
            let spacing = sowing.cell * (1.0 - 2.0 * sowing.jitter) * 0.9 - extent.max_element() * 2e-7;
            layers.push(Growth { name, spacing: spacing.max(0.0), share: stride.powi(-2), sprouts });
        }
        Ok(layers)
    }

    /// The terrain's paint at so many columns and rows. A further terrain gives its own material and dip as `coat`.
    pub async fn chart(
        &self,
        view: &View,
        coat: Option<(Material, f32)>,
        [columns, rows]: [u32; 2],
    ) -> Result<Chart, GpuError> {
        let mut view = *view;
        if let Some((material, dip)) = coat {
            (view.material, view.dip, view.water) = (material, dip, None);
        }
        let (Some((land, uniform)), mut chart) = (self.staged(&view), Chart::default()) else {
            return Ok(Chart::default());
        };
        let cells = Vec2::new(columns as f32, rows as f32) - 1.0;
        let footprint = (land.field.grid.extent() / cells).max_element();
        let texels = self.gpu.storage("chart", 8 * u64::from(columns * STRIP_ROWS));
        let kernel = kernel("chart_paint", 0, 1.0);
        chart.colours.reserve_exact(columns as usize * rows as usize);
        chart.weights.reserve_exact(columns as usize * rows as usize);
        for top in (0..rows).step_by(STRIP_ROWS as usize) {
            let (mut batch, strip) = (self.gpu.batch(), Strip { cells: cells.into(), top, footprint });
            let own = [(18, strip.bound()), (19, Binding::Buffer(&texels))];
            let bindings = Vec::from_iter((0..).zip(self.stage.bindings(&uniform)).chain(own));
            let lines = STRIP_ROWS.min(rows - top);
            batch.run(&kernel, [columns, lines], &bindings);
            batch.submit();
            let read = self.gpu.read::<[[u8; 4]; 2]>(&texels).await?;
            chart.colours.extend(read[..(columns * lines) as usize].iter().map(|texel| texel[0]));
            chart.weights.extend(read[..(columns * lines) as usize].iter().map(|texel| texel[1]));
        }
        Ok(chart)
    }
}
