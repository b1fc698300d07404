//! `import`: real land from an elevation file.

use burysu_scene::SceneError;

use crate::console::Step;
use crate::help::{Verb, usage, verb};
use crate::words::Word;
use crate::{Environment, Outcome};

pub(crate) const VERB: Verb = verb(
    "import",
    "import \"FILE\" [NAME=VALUE]...",
    "Starts a scene of an elevation file's land. It takes crop=COLUMN,ROW,WIDTH,HEIGHT, resolution=, size=, \
     cell=EAST,SOUTH, low=, high=, exaggeration=, smooth=, material=, sea=, nodata=, encoding=, raw_size=WxH and byte_order=. \
     With keep=yes, the land goes under the present scene instead.",
);

impl<G: Environment> Step<'_, G> {
    pub(crate) async fn import(&mut self, words: &[Word]) -> Result<Outcome, SceneError> {
        let (mut files, mut settings) = (Vec::new(), Vec::new());
        for word in words {
            match word {
                Word::Setting(name, value) => settings.push((name.clone(), value.clone())),
                _ => files.push(word.bare()?),
            }
        }
        let [file] = files[..] else { return Err(usage("import")) };
        let (commands, outcome) = self.environment.import(self.document(), file, &settings).await?;
        self.apply(&commands)?;
        Ok(outcome)
    }
}
