//! Finds a glTF's JSON and the bytes of its buffers.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use percent_encoding::percent_decode_str;
use serde::de::DeserializeOwned;

use super::json::{FORMAT, Preamble, Root, damaged};
use crate::FormatError;
use crate::path::{Sibling, inside_folder};

pub(crate) const MAGIC: &[u8] = b"glTF";
pub(super) const COMPRESSIONS: [&str; 3] =
    ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"];
/// The other extensions that a file may require. Blender requires the last for any lamp that it exports.
const SUPPORTED: [&str; 8] = [
    "EXT_mesh_gpu_instancing",
    "EXT_texture_webp",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
    LIGHTS,
];
pub(super) const LIGHTS: &str = "KHR_lights_punctual";
/// How the names start of extensions that move no triangle.
const APPEARANCE: [&str; 5] =
    ["KHR_materials_", "KHR_texture_", "EXT_texture_", "KHR_lights_", "EXT_lights_"];

pub(super) struct Container<'a> {
    pub root: Root,
    /// The text of the JSON.
    pub text: &'a [u8],
    /// A GLB's binary chunk.
    pub embedded: Option<&'a [u8]>,
}

pub(super) fn open(bytes: &[u8]) -> Result<Container<'_>, FormatError> {
    let (text, embedded) = match bytes {
        [] => return Err(FormatError::Empty),
        _ if bytes.starts_with(MAGIC) => split_glb(bytes)?,
        [0xEF, 0xBB, 0xBF, text @ ..] | text => (text, None),
    };
    let version = parse::<Preamble>(text)?.asset.version;
    if version.split('.').next() != Some("2") {
        return Err(other_version(format!("{version:?}")));
    }
    let root: Root = parse(text)?;
    if let Some(name) =
        unsupported(&root).find(|name| !APPEARANCE.iter().any(|start| name.starts_with(start)))
    {
        return Err(FormatError::unsupported(FORMAT, needs(name)));
    }
    Ok(Container { root, text, embedded })
}

/// The extensions that a file requires and that we do not read.
pub(super) fn unsupported(root: &Root) -> impl Iterator<Item = &str> {
    let required = root.extensions_required.iter().map(String::as_str);
    required.filter(|name| !SUPPORTED.contains(name) && !COMPRESSIONS.contains(name))
}

pub(super) fn needs(extension: &str) -> String {
    format!("it needs {extension:?}; export it without that")
}

fn other_version(version: String) -> FormatError {
    FormatError::unsupported(FORMAT, format!("it is version {version}, and only version 2 is read"))
}

pub(super) fn parse<T: DeserializeOwned>(text: &[u8]) -> Result<T, FormatError> {
    serde_json::from_slice(text).map_err(|error| match error.is_eof() {
        true => FormatError::Truncated { format: FORMAT },
        false => damaged(format!("its JSON is wrong: {error}")),
    })
}

fn split_glb(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>), FormatError> {
    let truncated = || FormatError::Truncated { format: FORMAT };
    let number = |bytes: &[u8], at: usize| {
        let word = bytes.get(at..).and_then(<[u8]>::first_chunk).ok_or_else(truncated)?;
        Ok::<_, FormatError>(u32::from_le_bytes(*word) as usize)
    };
    match number(bytes, 4)? {
        2 => {}
        version => return Err(other_version(version.to_string())),
    }
    let mut rest = bytes.get(12..number(bytes, 8)?).ok_or_else(truncated)?;
    let mut text = None;
    let mut embedded = None;
    while let Some((header, after)) = rest.split_first_chunk::<8>() {
        let (data, after) = after.split_at_checked(number(header, 0)?).ok_or_else(truncated)?;
        match &header[4..] {
            b"JSON" => text = text.or(Some(data)),
            b"BIN\0" => embedded = embedded.or(Some(data)),
            _ => {}
        }
        rest = after;
    }
    Ok((text.ok_or_else(|| damaged("it has no JSON chunk"))?, embedded))
}

/// The bytes at a buffer's address.
pub(super) fn fetch(uri: &str, sibling: Sibling) -> Result<Vec<u8>, FormatError> {
    if let Some(data) = uri.strip_prefix("data:") {
        let (_, text) =
            data.split_once(";base64,").ok_or_else(|| damaged("an embedded buffer is not base64"))?;
        let bytes = STANDARD_NO_PAD.decode(text.trim_end_matches('='));
        return bytes.map_err(|error| damaged(format!("an embedded buffer is not base64: {error}")));
    }
    let name = percent_decode_str(uri).decode_utf8_lossy().into_owned();
    let missing =
        |cause: String| FormatError::MissingBuffer { name: name.chars().take(200).collect(), cause };
    let path = inside_folder(&name).ok_or_else(|| missing("it lies outside the glTF's folder".into()))?;
    sibling(&path).map_err(|error| missing(error.to_string()))
}
