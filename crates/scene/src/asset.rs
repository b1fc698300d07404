//! Bytes that a document carries, such as imported land, named by their content.

use std::sync::Arc;

use base64::Engine as _;
use base64::display::Base64Display;
use base64::engine::general_purpose::STANDARD as BASE64;
use schemars::JsonSchema;
use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use sha2::{Digest, Sha256};

/// The SHA-256 of an asset's bytes, in hexadecimal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct AssetId(pub(crate) String);

impl AssetId {
    /// From 64 hexadecimal digits in either case.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let is_digest = text.len() == 64 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        is_digest.then(|| Self(text.to_ascii_lowercase()))
    }
}

impl std::fmt::Display for AssetId {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// The SHA-256 of some bytes, in hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Shared, immutable bytes, written as Base64.
#[derive(Clone, JsonSchema)]
#[schemars(with = "String")]
pub struct Asset {
    id: AssetId,
    // An `Arc<[u8]>` would copy them.
    bytes: Arc<Vec<u8>>,
}

impl Asset {
    pub fn new(bytes: Vec<u8>) -> Self {
        Self { id: AssetId(sha256(&bytes)), bytes: Arc::new(bytes) }
    }

    pub fn id(&self) -> &AssetId {
        &self.id
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn to_base64(&self) -> String {
        BASE64.encode(self.bytes())
    }

    /// How many bytes it takes in JSON.
    pub(crate) fn base64_length(&self) -> usize {
        self.bytes.len().div_ceil(3) * 4
    }
}

impl PartialEq for Asset {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl std::fmt::Debug for Asset {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "Asset({} bytes, {})", self.bytes.len(), self.id.0)
    }
}

impl Serialize for Asset {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&Base64Display::new(&self.bytes, &BASE64))
    }
}

impl<'de> Deserialize<'de> for Asset {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(Base64Visitor)
    }
}

/// Decodes the text where it lies. The page has no memory to spare for a copy of it.
struct Base64Visitor;

impl Visitor<'_> for Base64Visitor {
    type Value = Asset;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("an asset as Base64 text")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Asset, E> {
        BASE64.decode(text).map(Asset::new).map_err(|error| E::custom(format!("damaged asset: {error}")))
    }
}
