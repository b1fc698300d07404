//! The samplers and the audit, against brute force and against layouts that are wrong on purpose.

mod auditing;
mod bad_input;
mod brute_force;
mod distribution;
mod fixtures;
mod negative_controls;
mod placing;
mod stable;
