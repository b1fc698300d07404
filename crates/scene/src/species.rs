//! The wild species that users can name, and a terrain's list of those that they have named.
//!
//! Only the names are here. How each looks and where it grows by itself is in the table of the vegetation crate.

use crate::declare::{Kinds, Parameters};
use crate::item::{Item, List, Options};
use crate::parameter::{ANY, FRACTION, within};
use crate::value::MaskRef;

/// A species with its share of its habitat. Of two that want the same plants, the later has them.
pub type NamedSpecies = Item<SpeciesOptions, SpeciesName>;

/// Each word, with its help. The help begins with the plants among which the species has its share.
const NAMES: [(&str, &str); 28] = [
    ("spruce", "A tree: a dark spire of cold, damp slopes."),
    ("pine", "A tree with a bare trunk and an open crown."),
    ("birch", "A tree with white bark, golden in autumn."),
    ("beech", "A tree with smooth grey bark, copper in autumn."),
    ("oak", "A tree with a broad, crooked crown."),
    ("willow", "A tree of river banks and lake shores."),
    ("palm", "A tree of warm shores."),
    ("shrub", "A shrub: a leafy bush of open ground."),
    ("sagebrush", "A shrub of dry country, low and grey."),
    ("cactus", "A shrub of deserts, tall and branching."),
    ("fern", "Undergrowth of damp woods."),
    ("bilberry", "Undergrowth in low mats, red in autumn."),
    ("reed", "Undergrowth that stands in quiet shallows."),
    ("grass", "A meadow plant, in tussocks."),
    ("daisy", "A meadow plant with white flowers."),
    ("buttercup", "A meadow plant with yellow flowers."),
    ("lupin", "A meadow plant with spikes of blue flowers."),
    ("maple", "A tree that is scarlet in autumn. It grows only where it is named, like all that follow."),
    ("cherry", "A tree in pink blossom."),
    ("acacia", "A tree of the savanna, with a flat crown."),
    ("redwood", "A tree with a tall, stout, red trunk."),
    ("bamboo", "A tree's height of green canes, in clumps."),
    ("snag", "A tree that is long dead, and bleached."),
    ("poppy", "A meadow plant with scarlet flowers."),
    ("sunflower", "A meadow plant as tall as a person."),
    ("lavender", "A meadow plant in purple tufts."),
    ("heather", "A meadow plant of the moors, low and pink."),
    ("bluebell", "A meadow plant with blue flowers, which also carpets woods."),
];

/// One of the species that can be named.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpeciesName {
    number: usize,
    parameters: NoParameters,
}

impl SpeciesName {
    /// Its place in [`Kinds::all`]. Documents hold the word instead.
    pub fn number(self) -> usize {
        self.number
    }
}

impl Kinds for SpeciesName {
    const NOUN: &'static str = NoParameters::WORD;

    fn all() -> Vec<Self> {
        (0..NAMES.len()).map(|number| Self { number, parameters: NoParameters {} }).collect()
    }

    fn word(&self) -> &'static str {
        NAMES[self.number].0
    }

    fn help(&self) -> &'static str {
        NAMES[self.number].1
    }

    fn parameters(&self) -> &dyn Parameters {
        &self.parameters
    }

    fn parameters_mut(&mut self) -> &mut dyn Parameters {
        &mut self.parameters
    }
}

parameters! {
    /// Every species takes the same options, and has no parameters of its own.
    pub struct NoParameters as "species" {}
}

parameters! {
    /// How much of a species grows, and where.
    pub struct SpeciesOptions as "species" {
        /// Its share of the plants of its kind: 1 is a pure stand, and 0 leaves its places to the others.
        amount: f32 = 0.5, FRACTION;
        /// Scales it.
        size: f32 = 1.0, within(0.25, 2.0).logarithmic();
        /// Where this holds. Without a mask it holds everywhere.
        mask: MaskRef = None, ANY;
        /// Lets the species grow as it would by itself, and keeps these settings.
        bypass: bool = false, ANY;
    }
}

impl Options for SpeciesOptions {
    const LIST: List = List::Species;
}
