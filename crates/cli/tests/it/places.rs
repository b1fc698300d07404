//! Land by its place, from a server on this machine, and tiles named on the command line.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use burysu_formats::{Georeference, write_geotiff};
use serde_json::{Value, json};

use crate::Folder;

/// 2 km across the antimeridian, at a zoom that takes two tiles.
const PLACE: &str = "place=-16.65,180,2km resolution=60";

/// A plane that rises 1 m for each pixel east of the antimeridian, from 500 m there.
fn tile(path: &str) -> Vec<u8> {
    let column: u32 = path.split('/').nth(2).unwrap().parse().unwrap();
    let west: u16 = if column == 0 { 500 } else { 500 - 256 };
    let row = Vec::from_iter(
        (0..256).flat_map(|east| (32768 + west + east).to_be_bytes().into_iter().chain([128])),
    );
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 256, 256);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&row.repeat(256)).unwrap();
    file
}

/// It holds `flat.asc`, which opens far sooner than the default scene.
fn bare_folder() -> Folder {
    let folder = Folder(tempfile::TempDir::new().unwrap());
    folder.write("flat.asc", "ncols 2\nnrows 2\ncellsize 30\n1 2 3 4");
    folder
}

struct Server {
    flag: String,
    requests: Arc<AtomicUsize>,
}

impl Server {
    /// `answer` takes the number of earlier requests and the path. With no status, the server stalls.
    fn new(answer: fn(usize, &str) -> (&'static str, Vec<u8>)) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let flag = format!("--tiles-url http://{}/{{z}}/{{x}}/{{y}}.png", listener.local_addr().unwrap());
        let requests = Arc::new(AtomicUsize::new(0));
        let count = requests.clone();
        std::thread::spawn(move || {
            let mut stalled = Vec::new();
            for mut stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let head = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
                let (status, body) =
                    answer(count.fetch_add(1, Ordering::SeqCst), head[0].split(' ').nth(1).unwrap());
                if status.is_empty() {
                    stalled.push(stream);
                    continue;
                }
                let head = format!(
                    "HTTP/1.1 {status}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n",
                    body.len()
                );
                stream.write_all(&[head.as_bytes(), &body].concat()).ok();
            }
        });
        Self { flag, requests }
    }

    fn requests(&self) -> usize {
        self.requests.load(Ordering::SeqCst)
    }

    fn run(&self, folder: &Folder, arguments: &str, lines: &[&str]) -> (i32, Value, String) {
        folder.run_with(&[("BURYSU_CACHE", "cache")], &format!("{arguments} {}", self.flag), lines)
    }
}

#[test]
fn a_place_is_fetched_once_and_its_credit_reaches_the_export() {
    let (folder, server) = (bare_folder(), Server::new(|_, path| ("200 OK", tile(path))));
    let line = format!("import {PLACE}");
    let (code, replies, errors) = server.run(&folder, "run flat.asc -o a.burysu", &[&line]);
    assert_eq!(code, 0, "{errors}");
    let found = &replies[0]["value"];
    let number = |name: &str| found[name].as_f64().unwrap();
    assert!((number("size") - 2000.0).abs() < 40.0, "{found}");
    assert!((number("low").midpoint(number("high")) - 500.0).abs() <= 1.0, "{found}");
    assert_eq!(number("high") - number("low") + 1.0, found["file_size"][0].as_f64().unwrap());
    assert_eq!((server.requests(), &found["tiles"], &found["voids"]), (2, &json!(2), &json!(0)));

    assert_eq!(server.run(&folder, "run flat.asc", &[&line]).0, 0);
    let (_, manifest, _) = server.run(&folder, "export a.burysu --target heightmap -o a.tif", &[]);
    assert!(manifest["credit"].as_str().unwrap().contains("U.S. Geological Survey"), "{manifest}");
    assert_eq!(server.requests(), 2);
}

