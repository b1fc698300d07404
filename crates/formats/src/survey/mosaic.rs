//! Reads the tiles of a layout, a few at a time, into one grid.

use std::collections::BTreeMap;

use burysu_tasks::parallel;
use glam::{DVec2, I64Vec2};

use super::canvas::Canvas;
use super::frame::{Mapping, Window};
use super::layout::{Tile, TileGroup};
use super::statistics::Statistics;
use super::store::LoadedFile;
use crate::elevation::reduce::reduced_size;
use crate::text::listed;
use crate::{Elevation, FormatError, HeightUnit, ReadOptions, Sea};

/// Of any canvas, whatever the options say.
const LONGEST_SIDE: u32 = 4097;
/// Tiles are decoded side by side while they have no more samples than this together.
const BATCH_SAMPLES: u64 = 1 << 24;
const BATCH_TILES: usize = if cfg!(target_arch = "wasm32") { 1 } else { 16 };

/// A tile, and the part of it that is wanted.
struct Piece<'t> {
    tile: &'t Tile,
    /// Both are on the canvas's lattice.
    whole: Window,
    part: Window,
}

impl Piece<'_> {
    /// `None` if it holds only voids.
    fn read(&self, file: &LoadedFile, options: &ReadOptions) -> Result<Option<Elevation>, FormatError> {
        // A reader gives no less than 2 x 2.
        let is_thin = I64Vec2::from(self.part.size().map(|side| i64::from(side < 2)));
        let read = self.part.grown(is_thin).shared(self.whole).unwrap_or(self.part);
        let crop = Some(read.counted_from(self.whole.first).crop());
        let mut land = match file.read(&ReadOptions { crop, longest_side: None, ..options.clone() }) {
            Err(FormatError::AllVoid) => return Ok(None),
            land => land.map_err(|error| error.in_tile(&self.tile.name))?,
        };
        if [land.width, land.height] != read.size() || land.whole != self.whole.size() {
            return Err(
                FormatError::Unopenable("it changed while it was read".into()).in_tile(&self.tile.name)
            );
        }
        if read != self.part {
            land.samples = positions(self.part).map(|at| land.samples[read.index(at)]).collect();
        }
        Ok(Some(land))
    }
}

fn positions(Window { first, end }: Window) -> impl Iterator<Item = I64Vec2> {
    (first.y..end.y).flat_map(move |row| (first.x..end.x).map(move |column| I64Vec2::new(column, row)))
}

pub(super) struct Mosaic<'a, 'f> {
    load: &'a dyn Fn(usize) -> Result<LoadedFile<'f>, FormatError>,
    options: &'a ReadOptions,
    /// Of the first tile that was read, with its name. The others are converted to it.
    unit: Option<(HeightUnit, String)>,
    sea: Sea,
    sidecars: Vec<String>,
    warnings: Vec<String>,
    /// The tiles that others hide wholly.
    hidden: Vec<String>,
}

impl<'a, 'f> Mosaic<'a, 'f> {
    /// `load` takes a tile's index.
    pub fn new(
        load: &'a dyn Fn(usize) -> Result<LoadedFile<'f>, FormatError>,
        options: &'a ReadOptions,
    ) -> Self {
        let (sidecars, warnings, hidden) = Default::default();
        Self { load, options, unit: None, sea: Sea::Unstated, sidecars, warnings, hidden }
    }

