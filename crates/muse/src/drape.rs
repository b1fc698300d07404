//! `drape`, which lays an aerial picture or a scanned map on the land as a material layer or a mask.

use burysu_formats::{DrapeRequest, Footprint};
use burysu_scene::{Command, DrapeLayer, ImageMask, List, PictureRole, tidy};
use serde_json::{Map, json};

use crate::error::MuseError;
use crate::items::{self, ItemPath};
use crate::outcome::Outcome;
use crate::step::UndoStep;
use crate::verbs::usage;
use crate::words::{Word, take_setting};

/// `drape "FILE" [as mask] [stretch] [crs=] [name=] [NAME=VALUE]...`
pub(crate) async fn drape(step: &mut UndoStep<'_>, words: &[Word]) -> Result<Outcome, MuseError> {
    let mut words = words.to_vec();
    let mut has = |flag: &str| words.extract_if(.., |word| word.is(flag)).count() > 0;
    let [_, is_mask, is_stretched] = ["as", "mask", "stretch"].map(&mut has);
    let [system, name] = ["crs", "name"].map(|name| take_setting(&mut words, name));
    let (settings, files): (Vec<Word>, Vec<Word>) =
        words.into_iter().partition(|word| matches!(word, Word::Setting(..)));
    let [Word::Bare(file)] = &files[..] else { return Err(usage("drape")) };
    let (list, kind, role) = match is_mask {
        true => (List::Mask, ImageMask::WORD, PictureRole::Image),
        false => (List::Material, DrapeLayer::WORD, PictureRole::Drape),
    };
    let land = Footprint::of(step.document().terrain());
    let area = land.extent[0] * land.extent[1];
    let request = DrapeRequest { name: file.clone(), land, role, is_stretched, system };
    let (placed, asset) = step.environment.drape(request).await?;

    let path @ ItemPath { object, item } =
        ItemPath { object: None, item: step.document().terrain().next_item };
    let measures = ["x", "z", "width", "depth"].into_iter().zip([placed.middle, placed.extent].concat());
    let values = Map::from_iter(measures.map(|(name, metres)| (name.to_owned(), tidy(metres as f32).into())));
    let file_name = file.rsplit(['/', '\\']).next().unwrap_or(file).to_owned();
    step.apply(&[
        Command::AddItem { object, list, kind: kind.to_owned(), name },
        Command::SetItem { object, item, values },
        Command::SetPicture { object, item, role, name: file_name, asset },
    ])?;
    items::set(step, path, &settings)?;
    let [width, height] = placed.pixels;
    let message = format!(
        "draped {file} as the {} {}: {width}x{height} pixels over {:.0}% of the land",
        list.noun(),
        path.get(step.document())?.label(),
        100.0 * placed.extent[0] * placed.extent[1] / area,
    );
    Ok(Outcome { value: Some(json!(item)), warnings: placed.warnings, ..Outcome::saying(message) })
}
