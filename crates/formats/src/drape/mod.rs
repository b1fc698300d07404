//! Lays an aerial picture or a scanned map on the land: it is resampled once, into the scene's own metres.
//!
//! ```text
//! a lattice over the land  -- its map, the globe, the picture's map -->  pixels of the picture
//! the lattice points that land within it  -->  the rectangle of ground to fill, and how finely
//! that region of the picture, averaged down as it is read  -- bilinear -->  the drape
//! ```
//!
//! Projections are smooth, so they are worked out only at the lattice's points and interpolated between.

mod geotiff;
mod region;

use std::io;

use burysu_scene::PictureRole;
use glam::{DVec2, UVec2};
use serde::{Deserialize, Serialize};

use crate::bitmap::is_tiff;
use crate::elevation::georeference::Georeference;
use crate::elevation::globe_grid::GlobeGrid;
use crate::error::FormatError;
use crate::ground_picture::{read_mask_image, upright};
use crate::locator::Footprint;
use crate::picture::{PictureFormat, write_picture, write_png8};
use crate::readers::read_georeference;
use region::Region;

/// The most pixels along a side of a drape.
const LONGEST_SIDE: f64 = 4096.0;
/// Cells along a side of the lattice.
const LATTICE: u32 = 64;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DrapeRequest {
    pub name: String,
    pub land: Footprint,
    /// [`PictureRole::Drape`], or [`PictureRole::Image`] for a mask.
    pub role: PictureRole,
    /// Covers the whole land, wherever the picture says that it lies.
    pub is_stretched: bool,
    /// Names or overrules the picture's coordinate system.
    pub system: Option<String>,
}

/// The ground that a drape covers, in the scene's metres.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DrapePlacement {
    pub middle: [f64; 2],
    pub extent: [f64; 2],
    pub pixels: [u32; 2],
    pub warnings: Vec<String>,
}

/// From a place in the scene to a position in the picture, where (0, 0) is the outer corner of its first pixel.
type ToPixel<'a> = Box<dyn Fn(DVec2) -> Option<DVec2> + 'a>;

/// Gives the asset for the role too. `read` is asked for the files beside the picture.
pub fn read_drape(
    request: &DrapeRequest,
    bytes: &[u8],
    read: impl Fn(&str) -> io::Result<Vec<u8>>,
) -> Result<(DrapePlacement, Vec<u8>), FormatError> {
    let bitmap = if is_tiff(bytes) { None } else { Some(upright(bytes)?) };
    let size = match &bitmap {
        Some(bitmap) => UVec2::new(bitmap.width, bitmap.height),
        None => geotiff::size(bytes)?,
    };
    let mut place = if request.is_stretched { None } else { read_georeference(&request.name, bytes, read)? };
    if let Some(system) = &request.system {
        let nowhere =
            || FormatError::Options("crs= needs a picture with a position, as from a world file".into());
        place = Some(place.ok_or_else(nowhere)?.in_named_system(system)?);
    }
    let mut warnings = Vec::new();
    let to_pixel = projection(request, place.as_ref(), size, &mut warnings)?;
    let Some([low, high]) = covered(DVec2::from(request.land.extent) * 0.5, size, &to_pixel) else {
        return Err(request.land.missed_by("picture", &centre_of(place.as_ref(), size)));
    };

    let lattice = Lattice::over([low, high], &to_pixel);
    let pixels = lattice.sides().min(DVec2::splat(LONGEST_SIDE)).round().max(DVec2::splat(2.0));
    let shrink = (lattice.sides() / pixels).min_element().round().max(1.0) as u32;
    let mut region = Region::new(lattice.bounds(), size, shrink)?;
    match &bitmap {
        Some(bitmap) => region.add(UVec2::ZERO, size.x, &bitmap.pixels),
        None => geotiff::read(bytes, &mut region, &mut warnings)?,
    }
    drop(bitmap);
    let [width, height] = pixels.as_uvec2().to_array();
    let pixel = |index: u32| {
        let share = (UVec2::new(index % width, index / width).as_dvec2() + 0.5) / pixels;
        region.sample(lattice.at(share))
    };
    let drape = Vec::from_iter((0..width * height).map(pixel));
    if drape.iter().all(|pixel| pixel[3] == 0) {
        return Err(FormatError::Options("the picture is transparent wherever it lies over the land".into()));
    }
    // A large photograph would be ten times the size without loss.
    let is_packed = drape.len() > 1 << 20 && drape.iter().all(|pixel| pixel[3] == 255);
    let file = match is_packed && request.role == PictureRole::Drape {
        true => write_picture(PictureFormat::Jpeg(93), width, height, drape.as_flattened(), None)?,
        false => write_png8(width, height, drape.as_flattened())?,
    };
    let asset = if request.role == PictureRole::Image { read_mask_image(&file)? } else { file };
    let (middle, extent) = (low.midpoint(high).into(), (high - low).into());
    Ok((DrapePlacement { middle, extent, pixels: [width, height], warnings }, asset))
}

