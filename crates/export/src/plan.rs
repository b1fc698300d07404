//! Options that suit their target, and what must be built for them.

use burysu_scene::{Datum, Document, RESOLUTIONS, quoted, tidy, unknown};
use burysu_terrain::{Grid, grid_of};
use glam::UVec2;

use crate::bundle::Bundle;
use crate::error::ExportError;
use crate::maps::picture_size;
use crate::options::{
    ExportOptions, LEAST_ERROR, LONGEST_SIDE, LONGEST_TILED_SIDE, MOST_PLANTS, MOST_TILES, Map, PlantDetail,
    TEXTURE_SIZES,
};
use crate::print::layout::{Layout, PrintSize};
use crate::scene::ExportScene;
use crate::scenery::water;
use crate::target::{GroundDetail, Prints, Sides, Target};
use crate::targets::TARGETS;
use crate::tiles::layout::Tile;

/// With a glTF node for each plant, importers slow to a crawl beyond about this many.
const PLANTS_WITHOUT_INSTANCING: u32 = 20_000;
const MOST_PLANTS_WITHOUT_INSTANCING: u32 = 500_000;
/// In metres, and more than any relief.
const GREATEST_ERROR: f32 = 1e6;

pub struct ExportPlan {
    pub target: &'static Target,
    options: ExportOptions,
}

impl ExportPlan {
    /// Finds whatever is wrong before any slow work begins.
    pub fn new(options: ExportOptions) -> Result<Self, ExportError> {
        let Some(&target) = TARGETS.iter().find(|target| target.name == options.target) else {
            let names = TARGETS.iter().map(|target| target.name);
            return Err(ExportError::UnknownTarget(unknown("export target", &options.target, names)));
        };
        if !target.is_folder() && !target.extensions.contains(&options.extension().as_str()) {
            return Err(ExportError::Extension {
                given: quoted(&options.extension()),
                known: target.extensions,
            });
        }
        check_taken(target, &options)?;
        check_ranges(target, &options)?;
        options.print.check()?;
        Ok(Self { target, options })
    }

    pub(crate) fn options(&self) -> &ExportOptions {
        &self.options
    }

    pub fn is_tiled(&self) -> bool {
        self.options.tiles.is_some()
    }

    /// Whether the tiles of that grid are subdivided from coarser land, as all of it would not fit in memory.
    pub fn is_subdivided(&self, grid: Grid) -> bool {
        self.is_tiled() && longer_side(grid) > LONGEST_SIDE
    }

    /// The samples of its first tile, or all of them.
    pub fn piece_of(&self, grid: Grid) -> Grid {
        let first = self.options.tiles.and_then(|counts| Tile::all(grid, counts).next());
        first.map_or(grid, |tile| tile.window().grid(grid))
    }

    fn check_land(&self, is_shown: bool) -> Result<(), ExportError> {
        match is_shown || !self.target.needs_terrain {
            true => Ok(()),
            false => Err(ExportError::NoTerrain { targets: targets_that(|target| !target.needs_terrain) }),
        }
    }

    /// The samples that it would write of a document, unless its land already shows that it cannot.
    pub fn foresee(&self, document: &Document) -> Result<Grid, ExportError> {
        self.check_land(document.shows_terrain())?;
        let grid = self.grid(grid_of(document.terrain(), document.terrain().basis.resolution));
        self.check_tiles(grid)?;
        if self.is_print() {
            Layout::of(grid, &self.options.print)?;
        }
        Ok(grid)
    }

    /// Whether it writes solids in millimetres, with the water, the tracks and the objects.
    pub fn is_print(&self) -> bool {
        self.target.prints == Prints::Always || self.options.print.is_given()
    }

    /// The size of a print on that grid. Its height is an estimate, since the land has not been built.
    pub fn foresee_print(&self, document: &Document, grid: Grid) -> Result<Option<PrintSize>, ExportError> {
        if !self.is_print() {
            return Ok(None);
        }
        let (basis, exaggeration) = (&document.terrain().basis, document.exaggeration());
        let range @ (low, high) = (basis.base, basis.base + basis.height);
        let sea = document.water().map_or(low, |water| water.level.y(Datum { range, exaggeration }));
        let relief = (high - sea.max(low)).max(f32::EPSILON);
        let layout = Layout::of(grid, &self.options.print)?;
        Ok(Some(layout.sized(relief.into(), exaggeration.scale, &self.options.print)?))
    }

