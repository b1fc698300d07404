//! Lays tiles out on one lattice, from their headers alone.
//!
//! Tiles whose samples fall on a common lattice make a group, and are joined without resampling. The finest group
//! lends its lattice to the whole mosaic.

use glam::{DVec2, I64Vec2};

use super::frame::{Frame, Mapping, Window};
use crate::elevation::GridInfo;
use crate::text::listed;
use crate::{FormatError, Georeference};

/// Of the whole lattice, which is never held.
const LONGEST_SIDE: u32 = 1 << 22;

#[derive(Clone)]
pub(super) struct Tile {
    /// Among the survey's files.
    pub index: usize,
    pub name: String,
    pub frame: Frame,
}

/// Gives each named grid its frame, and warns of those whose coordinate system had to be assumed.
pub(super) fn tiles(infos: Vec<(String, GridInfo)>) -> Result<(Vec<Tile>, Option<String>), FormatError> {
    let mut tiles = Vec::new();
    let mut unplaced = Vec::new();
    for (index, (name, GridInfo { size, place })) in infos.into_iter().enumerate() {
        match place.map(|place| Frame::new(place, size)).filter(|frame| frame.cell_m().is_some()) {
            Some(frame) => tiles.push(Tile { index, name, frame }),
            None => unplaced.push(name),
        }
    }
    if !unplaced.is_empty() {
        let names = listed(unplaced.iter().map(String::as_str));
        let cause =
            format!("there is no position on a map for {names}; a world file beside each would give one");
        return Err(FormatError::Unjoinable(cause));
    }
    let known =
        tiles.iter().rev().max_by_key(|tile| (tile.frame.system.is_some(), tile.frame.place.crs().is_some()));
    let Some(known) = known.cloned() else { return Ok((tiles, None)) };
    let mut assumed = Vec::new();
    for tile in &mut tiles {
        let [own, other] = [&tile.frame, &known.frame].map(|frame| frame.crs);
        let is_stated = tile.frame.place.crs().is_some();
        let differs = |own: f64, other: f64| is_stated && (own / other - 1.0).abs() > 0.01;
        let refusal =
            |cause| Err(FormatError::Unjoinable(format!("{} and {} {cause}", known.name, tile.name)));
        if differs(own.ellipsoid.radius, other.ellipsoid.radius) {
            let [own, other] = [own, other].map(|crs| crs.ellipsoid.radius / 1000.0);
            return refusal(format!("lie on different bodies, of radius {other:.0} km and {own:.0} km"));
        }
        if tile.frame.system.is_none() && differs(own.unit, other.unit) {
            return refusal("lie on different maps, and the second's coordinate system is not known".into());
        }
        if tile.frame.system.is_none() && (known.frame.system.is_some() || own != other) {
            let place = Georeference { transform: tile.frame.place.transform, ..known.frame.place.clone() };
            tile.frame = Frame::new(place, tile.frame.size);
            assumed.push(tile.name.as_str());
        }
    }
    let warning = (!assumed.is_empty())
        .then(|| format!("The coordinate system of {} was assumed for {}.", known.name, listed(assumed)));
    Ok((tiles, warning))
}

pub(super) struct TileGroup {
    pub frame: Frame,
    /// Each with its place in the frame. Where they overlap, an earlier one is used.
    pub tiles: Vec<(Tile, Window)>,
}

impl TileGroup {
    pub fn cut(&mut self, window: Window) {
        self.frame = self.frame.cut(window);
        self.tiles.iter_mut().for_each(|(_, own)| *own = own.counted_from(window.first));
    }

    /// Finer ones come first, and then larger ones. Cells within a few per cent count as equal.
    fn rank(&self) -> (i64, i64) {
        let area = self.tiles[0].0.frame.cell_m().map_or(1.0, |[east, south]| east * south);
        let samples: u64 = self.tiles.iter().map(|(_, window)| window.count()).sum();
        ((libm::log(area) * 20.0).round() as i64, -(samples as i64))
    }
}

