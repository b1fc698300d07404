//! Exports, decoded here by each target's rules and not by the exporter's own checks.

use burysu_engine::{Bundle, ExportOptions, ExportPlan, Map};
use burysu_formats::{read_elevation, read_mesh_scene};
use glam::{DVec2, DVec3, Vec3Swizzles};
use pollster::block_on;
use serde_json::{Value, json};

use crate::Studio;
use crate::imports::with_real_files;

/// North-west, north-east, south-west, south-east.
const CORNERS: [f64; 4] = [100.0, 220.0, 160.0, 400.0];
const HALF: DVec2 = DVec2::new(800.0, 500.0);

pub fn exported(studio: &Studio, order: ExportOptions) -> Bundle {
    let bundle = block_on(studio.0.export(&ExportPlan::new(order).unwrap())).unwrap();
    assert_eq!(bundle.manifest.breach(), None);
    bundle
}

pub fn order(target: &str, name: &str) -> ExportOptions {
    let is_scene = !["heightmap", "stl", "3mf"].contains(&target);
    ExportOptions {
        target: target.into(),
        name: name.into(),
        plants: is_scene.then_some(3000),
        // Baking is slow on a software driver.
        texture_size: is_scene.then_some(64),
        ..ExportOptions::default()
    }
}

pub fn file<'a>(bundle: &'a Bundle, name: &str) -> &'a [u8] {
    &bundle.files.iter().find(|file| file.0 == name).unwrap_or_else(|| panic!("no {name}")).1
}

fn samples(bundle: &Bundle, name: &str) -> Vec<f32> {
    read_elevation(name, file(bundle, name), &Default::default()).unwrap().samples
}

/// Wooded, bumpy land that is not square, and whose four corners all differ.
pub fn lopsided(lines: &[&str]) -> Studio {
    let height = |at: u32| {
        let (east, south) = (f64::from(at % 161) / 160.0, f64::from(at / 161) / 100.0);
        let bumps =
            (east * 90.0).sin() * (south * 50.0).sin() * 90.0 * (east * (1.0 - east) * south * (1.0 - south));
        let [north_edge, south_edge] =
            [0, 2].map(|west| CORNERS[west] + (CORNERS[west + 1] - CORNERS[west]) * east);
        (north_edge + (south_edge - north_edge) * south + bumps).to_string()
    };
    let text = format!(
        "ncols 161\nnrows 101\ncellsize 10\n{}",
        Vec::from_iter((0..161 * 101).map(height)).join(" ")
    );
    let studio = Studio::new(&[]);
    studio.offer([("land.asc".to_owned(), text.into())]);
    ["import land.asc material=verdant"].iter().chain(lines).for_each(|line| drop(studio.run(line)));
    studio
}

#[track_caller]
fn assert_corners(found: [f64; 4], tolerance: f64, target: impl std::fmt::Debug) {
    assert!(
        found.iter().zip(CORNERS).all(|(found, own)| (found - own).abs() < tolerance),
        "{target:?}: {found:?}"
    );
}

