//! The `add` line for what is drawn on the land, with altitudes and widths to suit that land where none are given.

use std::f32::consts::FRAC_PI_4;

use burysu_formats::{Figure, Footprint, Shape, Shapes, ShapesRequest};
use burysu_scene::{
    Area, AreaForm, Asset, Body, Command, ControlPoint, Document, Drawn, Group, Kind, LONGEST_NAME, Lake,
    MOST_PAD_POINTS, MOST_POINTS, MOST_TRACK_POINTS, ObjectKind, Pad, Paving, Peak, PictureFile, Place,
    Ridge, River, Road, Stamp, StampForm, Valley, check_points, roughly,
};
use glam::{DVec2, Vec2, Vec3Swizzles};

use crate::edit::edit;
use crate::error::MuseError;
use crate::lat_lon::with_letters;
use crate::outcome::Outcome;
use crate::places::{check_on_land, places};
use crate::step::UndoStep;
use crate::transcript::blank_object;
use crate::words::{Word, measure, take_setting};

/// Words that add a feature with some of its values already chosen.
pub(crate) const VARIANTS: [(&str, ObjectKind); 4] = [
    ("trail", ObjectKind::Road),
    ("plateau", ObjectKind::Area),
    ("basin", ObjectKind::Area),
    ("coast", ObjectKind::Area),
];

// As shares of the land's longer side.
const PEAK_RADIUS: f32 = 0.09;
const RIDGE_WIDTH: f32 = 0.1;
const VALLEY_WIDTH: f32 = 0.06;
const STAMP_SIZE: f32 = 0.25;
const PLATEAU_RISE: f32 = 0.01;
const BASIN_DEPTH: f32 = 0.004;
/// How far a new peak, ridge or stamp stands above the ground, for each metre of its radius.
const USUAL_RISE: f32 = 0.45;

/// The kind of feature that a word after `add` means.
pub(crate) fn feature_kind(word: &Word) -> Option<ObjectKind> {
    let variant = VARIANTS.iter().find(|(name, _)| word.is(name)).map(|(_, kind)| *kind);
    variant.or_else(|| ObjectKind::from_word(word.bare().ok()?).filter(|kind| kind.is_feature()))
}

/// `add KIND ["FILE"] at|along PLACE... [WORD]... [name=NAME] [NAME=VALUE]...`
pub(crate) async fn add(
    step: &mut UndoStep<'_>,
    kind: ObjectKind,
    words: &[Word],
) -> Result<Outcome, MuseError> {
    let (noun, mut words) = (words[0].bare()?.to_lowercase(), words[1..].to_vec());
    if matches!(&words[..], [word] if word.is("blank")) {
        step.apply(&Vec::from_iter(blank_object(kind)))?;
        return announce(step, &noun, Vec::new());
    }
    let group = Group::of_feature(kind);
    let mut name = take_setting(&mut words, "name");
    if kind == ObjectKind::Label
        && words.first().is_some_and(|word| word.bare().is_ok() && !word.is("at") && !names_shapes(word))
    {
        name = Some(words.remove(0).bare()?.to_owned());
    }
    let mut settings = Vec::from_iter(words.extract_if(.., |word| is_setting(group, word)));
    for word in &mut settings {
        if let Word::Bare(text) = word
            && group.parameter(&text.to_lowercase()).is_ok()
        {
            *word = Word::Setting(text.to_lowercase(), "on".to_owned());
        }
    }
    if kind != ObjectKind::Stamp
        && let [file] = &words[..]
        && names_shapes(file)
    {
        return add_from_file(step, Wanted { kind, noun: &noun, name, settings }, file.bare()?).await;
    }
    let is_file = |word: &Word| {
        word.bare()
            .is_ok_and(|text| text.contains('.') && measure(text).is_err() && with_letters(text).is_none())
    };
    let file =
        words.iter().position(is_file).filter(|_| kind == ObjectKind::Stamp).map(|at| words.remove(at));

    let line = match kind {
        ObjectKind::Peak | ObjectKind::Stamp | ObjectKind::Pad | ObjectKind::Lake | ObjectKind::Label
            if words.is_empty() =>
        {
            vec![middle_of_view(step.document())]
        }
        _ => places(step, &words).await?,
    };
    if line.is_empty() {
        return Err(MuseError::Usage(format!("add {noun} along X Z X Z ...")));
    }
    let mut points = Vec::from_iter(line.iter().copied().map(ControlPoint::at));
    // People close an outline by naming its first place again.
    if matches!(kind, ObjectKind::Area | ObjectKind::Pad)
        && points.len() > 3
        && points.first() == points.last()
    {
        points.pop();
    }
    check_on_land(step.document(), kind, &points)?;

    let mut body = suited(step, kind, &noun, &line, &settings).await?;
    *body.points_mut().expect("it is a feature") = points;
    let mut assets = Vec::new();
    let mut warnings = Vec::new();
    if let (Some(file), Body::Stamp(stamp)) = (file, &mut body) {
        let read = step.environment.stamp(file.bare()?).await?;
        // It keeps its own measures, unless it would not fit.
        let scale = (step.document().terrain().basis.size * 0.5 / read.size).min(1.0);
        let size = typed(&settings, "size").unwrap_or(roughly(read.size * scale).max(0.1));
        let height = roughly(read.height * size / read.size).min(40_000.0);
        stamp.values = Stamp { form: StampForm::File, size: size.clamp(0.1, 1e7), height, ..stamp.values };
        stamp.file = Some(PictureFile { name: read.name, asset: read.grid.id().clone() });
        assets.push(read.grid);
        warnings = read.warnings;
    }
    place(step, &Wanted { kind, noun: &noun, name, settings }, body, assets).await?;
    announce(step, &noun, warnings)
}