    fn check_tiles(&self, grid: Grid) -> Result<(), ExportError> {
        // A scene's texture size is that of each tile.
        let texture_size = self.options.texture_size.filter(|_| !self.target.is_scene());
        self.options.tiles.map_or(Ok(()), |tiles| check_tiles(grid, tiles, texture_size))
    }

    /// If the engine's terrain cannot space its samples as `grid` does, the nearest size at which it can.
    pub fn better_size(&self, grid: Grid) -> Option<u32> {
        let [least, most] = self.target.spacing?;
        let fits = |side: u32| (least..=most).contains(&(grid.extent().max_element() / (side - 1) as f32));
        let own = longer_side(grid);
        let fitting = self.target.listed_sides().iter().copied().filter(|&side| fits(side));
        fitting.min_by_key(|side| side.abs_diff(own)).filter(|&side| side != own)
    }

    /// The samples at the size that was asked for. Every engine starts from these, and so gets the same land.
    pub fn asked_grid(&self, own: Grid) -> Grid {
        let size = if self.is_tiled() { Some(longer_side(self.grid(own))) } else { self.options.size };
        let Some(size) = size.filter(|&size| size != longer_side(own)) else { return own };
        // Finer land is built slowly on the CPU, which is wasted on a target that could not hold it.
        let is_small =
            self.target.listed_sides().last().is_some_and(|&side| side <= RESOLUTIONS[1]) && !self.is_tiled();
        own.with_resolution(if is_small { size.min(RESOLUTIONS[1]) } else { size })
    }

    /// The samples to write, over the same ground as the terrain's `own`.
    pub fn grid(&self, own: Grid) -> Grid {
        let wanted = self.options.size.unwrap_or(longer_side(own));
        // An engine's sides are those of each tile.
        let counts = UVec2::from(self.options.tiles.unwrap_or([1, 1]));
        let piece = own.extent() / counts.as_vec2();
        let share = piece.max_element() / own.extent().max_element();
        let listed = self.target.listed_sides().iter().rev().copied();
        let listed = listed.filter(|&side| (side - 1) * counts.max_element() < LONGEST_TILED_SIDE);
        let listed = listed.filter(|&side| side <= RESOLUTIONS[1] || !self.is_tiled());
        let each = ((wanted - 1) as f32 * share).round() as u32 + 1;
        let side = listed.min_by_key(|side| side.abs_diff(each)).unwrap_or(wanted);
        let with_cells = |cells: UVec2| own.with_samples(cells.x * counts.x + 1, cells.y * counts.y + 1);
        match self.target.sides {
            Sides::Square(_) => with_cells(UVec2::splat(side - 1)),
            Sides::Longer(_) => with_cells(
                (piece / piece.max_element() * (side - 1) as f32).round().as_uvec2().max(UVec2::ONE),
            ),
            Sides::Any | Sides::Mesh if side == longer_side(own) => own,
            Sides::Any | Sides::Mesh => own.with_resolution(side),
        }
    }

    /// The columns and rows of the [`crate::MaterialMaps`] that go with that grid, if any are needed.
    pub fn material_sides(&self, grid: Grid) -> Option<[u32; 2]> {
        let usual = (self.target.material_sides)(grid, &self.options)?;
        Some(self.options.texture_size.map_or(usual, |size| grid.with_resolution(size).sides()))
    }

    /// Whether those need their details and relief.
    pub fn needs_material_details(&self) -> bool {
        self.target.is_scene() || self.options.texture_size.is_some()
    }

    pub fn needs_sampled_material(&self) -> bool {
        self.target.needs_sampled_material
    }

    /// The power of two that the sky, the tiles and other pictures are sized by.
    pub fn picture_size(&self, grid: Grid) -> u32 {
        picture_size(grid, &self.options)
    }

    pub fn is_geotiff(&self) -> bool {
        !self.target.is_folder() && self.options.extension().starts_with("tif")
    }

    pub fn needs_terrain_maps(&self) -> bool {
        self.options.has_any(&[Map::Flow, Map::Sediment, Map::Occlusion])
    }

    pub fn most_plants(&self) -> usize {
        let usual =
            if self.options.no_instancing { Some(PLANTS_WITHOUT_INSTANCING) } else { self.target.plants };
        self.options.plants.or(usual).unwrap_or(0) as usize
    }

