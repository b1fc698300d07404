//! Material layers, their pictures, the plants' masks and the tint, as exports and pictures show them.

use std::collections::BTreeSet;

use burysu_engine::{Bundle, ExportOptions, Map, Picture, RenderSettings, Tier, Viewport, run_file_job};
use burysu_formats::{PictureFormat, write_picture};
use burysu_scene::shared_copy;
use pollster::block_on;
use serde_json::{Value, json};

use crate::exports::{exported, file, order};
use crate::{Studio, colour_at, picture};

fn png(side: u32, pixel: impl Fn(u32, u32) -> [u8; 3]) -> Vec<u8> {
    let pixels = (0..side * side).map(|at| pixel(at % side, at / side));
    let rgba = Vec::from_iter(pixels.flat_map(|[red, green, blue]| [red, green, blue, 255]));
    write_picture(PictureFormat::Png, side, side, &rgba, None).unwrap()
}

/// Level grassland, 1280 m wide with a sample every 10 m, and then these lines.
fn meadow(lines: &[&str]) -> Studio {
    // A cliff of 79 degrees that faces south.
    let heights = (0..65 * 65).map(|at| ((36 - at / 65).clamp(0, 8) * 50).to_string());
    let cliff = format!("ncols 65\nnrows 65\ncellsize 10\n{}", Vec::from_iter(heights).join(" "));
    let studio = Studio::new(&[]);
    studio.offer(
        [
            ("west.png", png(64, |x, _| [if x < 32 { 255 } else { 0 }; 3])),
            ("north.png", png(64, |_, y| [if y < 32 { 255 } else { 0 }; 3])),
            ("check.png", png(64, |x, y| [if (x < 32) == (y < 32) { 200 } else { 40 }; 3])),
            ("right.png", png(2, |_, _| [172, 128, 247])),
            ("up.png", png(2, |_, _| [128, 172, 247])),
            ("black.png", png(2, |_, _| [0; 3])),
            ("notes.png", b"not a picture".to_vec()),
            ("cliff.asc", cliff.into()),
        ]
        .map(|(name, bytes)| (name.to_owned(), bytes)),
    );
    let land = [
        "new blank",
        "terrain plains resolution=129 size=1280 height=0",
        "material streams=0 sediment=0 cover_to=1.5",
        "sky cloud_coverage=0 cirrus=0 haze=0",
        "camera top",
    ];
    land.iter().chain(lines).for_each(|line| drop(studio.run(line)));
    studio
}

fn levels(bundle: &Bundle, name: &str) -> Vec<u8> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(file(bundle, name))).read_info().unwrap();
    let mut levels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut levels).unwrap();
    levels
}

fn maps(studio: &Studio) -> Bundle {
    exported(studio, ExportOptions { maps: vec![Map::Layers, Map::Colour], ..order("heightmap", "land.png") })
}

fn sample_at([x, z]: [i32; 2]) -> usize {
    ((z / 10 + 64) * 129 + x / 10 + 64) as usize
}

/// The title and the share of each layer that shows at a place.
fn showing(bundle: &Bundle, place: [i32; 2]) -> Value {
    let share = |layer: &Value| {
        let map = levels(bundle, &format!("land_{}.png", layer["map"].as_str()?));
        let share = map[sample_at(place) * 4 + layer["channel"].as_u64()? as usize];
        (share > 0).then(|| (layer["title"].as_str().unwrap().to_owned(), json!(share)))
    };
    Value::Object(bundle.manifest.details["layers"].as_array().unwrap().iter().filter_map(share).collect())
}

fn traced(viewport: &Viewport) -> Picture {
    let settings = RenderSettings { is_denoised: false, ..RenderSettings::of([160, 90], 2) };
    let mut render = block_on(viewport.trace(settings, &[], None)).unwrap();
    while !render.is_done() {
        block_on(render.step()).unwrap();
    }
    Picture { rgba: render.framebuffer().picture.rgba.clone(), ..render.framebuffer().picture }
}