/// What a line asks for, but for its places.
#[derive(Clone)]
struct Wanted<'a> {
    kind: ObjectKind,
    noun: &'a str,
    name: Option<String>,
    settings: Vec<Word>,
}

async fn place(
    step: &mut UndoStep<'_>,
    wanted: &Wanted<'_>,
    body: Body,
    assets: Vec<Asset>,
) -> Result<(), MuseError> {
    let name = wanted.name.clone().unwrap_or_else(|| unused_name(step.document(), wanted.noun));
    let id = step.document().next_id();
    step.apply(&[Command::Add { name, place: Place::default(), body, assets }])?;
    if !wanted.settings.is_empty() {
        let group = Group::of_feature(wanted.kind);
        edit(step, group, &[&[Word::Id(id)], &wanted.settings[..]].concat()).await?;
    }
    if let Body::Area(Drawn { values: Area { form: AreaForm::Coast, altitude, .. }, .. }) =
        step.document().object(id)?.body
        && step.document().main(ObjectKind::Water).is_none()
    {
        step.apply(&[Command::set(Group::Water, [("level", format!("{altitude}m").into())])])?;
        // The line's answer is the area.
        step.created.pop();
    }
    step.drawn.push(id);
    Ok(())
}

/// With the kinds of file that are not read, so that they can be refused by name.
fn names_shapes(word: &Word) -> bool {
    let ending =
        word.bare().ok().and_then(|text| text.rsplit_once('.')).map(|(_, ending)| ending.to_lowercase());
    ending.is_some_and(|ending| {
        ["gpx", "geojson", "json", "xml", "kml", "kmz", "shp", "gpkg", "fit", "tcx"].contains(&&*ending)
    })
}

/// One feature for each shape of a GPX or GeoJSON file that suits. Tracks bring their points as labels, and their
/// outlines as areas.
async fn add_from_file(
    step: &mut UndoStep<'_>,
    mut wanted: Wanted<'_>,
    file: &str,
) -> Result<Outcome, MuseError> {
    use ObjectKind::{Area, Label, Lake, Pad, Peak, Track};
    let terrain = step.document().terrain();
    let cell = f64::from(terrain.basis.size) / f64::from(terrain.basis.resolution);
    // What is built bends by its own rules between its points, and needs room for that.
    let (most_points, tolerance) = match wanted.kind {
        Track => (MOST_TRACK_POINTS, (cell * 0.05).min(2.0)),
        Area => (MOST_POINTS, cell * 0.05),
        Pad => (MOST_PAD_POINTS, cell * 0.05),
        _ => (MOST_POINTS, (cell * 0.5).max(8.0)),
    };
    let system = take_setting(&mut wanted.settings, "crs");
    let request = ShapesRequest { land: Footprint::of(terrain), most_points, tolerance, system };
    let Shapes { shapes, mut warnings } = step.environment.shapes(file, request).await?;

    let first = step.created.len();
    let mut refusals = Vec::new();
    for Shape { figure, name, points } in &shapes {
        let mut own = match (wanted.kind, figure) {
            (Track, Figure::Point) => Wanted { kind: Label, noun: "label", name: None, settings: Vec::new() },
            (Track, Figure::Outline) => Wanted { kind: Area, noun: "area", name: None, settings: Vec::new() },
            (Label | Peak | Lake | Pad, Figure::Point) | (Area | Pad, Figure::Outline) => wanted.clone(),
            (Label | Peak | Lake | Pad, _) | (_, Figure::Point | Figure::Outline) => continue,
            (_, Figure::Line) => wanted.clone(),
        };
        let name = name.as_deref().map(str::trim).filter(|name| !name.is_empty());
        own.name = own.name.or(name.map(|name| name.chars().take(LONGEST_NAME).collect()));
        let mut line = Vec::from_iter(points.iter().map(|&point| DVec2::from(point).as_vec2()));
        // A walk round a wood ends about where it began.
        if own.kind == Area && *figure == Figure::Line && line[0].distance(line[line.len() - 1]) < cell as f32
        {
            line.pop();
        }
        let points = Vec::from_iter(line.iter().copied().map(ControlPoint::at));
        if let Err(refusal) = check_points(own.kind, &points) {
            refusals.push(refusal);
            continue;
        }
        let mut body = suited(step, own.kind, own.noun, &line, &own.settings).await?;
        *body.points_mut().expect("it is a feature") = points;
        place(step, &own, body, Vec::new()).await?;
    }
    let added = step.created[first..].to_vec();
    let unsuited = shapes.len() - added.len() - refusals.len();
    match refusals.pop() {
        Some(refusal) if added.is_empty() => return Err(refusal.into()),
        Some(refusal) => warnings.push(format!("{} shapes were left out: {refusal}", refusals.len() + 1)),
        None if added.is_empty() => {
            let wanted = match wanted.kind {
                Area => "outlines or lines",
                Pad => "outlines or points",
                Label | Peak | Lake => "points",
                _ => "lines",
            };
            return Err(MuseError::NoShapes { file: file.to_owned(), wanted });
        }
        None => {}
    }
    warnings.extend(
        (unsuited > 0).then(|| format!("{unsuited} shapes make no {}, and were left out", wanted.noun)),
    );
    step.editor.select(&added[..1])?;
    let each = added
        .iter()
        .filter_map(|&id| Some(format!("{} {id}", step.document().object(id).ok()?.kind().word())));
    let more = if added.len() > 8 { format!(" and {} more", added.len() - 8) } else { String::new() };
    let message = format!("added {}{more} from {file}", Vec::from_iter(each.take(8)).join(", "));
    Ok(Outcome { warnings, ..Outcome::saying(message) })
}

