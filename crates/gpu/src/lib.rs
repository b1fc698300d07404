//! The GPU side of burysu: terrain kernels, sky and viewport.
