//! `import`: real land from an elevation file.

use burysu_scene::SceneError;

use crate::console::Step;
use crate::help::{Verb, usage, verb};
use crate::words::Word;
use crate::{Ground, Outcome};

pub(crate) const VERB: Verb =
    verb("import", "import \"FILE\"", "Starts a scene of an elevation file's land.");

impl<G: Ground> Step<'_, G> {
    pub(crate) async fn import(&mut self, _: &[Word]) -> Result<Outcome, SceneError> {
        Err(usage("import"))
    }
}
