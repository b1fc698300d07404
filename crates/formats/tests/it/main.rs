mod elevation;
mod layouts;
mod meshes;
mod shared_data;
