//! The materials of an OBJ, and their pictures.

use std::collections::{BTreeMap, HashMap};

use glam::{Vec2, Vec3, Vec4};
use tobj::Material;

use super::maps::{Channel, StatedMaps};
use super::scene::{GREY, MeshMaterial, MeshScene, Texture, Wrap};
use crate::bitmap::linear_of_srgb;
use crate::path::{Sibling, base_name, inside_folder};
use crate::{AlphaMode, Bitmap, FormatError, text};

/// The format has no word for how alpha is used, and nearly all that have it are leaves.
const CUT_OUT: AlphaMode = AlphaMode::Mask(0.5);

/// Of colour, alpha, normals, roughness, metal and emission.
const MAPS: usize = 6;

pub(super) struct Libraries<'a> {
    sibling: Sibling<'a>,
    /// For each material, the folder of its library, with a last `/`.
    folders: Vec<String>,
    /// By the files of their maps.
    pictures: BTreeMap<[Option<String>; MAPS], Option<(usize, AlphaMode)>>,
    pub warnings: Vec<String>,
}

/// A statement such as `map_Kd`.
struct Map {
    file: String,
    offset: Vec2,
    scale: Vec2,
    wrap: Wrap,
}

impl<'a> Libraries<'a> {
    pub fn new(sibling: Sibling<'a>) -> Self {
        Self { sibling, folders: Vec::new(), pictures: BTreeMap::new(), warnings: Vec::new() }
    }

    /// The materials of an `mtllib` statement, and their numbers by name.
    pub fn load(&mut self, name: &str) -> (Vec<Material>, HashMap<String, usize>) {
        let loaded = self.fetch("", name).and_then(|(path, bytes)| {
            let (materials, names) = tobj::load_mtl_buf(&mut text::decode_with_line_feeds(&bytes).as_bytes())
                .map_err(|error| error.to_string())?;
            let folder = &path[..path.rfind('/').map_or(0, |at| at + 1)];
            self.folders.extend(materials.iter().map(|_| folder.to_owned()));
            Ok((materials, names))
        });
        loaded.unwrap_or_else(|cause| {
            let name = text::quoted(name);
            self.warnings
                .push(format!("The materials in {name} were left out, so their parts are grey: {cause}"));
            Default::default()
        })
    }

    /// Exporters often write a path on their own machine, so the bare name is looked for too.
    fn fetch(&mut self, folder: &str, name: &str) -> Result<(String, Vec<u8>), String> {
        let mut fetch = |name: &str| {
            let path =
                inside_folder(&format!("{folder}{name}")).ok_or("it lies outside the model's folder")?;
            let bytes = (self.sibling)(&path).map_err(|error| error.to_string())?;
            Ok((path, bytes))
        };
        fetch(name).or_else(|cause| name.rsplit_once(['/', '\\']).map_or(Err(cause), |(_, bare)| fetch(bare)))
    }

    pub fn material(
        &mut self,
        part: &tobj::Mesh,
        materials: &[Material],
        scene: &mut MeshScene,
    ) -> MeshMaterial {
        let count = part.positions.len() / 3;
        let own = Some(part.vertex_color.as_chunks::<3>().0).filter(|own| own.len() == count);
        let mut factor = if own.is_some() { Vec4::ONE } else { GREY };
        let mut texture = None;
        let mut alpha = AlphaMode::Opaque;
        if let Some(index) = part.material_id {
            let material = &materials[index];
            let [norm, roughness, metal, emission] =
                ["norm", "map_Pr", "map_Pm", "map_Ke"].map(|word| material.unknown_param.get(word));
            let [colour, alpha_map] =
                [&material.diffuse_texture, &material.dissolve_texture].map(Option::as_ref);
            let maps =
                [colour, alpha_map, norm.or(material.normal_texture.as_ref()), roughness, metal, emission]
                    .map(|map| map.map(|statement| Map::of(statement)));
            let mut colour =
                material.diffuse.map(Vec3::from).filter(|colour| colour.is_finite()).unwrap_or(Vec3::ONE);
            if let Some(map) = maps.iter().flatten().next()
                && part.texcoords.len() == 2 * count
            {
                // Beside a picture, exporters leave a black or a grey that they do not show themselves.
                if maps[0].is_some() && colour.max_element() == colour.min_element() {
                    colour = Vec3::ONE;
                }
                let place = |&place: &[f32; 2]| {
                    let moved = Vec2::from(place) * map.scale + map.offset;
                    Some(Vec2::new(moved.x, 1.0 - moved.y)).filter(|at| at.is_finite()).unwrap_or_default()
                };
                match self.picture(index, &maps, scene) {
                    Some((picture, mode)) => {
                        let places = part.texcoords.as_chunks().0.iter().map(place).collect();
                        (texture, alpha) = (Some(Texture { picture, places, wrap: [map.wrap; 2] }), mode);
                    }
                    None => colour *= GREY.truncate(),
                }
            }
            factor = colour.extend(opacity(material));
            if factor.w < 1.0 {
                alpha = AlphaMode::Blend;
            }
        }
        // Vertex colours are written as they are shown, in sRGB.
        let colour =
            |at: usize| own.map_or(Vec3::ONE, |own| own[at].map(linear_of_srgb).into()).extend(1.0) * factor;
        MeshMaterial {
            colours: (0..count).map(|at| colour(at).clamp(Vec4::ZERO, Vec4::ONE)).collect(),
            texture,
            alpha,
        }
    }