fn announce(step: &mut UndoStep<'_>, noun: &str, warnings: Vec<String>) -> Result<Outcome, MuseError> {
    let id = *step.created.last().expect("it was just added");
    step.editor.select(&[id])?;
    Ok(Outcome { warnings, ..Outcome::saying(format!("{noun} added as {id}")) })
}

/// Whether a word sets a parameter: `NAME=VALUE`, one of a choice's words, or the name of a switch.
fn is_setting(group: Group, word: &Word) -> bool {
    let means = |parameter: &burysu_scene::Parameter| {
        parameter.options.iter().any(|option| word.is(option))
            || (parameter.kind == Kind::Toggle && word.is(parameter.name))
    };
    matches!(word, Word::Setting(..)) || group.parameters().iter().any(means)
}

/// A length that the line gives. One that cannot be read is refused later, when it is set.
fn typed(settings: &[Word], name: &str) -> Option<f32> {
    settings.iter().rev().find_map(|word| match word {
        Word::Setting(own, text) if own == name => measure(text).ok().filter(|value| value.is_finite()),
        _ => None,
    })
}

/// "Road", then "Road 2".
fn unused_name(document: &Document, noun: &str) -> String {
    let title = noun[..1].to_uppercase() + &noun[1..];
    let kinds = ObjectKind::FEATURES.into_iter();
    let taken = std::collections::BTreeSet::from_iter(
        kinds.flat_map(|kind| document.objects_of(kind)).map(|object| object.name.as_str()),
    );
    let mut names = std::iter::once(title.clone()).chain((2..).map(|number| format!("{title} {number}")));
    names.find(|name| !taken.contains(name.as_str())).expect("the names have no end")
}

/// Where the camera looks, or the nearest place to that which is well within the land.
pub(crate) fn middle_of_view(document: &Document) -> Vec2 {
    let camera = document.camera();
    let terrain = document.terrain();
    let reach = burysu_terrain::grid_of(terrain, terrain.basis.resolution).extent() * 0.4;
    (camera.eye() + camera.forward() * camera.reach).xz().round().clamp(-reach, reach)
}

