//! Files' names as text, with either kind of slash.

use std::io;

/// Fetches a file that a model names, by a path inside the model's folder.
pub(crate) type Sibling<'a> = &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>;

pub(crate) fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// In lower case.
pub(crate) fn extension(name: &str) -> String {
    name.rsplit_once('.').map_or_else(String::new, |(_, extension)| extension.to_ascii_lowercase())
}

/// The path without `.` and `..`, unless it is absolute, has a scheme or a drive, or climbs out.
pub(crate) fn inside_folder(path: &str) -> Option<String> {
    if path.starts_with(['/', '\\']) || path.contains([':', '\0']) {
        return None;
    }
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            name => parts.push(name),
        }
    }
    Some(parts.join("/"))
}
