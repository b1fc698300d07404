//! Plants and stones in their thousands: their models, their places on the written ground, and the checks on both.

pub(crate) mod batch;
pub(crate) mod billboards;
pub(crate) mod checks;
pub(crate) mod seating;
pub(crate) mod wild;
