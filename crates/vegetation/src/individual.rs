//! The individuals of a species.

/// How an individual has lived. A habitat's rule asks for one, and gets [`Age::Mature`] if the species has none such.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Age {
    /// Among others of its kind. A tree has a long, clear trunk; grass is a tussock.
    Mature,
    /// With light on all sides. A tree has boughs down to the ground; grass is tall and in flower.
    OpenGrown,
    /// Grass is a short sward, and stone is freshly broken.
    Young,
    /// Bent and broad, as at the tree line.
    Stunted,
    Dead,
}

impl Age {
    pub const ALL: [Self; 5] = [Self::Mature, Self::OpenGrown, Self::Young, Self::Stunted, Self::Dead];
}

/// One model of a species. Each is grown from a seed of its own.
#[derive(Clone, Copy, Debug)]
pub struct Individual {
    pub age: Age,
    /// In metres. Its habitat varies that from place to place.
    pub height: f32,
}

impl Individual {
    pub const fn new(age: Age, height: f32) -> Self {
        Self { age, height }
    }
}