#[test]
#[ignore = "long"]
fn only_what_the_user_typed_uses_the_network() {
    let (folder, server) = (Folder::new(), Server::new(|_, path| ("200 OK", tile(path))));
    folder.write("a.muse", format!("import {PLACE}"));
    let (code, _, errors) = server.run(&folder, "run a.muse", &[]);
    assert!(code == 2 && errors.contains("--allow-tiles") && server.requests() == 0, "{errors}");
    let answers = folder.call_tools(&[("run", json!({ "lines": format!("import {PLACE}") }))]);
    assert!(answers[0].to_string().contains("--allow-tiles"), "{}", answers[0]);
    assert_eq!(server.run(&folder, "run a.muse --allow-tiles", &[]).0, 0);
}

#[test]
#[ignore = "long"]
fn a_server_that_fails_stalls_or_sends_junk_is_named_and_changes_nothing() {
    type Answer = fn(usize, &str) -> (&'static str, Vec<u8>);
    let cases: [(Answer, &str, usize); 6] = [
        (|_, _| ("503 Service Unavailable", Vec::new()), "answered 503", 3),
        (|_, _| ("429 Too Many Requests\r\nRetry-After: 60", Vec::new()), "a wait of 60 s", 1),
        (|_, _| ("404 Not Found", Vec::new()), "answered 404", 1),
        (|_, _| ("", Vec::new()), "did not answer within 1 s", 1),
        (|_, _| ("200 OK", b"<html>Sign in</html>".into()), "a web page", 1),
        (|_, path| ("200 OK", tile(path)[..200].into()), "truncated", 1),
    ];
    let (folder, line) = (bare_folder(), format!("import {PLACE}"));
    for (answer, cause, requests) in cases {
        let server = Server::new(answer);
        let (code, replies, errors) =
            server.run(&folder, "run flat.asc --tiles-timeout 1", &["document", &line, "document"]);
        assert!(code == 2 && errors.contains(cause) && errors.contains("from 127.0.0.1"), "{errors}");
        assert_eq!((server.requests(), &replies[0]), (requests, &replies[2]), "{cause}");
        assert!(!folder.0.path().join("cache").exists(), "{cause}");
    }
    let shaky = Server::new(|count, path| (if count == 0 { "500 Error" } else { "200 OK" }, tile(path)));
    assert_eq!(shaky.run(&folder, "run --place -16.65,180,100m", &[]).0, 0);
}

#[test]
fn tiles_come_as_files_a_folder_or_a_zip_and_other_bodies_are_barren() {
    let folder = bare_folder();
    let tile = |west: f64, crs: &str| {
        let place = Georeference::new([west, 30.0, 0.0, 4e5, 0.0, -30.0]).in_named_system(crs).unwrap();
        write_geotiff(4, 3, &Vec::from_iter((1..13).map(|at| at as f32 * 9.0)), &place).unwrap()
    };
    let files = [
        ("in/a.tif", tile(0.0, "EPSG:32612")),
        ("in/b.tif", tile(120.0, "EPSG:32612")),
        ("in/b.tif.xml", vec![1]),
    ];
    std::fs::create_dir(folder.0.path().join("in")).unwrap();
    files.iter().for_each(|(name, bytes)| folder.write(name, bytes));
    folder.write("in.zip", burysu_scene::write_zip(files));
    for inputs in ["in/a.tif in/b.tif in/b.tif.xml", "in", "in.zip"] {
        let (_, summary, errors) = folder.run(&format!("inspect {inputs}"), &[]);
        assert_eq!((&summary["width"], &summary["tiles"]), (&json!(8), &json!(2)), "{errors}");
        assert_eq!(folder.run(&format!("run {inputs}"), &["get terrain.size"]).1[0]["value"], 210.0);
    }
    folder.write("moon.tif", tile(0.0, "+proj=eqc +R=1737400"));
    folder.write("mars.tif", tile(0.0, "+proj=eqc +R=3396190"));
    for (name, is_airless) in [("moon.tif", true), ("mars.tif", false)] {
        let lines = ["get sky.air", "get sky.cloud_coverage", "get material.scrub", "get material.forest"];
        let (_, replies, _) = folder.run(&format!("run {name}"), &lines);
        assert_eq!(
            [0, 1, 2, 3].map(|at| replies[at]["value"] == 0.0),
            [is_airless, true, true, true],
            "{name}"
        );
    }
}
