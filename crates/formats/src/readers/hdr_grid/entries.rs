//! The keys and values of a `.hdr` file: ESRI's `NCOLS 96`, or ENVI's `samples = 96`.

use std::collections::BTreeMap;

use crate::numbers::Notation;
use crate::text::{self, Line, is_gap, is_gap_or_comma, quoted};

pub(super) struct Entries {
    pub is_envi: bool,
    /// By key in lower case: the number of the line, and the value without braces.
    values: BTreeMap<String, (usize, String)>,
    notation: Notation,
}

impl Entries {
    pub fn parse(text: &str) -> Self {
        let mut lines = text::lines(text);
        let is_envi = lines.clone().next().is_some_and(|(_, first)| first.trim_start().starts_with("ENVI"));
        let is_padding = |letter| is_gap_or_comma(letter) || letter == '=' || letter == ':';
        let mut values = BTreeMap::new();
        while let Some((number, line)) = lines.next() {
            let line = line.trim_start_matches(is_padding);
            let parts = if is_envi { line.split_once('=') } else { line.split_once(is_padding) };
            let Some((key, value)) = parts else { continue };
            let mut value = value.trim_start_matches(is_padding).to_owned();
            if value.starts_with('{') {
                let mut is_closed = value.contains('}');
                while !is_closed && let Some((_, more)) = lines.next() {
                    is_closed = more.contains('}');
                    value.push_str(more);
                }
                value = value[1..].split('}').next().unwrap_or_default().trim().into();
            } else {
                // A remark may follow.
                value = value.split(is_gap).next().unwrap_or_default().trim_matches(',').into();
            }
            values.insert(key.trim().to_ascii_lowercase(), (number, value));
        }
        let words = values.values().map(|(_, value)| value.as_str()).filter(|_| !is_envi);
        Self { is_envi, notation: Notation::default().observing(words), values }
    }

    /// The first of these keys that is there.
    fn find<'a>(&'a self, keys: &[&'a str]) -> Option<(&'a str, Line<'a>)> {
        keys.iter().find_map(|&key| self.values.get(key).map(|(line, value)| (key, (*line, value.as_str()))))
    }

    pub fn text<'a>(&'a self, key: &'a str) -> Option<&'a str> {
        self.find(&[key]).map(|(_, (_, value))| value)
    }

    /// In lower case, and empty if it is absent.
    pub fn word(&self, key: &str) -> String {
        self.text(key).unwrap_or_default().to_ascii_lowercase()
    }

    pub fn number(&self, keys: &[&str]) -> Result<Option<f64>, String> {
        let Some((key, (line, value))) = self.find(keys) else { return Ok(None) };
        // ENVI lists a number for each band.
        let value = if self.is_envi { value.split(',').next().unwrap_or_default().trim() } else { value };
        let number = self.notation.parse((line, value)).map_err(|error| error.to_string())?;
        number
            .map(Some)
            .ok_or_else(|| format!("its {key}, {} on line {line}, is not a number", quoted(value)))
    }

    pub fn count(&self, key: &str) -> Result<Option<u64>, String> {
        match self.number(&[key])? {
            Some(count) if count.fract() != 0.0 || !(0.0..=u32::MAX.into()).contains(&count) => {
                Err(format!("its {key} is {count}, which is not a count"))
            }
            count => Ok(count.map(|count| count as u64)),
        }
    }

    fn size_keys(&self) -> [&'static str; 2] {
        if self.is_envi { ["samples", "lines"] } else { ["ncols", "nrows"] }
    }

    pub fn size(&self) -> Result<[u64; 2], String> {
        let [width, height] =
            self.size_keys().map(|key| self.count(key)?.ok_or_else(|| format!("it has no {key} line")));
        Ok([width?, height?])
    }
}

/// Whether a `.hdr` file describes a grid.
pub(in crate::readers) fn is_header(bytes: &[u8]) -> bool {
    let entries = Entries::parse(&text::decode(&bytes[..bytes.len().min(4096)]));
    entries.is_envi || entries.find(&entries.size_keys()).is_some()
}
