mod meshes;
mod shared_data;
