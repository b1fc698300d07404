//! Where an import's land comes from: the files that it names, or a server of tiles.

use burysu_formats::{Files, ReadOptions, Survey, Surveyed, TileAddress, WebTiles};
use burysu_scene::RESOLUTIONS;

use super::import_settings::ImportSettings;
use crate::error::EngineError;

/// Gives the bytes of every tile, in order, or says what went wrong.
pub type FetchTiles = Box<dyn Fn(&[TileAddress]) -> Result<Vec<Vec<u8>>, String>>;

/// A front end makes one only for what the user has asked for.
pub struct TileServer {
    /// Its address, with `{z}`, `{x}` and `{y}`.
    pub template: String,
    pub fetch: FetchTiles,
}

pub struct ImportSource<'a> {
    /// Files, folders and archives; none for a place.
    pub inputs: &'a [&'a str],
    pub files: &'a dyn Files,
    pub server: Option<&'a TileServer>,
}

pub struct ImportedLand {
    pub name: String,
    pub surveyed: Surveyed,
    pub credit: Option<String>,
}

impl ImportSource<'_> {
    /// With no more than `longest_side` samples a side. `None` keeps as few as will give the summary.
    pub fn read(
        &self,
        settings: &ImportSettings,
        longest_side: Option<u32>,
    ) -> Result<ImportedLand, EngineError> {
        let (web, fetched);
        let (survey, credit) = match (settings.web_tiles()?, self.inputs, self.server) {
            (None, [], _) | (Some(_), [_, ..], _) => return Err(EngineError::FilesOrPlace),
            (None, inputs, _) => (Survey::open(inputs, self.files, &settings.read)?, None),
            (Some(_), [], None) => return Err(EngineError::NetworkNotAllowed),
            (Some(tiles), [], Some(server)) => {
                web = tiles;
                fetched = (server.fetch)(&web.addresses).map_err(EngineError::TileServer)?;
                (Survey::of_web_tiles(&web, &fetched)?, Some(WebTiles::credit(&server.template)))
            }
        };
        // A file is summed up as its rows go by, but resampled tiles only on the grid that is kept.
        let longest_side = longest_side.or(Some(if survey.is_mosaic() { RESOLUTIONS[1] } else { 2 }));
        let surveyed =
            survey.read(&ReadOptions { longest_side, ..settings.read.clone() }, settings.area())?;
        Ok(ImportedLand { name: survey.name().into(), surveyed, credit: settings.credit.clone().or(credit) })
    }
}
