//! Drainage of land that earlier stages have shaped. The method is in [`crate::drainage`].

use burysu_scene::Drainage;

use super::shaping::Shaping;
use crate::drainage::Rivers;
use crate::workspace::Context;
use crate::{Ground, TerrainError};

impl Shaping for Drainage {
    fn apply(&self, ground: Ground, context: &mut Context) -> Result<Ground, TerrainError> {
        let base = context.base()?.reshaped(&ground.land);
        let drained = Rivers::new(&base, self).cut(&base, ground.land.grid, context.progress)?;
        Ok(Ground { brushwork: ground.brushwork, ..drained })
    }

    fn is_active(&self) -> bool {
        self.amount > 0.0
    }
}