    pub fn plant_detail(&self) -> PlantDetail {
        self.options.plant_detail.unwrap_or_default()
    }

    /// Whether it is made to be seen from the scene's camera, where a game is walked all over.
    pub fn is_for_one_view(&self) -> bool {
        self.target.is_mesh()
    }

    pub fn needs_close_up(&self) -> bool {
        self.target.ground == GroundDetail::Baked
    }

    pub fn needs_ground_cover(&self) -> bool {
        self.target.ground == GroundDetail::Grassy
    }

    pub fn has_backdrop(&self) -> bool {
        self.options.backdrop
    }

    /// The files, whose manifest says whether they passed their checks.
    pub fn write(&self, mut scene: ExportScene) -> Result<Bundle, ExportError> {
        self.check_land(scene.shows_land)?;
        let grid = scene.field.grid;
        let mut bundle = self.begin(&mut scene, grid);
        if self.target.is_scene() && scene.shows_land {
            scene.objects.extend(water::objects(&scene));
        }
        // A tile's own manifest is named alike in every shard.
        let name = if scene.placement.is_some() { Bundle::MANIFEST.to_owned() } else { self.manifest_name() };
        let credit = scene.credit.take();
        (self.target.write)(scene, &self.options, &mut bundle)?;
        Ok(bundle.finish(&name, credit.as_deref()))
    }

    /// A bundle with no files yet, for the scene's land on that grid.
    pub(crate) fn begin(&self, scene: &mut ExportScene, grid: Grid) -> Bundle {
        let mut bundle = Bundle::new(self.target.name);
        let manifest = &mut bundle.manifest;
        manifest.water_level_m = scene.sea.map(tidy);
        if scene.shows_land {
            [manifest.width, manifest.height] = grid.sides();
            manifest.cell_m = grid.cell.to_array().map(tidy);
            manifest.range_m = <[f32; 2]>::from(scene.field.range()).map(tidy);
            manifest.warnings.extend(self.size_warning(grid).filter(|_| scene.placement.is_none()));
        }
        manifest.warnings.append(&mut scene.warnings);
        bundle
    }

    fn size_warning(&self, grid: Grid) -> Option<String> {
        let side = longer_side(grid);
        let asked = self.options.size.filter(|&asked| asked != side)?;
        Some(format!("the engine takes no side of {asked}, so the nearest that it takes, {side}, was used"))
    }

    pub(crate) fn manifest_name(&self) -> String {
        let name = &self.options.name;
        match self.options.shard {
            None if self.target.is_folder() => Bundle::MANIFEST.to_owned(),
            Some([own, all]) if self.target.is_folder() => format!("{own}-of-{all}.{}", Bundle::MANIFEST),
            Some([own, all]) => format!("{name}.{own}-of-{all}.{}", Bundle::MANIFEST),
            None => format!("{name}.{}", Bundle::MANIFEST),
        }
    }
}

fn longer_side(grid: Grid) -> u32 {
    grid.columns.max(grid.rows)
}

/// Refuses an option that the target has no use for.
fn check_taken(target: &Target, options: &ExportOptions) -> Result<(), ExportError> {
    let check = |is_given: bool, option, takes: fn(&Target) -> bool| match is_given && !takes(target) {
        true => Err(ExportError::OptionNotTaken { option, targets: targets_that(takes) }),
        false => Ok(()),
    };
    check(!options.maps.is_empty(), "maps go", |target| target.takes_maps)?;
    check(options.tiles.is_some(), "tiles go", Target::takes_tiles)?;
    check(options.max_error.is_some(), "the greatest error goes", Target::is_mesh)?;
    check(options.plants.is_some(), "plants go", Target::is_scene)?;
    check(options.plant_detail.is_some(), "a detail of plants goes", Target::is_scene)?;
    check(options.backdrop, "a backdrop goes", Target::is_scene)?;
    check(options.texture_size.is_some(), "a texture size goes", Target::takes_texture_size)?;
    check(
        options.print.is_given(),
        "a print's width, base, exaggeration, relief and bed go",
        Target::takes_print_options,
    )?;
    check(options.no_instancing, "instancing can be turned off", |target| target.takes_no_instancing)
}

