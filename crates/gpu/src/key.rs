//! Remembers what some work last ran with, so that it runs again only when that changes.

pub struct Key<T>(Option<T>);

impl<T> Default for Key<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: PartialEq> Key<T> {
    /// Takes the new inputs, and says whether the work must run again.
    pub fn changes_to(&mut self, inputs: T) -> bool {
        let is_new = self.0.as_ref() != Some(&inputs);
        self.0 = Some(inputs);
        is_new
    }
}
