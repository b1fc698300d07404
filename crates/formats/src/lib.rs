//! Reads and writes elevation files, pictures and meshes as bytes.
