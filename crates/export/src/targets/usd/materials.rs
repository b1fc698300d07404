//! Parts' materials as `UsdPreviewSurface` networks, and the pictures that they need.

use std::collections::HashMap;

use burysu_geometry::{AlphaMode, Wrap};
use glam::{Vec3, Vec4};

use super::text::{Layer, Tuple, identifier};
use crate::picture::Picture;
use crate::shape::Part;

pub(super) const SCOPE: &str = "/Landscape/Materials";
/// Stands for a material's own path until it has a name.
const OWN: &str = "<OWN";

/// A preview surface lets no light through, and a tracer shades a crown that has its shade baked in already.
const LEAF_GAIN: f32 = 2.4;

/// Writes each material and each picture once.
#[derive(Default)]
pub(super) struct Materials {
    /// Their names, by their networks.
    names: HashMap<String, String>,
    in_order: Vec<(String, String)>,
    pub pictures: Vec<(String, Picture)>,
}

impl Materials {
    /// Its path in the package.
    pub fn asset(&mut self, picture: &Picture) -> String {
        if let Some((path, _)) =
            self.pictures.iter().find(|(_, known)| known.identity() == picture.identity())
        {
            return path.clone();
        }
        let unnamed = || format!("picture_{}.{}", self.pictures.len() + 1, picture.extension());
        let path = format!("textures/{}", picture.file_name().unwrap_or_else(unnamed));
        self.pictures.push((path.clone(), picture.clone()));
        path
    }

    /// The path of a part's material. It is named after its picture, or else after the first to use it.
    pub fn path_for(&mut self, name: &str, part: &Part) -> String {
        let network = self.network(part);
        let new = identifier(
            part.pictures.colour.as_ref().and_then(Picture::name).unwrap_or(name),
            self.in_order.len() + 1,
        );
        let name = self.names.entry(network.clone()).or_insert_with(|| {
            self.in_order.push((new.clone(), network));
            new
        });
        format!("{SCOPE}/{name}")
    }

    pub fn write(&self, layer: &mut Layer) {
        layer.prim("def Scope", "Materials", &[], |layer| {
            for (name, network) in &self.in_order {
                let network = network.replace(OWN, &format!("<{SCOPE}/{name}"));
                layer.prim("def Material", name, &[], |layer| {
                    network.lines().for_each(|line| layer.line(line))
                });
            }
        });
    }