#[test]
fn sixteen_layers_lie_by_their_order_masks_opacity_and_paint() {
    let studio = meadow(&[
        "add mask image west.png name=west",
        "add mask image north.png name=north",
        "add material name=buried mask=@north before @cover",
        "add material name=clay mask=@west colour=#ff0000 accent=#ff0000",
        "add material name=veil mask=@north opacity=0.2",
        "add material name=off mask=@north bypass",
        "brush @off paint radius=60 strength=1 at 500 500",
        "brush @rock paint radius=60 strength=1 at -400 400 -200 400",
        "brush @buried paint radius=60 strength=1 at -200 400 -200 200",
        "brush @rock paint radius=60 strength=1 at -200 200",
        "brush @rock erase radius=60 strength=1 at -200 200",
        "brush @clay erase radius=60 strength=1 at -500 100",
        "brush @cover erase radius=60 strength=1 at 300 300 300 -300",
    ]);
    (1..=8).for_each(|number| drop(studio.run(&format!("add material name=spare{number}"))));
    studio.run("brush @spare8 paint radius=60 strength=1 at 500 100");
    let bundle = maps(&studio);
    for (place, expected) in [
        ([500, 500], json!({ "cover": 255 })),
        ([-500, 550], json!({ "clay": 255 })),
        ([500, -500], json!({ "cover": 204, "veil": 51 })),
        ([-500, -500], json!({ "clay": 204, "veil": 51 })),
        ([-400, 400], json!({ "rock": 255 })),
        ([-200, 400], json!({ "buried": 255 })),
        ([-200, 200], json!({ "buried": 255 })),
        ([-500, 100], json!({ "cover": 255 })),
        ([300, 300], json!({ "soil": 255 })),
        ([300, -300], json!({ "buried": 204, "veil": 51 })),
        ([500, 100], json!({ "spare8": 255 })),
    ] {
        assert_eq!(showing(&bundle, place), expected, "at {place:?}");
    }
    let colour = &levels(&bundle, "land_colour.png")[sample_at([-500, 550]) * 3..][..3];
    assert!(colour[0] > 220 && colour[1..] == [0, 0], "{colour:?}");

    for (target, map, channel) in [("unity", "layers4.png", 3), ("unreal", "layer_custom12.png", 0)] {
        let bundle = exported(&studio, ExportOptions { plants: Some(0), ..order(target, "") });
        let last = json!({ "name": "custom12", "title": "spare8", "map": map, "channel": channel });
        assert!(
            bundle.manifest.details["layers"][15] == last && levels(&bundle, map).contains(&255),
            "{target}"
        );
    }
}

#[test]
fn plants_keep_to_their_masks_and_to_the_cover_that_shows() {
    let studio = meadow(&["material forest=0.7 scrub=0.3", "add mask image west.png name=west"]);
    let wild = || {
        let plants = block_on(studio.0.plants()).unwrap().into_iter().flat_map(|layer| layer.plants);
        BTreeSet::from_iter(
            plants.map(|plant| [plant.anchor.x, plant.anchor.z].map(|metres| (metres * 100.0) as i32)),
        )
    };
    let own = || {
        let bundle = exported(&studio, ExportOptions { plants: Some(0), ..order("unity", "") });
        let table = &bundle.manifest.details["plants"][0]["transforms"];
        let lines = str::from_utf8(file(&bundle, table.as_str().unwrap())).unwrap().lines().skip(1);
        let field =
            |line: &str, field| (line.split(',').nth(field).unwrap().parse::<f64>().unwrap() * 100.0) as i32;
        BTreeSet::from_iter(lines.map(|line| [field(line, 0), field(line, 2)]))
    };
    // In centimetres. The mask fades across the middle.
    let assert_keeps = |side: i32, before: &BTreeSet<[i32; 2]>, after: BTreeSet<[i32; 2]>| {
        let kept = BTreeSet::from_iter(before.iter().copied().filter(|[x, _]| x * side > 3000));
        assert!(kept.len() > 100 && after.len() < before.len());
        assert!(after.is_superset(&kept) && after.is_subset(before));
        assert!(after.iter().all(|[x, _]| x * side > -3000));
    };
    let before = wild();
    studio.run("plants mask=@west");
    assert_keeps(-1, &before, wild());
    studio.run("undo");
    studio.run("add material mask=@west");
    assert_keeps(1, &before, wild());

    studio.run("add layer density=5 method=poisson");
    let before = own();
    studio.run("layer mask=@west");
    assert_keeps(-1, &before, own());
}