fn check_ranges(target: &Target, options: &ExportOptions) -> Result<(), ExportError> {
    let largest = if options.tiles.is_some() { LONGEST_TILED_SIDE } else { target.largest_size() };
    Err(match *options {
        ExportOptions { size: Some(size), .. } if !(2..=largest).contains(&size) => {
            ExportError::Size { size, targets: targets_that(Target::is_mesh) }
        }
        ExportOptions { texture_size: Some(size), .. }
            if !(TEXTURE_SIZES[0]..=TEXTURE_SIZES[1]).contains(&size) =>
        {
            ExportError::TextureSize(size)
        }
        ExportOptions { texture_size: Some(_), ref maps, .. } if maps.is_empty() && !target.is_scene() => {
            ExportError::TextureSizeWithoutMaps
        }
        ExportOptions { plants: Some(count), no_instancing: true, .. }
            if count > MOST_PLANTS_WITHOUT_INSTANCING =>
        {
            ExportError::TooManyNodes { count, most: MOST_PLANTS_WITHOUT_INSTANCING }
        }
        ExportOptions { tiles: Some(tiles), .. }
            if tiles.iter().any(|count| !(1..=MOST_TILES).contains(count)) =>
        {
            ExportError::TileCount
        }
        ExportOptions { tiles: Some(_), backdrop: true, .. } => ExportError::BackdropWithTiles,
        ExportOptions { shard: Some(_), tiles: None, .. } => ExportError::ShardWithoutTiles,
        ExportOptions { shard: Some([own, all]), .. } if !(1..=all).contains(&own) => {
            ExportError::NoSuchShard { own, all }
        }
        ExportOptions { max_error: Some(metres), .. }
            if !(LEAST_ERROR..=GREATEST_ERROR).contains(&metres) =>
        {
            ExportError::MaxError(metres)
        }
        ExportOptions { plants: Some(count), .. } if count > MOST_PLANTS => ExportError::TooManyPlants(count),
        _ => return Ok(()),
    })
}

/// Each tile needs a cell, and its edges must fall on the maps' pixels.
fn check_tiles(grid: Grid, tiles: [u32; 2], texture_size: Option<u32>) -> Result<(), ExportError> {
    let cells = grid.sides().map(|side| side - 1);
    if tiles[0] > cells[0] || tiles[1] > cells[1] {
        return Err(ExportError::TooFewSamples { samples: grid.sides(), tiles });
    }
    let fewest = cells.map(|cells| cells.div_ceil(RESOLUTIONS[1] - 1));
    if longer_side(grid) > LONGEST_SIDE && (tiles[0] < fewest[0] || tiles[1] < fewest[1]) {
        return Err(ExportError::TooFewTiles(fewest));
    }
    let Some(size) = texture_size else { return Ok(()) };
    let pixels = grid.with_resolution(size).sides();
    let is_even = Tile::all(grid, tiles).all(|tile| tile.window().scaled(grid.sides(), pixels).is_some());
    match is_even {
        true => Ok(()),
        false => Err(ExportError::UnevenTextureTiles(size, nearest_even_size(grid, tiles, size))),
    }
}

/// The nearest texture size, if any, at which every edge of a tile falls on a pixel.
fn nearest_even_size(grid: Grid, tiles: [u32; 2], size: u32) -> Option<u32> {
    fn gcd(one: u32, other: u32) -> u32 {
        if other == 0 { one } else { gcd(other, one % other) }
    }
    // The least common denominator of the edges, as shares of the longer side.
    let sides = Tile::all(grid, tiles).flat_map(|tile| [tile.width - 1, tile.height - 1]);
    let step = (longer_side(grid) - 1) / sides.fold(0, gcd);
    let sizes = (step + 1..=TEXTURE_SIZES[1]).step_by(step as usize);
    sizes.filter(|&even| even >= TEXTURE_SIZES[0]).min_by_key(|even| even.abs_diff(size))
}

