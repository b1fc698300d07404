// Counts instances into the arguments of indirect draws. `bins.rs` says how and why.

const NO_SLOT = 0xffffffffu;
// Each bin has two draws of five words, whose second word is the number of instances.
const BIN_WORDS = 10u;
const COUNT_WORD = 1u;
const SHADOW_COUNT_WORD = 6u;

// The number of a free instance in a bin, which the caller must fill, or NO_SLOT if the bin is full.
fn claim_slot(bin: u32) -> u32 {
    let slot = bin_starts[bin] + atomicAdd(&draws[bin * BIN_WORDS + COUNT_WORD], 1u);
    if slot >= bin_starts[bin + 1u] {
        atomicSub(&draws[bin * BIN_WORDS + COUNT_WORD], 1u);
        return NO_SLOT;
    }
    atomicAdd(&draws[bin * BIN_WORDS + SHADOW_COUNT_WORD], 1u);
    return slot;
}
