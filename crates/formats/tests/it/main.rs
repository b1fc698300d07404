mod coordinates;
mod elevation;
mod layouts;
mod meshes;
mod models;
mod mosaics;
mod shared_data;
mod surveys;
