//! The console language of burysu.
