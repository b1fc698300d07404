/// Why a table of species cannot be grown.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum VegetationError {
    #[error("there are {count} species, and the most is {most}")]
    TooManySpecies { count: usize, most: usize },
    #[error("two species are called {0}")]
    DuplicateName(&'static str),
    #[error("the {habitat} need exactly one species that takes the rest of their places, and have {count}")]
    NoSingleRest { habitat: &'static str, count: usize },
    #[error("the {species} has no triangles at level {level}")]
    EmptyLevel { species: &'static str, level: usize },
}
