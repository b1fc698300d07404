//! The burysu engine: requests in, events and frames out.

mod api;

pub use api::{Event, ObjectEntry, Probe, Reply, Request, State, Stats, schema};