#[test]
fn engines_rebuild_the_corners_and_find_each_plant_on_the_ground() {
    let studio = lopsided(&["add layer count=200"]);
    for target in ["unreal", "unity", "godot"] {
        let bundle = exported(&studio, ExportOptions { size: Some(250), ..order(target, "") });
        let manifest: Value = serde_json::from_slice(file(&bundle, "manifest.json")).unwrap();
        let vector = |name: &str| {
            DVec3::from([0, 1, 2].map(|axis| manifest["settings"][name][axis].as_f64().unwrap()))
        };
        let (columns, rows) = (bundle.manifest.width as usize, bundle.manifest.height as usize);
        // In the engine's own units: the first sample's place, the step to the next, and the heights in file order.
        let (first, step, heights): (DVec2, DVec2, Vec<f64>) = match target {
            "unreal" => {
                let height =
                    |level| vector("location").z + (f64::from(level) - 32_768.0) * vector("scale").z / 128.0;
                (
                    vector("location").xy(),
                    vector("scale").xy(),
                    samples(&bundle, "heights.png").into_iter().map(height).collect(),
                )
            }
            "unity" => {
                let levels =
                    file(&bundle, "heights.raw").as_chunks().0.iter().map(|&bytes| u16::from_le_bytes(bytes));
                let heights =
                    levels.map(|level| vector("position").y + f64::from(level) / 65_536.0 * vector("size").y);
                (vector("position").xz(), vector("size").xz() / 256.0, heights.collect())
            }
            _ => {
                let step = DVec2::splat(manifest["settings"]["vertex_spacing"].as_f64().unwrap());
                (
                    vector("position").xz(),
                    step,
                    samples(&bundle, "heights.exr").into_iter().map(f64::from).collect(),
                )
            }
        };
        let (legal, metre, corners) = match target {
            "unreal" => ([253, 253], 100.0, [0, 1, 2, 3]),
            "unity" => ([257, 257], 1.0, [2, 3, 0, 1]),
            _ => ([256, 160], 1.0, [0, 1, 2, 3]),
        };
        assert_eq!(([columns, rows], heights.len()), (legal, columns * rows));
        let ends = [0, columns - 1, heights.len() - columns, heights.len() - 1];
        assert_corners(corners.map(|corner| heights[ends[corner]] / metre), 0.01, target);

        let mut count = 0;
        for plant in manifest["plants"].as_array().unwrap() {
            for line in
                str::from_utf8(file(&bundle, plant["transforms"].as_str().unwrap())).unwrap().lines().skip(1)
            {
                let position =
                    DVec3::from_slice(&Vec::from_iter(line.split(',').map(|field| field.parse().unwrap())));
                let position = if target == "unreal" { position.xzy() } else { position };
                let place = (position.xz() - first) / step;
                let at =
                    |x: usize, y: usize| heights[(place.y as usize + y) * columns + place.x as usize + x];
                // In its own axes, each engine joins a cell's first sample to its last.
                let DVec2 { x, y } = place.fract();
                let side = if x > y { at(1, 0) } else { at(0, 1) };
                let ground = at(0, 0) + (side - at(0, 0)) * x.max(y) + (at(1, 1) - side) * x.min(y);
                assert!((position.y - ground).abs() < 0.001 * metre, "{target:?}: {line} over {ground}");
                count += 1;
            }
        }
        assert_eq!((count, &manifest["plant_count"]), (3200, &json!(3200)), "{target:?}");
    }
}

#[test]
fn heightmaps_and_meshes_keep_the_corners() {
    let studio = lopsided(&[]);
    for name in ["a.png", "a.r16", "a.r32", "a.exr", "a.tif"] {
        let bundle = exported(&studio, ExportOptions { size: Some(81), ..order("heightmap", name) });
        let options = burysu_formats::ReadOptions { raw_size: Some([81, 51]), ..Default::default() };
        let read = read_elevation(name, file(&bundle, name), &options).unwrap().summary;
        let range = bundle
            .manifest
            .details
            .get("level_range_m")
            .map(|range| [0, 1].map(|end| range[end].as_f64().unwrap()));
        let metres = |stored: f64| range.map_or(stored, |[low, high]| low + stored / 65_535.0 * (high - low));
        assert_corners(read.corners.map(|corner| metres(corner.unwrap())), 1.5, name);
    }
    let glb = exported(&studio, order("gltf", "a.glb"));
    let glb = read_mesh_scene(file(&glb, "a.glb"), |_| unreachable!()).unwrap().meshes.remove(0).positions;
    let stl = exported(&studio, order("stl", "a.stl"));
    let stl = file(&stl, "a.stl")[84..].chunks(50).flat_map(|facet| facet[12..48].chunks(12));
    let stl = stl
        .map(bytemuck::pod_read_unaligned)
        .map(|[x, north, up]: [f32; 3]| glam::vec3(x, up, -north))
        .collect();
    for (name, vertices) in [("glb", glb), ("stl", stl)] {
        let top = |signs: (f64, f64)| {
            let there = vertices.iter().filter(|vertex| vertex.xz().as_dvec2() == HALF * DVec2::from(signs));
            there.map(|vertex| f64::from(vertex.y)).fold(0.0, f64::max)
        };
        assert_corners([(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)].map(top), 1e-3, name);
    }
}

#[test]
fn a_gltf_holds_the_whole_scene_and_gives_the_same_bytes_again() {
    let lines =
        ["water level=130m", "add cube at 0 400 0", "rename #3 '</script>\",=1+1'", "add layer count=50"];
    let [bundle, again] = [(); 2].map(|()| exported(&lopsided(&lines), order("gltf", "a.gltf")));
    assert!(bundle.files == again.files);
    let root: Value = serde_json::from_slice(file(&bundle, "a.gltf")).unwrap();
    // A reader that lacks instancing must refuse the file, and not drop its plants.
    assert_eq!(root["extensionsRequired"], json!(["EXT_mesh_gpu_instancing"]));
    assert_eq!(root["extensions"]["KHR_lights_punctual"]["lights"][0]["type"], "directional");
    let nodes = root["nodes"].as_array().unwrap();
    let named =
        |name: &str| nodes.iter().find(|node| node["name"] == name).unwrap_or_else(|| panic!("no {name}"));
    assert_eq!(
        [&named("water")["translation"][1], &named("</script>\",=1+1")["translation"][1]],
        [130.0, 400.0]
    );
    let accessors = nodes
        .iter()
        .filter_map(|node| node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["SCALE"].as_u64());
    let instances: u64 =
        accessors.map(|index| root["accessors"][index as usize]["count"].as_u64().unwrap()).sum();
    assert!(instances > 3000 && bundle.manifest.details["plant_count"] == instances);

    let plain = exported(&lopsided(&lines), ExportOptions { no_instancing: true, ..order("gltf", "a.gltf") });
    assert!(!str::from_utf8(file(&plain, "a.gltf")).unwrap().contains("EXT_"));
    assert_eq!(plain.manifest.details["plant_count"], instances);
}

