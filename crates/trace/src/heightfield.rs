//! The maximum pyramids of the terrain and its surround.

use burysu_gpu::{Batch, Binding, Buffer, Uniform, Wgsl, uniform, vec2f, vec4f, wgsl};

use crate::scene::TraceScene;

static RAISING: Wgsl = wgsl!("pyramid.wgsl", STOREY);

uniform! {
    /// One level of one pyramid.
    struct Storey in STOREY {
        side: u32,
        start: u32,
        /// Where the level below it starts.
        below: u32,
        /// Of the samples, if it is the lowest level; otherwise 0.
        columns: u32,
        rows: u32,
        shrink: f32,
        spare: vec2f,
    }
}

impl TraceScene {
    /// With each ring's start, in sixteens so that a float holds it, and its top level.
    pub(super) fn pyramids(&self) -> (Buffer, [vec4f; 3]) {
        let (mut layouts, mut nodes) = ([[0.0; 4]; 3], 0);
        for (layer, layout) in self.land.layers().zip(&mut layouts) {
            let top = (layer.field.grid.cells().max_element() as u32).next_power_of_two().ilog2().max(1);
            *layout = [(nodes / 16) as f32, top as f32, 0.0, 0.0];
            nodes += (4u32.pow(top) / 3).next_multiple_of(16);
        }
        let (pyramid, mut batch) = (self.gpu.storage("pyramid", 4 * u64::from(nodes)), Batch::new(&self.gpu));
        let kernel = self.kernels.kernel(&RAISING, "raise_pyramid", String::new());
        for (layer, [first, top, ..]) in
            self.land.layers().zip(layouts.map(|layout| layout.map(|value| value as u32)))
        {
            for side in (0..top).rev().map(|depth| 1 << depth) {
                let [columns, rows] = if side == 1 << (top - 1) { layer.field.grid.sides() } else { [0; 2] };
                let [start, below] = [side, 2 * side].map(|side| first * 16 + side * side / 3);
                let storey =
                    Storey { side, start, below, columns, rows, shrink: self.shrink, ..Storey::default() };
                batch.run_in_order(
                    &kernel,
                    [side; 2],
                    &[storey.bound(), Binding::Buffer(&layer.heights), Binding::Buffer(&pyramid)],
                );
            }
        }
        batch.submit();
        (pyramid, layouts)
    }
}
