//! Flights of the camera: their paths, and the player that moves along one.

mod obstacles;
mod path;
mod player;
mod routes;
mod spline;

pub use path::FlightPath;
pub(crate) use path::SECONDS_IN_A_DAY;
pub(crate) use player::Player;
