//! Places points on surfaces under an explicit contract, and audits the result.