#[test]
fn a_regular_picture_does_not_repeat() {
    let studio = meadow(&["add mask copy name=all invert", "add material check.png mask=@all tile=80"]);
    let colours = levels(&maps(&studio), "land_colour.png");
    let green = Vec::from_iter(colours.chunks(3).map(|colour| f64::from(colour[1])));
    let mean = green.iter().sum::<f64>() / green.len() as f64;
    let covariance = |shift: usize| {
        let products = green.iter().zip(&green[shift..]).map(|(one, other)| (one - mean) * (other - mean));
        products.sum::<f64>() / (green.len() - shift) as f64
    };
    // The picture's own is 80. Blending must not wash it out.
    assert!(covariance(0).sqrt() > 50.0, "{}", covariance(0).sqrt());
    // A copy is 8 samples wide. Plain tiling would correlate fully at each of these.
    for shift in [8, 16, 24, 8 * 129, 16 * 129, 8 * 130] {
        let correlation = covariance(shift) / covariance(0);
        assert!(correlation.abs() < 0.25, "{correlation} at {shift}");
    }
}

#[test]
#[ignore = "long"]
fn a_cliff_shows_pictures_unstretched_and_lit_by_their_normals_in_every_renderer() {
    let studio = meadow(&[
        "import cliff.asc sea=off",
        "plants off",
        "sky cloud_coverage=0 cirrus=0 haze=0 sun_azimuth=130 sun_elevation=45",
        "add mask copy name=all invert",
        "add material check.png name=wall mask=@all tile=24",
        "look from 0 230 150 at 0 200 0",
    ]);
    let viewports = [Tier::High, Tier::Low].map(|tier| studio.viewport(tier));
    let pictures = || [picture(&viewports[0]), picture(&viewports[1]), traced(&viewports[0])];
    let green = |picture: &Picture| Vec::from_iter(picture.rgba.chunks(4).map(|pixel| f32::from(pixel[1])));
    for picture in pictures() {
        let green = green(&picture);
        let change = |step: usize| {
            green.iter().zip(&green[step..]).map(|(one, other)| (one - other).abs()).sum::<f32>()
        };
        // Projected from above, it would change five times as fast across the cliff as down it.
        let [across, down] = [1, 160].map(|step| change(step) / green.len() as f32);
        assert!(across > 4.0 && (0.8..1.25).contains(&(across / down)), "{across} across, {down} down");
    }

    studio.run("picture @wall none");
    let brightness = || pictures().map(|picture| green(&picture).iter().sum::<f32>() / (160.0 * 90.0));
    let flat = brightness();
    // The sun is high and to the right.
    for normals in ["right.png", "up.png"] {
        studio.run(&format!("picture @wall normal {normals}"));
        let tilted = brightness();
        assert!((0..3).all(|each| tilted[each] > flat[each] + 4.0), "{normals}: {tilted:?}, from {flat:?}");
    }
}

#[test]
fn paint_follows_the_brush_without_a_build_and_leaves_no_trace_when_undone() {
    let studio = meadow(&["plants off"]);
    let viewport = studio.viewport(Tier::Low);
    let plain = picture(&viewport).rgba;
    let plain_bytes = viewport.stats().gpu_bytes;
    studio.run("add material name=path colour=#ff0000 accent=#ff0000");
    assert!(picture(&viewport).rgba == plain && viewport.stats().gpu_bytes == plain_bytes);

    studio.run("brush @path paint radius=90 strength=1 at -200 0");
    for (line, place) in [
        ("@path paint", [200.0, 0.0, 0.0]),
        ("@cap paint", [0.0, 0.0, 100.0]),
        ("@cap paint", [-200.0, 0.0, 0.0]),
    ] {
        studio.run(&format!("brush {line} radius=90 strength=1 at {} {}", place[0], place[2]));
        assert!(!viewport.needs_land());
        let [red, green, _] = colour_at(&picture(&viewport), studio.place_of(place));
        assert!(red > 150 && (green > 150) == line.contains("cap"), "{line}: {red} {green}");
    }
    assert!(picture(&viewport).rgba == picture(&studio.viewport(Tier::Low)).rgba);
    (0..4).for_each(|_| drop(studio.run("undo")));
    assert!(picture(&viewport).rgba == plain && viewport.stats().gpu_bytes == plain_bytes);
}

