//! A square of land, by its centre and its width.

use glam::DVec2;

use super::frame::{Frame, Window};
use crate::{FormatError, GlobeGrid, LatLon};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Area {
    pub centre: LatLon,
    pub width_m: f64,
}

impl Area {
    /// Its samples in a frame, and a warning if the frame does not hold all of it.
    pub(super) fn window(self, frame: &Frame) -> Result<(Window, Option<String>), FormatError> {
        let Self { centre, width_m } = self;
        let system = frame.system.clone().ok_or_else(unplaced)?;
        let whole = Window::of_size(frame.size);
        let middle =
            GlobeGrid::in_system(&frame.place, frame.size, system).to_sample(centre).map(DVec2::from);
        let middle = middle.filter(|middle| whole.contains(middle.round().as_i64vec2()));
        let cell = middle.and_then(|middle| frame.cut(Window::between([middle.round(); 2])).cell_m());
        let (middle, cell) = middle.zip(cell).ok_or_else(|| {
            let around = frame.lat_lon(frame.middle()).map(|place| format!(", which lies around {place}"));
            let around = around.unwrap_or_default();
            FormatError::Options(format!("the centre {centre} is off the land{around}; latitude comes first"))
        })?;
        let cells = (width_m / DVec2::from(cell)).round().max(DVec2::ONE);
        let first = (middle - cells / 2.0).round();
        let wanted = Window::between([first, first + cells]);
        let kept = wanted.shared(whole).filter(|kept| kept.size().iter().all(|&side| side >= 2));
        let kept =
            kept.ok_or_else(|| FormatError::Options(format!("{width_m} m holds under 2 x 2 samples")))?;
        let [east, south] = [0, 1].map(|axis| f64::from(kept.size()[axis] - 1) * cell[axis]);
        let warning =
            format!("The land ends within {width_m} m of width, so {east:.0} by {south:.0} m was kept.");
        Ok((kept, (kept != wanted).then_some(warning)))
    }

    /// Whether a frame may hold some of it.
    pub(super) fn is_near(self, frame: &Frame) -> bool {
        let (Some(middle), Some(cell)) = (frame.lat_lon(frame.middle()), frame.cell_m()) else {
            return false;
        };
        let reach = (frame.middle() * DVec2::from(cell)).length() + self.width_m / std::f64::consts::SQRT_2;
        middle.distance(self.centre, frame.crs.ellipsoid.radius) < reach
    }
}

pub(super) fn unplaced() -> FormatError {
    let cause =
        "a centre needs a known coordinate system, and the file has none; name it, as in crs=EPSG:32633";
    FormatError::Options(cause.into())
}