/// Such as "gltf and three targets".
fn targets_that(test: fn(&Target) -> bool) -> String {
    let names = Vec::from_iter(TARGETS.iter().filter(|target| test(target)).map(|target| target.name));
    match names.as_slice() {
        [others @ .., last] if !others.is_empty() => format!("{} and {last} targets", others.join(", ")),
        _ => format!("{} target", names.concat()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(target: &str, options: ExportOptions) -> String {
        ExportPlan::new(ExportOptions { target: target.to_owned(), ..options }).err().unwrap().to_string()
    }

    #[test]
    fn a_refusal_names_the_targets_that_would_do() {
        assert!(refusal("unty", ExportOptions::default()).contains("did you mean 'unity'"));
        let simplified = ExportOptions { max_error: Some(1.0), ..Default::default() };
        assert_eq!(
            refusal("unity", simplified),
            "the greatest error goes only with the gltf, usd, three, stl and 3mf targets"
        );
        let tiled = ExportOptions { tiles: Some([2, 2]), ..Default::default() };
        assert_eq!(
            refusal("three", tiled),
            "tiles go only with the heightmap, unreal, unity and godot targets"
        );
    }

    #[test]
    fn an_engine_takes_its_nearest_side_and_the_larger_of_two() {
        let sides = |target: &str, size| {
            let options = ExportOptions { target: target.to_owned(), size: Some(size), ..Default::default() };
            let oblong = Grid { columns: 201, rows: 101, cell: glam::Vec2::ONE };
            ExportPlan::new(options).unwrap().grid(oblong).sides()
        };
        assert_eq!([sides("unity", 192), sides("unity", 193)], [[129, 129], [257, 257]]);
        assert_eq!([sides("godot", 250), sides("three", 51)], [[256, 129], [51, 26]]);
    }

    #[test]
    fn each_tile_has_a_side_that_its_engine_takes() {
        let sides = |target: &str, size, tiles| {
            let options = ExportOptions {
                target: target.to_owned(),
                size: Some(size),
                tiles: Some(tiles),
                ..Default::default()
            };
            let plan = ExportPlan::new(options).unwrap();
            let grid = plan.grid(Grid::square(65, 100.0));
            [grid.sides(), plan.piece_of(grid).sides()]
        };
        assert_eq!(sides("unity", 32_769, [16, 16]), [[32_769; 2], [2049; 2]]);
        assert_eq!(sides("unreal", 32_769, [8, 8]), [[32_257; 2], [4033; 2]]);
        assert_eq!(sides("godot", 1025, [4, 2]), [[1025, 1023], [257, 512]]);
        assert_eq!(sides("unity", 32_769, [9, 9])[1], [2049; 2]);
    }

    #[test]
    fn a_spacing_that_the_engine_lacks_gets_the_nearest_size_that_would_do() {
        let plan =
            ExportPlan::new(ExportOptions { target: "godot".to_owned(), ..Default::default() }).unwrap();
        let better = |side, metres| plan.better_size(Grid::square(side, metres));
        assert_eq!([better(128, 30_000.0), better(512, 30_000.0)], [Some(512), None]);
        assert_eq!([better(8192, 500.0), better(128, 10.0)], [Some(1024), None]);
    }

    #[test]
    fn tiles_must_fit_the_samples_and_the_pixels() {
        let check = |side, pixels| check_tiles(Grid::square(side, 100.0), [4, 4], pixels);
        assert!(matches!(check(4, None), Err(ExportError::TooFewSamples { .. })));
        assert!(matches!(check(129, Some(512)), Err(ExportError::UnevenTextureTiles(512, Some(513)))));
        assert!(matches!(check(32_769, None), Err(ExportError::TooFewTiles([8, 8]))));
        assert!(matches!(check(16_385, Some(4096)), Err(ExportError::UnevenTextureTiles(4096, Some(4097)))));
        assert!(check(129, Some(513)).is_ok() && check(129, Some(65)).is_ok());
    }

    #[test]
    fn a_suggested_texture_size_is_in_range_and_fits_the_tiles() {
        for (columns, rows, tiles, asked, suggested) in [
            (1025, 1025, [4, 4], 100, Some(101)),
            (1025, 513, [2, 4], 100, Some(97)),
            (1201, 1201, [4, 6], 16, Some(25)),
            (129, 129, [3, 3], 512, Some(513)),
            (16_385, 16_385, [64, 64], 8192, Some(8129)),
            (16_385, 16_385, [5, 5], 4096, None),
        ] {
            let grid = Grid { columns, rows, cell: glam::Vec2::ONE };
            assert_eq!(nearest_even_size(grid, tiles, asked), suggested, "{columns}x{rows} in {tiles:?}");
            assert!(check_tiles(grid, tiles, suggested).is_ok());
        }
    }
}
