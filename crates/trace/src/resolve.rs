//! Denoises a sheet and reads it back.

use burysu_gpu::{Batch, Binding, Buffer, GpuError, Uniform, Wgsl, uniform, vec2f, vec2u, wgsl};
use burysu_world::shading::TONE;
use glam::Vec3;

use crate::buffers::FILM;
use crate::settings::Sheet;
use crate::tracer::{PIXEL_BYTES, Tracer};

static DEVELOPING: Wgsl = wgsl!("develop.wgsl", BATH, FILM, TONE);

uniform! {
    /// One pass over a sheet.
    struct Bath in BATH {
        size: vec2u,
        corner: vec2u,
        stride: u32,
        spare_0: u32,
        spare_1: vec2f,
    }
}

/// What can be had of a picture beside its look on a screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aov {
    /// Exposed, but linear.
    Light,
    /// Metres along the ray, in all three channels; 0 for the sky.
    Depth,
    Normal,
    Albedo,
}

/// A rectangle of a traced picture, row by row.
pub struct Developed {
    /// Its left, top, width and height.
    pub region: [u32; 4],
    /// sRGB, four bytes a pixel.
    pub rgba: Vec<u8>,
    /// In the order in which they were asked for.
    pub guides: Vec<Vec<[f32; 3]>>,
}

impl Tracer {
    pub(super) async fn develop_sheet(
        &self,
        sheet: Sheet,
        film: &Buffer,
        is_denoised: bool,
        guides: &[Aov],
    ) -> Result<Developed, GpuError> {
        let (gpu, pixels) = (&self.buffers.scene.gpu, film.size() / PIXEL_BYTES);
        let kernel = |entry| self.buffers.scene.kernels.kernel(&DEVELOPING, entry, String::new());
        let [mut before, mut after, shown] =
            [16, 16, 4].map(|bytes| gpu.storage("developing", bytes * pixels));
        let (bath, mut batch) =
            (Bath { size: sheet.size, corner: sheet.corner, ..Bath::default() }, Batch::new(gpu));
        batch.run(
            &kernel("average"),
            sheet.size,
            &[(0, bath.bound()), (1, Binding::Buffer(film)), (3, Binding::Buffer(&before))],
        );
        for stride in [1, 2, 4].into_iter().filter(|_| is_denoised) {
            let [film, from, to] = [film, &before, &after].map(Binding::Buffer);
            batch.run_in_order(
                &kernel("soothe"),
                sheet.size,
                &[Bath { stride, ..bath }.bound(), film, from, to],
            );
            batch.flush();
            std::mem::swap(&mut before, &mut after);
        }
        batch.run(
            &kernel("print"),
            sheet.size,
            &[(0, bath.bound()), (2, Binding::Buffer(&before)), (4, Binding::Buffer(&shown))],
        );
        batch.submit();

        let mut developed = Developed {
            region: sheet.kept,
            rgba: sheet.crop(&gpu.read::<[u8; 4]>(&shown).await?, |rgba| *rgba).into_flattened(),
            guides: Vec::new(),
        };
        let sums = if guides.iter().any(|guide| *guide != Aov::Light) {
            gpu.read::<[[f32; 4]; 3]>(film).await?
        } else {
            Vec::new()
        };
        for guide in guides {
            let mean = |pick: fn(&[[f32; 4]; 3]) -> Vec3| {
                sheet.crop(&sums, |sums| (pick(sums) / sums[0][3].max(1.0)).to_array())
            };
            developed.guides.push(match guide {
                Aov::Light => sheet
                    .crop(&gpu.read::<[f32; 4]>(&before).await?, |&[red, green, blue, _]| [red, green, blue]),
                Aov::Depth => mean(|sums| Vec3::splat(sums[2][3])),
                Aov::Normal => mean(|sums| Vec3::from_slice(&sums[2])),
                Aov::Albedo => mean(|sums| Vec3::from_slice(&sums[1])),
            });
        }
        Ok(developed)
    }
}

impl Sheet {
    fn crop<T, U>(&self, pixels: &[T], take: impl Fn(&T) -> U) -> Vec<U> {
        let [left, top, width, height] = self.kept.map(|value| value as usize);
        let rows = pixels.chunks(self.size[0] as usize).skip(top - self.corner[1] as usize).take(height);
        rows.flat_map(|row| &row[left - self.corner[0] as usize..][..width]).map(take).collect()
    }
}