/// A body without points, whose measures suit the land along `line`.
async fn suited(
    step: &UndoStep<'_>,
    kind: ObjectKind,
    noun: &str,
    line: &[Vec2],
    settings: &[Word],
) -> Result<Body, MuseError> {
    fn drawn<P>(values: P) -> Drawn<P> {
        Drawn { points: Vec::new(), values, file: None }
    }
    let side = step.document().terrain().basis.size;
    let breadth = |name, share: f32| typed(settings, name).unwrap_or(roughly(side * share)).clamp(0.1, 1e7);
    // The land need not be built for a line that gives its own altitude.
    let ground = match kind {
        ObjectKind::Peak | ObjectKind::Ridge | ObjectKind::Area if typed(settings, "altitude").is_none() => {
            GroundAlong::of(step, line, kind == ObjectKind::Area).await?
        }
        _ => GroundAlong::default(),
    };
    let exaggeration = step.document().exaggeration();
    let altitude = |y: f32| {
        let precision = if side > 1000.0 { 1.0 } else { 100.0 };
        ((exaggeration.altitude(y) * precision).round() / precision).clamp(-40_000.0, 40_000.0) + 0.0
    };
    // On a map of a whole country, landforms are far wider than they are tall.
    let rise = |radius: f32| (radius * USUAL_RISE).min(2000.0);
    Ok(match kind {
        ObjectKind::Peak => {
            let radius = breadth("radius", PEAK_RADIUS);
            // It stands out over the hills round it, and not just over its own foot.
            let ring = Vec::from_iter(
                (0..8u8).map(|way| line[0] + Vec2::from_angle(f32::from(way) * FRAC_PI_4) * radius),
            );
            let around = match typed(settings, "altitude") {
                Some(_) => 0.0,
                None => GroundAlong::of(step, &ring, true).await?.high,
            };
            let summit = (ground.high + rise(radius)).max(around + 0.6 * rise(radius));
            Body::Peak(drawn(Peak { radius, altitude: altitude(summit), ..Peak::default() }))
        }
        ObjectKind::Ridge => {
            let width = breadth("width", RIDGE_WIDTH);
            let altitude = altitude(ground.high.max(ground.mean + rise(width * 0.5)));
            Body::Ridge(drawn(Ridge { width, altitude, ..Ridge::default() }))
        }
        ObjectKind::Valley => {
            Body::Valley(drawn(Valley { width: breadth("width", VALLEY_WIDTH), ..Valley::default() }))
        }
        ObjectKind::Area => {
            let named = settings.iter().rev().find_map(|word| match word {
                Word::Setting(name, text) if name == "form" => AreaForm::from_word(text),
                other => AreaForm::from_word(other.bare().ok()?),
            });
            let form = named.or(AreaForm::from_word(noun)).unwrap_or(AreaForm::Outline);
            let altitude = match form {
                AreaForm::Outline => altitude(ground.mean),
                AreaForm::Plateau => {
                    altitude(ground.mean.midpoint(ground.high) + (side * PLATEAU_RISE).min(500.0))
                }
                AreaForm::Basin => altitude(ground.low - (side * BASIN_DEPTH).min(200.0)),
                AreaForm::Coast => altitude(ground.shore),
            };
            Body::Area(drawn(Area { form, altitude, ..Area::default() }))
        }
        ObjectKind::Stamp => {
            let size = breadth("size", STAMP_SIZE);
            Body::Stamp(drawn(Stamp { size, height: roughly(rise(size * 0.5)), ..Stamp::default() }))
        }
        ObjectKind::Pad => Body::Pad(drawn(Pad::default())),
        ObjectKind::River => Body::River(drawn(River::default())),
        ObjectKind::Lake => Body::Lake(drawn(Lake::default())),
        ObjectKind::Track | ObjectKind::Label => Body::plain(kind).expect("it needs no file"),
        _ if noun == "trail" => Body::Road(drawn(Road {
            width: 1.2,
            grade: 20.0,
            turn: 2.5,
            surface: Paving::Trail,
            ..Road::default()
        })),
        _ => Body::Road(drawn(Road::default())),
    })
}

/// The scene's Y.
#[derive(Default)]
struct GroundAlong {
    low: f32,
    mean: f32,
    high: f32,
    /// That of the sea, or where there is none, one that would flood little else.
    shore: f32,
}

impl GroundAlong {
    async fn of(step: &UndoStep<'_>, line: &[Vec2], is_closed: bool) -> Result<Self, MuseError> {
        const SAMPLES_A_SIDE: u8 = 16;
        let (field, datum) = step.environment.sketch(step.document()).await?;
        let last = if is_closed { line[0] } else { line[line.len() - 1] };
        let sides = line.iter().zip(line.iter().skip(1).chain([&last]));
        let along = sides.flat_map(|(from, to)| {
            (0..SAMPLES_A_SIDE).map(|sample| from.lerp(*to, f32::from(sample) / f32::from(SAMPLES_A_SIDE)))
        });
        let heights = Vec::from_iter(along.map(|place| field.height(place)));
        Ok(Self {
            low: heights.iter().copied().fold(f32::MAX, f32::min),
            mean: heights.iter().sum::<f32>() / heights.len() as f32,
            high: heights.iter().copied().fold(f32::MIN, f32::max),
            shore: step.document().water().map_or(datum.range.0, |sea| sea.level.y(datum)),
        })
    }
}
