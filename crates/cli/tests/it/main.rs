//! The binary, run as a script would run it.

mod import_export;
#[cfg(unix)]
mod interruptions;
mod leaks;
mod limits;
mod manual;
mod mcp_protocol;
mod model;
mod overwriting;
mod places;
mod promises;
mod serving;
mod shards;
mod tiers;

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

/// It is no address, so a test that forgets to name its own server of tiles reaches none.
const NO_TILES: (&str, &str) = ("BURYSU_TILES_URL", "none");

fn burysu() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_burysu"));
    command.envs([NO_TILES]);
    command
}

struct Folder(TempDir);

impl Folder {
    /// It holds `small.burysu`, the default scene at a low resolution.
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        assert_eq!(folder.run("run -o small.burysu", &["terrain resolution=129"]).0, 0);
        folder
    }

    /// The exit code, the JSON on stdout, and stderr.
    fn run(&self, arguments: &str, lines: &[&str]) -> (i32, Value, String) {
        self.run_with(&[], arguments, lines)
    }

    /// The same, with these in the environment.
    fn run_with(&self, variables: &[(&str, &str)], arguments: &str, lines: &[&str]) -> (i32, Value, String) {
        let mut command = burysu();
        command.envs(variables.iter().copied());
        command
            .current_dir(&self.0)
            .args(arguments.split(' '))
            .args(lines.iter().flat_map(|line| ["-e", line]));
        let output = command.arg("--json").output().unwrap();
        (
            output.status.code().unwrap(),
            serde_json::from_slice(&output.stdout).unwrap(),
            String::from_utf8(output.stderr).unwrap(),
        )
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), bytes).unwrap();
    }

    /// Of all that is in an inner folder, in order.
    fn names(&self, inner: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.0.path().join(inner)).unwrap();
        let mut names =
            Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
        names.sort();
        names
    }

    /// Writes NAME.gltf, a model of one triangle, and its buffer of `length` bytes.
    fn write_model(&self, name: &str, buffer: &str, length: u64) {
        let corners: [f32; 9] = [0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 0.0, 0.0];
        self.write(buffer, [bytemuck::cast_slice(&corners), name.as_bytes()].concat());
        let file = std::fs::File::options().write(true).open(self.0.path().join(buffer)).unwrap();
        file.set_len(length).unwrap();
        let model = json!({
            "asset": { "version": "2.0" },
            "scene": 0,
            "scenes": [{ "nodes": [0] }],
            "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
            "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 1] }],
            "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
            "buffers": [{ "byteLength": length, "uri": buffer }],
        });
        self.write(&format!("{name}.gltf"), model.to_string());
    }

    /// The result of each tool call, in one MCP session.
    fn call_tools(&self, calls: &[(&str, Value)]) -> Vec<Value> {
        let request = |id: usize, method: &str, params: Value| {
            format!("{}\n", json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params }))
        };
        let client = json!({ "name": "test", "version": "1" });
        let hello = json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client });
        let mut requests = request(0, "initialize", hello);
        for (id, (name, arguments)) in (1..).zip(calls) {
            requests += &request(id, "tools/call", json!({ "name": name, "arguments": arguments }));
        }
        let mut command = burysu();
        command.current_dir(&self.0).args(["mcp", "small.burysu", "--folder", "."]);
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        server.stdin.take().unwrap().write_all(requests.as_bytes()).unwrap();
        let answers = String::from_utf8(server.wait_with_output().unwrap().stdout).unwrap();
        answers
            .lines()
            .skip(1)
            .map(|line| serde_json::from_str::<Value>(line).unwrap()["result"].take())
            .collect()
    }
}

#[test]
fn run_answers_each_line_and_saves_nothing_after_a_failure() {
    let folder = Folder::new();
    let before = folder.read("small.burysu");
    let (code, replies, errors) =
        folder.run("run small.burysu -o small.burysu", &["seed 7", "sede 8", "get terrain.seed"]);
    assert_eq!(
        (code, &replies[0]["ok"], &replies[1]["ok"], &replies[2]["value"]),
        (2, &json!(true), &json!(false), &json!(7))
    );
    assert!(errors.contains("did you mean 'seed'"), "{errors}");
    assert_eq!(folder.read("small.burysu"), before);
    assert_eq!(std::fs::read_dir(&folder.0).unwrap().count(), 1);
}

#[test]
fn render_writes_a_picture_of_the_size_asked_for() {
    let folder = Folder::new();
    assert_eq!(folder.run("render small.burysu --size 75x41 --tier low -o a.png", &[]).0, 0);
    let picture = png::Decoder::new(std::io::Cursor::new(folder.read("a.png"))).read_info().unwrap();
    assert_eq!(picture.info().size(), (75, 41));
}

