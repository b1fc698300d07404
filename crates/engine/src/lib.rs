//! The burysu engine: requests in, events and frames out.