    /// `window` lies in the first group's frame.
    pub fn join(mut self, groups: &[TileGroup], window: Window) -> Result<Elevation, FormatError> {
        let longest_side = self.options.longest_side.unwrap_or(u32::MAX).min(LONGEST_SIDE);
        let (mut canvas, mut statistics) = self.paint(&groups[0], window, longest_side)?;
        for group in &groups[1..] {
            self.underlay(&mut canvas, group)?;
        }
        let size @ [width, height] = canvas.frame.size;
        if groups.len() > 1 {
            statistics = Statistics::new(size);
            statistics.add(Window::of_size(size), &canvas.samples);
            let names = groups[1..].iter().flat_map(|group| &group.tiles).map(|(tile, _)| tile.name.as_str());
            let first = &groups[0].tiles[0].0.name;
            self.warnings
                .push(format!("Tiles on another grid were resampled to that of {first}: {}.", listed(names)));
        }
        if !self.hidden.is_empty() {
            let names = listed(self.hidden.iter().map(String::as_str));
            self.warnings.push(format!("Other tiles cover the same ground, so nothing was used of {names}."));
        }
        self.warnings.extend(gaps(&canvas));
        let (unit, _) = self.unit.ok_or(FormatError::AllVoid)?;
        let cell_m = groups[0].frame.cut(window).cell_m();
        Ok(Elevation {
            width,
            height,
            cell_m: canvas.frame.cell_m(),
            unit,
            georeference: Some(canvas.frame.place.to_json()),
            summary: statistics.summary(window.size(), unit, cell_m).ok_or(FormatError::AllVoid)?,
            samples: canvas.samples,
            whole: groups[0].frame.size,
            sea: self.sea,
            sidecars: self.sidecars,
            warnings: self.warnings,
        })
    }

    /// Joins what is needed of a group on its own lattice, and resamples that where the canvas lacks heights.
    fn underlay(&mut self, canvas: &mut Canvas, group: &TileGroup) -> Result<(), FormatError> {
        let whole = Window::of_size(group.frame.size);
        let needed = Mapping::unbroken(&canvas.frame, &group.frame).bounds();
        // A cubic reaches two samples each way.
        let Some(window) = needed.and_then(|needed| needed.grown(I64Vec2::splat(3)).shared(whole)) else {
            return Ok(());
        };
        if window.size().contains(&1) {
            return Ok(());
        }
        let span =
            Mapping::unbroken(&group.frame.cut(window), &canvas.frame).bounds().map_or([2; 2], Window::size);
        let longest_side = span[0].max(span[1]).saturating_mul(3).div_ceil(2).clamp(2, LONGEST_SIDE);
        let (own, _) = self.paint(group, window, longest_side)?;
        if !canvas.fill_from(&own) && window == whole {
            self.hidden.extend(group.tiles.iter().map(|(tile, _)| tile.name.clone()));
        }
        Ok(())
    }

    fn paint(
        &mut self,
        group: &TileGroup,
        window: Window,
        longest_side: u32,
    ) -> Result<(Canvas, Statistics), FormatError> {
        let mut canvas = Canvas::new(group.frame.cut(window), reduced_size(window.size(), longest_side));
        let mut statistics = Statistics::new(window.size());
        let pieces = Vec::from_iter(group.tiles.iter().filter_map(|(tile, own)| {
            let [whole, part] = [*own, own.shared(window)?].map(|each| each.counted_from(window.first));
            Some(Piece { tile, whole, part })
        }));
        // For pieces yet to come, a bit for each sample that an earlier one has given.
        let mut given: BTreeMap<usize, Vec<u8>> = BTreeMap::new();
        let (mut next, mut lands, options) = (0, Vec::new(), self.options);
        while next < pieces.len() {
            let batch = self.load_batch(&pieces[next + lands.len()..])?;
            let paint = || -> Result<(), FormatError> {
                for land in lands {
                    let Piece { tile, whole, part } = pieces[next];
                    let taken = given.remove(&next).unwrap_or_default();
                    next += 1;
                    canvas.cover(part);
                    let Some(land) = land else { continue };
                    let mut samples = self.take_samples(tile, land)?;
                    for (eight, bits) in samples.chunks_mut(8).zip(taken).filter(|&(_, bits)| bits != 0) {
                        (0..)
                            .zip(eight)
                            .filter(|(bit, _)| bits >> bit & 1 == 1)
                            .for_each(|(_, at)| *at = f32::NAN);
                    }
                    if !statistics.add(part, &samples) {
                        self.hidden.extend((part == whole).then(|| tile.name.clone()));
                        continue;
                    }
                    canvas.add(part, &samples);
                    for (index, later) in pieces.iter().enumerate().skip(next) {
                        let Some(overlap) = later.part.shared(part) else { continue };
                        let bits = given
                            .entry(index)
                            .or_insert_with(|| vec![0; later.part.count().div_ceil(8) as usize]);
                        for at in positions(overlap).filter(|&at| !samples[part.index(at)].is_nan()) {
                            bits[later.part.index(at) / 8] |= 1 << (later.part.index(at) % 8);
                        }
                    }
                }
                Ok(())
            };
            lands = read_beside(batch, options, paint)?;
        }
        Ok((canvas, statistics))
    }