    fn network(&mut self, part: &Part) -> String {
        let Part { material, pictures, .. } = part;
        // A picture cannot be multiplied by the vertices' colours, so it takes their mean. Rounding that leaves
        // fewer materials.
        let mean =
            part.mean_colour().map(|own| ((own.sqrt() * 16.0).round() / 16.0).powi(2)) * material.colour;
        let mut inputs = Vec::new();
        let mut connect =
            |input: &str, source: &str| inputs.push(format!("{input}.connect = {OWN}/{source}>"));
        let mut textures = Vec::new();
        if let Some(picture) = &pictures.colour {
            connect("color3f inputs:diffuseColor", "colour.outputs:rgb");
            if part.alpha() != AlphaMode::Opaque {
                // Blender takes a scaled picture's colour for its alpha, so a mask is read unscaled.
                let alpha = if part.alpha() == AlphaMode::Blend { mean.w } else { 1.0 };
                connect("float inputs:opacity", "alpha.outputs:a");
                textures.push(("alpha", picture, "sRGB", Vec3::ONE.extend(alpha), Vec4::ZERO));
            }
            let gain = if part.is_dull() && part.alpha() != AlphaMode::Opaque { LEAF_GAIN } else { 1.0 };
            textures.push(("colour", picture, "sRGB", mean * Vec3::splat(gain).extend(1.0), Vec4::ZERO));
        }
        let has_own_colours = pictures.colour.is_none() && !part.colours.is_empty();
        if has_own_colours {
            connect("color3f inputs:diffuseColor", "vertex_colour.outputs:result");
        }
        if let Some(picture) = &pictures.normal {
            connect("normal3f inputs:normal", "normal.outputs:rgb");
            textures.push((
                "normal",
                picture,
                "raw",
                Vec3::splat(2.0).extend(1.0),
                Vec3::NEG_ONE.extend(0.0),
            ));
        }
        if let Some(picture) = &pictures.roughness_and_metal {
            connect("float inputs:roughness", "finish.outputs:g");
            if material.metal > 0.0 {
                connect("float inputs:metallic", "finish.outputs:b");
            }
            textures.push(("finish", picture, "raw", Vec4::ONE, Vec4::ZERO));
        }
        if let Some((picture, _)) = &pictures.emission {
            connect("color3f inputs:emissiveColor", "emission.outputs:rgb");
            textures.push(("emission", picture, "sRGB", material.emission.extend(1.0), Vec4::ZERO));
        }
        // A glass with the air's own index mirrors nothing.
        let index = if part.is_dull() { 1.0 } else { 1.5 };
        let cutoff = if let AlphaMode::Mask(cutoff) = part.alpha() { cutoff } else { 0.0 };
        let values = [
            ("color3f inputs:diffuseColor", Tuple::rounded(mean.truncate()).to_string()),
            ("color3f inputs:emissiveColor", Tuple::rounded(material.emission).to_string()),
            ("float inputs:roughness", material.roughness.to_string()),
            ("float inputs:metallic", material.metal.to_string()),
            ("float inputs:opacity", if part.alpha() == AlphaMode::Blend { mean.w } else { 1.0 }.to_string()),
            ("float inputs:opacityThreshold", cutoff.to_string()),
            ("float inputs:ior", format!("{index}")),
        ];

        let mut layer = Layer::default();
        layer.line(format_args!("token outputs:surface.connect = {OWN}/surface.outputs:surface>"));
        shader(&mut layer, "surface", "UsdPreviewSurface", |layer| {
            inputs.iter().for_each(|input| layer.line(input));
            let is_free = |name: &str| !inputs.iter().any(|input| input.starts_with(&format!("{name}.")));
            values
                .iter()
                .filter(|(name, _)| is_free(name))
                .for_each(|(name, value)| layer.line(format_args!("{name} = {value}")));
            layer.line("token outputs:surface");
        });
        let readers = [
            (has_own_colours, "vertex_colour", "float3", "displayColor"),
            (!textures.is_empty(), "place", "float2", "st"),
        ];
        for (_, name, kind, primvar) in readers.into_iter().filter(|reader| reader.0) {
            shader(&mut layer, name, &format!("UsdPrimvarReader_{kind}"), |layer| {
                layer.line(format_args!("string inputs:varname = \"{primvar}\""));
                layer.line(format_args!("{kind} outputs:result"));
            });
        }
        for (name, picture, space, scale, bias) in textures {
            shader(&mut layer, name, "UsdUVTexture", |layer| {
                layer.line(format_args!("asset inputs:file = @{}@", self.asset(picture)));
                layer.line(format_args!("token inputs:sourceColorSpace = \"{space}\""));
                layer.line(format_args!("float4 inputs:scale = {}", Tuple::rounded(scale)));
                layer.line(format_args!("float4 inputs:bias = {}", Tuple::rounded(bias)));
                layer.line(format_args!("float2 inputs:st.connect = {OWN}/place.outputs:result>"));
                for (axis, wrap) in ["S", "T"].into_iter().zip(part.texturing.wrap()) {
                    let word = match wrap {
                        Wrap::Repeat => "repeat",
                        Wrap::Clamp => "clamp",
                        Wrap::Mirror => "mirror",
                    };
                    layer.line(format_args!("token inputs:wrap{axis} = \"{word}\""));
                }
                ["float3 outputs:rgb", "float outputs:g", "float outputs:b", "float outputs:a"]
                    .iter()
                    .for_each(|own| layer.line(own));
            });
        }
        layer.text
    }
}

fn shader(layer: &mut Layer, name: &str, id: &str, body: impl FnOnce(&mut Layer)) {
    layer.prim("def Shader", name, &[], |layer| {
        layer.line(format_args!("uniform token info:id = \"{id}\""));
        body(layer);
    });
}
