//! Runs the examples of the README and the manual, with smaller pictures and land than they ask for.

use std::fs;
use std::path::Path;
use std::process::Command;

use burysu_formats::{Georeference, write_geotiff, write_map_picture};

use crate::Folder;

/// The examples' own sizes would take minutes on a software driver.
const SHRINK: &str = r#"
burysu() {
  verb=$1; shift
  count=$#
  while [ $count -gt 0 ]; do
    case $1 in
      --size | --samples | --frames | --plants) shift; count=$((count - 1)) ;;
      *) set -- "$@" "$1" ;;
    esac
    shift; count=$((count - 1))
  done
  small='terrain resolution=129'
  case "$verb $*" in
    *--trace* | *--panorama* | *--with* | render*--shard*) set -- "$@" --samples 1 --tier low -e 'plants off' ;;
    render* | film*) set -- "$@" --tier low ;;
    *heightmap* | *stl* | *3mf*) ;;
    export*) set -- "$@" --plants 50 -e 'terrain size=900 height=150' ;;
  esac
  case $verb in
    render) set -- "$@" --size 32x16 -e "$small" ;;
    film) set -- "$@" --size 32x16 --frames 2 -e "$small" ;;
    export) set -- "$@" -e "$small" ;;
    studio) verb=run ;;
  esac
  "$BURYSU" "$verb" "$@"
}
"#;

/// The lines of each fenced block in this language, page by page.
fn examples(language: &str) -> Vec<String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let texts = pages.chain([root.join("README.md")]).filter_map(|page| fs::read_to_string(page).ok());
    let blocks = |text: String| {
        let fenced = text.split("```").skip(1).step_by(2);
        Vec::from_iter(
            fenced.filter_map(|block| Some(block.strip_prefix(language)?.strip_prefix('\n')?.to_owned())),
        )
    };
    texts.flat_map(blocks).collect()
}

/// With the files that the examples name.
fn stocked() -> Folder {
    let folder = Folder::new();
    let land = ["terrain size=100 height=12", "water off"];
    for arguments in [
        "run small.burysu -o scene.burysu",
        "export scene.burysu --target heightmap -o survey.tif",
        "export scene.burysu --target gltf --texture-size 16 --plants 0 -o hills.glb",
    ] {
        assert_eq!(folder.run(arguments, &land).0, 0);
    }
    for name in ["cabin.glb", "birch.glb"] {
        fs::write(folder.0.path().join(name), folder.read("hills.glb")).unwrap();
    }
    let maps = "export scene.burysu --target heightmap --maps colour,normal,occlusion -o gravel.png";
    assert_eq!(folder.run(maps, &land).0, 0);
    for name in ["trees", "rocks"] {
        assert_eq!(folder.run(&format!("scatter hills.glb --count 50 -o {name}.csv"), &[]).0, 0);
    }
    stock_survey(folder.0.path());
    folder
}

/// Two tiles of a slope, an aerial picture over both, and a walk up it.
fn stock_survey(folder: &Path) {
    let place = |west: f64| {
        Georeference::new([west, 50.0, 0.0, 4_906_000.0, 0.0, -50.0]).in_named_system("EPSG:32612").unwrap()
    };
    for (name, first) in [("west.tif", 0u16), ("east.tif", 16)] {
        let heights = Vec::from_iter((0..16 * 32).map(|at| f32::from((first + at % 16) * 9 + at / 16 * 4)));
        let tile = write_geotiff(16, 32, &heights, &place(500_000.0 + f64::from(first) * 50.0));
        fs::write(folder.join(name), tile.unwrap()).unwrap();
    }
    let aerial = write_map_picture(32, 32, [90, 120, 60, 255].repeat(32 * 32).as_slice(), &place(500_000.0));
    fs::write(folder.join("aerial.tif"), aerial.unwrap()).unwrap();
    let walk = "<gpx><trk><trkseg><trkpt lat='44.305' lon='-110.998'/><trkpt lat='44.296' lon='-110.984'/></trkseg></trk></gpx>";
    fs::write(folder.join("hike.gpx"), walk).unwrap();
    let poster = examples("muse").into_iter().find(|script| script.contains("hike.gpx"));
    fs::write(folder.join("poster.muse"), poster.unwrap()).unwrap();
}

#[test]
fn the_console_examples_run() {
    let (folder, scripts) = (stocked(), examples("muse"));
    assert!(scripts.len() >= 5);
    for script in scripts {
        fs::write(folder.0.path().join("example.muse"), format!("terrain resolution=129\n{script}")).unwrap();
        let (code, _, errors) = folder.run("run example.muse", &[]);
        assert_eq!(code, 0, "{script}{errors}");
    }
}

#[test]
#[ignore = "long"]
fn the_shell_examples_run() {
    let (folder, blocks) = (stocked(), examples("sh"));
    let lines = Vec::from_iter(
        blocks.iter().flat_map(|block| block.lines()).filter(|line| line.starts_with("burysu ")),
    );
    assert!(lines.len() >= 15);
    for line in lines {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{SHRINK}{line}")]).env("BURYSU", env!("CARGO_BIN_EXE_burysu"));
        let output = shell.envs([crate::NO_TILES]).current_dir(&folder.0).output().unwrap();
        assert!(output.status.success(), "{line}\n{}", String::from_utf8_lossy(&output.stderr));
    }
}