fn projection<'a>(
    request: &'a DrapeRequest,
    place: Option<&'a Georeference>,
    size: UVec2,
    warnings: &mut Vec<String>,
) -> Result<ToPixel<'a>, FormatError> {
    let land = &request.land;
    let extent = DVec2::from(land.extent);
    let from_sample = |sample: [f64; 2]| DVec2::from(sample) + 0.5;
    let Some(place) = place else {
        let stretch = (extent / size.as_dvec2()).max_element() / (extent / size.as_dvec2()).min_element();
        if stretch > 1.05 && !request.is_stretched {
            warnings.push(format!(
                "the picture has no position and another shape than the land, so it is stretched by {:.0}%; \
                 a world file beside it would place it",
                (stretch - 1.0) * 100.0
            ));
        }
        return Ok(Box::new(move |at| Some((at / extent + 0.5) * size.as_dvec2())));
    };
    if !land.is_on_a_map() {
        let cause = "the picture has a position, but this land lies on no map; add the word 'stretch' to cover it all";
        return Err(FormatError::Options(cause.into()));
    }
    let through_globe = |grid: Option<GlobeGrid>| {
        let (grid, locator) = (grid?, land.on_globe()?);
        Some(Box::new(move |at| grid.to_sample(locator.lat_lon(at)?).map(from_sample)) as ToPixel)
    };
    if let Some(known) = through_globe(GlobeGrid::new(place, size.into())) {
        return Ok(known);
    }
    // A world file names no system. It is the land's own, or else degrees or a web map's, whichever meets the land.
    let alike: ToPixel = Box::new(move |at| place.to_sample(land.to_map(at)?).map(from_sample));
    let meets = |to_pixel: &ToPixel| covered(extent * 0.5, size, to_pixel).is_some();
    if meets(&alike) {
        return Ok(alike);
    }
    let guess = |(code, name): (&str, &str)| {
        let guessed = place.clone().in_named_system(code).ok()?;
        let found = through_globe(GlobeGrid::new(&guessed, size.into())).filter(meets)?;
        warnings.push(format!("the picture names no coordinate system, and meets the land in {name}"));
        Some(found)
    };
    Ok([("EPSG:4326", "degrees"), ("EPSG:3857", "Web Mercator")].into_iter().find_map(guess).unwrap_or(alike))
}

fn centre_of(place: Option<&Georeference>, size: UVec2) -> String {
    let middle = ((size.as_dvec2() - 1.0) * 0.5).into();
    let on_globe = place.and_then(|place| GlobeGrid::new(place, size.into())?.to_lat_lon(middle));
    let [x, y] = place.map(|place| place.to_map(middle)).unwrap_or_default();
    on_globe
        .map_or(format!("{x:.0} {y:.0} of a map that it does not name (crs= names one)"), |at| at.to_string())
}

/// Two corners of the part of the land that the picture lies over. Each round looks closer, so a small one is found too.
fn covered(reach: DVec2, size: UVec2, to_pixel: &ToPixel) -> Option<[DVec2; 2]> {
    let mut corners = [-reach, reach];
    for _ in 0..3 {
        let lattice = Lattice::over(corners, to_pixel);
        let cells = (0..LATTICE * LATTICE).map(|cell| UVec2::new(cell % LATTICE, cell / LATTICE));
        let met = cells.filter(|&cell| {
            let [least, most] = bounds_of(lattice.corners_of(cell));
            most.cmpgt(DVec2::ZERO).all() && least.cmplt(size.as_dvec2()).all()
        });
        let [first, last] = bounds_of(met.map(UVec2::as_dvec2));
        let [low, high] = corners;
        corners = [first, last + 1.0].map(|cell| low + (high - low) * cell / f64::from(LATTICE));
        first.cmple(last).all().then_some(())?;
    }
    Some(corners)
}

fn bounds_of(points: impl IntoIterator<Item = DVec2>) -> [DVec2; 2] {
    let known = points.into_iter().filter(|point| point.is_finite());
    known.fold([DVec2::MAX, DVec2::MIN], |[least, most], point| [least.min(point), most.max(point)])
}

/// The positions in the picture of a square lattice on the ground; NaN where the projection fails.
struct Lattice(Vec<DVec2>);

impl Lattice {
    fn over([low, high]: [DVec2; 2], to_pixel: &ToPixel) -> Self {
        let point = |index: u32| {
            let share =
                UVec2::new(index % (LATTICE + 1), index / (LATTICE + 1)).as_dvec2() / f64::from(LATTICE);
            to_pixel(low + (high - low) * share).unwrap_or(DVec2::NAN)
        };
        Self((0..(LATTICE + 1).pow(2)).map(point).collect())
    }

    fn corners_of(&self, cell: UVec2) -> [DVec2; 4] {
        [0, 1, LATTICE + 1, LATTICE + 2].map(|step| self.0[(cell.y * (LATTICE + 1) + cell.x + step) as usize])
    }

    fn at(&self, share: DVec2) -> DVec2 {
        let place = share * f64::from(LATTICE);
        let cell = place.as_uvec2().min(UVec2::splat(LATTICE - 1));
        let within = place - cell.as_dvec2();
        let [north_west, north_east, south_west, south_east] = self.corners_of(cell);
        north_west.lerp(north_east, within.x).lerp(south_west.lerp(south_east, within.x), within.y)
    }

    fn bounds(&self) -> [DVec2; 2] {
        bounds_of(self.0.iter().copied())
    }

    /// How many of the picture's pixels lie along the ground's two sides.
    fn sides(&self) -> DVec2 {
        let [corner, east, south, _] = self.corners_of(UVec2::splat(LATTICE / 2));
        DVec2::new(corner.distance(east), corner.distance(south)) * f64::from(LATTICE)
    }
}
