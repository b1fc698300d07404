//! A print in colour: the 3MF core specification, with a colour group of its materials extension.

use std::collections::HashMap;
use std::fmt::{self, Write};

use burysu_scene::write_zip;
use glam::Vec3;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use rawzip::{CompressionMethod, ZipArchive};
use xmlparser::{ElementEnd, Token, Tokenizer};

use crate::print::checks::Facet;
use crate::print::mesh::PrintMesh;
use crate::print::write::{self as print, PrintFormat};
use crate::target::{GroundDetail, Prints, Sides, Target};

pub(super) const TARGET: Target = Target {
    name: "3mf",
    title: "3MF",
    icon: "Palette",
    about: "The same print in colour: the ground, the water, the tracks and the objects.",
    next: "Open the print in your slicer, or send it to a colour printing service. It is in millimetres, at its \
           finished size.",
    extensions: &["3mf"],
    suffix: "",
    sides: Sides::Mesh,
    plants: None,
    needs_terrain: true,
    takes_maps: false,
    tiling: None,
    takes_no_instancing: false,
    prints: Prints::Always,
    spacing: None,
    ground: GroundDetail::Bare,
    needs_sampled_material: false,
    material_sides: |grid, _| Some(grid.with_resolution(COLOUR_SAMPLES).sides()),
    write: |scene, options, bundle| print::write(scene, options, &FORMAT, bundle),
    audit: |saved, bundle| print::audit(saved, &FORMAT, bundle),
};

const FORMAT: PrintFormat = PrintFormat { is_coloured: true, encode, decode };
/// Along the longer side. A print has about as many vertices.
const COLOUR_SAMPLES: u32 = 513;
/// More than the largest print's model unpacks to.
const LARGEST_MODEL: usize = 1 << 30;

const MODEL: &str = "3D/3dmodel.model";
const CONTENT_TYPES: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>
</Types>
"#;
const RELATIONSHIPS: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
<Relationship Id="rel0" Target="/3D/3dmodel.model" Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/>
</Relationships>
"#;
/// The extension is not required, so a slicer that knows no colours still prints the shape.
const HEAD: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<model unit="millimeter" xml:lang="en" xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02" xmlns:m="http://schemas.microsoft.com/3dmanufacturing/material/2015/02">
<metadata name="Application">burysu</metadata>
<resources>
"#;

fn encode(solid: &PrintMesh) -> Vec<u8> {
    let model = model(solid).expect("a string takes any text");
    write_zip([("[Content_Types].xml", CONTENT_TYPES), ("_rels/.rels", RELATIONSHIPS), (MODEL, &model)])
}

fn model(solid: &PrintMesh) -> Result<String, fmt::Error> {
    let mut text = format!("{HEAD}<m:colorgroup id=\"1\">\n");
    let mut numbers = HashMap::new();
    for &colour @ [red, green, blue] in &solid.colours {
        let next = numbers.len();
        if *numbers.entry(colour).or_insert(next) == next {
            writeln!(text, r##"<m:color color="#{red:02X}{green:02X}{blue:02X}"/>"##)?;
        }
    }
    text += "</m:colorgroup>\n<object id=\"2\" type=\"model\" pid=\"1\" pindex=\"0\">\n<mesh>\n<vertices>\n";
    for position in &solid.positions {
        writeln!(text, r#"<vertex x="{}" y="{}" z="{}"/>"#, position.x, position.y, position.z)?;
    }
    text += "</vertices>\n<triangles>\n";
    for &triangle @ [v1, v2, v3] in &solid.triangles {
        let [p1, p2, p3] = solid.corner_colours(triangle).map(|colour| numbers[&colour]);
        writeln!(text, r#"<triangle v1="{v1}" v2="{v2}" v3="{v3}" pid="1" p1="{p1}" p2="{p2}" p3="{p3}"/>"#)?;
    }
    Ok(
        text + "</triangles>\n</mesh>\n</object>\n</resources>\n<build>\n<item objectid=\"2\"/>\n</build>\n</model>\n"
    )
}

/// The text of a package's model.
pub(crate) fn unpack(file: &[u8]) -> Result<String, String> {
    let read = || -> Result<_, rawzip::Error> {
        let zip = ZipArchive::from_slice(file)?;
        for entry in zip.entries() {
            let entry = entry?;
            if entry.file_path().as_bytes() == MODEL.as_bytes() {
                let stored = zip.get_entry(entry.wayfinder())?.data();
                return Ok(match entry.compression_method() {
                    CompressionMethod::STORE => Some(stored.to_vec()),
                    _ => decompress_to_vec_with_limit(stored, LARGEST_MODEL).ok(),
                });
            }
        }
        Ok(None)
    };
    let bytes = read().map_err(|error| error.to_string())?;
    bytes.and_then(|bytes| String::from_utf8(bytes).ok()).ok_or(format!("its {MODEL} is missing or damaged"))
}

/// It streams the model, whose tree would take several times its size.
fn decode(file: &[u8]) -> Result<Vec<Facet>, String> {
    let text = unpack(file)?;
    let (mut colours, mut vertices, mut facets) = (0, Vec::new(), Vec::new());
    let (mut element, mut attributes) = ("", Vec::new());
    for token in Tokenizer::from(text.as_str()) {
        match token.map_err(|error| error.to_string())? {
            Token::ElementStart { local, .. } => {
                element = local.as_str();
                attributes.clear();
            }
            Token::Attribute { local, value, .. } => attributes.push((local.as_str(), value.as_str())),
            Token::ElementEnd { end: ElementEnd::Open | ElementEnd::Empty, .. } => match element {
                "model" if !attributes.contains(&("unit", "millimeter")) => {
                    return Err("it is not in millimetres".to_owned());
                }
                "color" => colours += 1,
                "vertex" => {
                    vertices.push(Vec3::from(
                        numbers(&attributes, ["x", "y", "z"]).ok_or("a vertex has no place")?,
                    ));
                }
                "triangle" => {
                    let within = |names, count| {
                        numbers::<usize>(&attributes, names).filter(|own| own.iter().all(|&at| at < count))
                    };
                    within(["p1", "p2", "p3"], colours).ok_or("a triangle lacks a colour")?;
                    let corners =
                        within(["v1", "v2", "v3"], vertices.len()).ok_or("a triangle lacks a vertex")?;
                    facets.push(corners.map(|at| vertices[at]));
                }
                _ => {}
            },
            _ => {}
        }
    }
    Ok(facets)
}

fn numbers<T: std::str::FromStr>(attributes: &[(&str, &str)], names: [&str; 3]) -> Option<[T; 3]> {
    let [a, b, c] = names.map(|name| attributes.iter().find(|own| own.0 == name)?.1.parse().ok());
    Some([a?, b?, c?])
}