/// How many pixels have the tint's colour.
fn tinted(picture: &Picture) -> usize {
    let is_tinted = |pixel: &&[u8]| pixel[0] / 3 > pixel[1] / 2 && pixel[2] > pixel[1];
    picture.rgba.chunks(4).filter(is_tinted).count()
}

#[test]
#[ignore = "long"]
fn the_tint_is_the_editors_and_shows_only_in_the_viewport() {
    let studio = meadow(&["plants off", "add mask image west.png name=west"]);
    let document = studio.0.document();
    let mask = studio.run("tint @west");
    assert!(studio.ask(json!({ "type": "state" }))["tint"] == mask && studio.0.document() == document);
    let viewport = studio.viewport(Tier::Low);
    for picture in [picture(&viewport), picture(&studio.viewport(Tier::High))] {
        let [west, east] = [-200.0, 200.0].map(|x| colour_at(&picture, studio.place_of([x, 0.0, 0.0])));
        assert!(west[0] > west[1] + 50 && east[0] < east[1] && tinted(&picture) > 1000, "{west:?} {east:?}");
    }
    assert_eq!(tinted(&traced(&viewport)), 0);
    studio.run("undo");
    assert_eq!(
        (studio.ask(json!({ "type": "state" }))["tint"].clone(), tinted(&picture(&viewport))),
        (json!(null), 0)
    );
    assert!(studio.reply("tint @rock").error.unwrap().contains("it is the material layer 'Rock'"));

    // Before the hill is raised there is no slope, and that is the ground which its stage sees.
    for line in
        ["add mask slope name=steep from=5", "brush raise radius=400 strength=1 at 0 0", "tint @steep"]
    {
        studio.run(line);
    }
    assert!(tinted(&picture(&viewport)) > 200);
    studio.run("add stage gullies before @rough_strokes mask=@steep");
    assert_eq!(tinted(&picture(&viewport)), 0);
}

#[test]
fn further_terrains_and_the_surround_have_their_layers() {
    let studio = meadow(&["plants off", "add terrain at 0 20 0"]);
    let id = studio.0.document().objects().last().unwrap().id;
    let viewport = studio.viewport(Tier::Low);
    let is_blue = |place| {
        let [red, _, blue] = colour_at(&picture(&viewport), place);
        blue > red + 60
    };
    let places = [studio.place_of([0.0, 20.0, 0.0]), [0.01, 0.5]];
    studio.run("camera y=2500");
    for (terrain, expected) in [(id.to_string(), [true, false]), (String::new(), [true, true])] {
        studio.run(&format!("add mask copy {terrain} name=all invert"));
        studio.run(&format!("add material {terrain} mask=@all colour=#0000ff accent=#0000ff"));
        assert_eq!(places.map(is_blue), expected);
    }
    assert!(studio.place_of([-640.0, 0.0, 0.0])[0] > 0.05);
}

#[test]
fn a_shared_copy_keeps_the_land_and_leaves_out_pictures_and_their_names() {
    let studio =
        meadow(&["add mask image west.png name=half", "plants mask=@half", "add layer mask=@half count=5"]);
    studio.0.run_file_jobs_with(Box::new(|job| Box::pin(std::future::ready(run_file_job(&job)))));
    studio.run("picture @rock check.png");
    let reopened = || {
        let file = burysu_scene::file::write(&shared_copy(&studio.0.document()));
        assert!(!String::from_utf8_lossy(&file).contains(".png"));
        burysu_scene::file::read(&file).unwrap()
    };
    let copy = reopened();
    assert_eq!(copy.left_out().to_string(), "2 pictures");
    assert!(copy.shape() == studio.0.document().shape() && copy.terrain().plants.mask.is_some());
    studio.run("import cliff.asc keep=yes");
    assert!(studio.0.document().terrain().plants.mask.is_some() && reopened().left_out().land);

    let document = studio.0.document();
    for (line, cause) in [
        ("picture @rock notes.png", "save it as PNG, JPEG or WebP"),
        ("picture @rock normal check.png", "not a normal map"),
        ("picture @rock gloss check.png", "roughness"),
        ("picture @rock lost.png", "lost.png"),
        ("picture @erosion check.png", "takes no picture"),
        ("add mask image black.png", "masks nothing"),
    ] {
        let error = studio.reply(line).error.unwrap();
        assert!(error.contains(cause) && studio.0.document() == document, "{line}: {error}");
    }
}