#[test]
fn tiles_share_their_edges_and_range_and_shards_give_the_same_bytes() {
    let studio = lopsided(&[]);
    let tiled = |tiles, shard| {
        exported(
            &studio,
            ExportOptions { tiles, shard, maps: vec![Map::Flow], ..order("heightmap", "a.png") },
        )
    };
    let (whole, tiles) = (tiled(None, None), tiled(Some([3, 2]), None));
    for tile in tiles.manifest.details["tiles"].as_array().unwrap() {
        let [x, y, column, row, width, height] =
            ["x", "y", "column", "row", "width", "height"].map(|key| tile[key].as_u64().unwrap() as usize);
        assert_eq!(
            [column, column + width - 1, row, row + height - 1],
            [x * 160 / 3, (x + 1) * 160 / 3, y * 50, y * 50 + 50]
        );
        for stem in ["a", "a_flow"] {
            let all = samples(&whole, &format!("{stem}.png"));
            let part =
                all.chunks(161).skip(row).take(height).flat_map(|line| line[column..][..width].to_vec());
            assert!(part.eq(samples(&tiles, &format!("{stem}_x{x}_y{y}.png"))), "{stem} {x} {y}");
        }
    }
    let shards = [1, 2, 3, 4].map(|own| tiled(Some([3, 2]), Some([own, 4])).files);
    let mut merged = Vec::from_iter(shards.into_iter().flatten().filter(|(name, _)| name.ends_with(".png")));
    let mut together = tiles.files[..12].to_vec();
    merged.sort();
    together.sort();
    assert!(merged == together);
}

#[test]
fn tiles_of_a_world_too_large_for_one_piece_share_their_edges_to_the_bit() {
    for (lines, is_invented) in [(&[][..], false), (&["refine amount=1", "terrain resolution=257"][..], true)]
    {
        let studio = lopsided(lines);
        let tile = |x: u32, y: u32| {
            let (size, tiles, shard) = (Some(8321), Some([64, 64]), Some([y * 64 + x + 1, 4096]));
            let maps = vec![Map::Normal, Map::Flow];
            let bundle =
                exported(&studio, ExportOptions { size, tiles, shard, maps, ..order("heightmap", "a.exr") });
            assert_eq!((bundle.files.len(), bundle.manifest.width), (4, 8321));
            assert_eq!(bundle.manifest.warnings.iter().any(|own| own.contains("invented")), is_invented);
            let read = |name: String| {
                read_elevation(&name, file(&bundle, &name), &Default::default()).unwrap().samples
            };
            let normals = file(&bundle, &format!("a_normal_x{x}_y{y}.png"));
            let mut reader = png::Decoder::new(std::io::Cursor::new(normals)).read_info().unwrap();
            let mut levels = vec![0; reader.output_buffer_size().unwrap()];
            reader.next_frame(&mut levels).unwrap();
            let [heights, flow] = [format!("a_x{x}_y{y}.exr"), format!("a_flow_x{x}_y{y}.png")].map(read);
            Vec::from_iter(heights.into_iter().zip(flow).zip(levels.as_chunks::<3>().0.to_vec()))
        };
        let [own, east, south] = [tile(30, 30), tile(31, 30), tile(30, 31)];
        assert!(own.iter().skip(130).step_by(131).eq(east.iter().step_by(131)));
        assert!(own[own.len() - 131..] == south[..131] && own[..131] != south[..131]);
        let bend = own
            .windows(3)
            .take(129)
            .map(|run| (run[0].0.0 - 2.0 * run[1].0.0 + run[2].0.0).abs())
            .sum::<f32>();
        assert_eq!(bend > 0.4, is_invented, "{bend}");
    }
}

