//! Where water goes: each sample's receiver, and an order in which to visit them.

mod bands;
mod directions;
mod flood;
mod network;

pub(crate) use bands::BandedNetwork;
pub(crate) use directions::{OUTLET, STEPS, outlets};
pub(crate) use network::Network;
