/// Why a table of species cannot be grown.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum VegetationError {
    #[error("the species have {count} individuals, and the most is {most}")]
    TooManyModels { count: usize, most: usize },
    #[error("two species are called {0}")]
    DuplicateName(&'static str),
    #[error("the {habitat} need exactly one species that takes the rest of their places, and have {count}")]
    NoSingleRest { habitat: &'static str, count: usize },
    #[error("the {0} needs 1 to 15 individuals in the order of their ages, beginning with a mature one")]
    BadIndividuals(&'static str),
}