#[test]
fn an_engines_tiles_meet_and_have_the_plants_of_the_whole() {
    let studio = lopsided(&["add sphere"]);
    let export = |tiles| {
        exported(&studio, ExportOptions { size: Some(129), tiles, plants: Some(400), ..order("unity", "") })
    };
    let (whole, tiled) = (export(None), export(Some([2, 1])));
    let manifest =
        |name: &str| serde_json::from_slice::<Value>(file(&tiled, &format!("{name}/manifest.json"))).unwrap();
    let [west, east] = ["x0_y0", "x1_y0"].map(manifest);
    assert_eq!([&west, &east].map(|own| own["settings"]["position"][0].as_f64().unwrap()), [-800.0, 0.0]);
    assert_eq!(west["settings"]["size"], east["settings"]["size"]);
    let side = west["width"].as_u64().unwrap() as usize;
    let edge = |name: &str, column| {
        let levels = file(&tiled, &format!("{name}/heights.raw")).as_chunks::<2>().0;
        Vec::from_iter(levels.iter().skip(column).step_by(side))
    };
    assert_eq!(edge("x0_y0", side - 1), edge("x1_y0", 0));

    let places = |bundle: &Bundle| {
        let tables = bundle.files.iter().filter(|(name, _)| name.ends_with(".csv"));
        let lines = tables.flat_map(|(_, table)| str::from_utf8(table).unwrap().lines().skip(1));
        let place =
            |line: &str| DVec2::from([0, 2].map(|at| line.split(',').nth(at).unwrap().parse().unwrap()));
        Vec::from_iter(lines.map(place))
    };
    let (expected, found) = (places(&whole), places(&tiled));
    assert!(expected.len() > 300 && found.len() == expected.len());
    assert!(expected.iter().all(|place| found.iter().any(|own| own.distance(*place) < 0.01)));
    assert_eq!([&west, &east].iter().filter(|own| own["objects"].is_object()).count(), 1);
}

#[test]
fn maps_show_the_land_the_right_way_round() {
    let studio = lopsided(&["material alpine"]);
    let pixel = |bundle: &Bundle, name: &str, is_last: bool| {
        let mut reader = png::Decoder::new(std::io::Cursor::new(file(bundle, name))).read_info().unwrap();
        let mut levels = vec![0; reader.output_buffer_size().unwrap()];
        let channels = reader.next_frame(&mut levels).unwrap().color_type.samples();
        levels[if is_last { levels.len() - channels } else { 0 }..][..channels].to_vec()
    };
    let bundle = exported(&studio, ExportOptions { maps: Map::ALL.into(), ..order("heightmap", "a.png") });
    assert_eq!(bundle.files.len(), 10);
    // The land faces north-west, and only its south-east corner is high enough for snow.
    let normal = pixel(&bundle, "a_normal.png", false);
    assert!(normal[0] < 125 && normal[1] > 130 && normal[2] > 250, "{normal:?}");
    assert!(pixel(&exported(&studio, order("unreal", "")), "normal.png", false)[1] < 125);
    assert_eq!([false, true].map(|is_last| pixel(&bundle, "a_layers.png", is_last)[3]), [0, 255]);
    assert_eq!([false, true].map(|is_last| pixel(&bundle, "a_colour.png", is_last)[2] > 180), [false, true]);
}

#[test]
fn real_land_goes_out_where_it_came_from() {
    let Some(studio) = with_real_files() else { return };
    for name in ["mackay_idaho.tif", "sf_bay_degrees.tif"] {
        studio.run(&format!("import {name}"));
        let bundle = exported(&studio, order("heightmap", "a.tif"));
        let read = read_elevation("a.tif", file(&bundle, "a.tif"), &Default::default()).unwrap();
        assert_eq!(
            read.georeference,
            studio.0.document().terrain().source.as_ref().unwrap().georeference,
            "{name}"
        );
        assert!(read.samples == studio.heights(), "{name}");
    }
}

#[test]
#[ignore = "long"]
fn flat_tiny_and_vast_land_passes_its_checks() {
    for (line, size) in
        [("terrain height=0", 9), ("terrain size=2 height=1", 2), ("terrain size=90000 height=7000", 40)]
    {
        let studio = Studio::new(&["add sphere", "plants density=0.02", line]);
        let targets = [("heightmap", "a.png"), ("stl", "a.stl"), ("gltf", "a.glb"), ("unreal", "")];
        // Gathering plants from so much land is slow on a software driver, so it is done once.
        for (target, name) in targets.into_iter().filter(|(target, _)| size != 40 || *target != "gltf") {
            exported(&studio, ExportOptions { size: Some(size), ..order(target, name) });
        }
    }
}