    /// The first of the pieces, and as many more as fit in a batch.
    fn load_batch<'p, 't>(
        &self,
        pieces: &'p [Piece<'t>],
    ) -> Result<Vec<(&'p Piece<'t>, LoadedFile<'f>)>, FormatError> {
        let mut batch = Vec::new();
        let mut samples = 0;
        for piece in pieces.iter().take(BATCH_TILES) {
            samples += piece.whole.count();
            if samples > BATCH_SAMPLES && !batch.is_empty() {
                break;
            }
            let file = (self.load)(piece.tile.index).map_err(|error| error.in_tile(&piece.tile.name))?;
            batch.push((piece, file));
        }
        Ok(batch)
    }

    /// Notes what a tile says besides its samples, and gives those in the mosaic's unit.
    fn take_samples(&mut self, tile: &Tile, mut land: Elevation) -> Result<Vec<f32>, FormatError> {
        // One flat tile says nothing of the whole.
        for warning in land.warnings.into_iter().filter(|warning| !warning.ends_with("the land is flat.")) {
            if !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }
        self.sidecars.extend(land.sidecars);
        if self.sea == Sea::Unstated {
            self.sea = land.sea;
        }
        let (unit, first) = self.unit.get_or_insert_with(|| (land.unit, tile.name.clone()));
        if land.unit != *unit {
            let Some(([from_scale, from_offset], [scale, offset])) =
                land.unit.to_metres().zip(unit.to_metres())
            else {
                let cause = format!("the heights of {first} and {} have no common unit", tile.name);
                return Err(FormatError::Unjoinable(cause));
            };
            for sample in &mut land.samples {
                *sample = ((f64::from(*sample) * from_scale + from_offset - offset) / scale) as f32;
            }
        }
        Ok(land.samples)
    }
}

/// Reads a batch on other threads, while this one paints the last.
fn read_beside(
    batch: Vec<(&Piece, LoadedFile)>,
    options: &ReadOptions,
    paint: impl FnOnce() -> Result<(), FormatError>,
) -> Result<Vec<Option<Elevation>>, FormatError> {
    let read = |(piece, file): (&Piece, LoadedFile)| piece.read(&file, options);
    #[cfg(not(target_arch = "wasm32"))]
    let lands = {
        let mut lands = Vec::new();
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| lands = parallel::map(batch, read));
            paint()
        })?;
        lands
    };
    #[cfg(target_arch = "wasm32")]
    let lands = paint().map(|()| parallel::map(batch, read))?;
    lands.into_iter().collect()
}

/// How much ground lies under no tile, and where.
fn gaps(canvas: &Canvas) -> Option<String> {
    let width = canvas.frame.size[0] as usize;
    let open = || {
        let indices = canvas.is_covered.iter().enumerate().filter(|(_, is_covered)| !**is_covered);
        indices.map(|(at, _)| DVec2::new((at % width) as f64, (at / width) as f64))
    };
    let count = open().count() as f64;
    let middle = open().sum::<DVec2>() / count;
    let example = open()
        .min_by(|one, other| one.distance_squared(middle).total_cmp(&other.distance_squared(middle)))?;
    let place = match canvas.frame.lat_lon(example) {
        Some(place) => place.to_string(),
        None => canvas.frame.place.to_map(example.into()).map(|value| format!("{value:.0}")).join(","),
    };
    let percent = (100.0 * count / canvas.samples.len() as f64).max(0.1);
    Some(format!(
        "The tiles leave gaps in {percent:.1}% of the land, as at {place}; heights there are made up."
    ))
}