/// The first group's frame holds all the groups. With `may_scatter`, tiles need not lie near each other.
pub(super) fn groups(tiles: &[Tile], may_scatter: bool) -> Result<Vec<TileGroup>, FormatError> {
    let mut groups: Vec<TileGroup> = Vec::new();
    for tile in tiles {
        let aligned = |group: &TileGroup| Mapping::unbroken(&tile.frame, &group.frame).alignment();
        match groups.iter_mut().find_map(|group| Some((aligned(group)?, group))) {
            Some((window, group)) => group.tiles.push((tile.clone(), window)),
            None => groups.push(TileGroup {
                frame: tile.frame.clone(),
                tiles: vec![(tile.clone(), Window::of_size(tile.frame.size))],
            }),
        }
    }
    // As in GDAL, the last that was named lies on top.
    groups.reverse();
    groups.sort_by_cached_key(TileGroup::rank);
    let lattice = &groups[0].frame;
    let boxes = Vec::from_iter(tiles.iter().map(|tile| Mapping::unbroken(&tile.frame, lattice).bounds()));
    if !may_scatter {
        check_neighbours(tiles, &boxes, lattice)?;
    }
    let whole = boxes.into_iter().flatten().fold(Window::of_size(lattice.size), Window::union);
    for (index, group) in groups.iter_mut().enumerate() {
        let own = group.tiles.iter().map(|&(_, window)| window).fold(group.tiles[0].1, Window::union);
        let window = if index == 0 { whole } else { own };
        if window.size().iter().any(|&side| side > LONGEST_SIDE) {
            let [width, height] = window.size().map(u64::from);
            return Err(FormatError::TooLarge { width, height, limit: "4,194,304 a side for a mosaic" });
        }
        group.cut(window);
        group.tiles.reverse();
    }
    Ok(groups)
}

/// Every tile must be reached from every other by steps over no more than one missing tile.
fn check_neighbours(tiles: &[Tile], boxes: &[Option<Window>], lattice: &Frame) -> Result<(), FormatError> {
    let cell = |frame: &Frame| DVec2::from(frame.cell_m().unwrap_or([1.0; 2]));
    // A box far off the lattice's map is distorted, so a tile's own size is used.
    let reaches = Vec::from_iter(tiles.iter().map(|Tile { frame, .. }| {
        let side = DVec2::from(frame.size.map(f64::from)) * cell(frame) / cell(lattice);
        (side * 1.1).min(DVec2::splat(LONGEST_SIDE.into())).as_i64vec2() + I64Vec2::splat(2)
    }));
    let are_neighbours = |one: usize, other: usize| {
        let reach = reaches[one].max(reaches[other]);
        boxes[one].zip(boxes[other]).is_some_and(|(one, other)| one.grown(reach).shared(other).is_some())
    };
    let mut rest = Vec::from_iter(1..tiles.len());
    let mut reached = vec![0];
    let mut next = 0;
    while let Some(&tile) = reached.get(next) {
        reached.extend(rest.extract_if(.., |&mut other| are_neighbours(tile, other)));
        next += 1;
    }
    if rest.is_empty() {
        return Ok(());
    }
    let (few, most) = if reached.len() < rest.len() { (reached, rest) } else { (rest, reached) };
    let [one, other] = [&few, &most].map(|side| &tiles[side[0]].frame);
    let metres = match one.lat_lon(one.middle()).zip(other.lat_lon(other.middle())) {
        Some((here, there)) => here.distance(there, lattice.crs.ellipsoid.radius),
        None => {
            let [here, there] =
                [one, other].map(|frame| DVec2::from(frame.place.to_map(frame.middle().into())));
            here.distance(there) * lattice.crs.unit
        }
    };
    let [few, most] = [few, most].map(|side| listed(side.iter().map(|&at| tiles[at].name.as_str())));
    Err(FormatError::Unjoinable(format!(
        "{most} and {few} lie far apart, about {:.1} km; import them separately, or choose one with a centre and a width",
        metres / 1000.0
    )))
}