#[test]
fn inspect_reads_what_export_wrote() {
    let folder = Folder::new();
    assert_eq!(folder.run("export small.burysu --target heightmap --size 200 -o land.png", &[]).0, 0);
    let (_, report, _) = folder.run("inspect land.png", &[]);
    let found = ["width", "height", "min", "max", "nodata"].map(|key| report[key].as_f64().unwrap());
    assert_eq!(found, [200.0, 200.0, 0.0, 65_535.0, 0.0]);
}

#[test]
fn bad_input_exits_with_2_and_names_the_cause() {
    let folder = Folder::new();
    std::fs::write(folder.0.path().join("cut.burysu"), &folder.read("small.burysu")[..99]).unwrap();
    for (arguments, cause) in [
        ("render missing.tif -o a.png", "missing.tif"),
        ("render cut.burysu -o a.png", "cut.burysu: the document is truncated"),
        ("render -o a.bmp", ".png, .jpg or .exr"),
        ("render -o nowhere/a.png", "nowhere"),
        ("render --size 0x9 -o a.png", "1 to"),
        ("export small.burysu --target heightmap --size 1 -o a.png", "2 to 4097"),
        ("rendr", "render"),
    ] {
        let (code, answer, errors) = folder.run(arguments, &[]);
        assert!(code == 2 && answer["ok"] == false && errors.contains(cause), "{arguments}: {code} {errors}");
    }
}

#[test]
#[ignore = "long"]
fn schema_doctor_and_bench_report() {
    let folder = Folder::new();
    assert!(folder.run("schema", &[]).1["$defs"]["Command"].is_object());
    assert_eq!(folder.run("doctor", &[]).1["ok"], true);
    let (_, times, _) = folder
        .run("bench small.burysu --size 64x64 --tier low --frames 1 --resolutions 129 --repeats 1", &[]);
    assert!(
        times["frames"][0]["triangles"].as_u64() > Some(0)
            && times["land"][0]["whole_ms"].as_f64() > Some(0.0)
    );
}

#[test]
fn what_scatter_writes_passes_the_audit_until_it_is_moved() {
    let folder = Folder::new();
    for file in ["a.f32", "a.json", "a.csv", "a.glb"] {
        let (code, report, _) = folder
            .run(&format!("scatter small.burysu --count 300 --spacing 200 --max-slope 35 -o {file}"), &[]);
        assert_eq!((code, &report["placed"]), (0, &json!(300)));
        let (code, report, _) =
            folder.run(&format!("audit small.burysu {file} --spacing 200 --max-slope 35 --count 300"), &[]);
        assert_eq!((code, &report["ok"]), (0, &json!(true)), "{report}");
    }
    let (code, report, _) = folder
        .run("audit small.burysu a.f32 --matrix 1,0,0,0,0,1,0,0,0,0,1,0,0,0.01,0,1 --picture a.png", &[]);
    assert_eq!((code, &report["off_surface"]), (1, &json!(300)));
    assert!(folder.read("a.png").starts_with(b"\x89PNG"));
    let (code, report, errors) = folder.run("scatter small.burysu --count 9999 --spacing 3000 -o a.f32", &[]);
    assert!(
        code == 1 && report["placed"].as_u64() < Some(26) && errors.contains("no more points fit"),
        "{errors}"
    );
}

#[test]
fn a_traced_exr_holds_its_aovs_and_bad_counts_are_refused() {
    let folder = Folder::new();
    let (code, report, _) =
        folder.run("render small.burysu --clay --samples 1 --size 40x20 --with depth,normal -o a.exr", &[]);
    assert_eq!((code, &report["samples"]), (0, &json!(1)));
    assert!(
        ["R\0", "Z\0", "normal.Y\0"]
            .iter()
            .all(|name| String::from_utf8_lossy(&folder.read("a.exr")).contains(name))
    );
    for (options, cause) in
        [("--samples 0", "samples"), ("--trace --size 16385x1", "16384"), ("--size 9000x9", "--trace")]
    {
        let (code, _, errors) = folder.run(&format!("render small.burysu -o b.png {options}"), &[]);
        assert!(code == 2 && errors.contains(cause), "{errors}");
    }
}

#[cfg(unix)]
#[test]
#[ignore = "long"]
fn ctrl_c_keeps_the_picture_so_far() {
    use std::io::BufRead;

    let folder = Folder::new();
    let mut command = burysu();
    command
        .current_dir(&folder.0)
        .args("render small.burysu --clay --no-adaptive --samples 1000000 -o a.png".split(' '));
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let mut reports = std::io::BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(reports.any(|line| line.unwrap().contains("left")));
    assert!(
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success()
    );
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(folder.read("a.png").len() > 100_000, "a blank picture would be smaller");
}