    /// One picture of a material's colour and alpha, with its other maps.
    fn picture(
        &mut self,
        material: usize,
        maps: &[Option<Map>; MAPS],
        scene: &mut MeshScene,
    ) -> Option<(usize, AlphaMode)> {
        let folder = self.folders[material].clone();
        let key = maps.each_ref().map(|map| Some(format!("{folder}{}", map.as_ref()?.file)));
        if let Some(&known) = self.pictures.get(&key) {
            return known;
        }
        let [colour, mask, others @ ..] = maps.each_ref().map(|map| {
            let file = &map.as_ref()?.file;
            let bytes = self
                .fetch(&folder, file)
                .map_err(|cause| FormatError::MissingBuffer { name: file.clone(), cause });
            Some((file, bytes.and_then(|(_, bytes)| Bitmap::read(&bytes))))
        });
        let bare = |file: &str| text::quoted(base_name(file));
        let [normal, roughness, metal, emission] =
            others.map(|own| own.and_then(|(file, map)| scene.optional_map(&bare(file), map)));
        let stated = StatedMaps {
            normal: normal.filter(is_normal_map).map(|map| (map, 1.0)),
            roughness: Channel { picture: roughness.map(|map| (map, 1)), factor: 1.0 },
            metal: Channel { factor: metal.is_some().into(), picture: metal.map(|map| (map, 1)) },
            emission_factor: Vec3::splat(emission.is_some().into()),
            emission,
        };
        let (file, picture) = match (colour, mask) {
            (Some((file, Ok(colour))), Some((_, Ok(mask)))) => (file, Ok(colour.masked_by(&mask))),
            (None, Some((file, Ok(mask)))) => (file, Ok(Bitmap::white().masked_by(&mask))),
            (Some((file, Err(error))), _) | (_, Some((file, Err(error)))) => (file, Err(error)),
            (Some(colour), _) => colour,
            (None, None) => (&folder, Ok(Bitmap::white())),
        };
        let is_cut_out = |picture: &Bitmap| {
            [true, false]
                .iter()
                .all(|&is_clear| picture.pixels.iter().any(|pixel| (pixel[3] < 128) == is_clear))
        };
        let alpha = if picture.as_ref().is_ok_and(is_cut_out) { CUT_OUT } else { AlphaMode::Opaque };
        let added = scene.add_picture(&bare(file), picture, alpha, &stated).map(|index| (index, alpha));
        self.pictures.insert(key, added);
        added
    }
}

/// `map_Bump` names a normal map in some files, which is mostly blue, and a grey map of heights in others.
fn is_normal_map(map: &Bitmap) -> bool {
    let is_blue = |pixel: &&[u8; 4]| pixel[2] > pixel[0].max(pixel[1]).saturating_add(20);
    2 * map.pixels.iter().filter(is_blue).count() > map.pixels.len()
}

/// `d`, or else its opposite, `Tr`. Exporters confuse the two, so what would be invisible is opaque.
fn opacity(material: &Material) -> f32 {
    let clearness = material.unknown_param.get("Tr").and_then(|text| text.parse::<f32>().ok());
    let stated = material.dissolve.or(clearness.map(|share| 1.0 - share));
    stated.filter(|share| (0.01..1.0).contains(share) && material.dissolve_texture.is_none()).unwrap_or(1.0)
}

impl Map {
    /// Options come first. The rest is the file's name, which may hold spaces.
    fn of(statement: &str) -> Self {
        fn first_word(text: &str) -> (&str, &str) {
            text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
        }
        let mut rest = statement;
        let mut offset = Vec2::ZERO;
        let mut scale = Vec2::ONE;
        let mut wrap = Wrap::Repeat;
        while rest.starts_with('-') && rest.contains(char::is_whitespace) {
            let (option, after) = first_word(rest);
            let (value, after) = first_word(after);
            let mut numbers = Vec::from_iter(value.parse::<f32>());
            rest = after;
            while let (word, after) = first_word(rest)
                && let Ok(number) = word.parse()
                && !after.is_empty()
            {
                numbers.push(number);
                rest = after;
            }
            let pair = |usual: f32| Vec2::from([0, 1].map(|at| numbers.get(at).copied().unwrap_or(usual)));
            match (option, value) {
                ("-o", _) => offset = pair(0.0),
                ("-s", _) => scale = pair(1.0),
                ("-clamp", "on") => wrap = Wrap::Clamp,
                _ => {}
            }
        }
        Self { file: rest.trim_matches('"').to_owned(), offset, scale, wrap }
    }
}
